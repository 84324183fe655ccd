"""A spreadsheet. The columns that hold cards are found by what is in them, and the rest is data."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, count, pairwise, takewhile
from statistics import median_high

from clocklab.cards import DealError
from clocklab.notation import titles
from clocklab.notation.column_headings import (
    ASIDE,
    CARDS,
    NAME,
    NO_CARDS,
    PILE,
    WHICH_DEAL,
    fullest,
    header_among,
    is_header,
)
from clocklab.notation.csv_rows import Record, cards_in
from clocklab.notation.grouping import run_down
from clocklab.notation.lines import COMMENT, Item, Title, headings, items_in
from clocklab.notation.spelling import LABEL, SUITS, Speller, Word, plain

SAMPLE, MAX_COLUMNS = 60, 2_000  # As much as is looked at, to tell what the columns hold.
_NUMERIC = re.compile(r"[\d\s./-]+")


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
        self.header = header_among(rows[:SAMPLE], speller)
        self.above = [row for row in rows if row.line < self.header.line]
        self.body = [r for r in rows if r.line > self.header.line and r.cells != self.header.cells]
        first = [row for row in self.body[:SAMPLE] if not COMMENT.match(row.at(0))]
        self.sample = fullest(first, speller)
        self.width = median_high([row.width for row in self.sample] or [0])
        self.columns = range(max(self.header.width, self.width))
        self.cells = [[r.at(c) for r in self.sample if r.at(c)] for c in self.columns]
        self.usual = [median_high(map(self.count, cells or [""])) for cells in self.cells]

    def top_lines(self) -> list[Title]:
        """The header and the lines above it."""
        rows = [*self.above, self.header]
        return [row.title for row in rows if row.line and not COMMENT.match(row.at(0))]

    def words(self, *cells: str) -> tuple[Word, ...]:
        """The words of these cells, each with as much of a card as it spells."""
        return self.speller.words(plain(";".join(cells)))

    def count(self, *cells: str) -> int:
        """How many cards these cells hold."""
        return cards_in(cells, self.speller)

    def is_deal(self, count: int) -> bool:
        """Whether so many cards are a whole deck, or its bottom cards."""
        return count in (len(self.deck.hours), self.deck.size) and count > 4  # Fewer is chance.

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
            return [[column] for column in self._of_whole_deals()]
        head, fits = self.header.at, self.header.width >= self.width
        series = defaultdict(list)
        for column in self.columns:
            series[titles.numbered(head(column), self.deck)[0]].append(column)
        headed = {c for c in self.columns if CARDS.fullmatch(head(c))}
        for stem, alike in series.items():
            if titles.counted([*map(head, alike)], self.deck) and not titles.PEOPLE.match(stem):
                headed.update(alike if len(alike) >= len(self.deck.hours) else ())
        some = [c for c, cells in enumerate(self.cells) if cells and cells[0].lower() in SUITS]
        some += [c for c in self.columns if self.usual[c]]
        found = {c for c in some if not (fits and NO_CARDS.fullmatch(head(c)))}
        suited = any(w.suit is not None for c in found for w in self.words(*self.cells[c]))
        cards = {c: filter(self.count, self.cells[c]) for c in found if self.usual[c]}
        numbers = {c for c, cells in cards.items() if all(map(_NUMERIC.fullmatch, cells))}
        heeded = len(headed) > (0 if fits else 1)  # A title with a comma may be over one column.
        data = {c for c in numbers if suited or (heeded and (head(c) or not c))}
        kept = sorted(headed | found - data)
        return [kept] if kept else []

    def _of_whole_deals(self) -> list[int]:
        """The columns with a deal in a cell. A note or a quiz's answer may only be quoting one."""
        found = [c for c in self.columns if 2 * self.usual[c] > max(4, len(self.deck.hours))]
        found = [c for c in found if not ASIDE.fullmatch(self.header.at(c))] or found
        # "Deal 2" may first be filled below the sample.
        stems = [titles.numbered(self.header.at(c), self.deck)[0] for c in self.columns]
        series = {stems[column] for column in found if "#" in stems[column]}
        empty = [c for c in self.columns if stems[c] in series and not self.cells[c]]
        late = [c for c in empty if any(self.is_deal(self.count(row.at(c))) for row in self.body)]
        return sorted(found + late)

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
            and not any(PILE.fullmatch(head(c)) for c in beside)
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
            parted = self.width > 1 or bool(header.width > 1 and CARDS.fullmatch(header.at(0)))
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
        if last == self.columns[-1]:  # Cards may run on past the last heading.
            more = takewhile(lambda column: self.count(row.at(column)), count(last + 1))
            spans = [*spans[:-1], [*spans[-1], *more]]
            strays = [column for column in strays if column not in spans[-1]]
        # With a number on one side, a run of ranks that has slipped would still look like a deal.
        sides = [c for c in (first - 1, last + 1) if not ASIDE.fullmatch(self.header.at(c))]
        ends = {(row.at(c).isdigit() or self.count(row.at(c)), usual[c]) for c in sides}
        if strays or (len(spans[0]) > 1 and ends == {(0, 1), (1, 0)}):
            raise DealError("some cards are in the wrong columns. Move them.", f"Line {row.line}")
        if not (filled := [span for span in spans if any(map(row.at, span))]):
            raise DealError("there are no cards here. Add them, or delete it.", f"Line {row.line}")
        return row, filled

    def items(self, kept: list[int]) -> Iterator[Item]:
        """The rows of a table whose deals take several each: whose they are, labels and cards."""
        head, (line, cells) = self.header.at, self.header
        beside = [c for c in self.columns if c not in kept and not ASIDE.fullmatch(head(c))]
        owners = [c for c in beside if NAME.fullmatch(head(c)) or WHICH_DEAL.fullmatch(head(c))]
        labels = [c for c in beside if c < kept[0] and all(map(LABEL.fullmatch, self.cells[c]))]
        piles = [c for c in beside if PILE.fullmatch(head(c))]
        label = max(piles or {*labels} - {*owners}, default=-1)
        yield Title(line, ",".join(cells), titles.heads_piles(cells, line, self.deck))
        for before, row in pairwise([self.header, *self.body]):
            text = ",".join(row.cells)
            words = self.words(*map(row.at, kept))
            number = row.at(label).rstrip(":")
            in_line = not number or LABEL.fullmatch(number)  # Unlike "Total,3".
            has_cards = in_line and words and all(word.rank for word in words)
            title = not has_cards and titles.is_title(plain(text), self.speller)
            if whole := row.width > 1 and not COMMENT.match(row.at(0)) and not title:
                if owner := " ".join(map(row.at, owners)).strip():
                    yield Title(row.line, owner)
                text = ",".join([*map(row.at, kept), *row.cells[len(self.columns) :]])
                if number:
                    text = f"{'pile ' if piles and number.isdigit() else ''}{number}: {text}"
            gap = row.line > before.line + 1
            for part in plain(text).splitlines():  # A quoted cell may have several lines.
                yield from items_in(row.line, part, self.speller, gap, named=whole)
