"""Every deal in a text or a file."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from clocklab.cards import DealError, Order
from clocklab.notation.column_headings import is_header
from clocklab.notation.csv_rows import MARKS, Record, records
from clocklab.notation.dealing_order import Dealer
from clocklab.notation.files import file_name, read_file
from clocklab.notation.grouping import groups
from clocklab.notation.lines import (
    COMMENT,
    Item,
    Row,
    Title,
    headings,
    items_in,
    not_a_card,
    read_lines,
)
from clocklab.notation.mistakes import some
from clocklab.notation.python_values import as_text
from clocklab.notation.spelling import Speller, plain, quoted
from clocklab.notation.spreadsheet import Spreadsheet
from clocklab.notation.titles import BOTTOM_FIRST, check_way_round

MAX_QUOTED = 20


class Found(NamedTuple):
    """The deals in a text, and a warning that names the lines passed over, if there are any."""

    orders: list[Order]
    warning: str


def orders_in_file(path: str | os.PathLike[str], dealer: Dealer) -> Found:
    """As `orders_in`, with the file's name on any error or warning."""
    data = read_file(path)
    try:
        orders, warning = orders_in(data, dealer)
    except DealError as error:
        place = ": ".join(filter(None, [file_name(path), error.place]))
        raise DealError(error.reason, place, error.cures) from None
    return Found(orders, warning and f"{file_name(path)}: {warning}")


def orders_in(source: object, dealer: Dealer) -> Found:
    """Every deal in some text, bytes or sequence."""
    passed: dict[int, str] = {}
    lines, orders = zip(*_in_text(as_text(source), dealer, passed), strict=True)
    headers = {t for line, t in passed.items() if line < lines[0] and is_header(t, dealer.deck)}
    quotes = [f"line {line} {quoted(text)}" for line, text in passed.items() if text not in headers]
    if not quotes:
        return Found(list(orders), "")
    warning = (
        f"No deal was found on {some(quotes, MAX_QUOTED)}. If no cards are missing, put # before "
        "each such line, and it will be passed over without a word."
    )
    return Found(list(orders), warning)


def only_order_in(source: object, dealer: Dealer) -> Order:
    """The one deal in some text, bytes or sequence."""
    deals = _in_text(as_text(source), dealer, {})
    _, deal = next(deals)
    for line, _ in deals:
        raise DealError(
            "a second deal starts here. Give one at a time.",
            f"Line {line}",
            {"file": "To read several from a file"},
        )
    return deal


def orders_at(table: Spreadsheet, row: Record, span: list[int], dealer: Dealer) -> list[Order]:
    """What a row holds in these columns: a deal, or else an error."""
    text = plain(";".join(map(row.at, span)))
    heading = " ".join(map(table.header.at, span))
    lines = (
        items_in(row.line, line, table.speller, False, named=len(span) > 1 and ":" not in line)
        for line in text.splitlines()
    )
    if not (deals := [deal for _, deal in _deals(chain(*lines), dealer, Title(0, heading))]):
        raise not_a_card(text.strip(";"), row.line)
    return deals


def _in_text(text: str, dealer: Dealer, passed: dict[int, str]) -> Iterator[tuple[int, Order]]:
    """Each deal and its first line. There is at least one, or an error.

    The lines that give no cards are put into `passed`, under their numbers.
    """

    def noted(item: Item) -> Item:
        if isinstance(item, Title):
            passed.setdefault(item.line, item.text)
        else:  # A name may have come before it on its line.
            passed.pop(item[0], None)
        return item

    deals = _deals(map(noted, _items(text, dealer)), dealer, Title(0, ""))
    if (first := next(deals, None)) is None:
        raise DealError(
            "There are no cards here. Write them like 7H, 10♠ or ten of spades, or give a deal "
            "code.",
            cures={"file": "To open a file"},
        )
    yield from chain([first], deals)


def _items(text: str, dealer: Dealer) -> Iterator[Item]:
    """What the text holds: as a spreadsheet if it has columns, and otherwise line by line."""
    table = Spreadsheet(records(text) if set(MARKS) & set(text) else [], Speller(dealer.deck))
    spans = table.card_columns()
    if spans and table.has_a_deal_to_a_row(spans):
        below: Iterator[Item] = chain.from_iterable(
            _in_row(table, row, spans, dealer) for row in table.body
        )
    elif spans and table.has_a_deal_in_several_rows():
        below = table.items([*chain(*spans)])
    else:
        lines = enumerate(plain(text).splitlines(), 1)
        return read_lines(lines, table.speller, dealer.dealt == "piles")
    return chain(table.top_lines(), below)


def _in_row(table: Spreadsheet, row: Record, spans: list[list[int]], dealer: Dealer) -> list[Item]:
    """The deals in a row; or a title, if it has only ordinary words where the cards should be."""
    if COMMENT.match(row.at(0)):
        return []
    try:
        moved, filled = table.aligned(row, spans)
        return [(row.line, o) for span in filled for o in orders_at(table, moved, span, dealer)]
    except DealError:
        if not table.lacks_cards(row, spans):
            raise
        return [row.title]


def _deals(items: Iterable[Item], dealer: Dealer, header: Title) -> Iterator[tuple[int, Order]]:
    """The deals that the items make, each with its first line."""
    rows: list[Row] = []
    above = Title(0, "")
    for item in chain(items, [Title(0, "\n")]):
        if isinstance(item, Row):
            rows.append(item)
        elif not isinstance(item, Title) or item.text != above.text:  # A name may be on each row.
            below = item if isinstance(item, Title) else Title(0, "")
            if rows:
                yield from _between(above, rows, below, header, dealer)
            rows, above = [], below
            if not isinstance(item, Title):
                yield item
            elif item.over_piles or BOTTOM_FIRST.search(item.text):
                header = item


def _between(
    above: Title, rows: list[Row], below: Title, header: Title, dealer: Dealer
) -> Iterator[tuple[int, Order]]:
    """The deals between two titles, either of which may turn out to have been meant as a card."""
    hours = len(dealer.deck.hours)
    if len(rows) == hours > 2 and all(len(row.words) == hours for row in rows):
        check_way_round(headings(above.text), above.line, dealer.deck)
    for form, group in groups(rows, dealer.deck):
        try:
            yield group[0].line, dealer.deal(form, group, header)
        except DealError as error:
            beside = [above] if group[0].line == rows[0].line else []
            beside += [below] if group[-1].line == rows[-1].line else []
            short = sum(len(row.words) for row in group) < dealer.deck.size
            titles = (f"{quoted(t.text)} on line {t.line}" for t in beside if short and t.line)
            notes = "".join(f" {title} was read as a title." for title in titles)
            raise DealError(f"{error.reason}{notes}", error.place, error.cures) from None
