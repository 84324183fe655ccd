"""Every deal in a text or a file."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain

from clocklab.cards import DealError, Order
from clocklab.notation.arranging import Dealer
from clocklab.notation.files import file_name, read_file
from clocklab.notation.groups import groups
from clocklab.notation.rows import Item, Row, Title, headings, items_in, not_a_card, read_lines
from clocklab.notation.sequences import as_text
from clocklab.notation.tables import MARKS, Record, Spreadsheet, records
from clocklab.notation.titles import BOTTOM_FIRST, check_way_round, counted
from clocklab.notation.words import Speller, plain, quoted


def orders_in_file(path: str | os.PathLike[str], dealer: Dealer) -> list[Order]:
    data = read_file(path)
    try:
        return orders_in(data, dealer)
    except DealError as error:
        raise DealError(f"{file_name(path)}: {error}") from None


def orders_in(source: object, dealer: Dealer) -> list[Order]:
    return [deal for _, deal in _in_text(as_text(source), dealer)]


def only_order_in(source: object, dealer: Dealer) -> Order:
    deals = _in_text(as_text(source), dealer)
    _, deal = next(deals)
    for line, _ in deals:
        raise DealError(
            f"Line {line}: a second deal starts here. Give one at a time, or save them in a file "
            "and use read_deals."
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


def _in_text(text: str, dealer: Dealer) -> Iterator[tuple[int, Order]]:
    """Each deal and its first line. There is at least one, or an error."""
    table = Spreadsheet(records(text) if set(MARKS) & set(text) else [], Speller(dealer.deck))
    spans = table.card_columns()
    if spans and table.has_a_deal_to_a_row(spans):
        for row in table.body:
            if not table.is_remark(row):
                row, filled = table.aligned(row, spans)
                for span in filled:
                    yield from ((row.line, deal) for deal in orders_at(table, row, span, dealer))
        return
    counts = all(table.header.cells) and counted(table.header.cells, dealer.deck)  # Or is ranks.
    if spans and 1 < table.width <= table.header.width and not counts:
        items = table.items([*chain(*spans)])
    else:
        lines = enumerate(plain(text).splitlines(), 1)
        items = read_lines(lines, table.speller, dealer.dealt == "piles")
    deals = _deals(items, dealer, Title(0, ""))
    if (first := next(deals, None)) is None:
        raise DealError(
            "There are no cards here. Write them like 7H, 10♠ or ten of spades, or give a deal "
            "code. To open a file, use read_deals."
        )
    yield from chain([first], deals)


def _deals(items: Iterable[Item], dealer: Dealer, header: Title) -> Iterator[tuple[int, Order]]:
    rows: list[Row] = []
    above = Title(0, "")
    for item in chain(items, [Title(0, "\n")]):
        if isinstance(item, Row):
            rows.append(item)
        elif not isinstance(item, Title) or item.text != above.text:  # A name may be on each row.
            below = item if isinstance(item, Title) else Title(0, "")
            yield from _between(above, rows, below, header, dealer) if rows else ()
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
            raise DealError(f"{error}{notes}") from None
