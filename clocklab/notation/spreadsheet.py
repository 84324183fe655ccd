"""A spreadsheet. The columns that hold cards are found by what is in them, and the rest is data."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, pairwise, takewhile
from statistics import median_high
from typing import NamedTuple

from clocklab.cards import DealError, Deck
from clocklab.notation import titles
from clocklab.notation.codes import resembles_code
from clocklab.notation.grouping import run_down
from clocklab.notation.lines import COMMENT, Item, Title, headings, items_in
from clocklab.notation.spelling import LABEL, SUITS, Speller, Word, plain

MARKS = "\t;|,"
SAMPLE, MAX_COLUMNS = 60, 2_000  # As much as is looked at, to tell what the columns hold.
NAME = re.compile(r"(?:\w+ ?)?name\d?|student(?: id)?|group|team|table", re.I)
_WHICH_DEAL = re.compile(r"deck|deal|game|trial|e-?mail", re.I)
_PILE = re.compile(r"piles?|hours?|o'clock", re.I)
ASIDE = re.compile(r"notes?|comments?|remarks?|date|(?:cards )?turned", re.I)
_NO_CARDS = re.compile(
    f"{NAME.pattern}|{_PILE.pattern}|position|order|round|id|e-?mail|time.*|{ASIDE.pattern}", re.I
)
_KNOWN = re.compile(f"{_NO_CARDS.pattern}|{_WHICH_DEAL.pattern}", re.I)
_QUESTION = re.compile(r"Q\d+")  # A form's heading, though it could spell a queen and a rank.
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
        """The text of a cell. One past the end of the row is empty."""
        return self.cells[column].strip() if 0 <= column < len(self.cells) else ""

    def text(self, columns: Iterable[int]) -> str:
        """The text of several cells, as one line."""
        return " ".join(" ".join(map(self.at, columns)).split())

    @property
    def title(self) -> Title:
        """The row as a line that holds no cards."""
        return Title(self.line, plain(",".join(self.cells[: self.width])))

    @property
    def width(self) -> int:
        """How many cells there are, up to the last that is filled."""
        return max((column for column, cell in enumerate(self.cells, 1) if cell.strip()), default=0)


def records(text: str) -> list[Record]:
    """The rows of some CSV. Cells are parted by the mark whose lines hold most of the text."""
    top = re.sub(r'"[^"]*"', "", text[:20_000]).splitlines()
    mark = max(MARKS, key=lambda mark: sum(len(line) for line in top if mark in line))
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


def is_header(text: str, deck: Deck) -> bool:
    """Whether a line is plainly a header: it has a heading that we know, or counts its columns."""
    cells = [cell.strip(' "') for cell in re.split(f"[{MARKS}]", text)]
    known = any(_KNOWN.fullmatch(cell) or _CARDS.fullmatch(cell) for cell in cells)
    return known or bool(titles.counted(headings(text), deck))


class Spreadsheet:
    """Some records as a `header`, which may be empty, the rows `above` it and the `body` below.

    The `sample` is the first rows of the body, without titles. Of each of the `columns`, `cells`
    has the sample's filled cells, and `usual` the number of cards that one of them usually holds.
    """

    def __init__(self, rows: Iterable[Record], speller: Speller) -> None:
        self.speller, self.deck = speller, speller.deck
        rows = [row for row in rows if plain("".join(row.cells)).strip("-:= \t\xa0")]
        if any(row.width > MAX_COLUMNS for row in rows[:SAMPLE]):
            rows = []  # So long a line is no row of a spreadsheet.
        self.header = self._header_among(rows[:SAMPLE] or [Record(0, [])])
        self.above = [row for row in rows if row.line < self.header.line]
        self.body = [r for r in rows if r.line > self.header.line and r.cells != self.header.cells]
        first = [row for row in self.body[:SAMPLE] if not COMMENT.match(row.at(0))]
        self.sample = self._fullest(first)
        self.width = median_high([row.width for row in self.sample] or [0])
        self.columns = range(max(self.header.width, self.width))
        self.cells = [[r.at(c) for r in self.sample if r.at(c)] for c in self.columns]
        self.usual = [median_high(map(self.count, cells or [""])) for cells in self.cells]

    def _fullest(self, rows: list[Record]) -> list[Record]:
        """The rows that show the shape of the table: where some hold deals, not those with none."""
        counts = [self.count(*row.cells) for row in rows]
        enough = 4 if max(counts, default=0) >= max(8, len(self.deck.hours)) else 1
        return [row for row, n in zip(rows, counts, strict=True) if n >= enough] or rows

    def _header_among(self, first: list[Record]) -> Record:
        """Of the rows that come before any cards, the one most like a header."""
        full = self._fullest(first)
        width = median_high(row.width for row in full)
        cards = min(3, median_high(self.count(*row.cells) for row in full) or 1)
        top = takewhile(lambda row: self.count(*row.cells) < cards or self._heads(row), first)

        def likelihood(row: Record) -> tuple[bool, int, int]:
            told = sum(bool(_OF_CARDS.search(c) or _NO_CARDS.fullmatch(c)) for c in row.cells)
            told += row.cells.count("2")
            return told > 0 and row.width >= min(2, width), min(row.width, max(2, width)), told

        plain_headers = (row for row in first[:2] if is_header(row.title.text, self.deck))
        likely = filter(self._heads, chain(top, plain_headers))
        header = max(likely, key=likelihood, default=Record(0, []))
        below = [row for row in full if row.line > header.line and row.cells != header.cells]
        if not is_header(header.title.text, self.deck) and self._is_like(header, below):
            return Record(0, [])
        return header

    def _is_like(self, row: Record, below: list[Record]) -> bool:
        """Whether a row is a reply like those `below`, though its deal is missing or garbled."""
        for column, cell in enumerate(map(str.strip, row.cells[: row.width])):
            under = [other.at(column) for other in below if self.count(*other.cells) > 4]
            if not cell and any(self.is_deal(self.count(each)) for each in under):
                return True
            stem = titles.numbered(cell, self.deck)[0]
            if len(stem) > 2 and stem in (titles.numbered(each, self.deck)[0] for each in under):
                return True
        return False

    def top_lines(self) -> list[Title]:
        """The header and the lines above it."""
        rows = [*self.above, self.header]
        return [row.title for row in rows if row.line and not COMMENT.match(row.at(0))]

    def words(self, *cells: str) -> tuple[Word, ...]:
        """The words of these cells, each with as much of a card as it spells."""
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
        """Whether so many cards are a whole deck, or its bottom cards."""
        return count in (len(self.deck.hours), self.deck.size) and count > 4  # Fewer is chance.

    def _heads(self, row: Record) -> bool:
        """Whether a row is all words, but for a Jack or two, or else counts its columns."""
        cells = [plain(cell).strip() for cell in row.cells]
        known = any(map(_KNOWN.fullmatch, cells))
        # Beside a heading that we know, any words that are not cards are a heading too.
        odd = [
            c for c in cells if not self._wordy(c) and (not known or c.isdigit() or self.count(c))
        ]
        names = 4 * len(odd) <= len(cells) and all(c.isalpha() and len(c) < 6 for c in odd)
        first = 0 if odd[:1] == ["0"] else 1
        in_order = odd == [str(first + n) for n in range(len(odd))] and (known or len(odd) > 3)
        counts = in_order or len(titles.counted(odd, self.deck)) > 7
        questions = len(odd) > 1 and all(map(_QUESTION.fullmatch, odd))
        return (names or counts or questions) and not any(map(titles.DATE_OR_TIME.match, cells))

    def _wordy(self, cell: str) -> bool:
        """Whether a cell could be a heading."""
        if len(cell) <= 10 and not cell.isdigit() and not self.count(cell):
            return True
        question = _OF_CARDS.search(cell) and sum(w.rank is None for w in self.words(cell)) > 2
        return bool(question) or titles.is_title(cell, self.speller)  # It may give an example.

    def lacks_cards(self, row: Record, spans: list[list[int]]) -> bool:
        """Whether a row has nothing where its cards should be, or only ordinary words."""
        inside = plain(row.text(chain(*spans)))
        if any(self.is_deal(self.count(cell)) for cell in row.cells):
            return False
        return not inside or any(titles.is_title(t, self.speller) for t in (inside, row.title.text))

    def card_columns(self) -> list[list[int]]:
        """The columns of each deal in a row, unless it is in doubt which way they run."""
        spans, hours = self._by_content(), len(self.deck.hours)
        for span in spans[:1]:
            titles.heads_piles([*map(self.header.at, span)], self.header.line, self.deck)
            rows = [self.header, *self.body[:SAMPLE]]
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
        heeded = len(headed) > (0 if fits else 1)  # A title with a comma may be over one column.
        data = {c for c in numbers if suited or (heeded and (head(c) or not c))}
        kept = sorted(headed | found - data)
        return [kept] if kept else []

    def holds_deals(self, spans: list[list[int]]) -> bool:
        """Whether a row usually has a whole deal in one of these spans."""
        sizes = ([self.usual[column] for column in span] for span in spans)
        return any(self.is_deal(sum(cells)) and len({*cells} - {0}) == 1 for cells in sizes)

    def runs_down(self, span: list[int]) -> bool:
        """Whether each of these columns is a whole deck."""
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

    def has_a_deal_in_several_rows(self) -> bool:
        """Whether the rows keep to the columns of a header, which is more than a row of ranks."""
        header = self.header
        ranks = all(header.cells) and titles.counted(header.cells, self.deck)
        if max(self.usual) > self.deck.suits:  # Whole deals, and a title above with a comma in it?
            parted = self.width > 1 and is_header(header.title.text, self.deck)
        else:
            parted = self.width > 1 or bool(header.width > 1 and _CARDS.fullmatch(header.at(0)))
        return parted and self.width <= header.width and not ranks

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
        sides = [c for c in (first - 1, last + 1) if not ASIDE.fullmatch(self.header.at(c))]
        ends = {(row.at(c).isdigit() or self.count(row.at(c)), usual[c]) for c in sides}
        if strays or (len(spans[0]) > 1 and ends == {(0, 1), (1, 0)}):
            raise DealError("some cards are in the wrong columns. Move them.", f"Line {row.line}")
        if last == self.columns[-1]:
            more = takewhile(lambda column: self.count(row.at(column)), count(last + 1))
            spans = [*spans[:-1], [*spans[-1], *more]]
        if not (filled := [span for span in spans if any(map(row.at, span))]):
            raise DealError("there are no cards here. Add them, or delete it.", f"Line {row.line}")
        return row, filled

    def items(self, kept: list[int]) -> Iterator[Item]:
        """The rows of a table whose deals take several each: whose they are, labels and cards."""
        head, (line, cells) = self.header.at, self.header
        beside = [c for c in self.columns if c not in kept and not ASIDE.fullmatch(head(c))]
        owners = [c for c in beside if NAME.fullmatch(head(c)) or _WHICH_DEAL.fullmatch(head(c))]
        labels = [c for c in beside if c < kept[0] and all(map(LABEL.fullmatch, self.cells[c]))]
        piles = [c for c in beside if _PILE.fullmatch(head(c))]
        label = max(piles or {*labels} - {*owners}, default=-1)
        yield Title(line, ",".join(cells), titles.heads_piles(cells, line, self.deck))
        for before, row in pairwise([self.header, *self.body]):
            text = ",".join(row.cells)
            words = self.words(*map(row.at, kept))
            has_cards = words and all(word.rank for word in words)
            title = not has_cards and titles.is_title(plain(text), self.speller)
            if whole := row.width > 1 and not COMMENT.match(row.at(0)) and not title:
                if owner := " ".join(map(row.at, owners)).strip():
                    yield Title(row.line, owner)
                text = ",".join([*map(row.at, kept), *row.cells[len(self.columns) :]])
                if number := row.at(label).rstrip(":"):
                    text = f"{'pile ' if piles and number.isdigit() else ''}{number}: {text}"
            gap = row.line > before.line + 1
            yield from items_in(row.line, plain(text), self.speller, gap, named=whole)
