"""A spreadsheet. The columns that hold cards are found by what is in them, and the rest is data."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, pairwise, takewhile
from statistics import median_high
from typing import NamedTuple

from clocklab.cards import DealError
from clocklab.notation import titles
from clocklab.notation.codes import resembles_code
from clocklab.notation.groups import run_down
from clocklab.notation.rows import COMMENT, Item, Title, headings, items_in
from clocklab.notation.words import LABEL, SUITS, Speller, Word, plain

MARKS = "\t;|,"
SAMPLE, MAX_COLUMNS = 60, 2_000  # As much as is looked at, to tell what the columns hold.
NAME = re.compile(r"(?:\w+ ?)?name\d?|student(?: id)?|group|team|table", re.I)
_WHICH_DEAL = re.compile(r"deck|deal|game|trial|e-?mail", re.I)
_PILE = re.compile(r"piles?|hours?|o'clock", re.I)
_NO_CARDS = re.compile(
    f"{NAME.pattern}|{_PILE.pattern}|position|order|round|id|e-?mail|time.*", re.I
)
_CARDS = re.compile(
    r"(?:bottom )?(?:card|rank|value|suit)s?[ _]?\d*|top|second|third|fourth|bottom", re.I
)
_NAMED = re.compile(r"^[^:=]*(?:=|(?<!\d):|:(?!\d\d))")  # As in "Ann: 7H", but not "9:12".
_NUMERIC = re.compile(r"[\d\s./-]+")
_OF_CARDS = re.compile(r"\b(?:card|deck|deal|code)s?\b", re.I)


class Record(NamedTuple):
    """A row of a spreadsheet, and the line that it starts on."""

    line: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column].strip() if 0 <= column < len(self.cells) else ""

    def text(self, columns: list[int]) -> str:
        return " ".join(" ".join(map(self.at, columns)).split())

    @property
    def width(self) -> int:
        return max((column for column, cell in enumerate(self.cells, 1) if cell.strip()), default=0)


def records(text: str) -> list[Record]:
    """The rows of some CSV, whose cells are parted by whichever of the marks is on most lines."""
    top = re.sub(r'"[^"]*"', "", text[:20_000]).splitlines()
    mark = max(MARKS, key=lambda mark: sum(mark in line for line in top))
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=mark, skipinitialspace=True, strict=True)
    found, start = [], 1
    try:
        for cells in reader:
            found.append(Record(start, cells))
            start = reader.line_num + 1
    except csv.Error:  # A stray quote must not swallow the rows after it.
        cell = re.compile(rf'(?:^|[{mark}]) *(?:"([^"]*)"(?=[{mark}]|$)|([^{mark}]*))')
        for line, row in enumerate(text.splitlines()[start - 1 :], start):
            found.append(Record(line, [*map("".join, cell.findall(mark + row)[1:])]))
    return found


class Spreadsheet:
    """Some records as a `header`, which may be empty, and the `body` below it."""

    def __init__(self, rows: Iterable[Record], speller: Speller) -> None:
        self.speller, self.deck = speller, speller.deck
        rows = [row for row in rows if plain("".join(row.cells)).strip("-:= \t\xa0")]
        if any(row.width > MAX_COLUMNS for row in rows[:SAMPLE]):
            rows = []  # So long a line is no row of a spreadsheet.
        first = rows[:SAMPLE] or [Record(0, [])]
        width = median_high(row.width for row in first)
        cards = min(3, median_high(self.count(*row.cells) for row in first) or 1)
        top = takewhile(lambda row: self.count(*row.cells) < cards or self._heads(row), first)

        def likelihood(row: Record) -> tuple[bool, int, int]:
            told = sum(bool(_OF_CARDS.search(c) or _NO_CARDS.fullmatch(c)) for c in row.cells)
            told += row.cells.count("2")
            return told > 0 and row.width >= min(2, width), min(row.width, max(2, width)), told

        self.header = max(filter(self._heads, top), key=likelihood, default=Record(0, []))
        self.body = [r for r in rows if r.line > self.header.line and r.cells != self.header.cells]
        self.sample = [row for row in self.body[:SAMPLE] if not self.is_remark(row)]
        self.width = median_high([row.width for row in self.sample] or [0])
        self.columns = range(max(self.header.width, self.width))
        self.cells = [[r.at(c) for r in self.sample if r.at(c)] for c in self.columns]
        self.usual = [median_high(map(self.count, cells or [""])) for cells in self.cells]

    def words(self, *cells: str) -> tuple[Word, ...]:
        return self.speller.words(plain(";".join(cells)))

    def count(self, *cells: str) -> int:
        """How many cards these cells hold. A cell that is mostly other words holds none."""
        total = 0
        for cell in cells:
            text = _NAMED.sub("", cell, count=1)
            words = self.words(text)
            count = sum(0 < (word.rank or 0) <= self.deck.ranks for word in words)
            code = resembles_code(text)
            total += self.deck.size if code else count * (2 * count > len(words))
        return total

    def is_deal(self, count: int) -> bool:
        return count in (len(self.deck.hours), self.deck.size) and count > 4  # Fewer is chance.

    def _heads(self, row: Record) -> bool:
        """Whether a row is all words, but for a Jack or two, or else counts its columns."""
        cells = [plain(cell).strip() for cell in row.cells]
        odd = [cell for cell in cells if not self._wordy(cell)]
        names = 4 * len(odd) <= len(cells) and all(c.isalpha() and len(c) < 6 for c in odd)
        known = any(_NO_CARDS.fullmatch(c) or _WHICH_DEAL.fullmatch(c) for c in cells)
        first = 0 if odd[:1] == ["0"] else 1
        in_order = odd == [str(first + n) for n in range(len(odd))] and (known or len(odd) > 3)
        counts = in_order or len(titles.counted(odd, self.deck)) > 7
        return (names or counts) and not any(map(titles.DATE_OR_TIME.match, cells))

    def _wordy(self, cell: str) -> bool:
        if len(cell) <= 10 and not cell.isdigit() and not self.count(cell):
            return True
        question = _OF_CARDS.search(cell) and sum(w.rank is None for w in self.words(cell)) > 2
        return bool(question) or titles.is_title(cell, self.speller)  # It may give an example.

    def is_remark(self, row: Record) -> bool:
        """Whether a row is a # remark, or a title on a line of its own."""
        alone = len(row.cells) == 1 or row.width == 1 >= self.header.width
        title = alone and titles.is_title(plain(row.at(0)), self.speller)
        return title or bool(COMMENT.match(row.at(0)))

    def card_columns(self) -> list[list[int]]:
        """The columns of each deal in a row, unless it is in doubt which way they run."""
        spans, hours = self._by_content(), len(self.deck.hours)
        for span in spans[:1]:
            titles.heads_piles([*map(self.header.at, span)], self.header.line, self.deck)
            rows = [self.header, *self.sample]
            full = [n for n, r in enumerate(rows) if n and self.count(*map(r.at, span)) > hours / 2]
            if len(full) == hours > 2 and (len(span) == hours or len(self.columns) == 1):
                above = rows[full[0] - 1]
                over = headings(",".join(map(above.at, span)))
                titles.check_way_round(over, above.line, self.deck)
        return spans

    def _by_content(self) -> list[list[int]]:
        """Whole deals beat single cards, and mere numbers give way to anything more like cards."""
        if any(map(self.is_deal, self.usual)):
            return [[c] for c in self.columns if 2 * self.usual[c] > max(4, len(self.deck.hours))]
        head, fits = self.header.at, self.header.width >= self.width
        series = defaultdict(list)
        for column in self.columns:
            series[titles.numbered(head(column), self.deck)[0]].append(column)
        headed = {c for c in self.columns if _CARDS.fullmatch(head(c))}
        for stem, alike in series.items():
            if titles.counted([*map(head, alike)], self.deck) and not titles.PEOPLE.match(stem):
                headed.update(alike if len(alike) >= len(self.deck.hours) else ())
        some = [c for c, cells in enumerate(self.cells) if cells and cells[0].lower() in SUITS]
        some += [c for c in self.columns if self.usual[c]]
        found = {c for c in some if not (fits and _NO_CARDS.fullmatch(head(c)))}
        suited = any(w.suit is not None for c in found for w in self.words(*self.cells[c]))
        cards = {c: filter(self.count, self.cells[c]) for c in found if self.usual[c]}
        numbers = {c for c, cells in cards.items() if all(map(_NUMERIC.fullmatch, cells))}
        data = {c for c in numbers if suited or (headed and (head(c) or not c))}
        kept = sorted(headed | found - data)
        return [kept] if kept else []

    def holds_deals(self, spans: list[list[int]]) -> bool:
        sizes = ([self.usual[column] for column in span] for span in spans)
        return any(self.is_deal(sum(cells)) and len({*cells} - {0}) == 1 for cells in sizes)

    def runs_down(self, span: list[int]) -> bool:
        rows = [self.words(*map(row.at, span)) for row in self.sample]
        return len(span) > 1 and run_down(rows, self.deck) > 0

    def has_a_deal_to_a_row(self, spans: list[list[int]]) -> bool:
        """Whether rows are the size of a deal, with data beside them to show that each is one."""
        head, headed = self.header.at, self.header.width > 1
        beside = [c for c in self.columns if self.cells[c] and not any(c in s for s in spans)]
        worded = [c for c in beside if not all(map(LABEL.fullmatch, self.cells[c]))]
        return (
            self.holds_deals(spans)
            and not any(_PILE.fullmatch(head(c)) for c in beside)
            and not self.runs_down(spans[0])
            and any(head(c).lower() != "round" for c in (beside if headed else worded))
            and (headed or (len(self.sample) > 1 and all(self.usual[c] < 2 for c in beside)))
        )

    def aligned(self, row: Record, spans: list[list[int]]) -> tuple[Record, list[list[int]]]:
        """A row, moved into line if it was typed in the wrong columns, and the spans it fills."""
        inside, first, last = {*chain(*spans)}, spans[0][0], spans[-1][-1]
        usual = defaultdict(int, enumerate(self.usual))
        beside = (c for c in range(len(row.cells)) if c not in inside and usual[c] < 2)
        strays = [c for c in beside if self.is_deal(self.count(row.at(c)))]
        if len(strays) == 1 and not self.count(*map(row.at, inside)):
            moved = [row.at(c + strays[0] - first) for c in self.columns]
            return Record(row.line, moved), [[first]]
        # With a number on one side, a run of ranks that has slipped would still look like a deal.
        sides = first - 1, last + 1
        ends = {(row.at(c).isdigit() or self.count(row.at(c)), usual[c]) for c in sides}
        if strays or (len(spans[0]) > 1 and ends == {(0, 1), (1, 0)}):
            raise DealError(f"Line {row.line}: some cards are in the wrong columns. Move them.")
        if last == self.columns[-1]:
            more = takewhile(lambda column: self.count(row.at(column)), count(last + 1))
            spans = [*spans[:-1], [*spans[-1], *more]]
        if not (filled := [span for span in spans if any(map(row.at, span))]):
            raise DealError(f"Line {row.line}: there are no cards here. Add them, or delete it.")
        return row, filled

    def items(self, kept: list[int]) -> Iterator[Item]:
        """The rows of a table whose deals take several each: whose they are, labels and cards."""
        head, (line, cells) = self.header.at, self.header
        beside = [c for c in self.columns if c not in kept]
        owners = [c for c in beside if NAME.fullmatch(head(c)) or _WHICH_DEAL.fullmatch(head(c))]
        labels = [c for c in beside if c < kept[0] and all(map(LABEL.fullmatch, self.cells[c]))]
        piles = [c for c in beside if _PILE.fullmatch(head(c))]
        label = max(piles or {*labels} - {*owners}, default=-1)
        yield Title(line, ",".join(cells), titles.heads_piles(cells, line, self.deck))
        for before, row in pairwise([self.header, *self.body]):
            text, has_cards = ",".join(row.cells), self.count(*row.cells)
            # With no names in the table, a title is nobody's lost row.
            title = not (owners or has_cards) and titles.is_title(plain(text), self.speller)
            if whole := row.width > 1 and not COMMENT.match(row.at(0)) and not title:
                if owner := " ".join(map(row.at, owners)).strip():
                    yield Title(row.line, owner)
                text = ",".join([*map(row.at, kept), *row.cells[len(self.columns) :]])
                if number := row.at(label).rstrip(":"):
                    text = f"{'pile ' if piles and number.isdigit() else ''}{number}: {text}"
            gap = row.line > before.line + 1
            yield from items_in(row.line, plain(text), self.speller, gap, named=whole)
