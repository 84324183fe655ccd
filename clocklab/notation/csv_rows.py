"""From CSV to rows of cells, and how many cards some cells hold."""

import csv
import io
import re
from collections.abc import Iterable
from typing import NamedTuple

from clocklab.notation.codes import resembles_code
from clocklab.notation.lines import Title
from clocklab.notation.spelling import Speller, plain

MARKS = "\t;|,"
_NAMED = re.compile(r"^[^:=]*(?:=|(?<!\d):|:(?!\d\d))")  # As in "Ann: 7H", but not "9:12".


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


def cards_in(cells: Iterable[str], speller: Speller) -> int:
    """How many cards these cells hold. A cell that is mostly other words holds none."""
    total = 0
    for cell in cells:
        text = _NAMED.sub("", cell, count=1)
        words = speller.words(plain(text))
        cards = sum(0 < (word.rank or 0) <= speller.deck.ranks for word in words)
        if resembles_code(text):
            total += speller.deck.size
        elif 2 * cards > len(words):
            total += cards
    return total
