"""A sheet with no cards, but the games that each student played and won."""

import re
from collections.abc import Iterator

from clocklab.classroom.sheet import Entry, Problem
from clocklab.notation.headers import ASIDE
from clocklab.notation.records import Record
from clocklab.notation.spreadsheet import Spreadsheet

TOTAL = re.compile(
    r"(?:(?:\w+ )?(?:total\w{0,2}|overall|average)|(?:class )?(?:sum|mean)|all|summe|gesamt)\W*",
    re.I,
)
EVERYONE = re.compile(r"(?:the |whole |all )?(?:class|everyone|everybody|groups|students)\W*", re.I)
SUMS_UP = "this sums up other rows, so it is not counted again. If it does not, rename it."


def tallied(
    table: Spreadsheet, names: list[int], pairs: list[tuple[int, int]]
) -> tuple[list[Entry | Problem], list[str]]:
    """A tally's rows, and a sentence on each that was counted though it might be a sum.

    The `pairs` are columns of games played and games won. A row is taken for a sum by its label,
    or if it equals the sum of named rows and has no name itself.
    """
    rows = [_row(table, row, names, pairs) for row in table.body]
    if len(rows) > 1:  # On its own, a row for everyone is a show of hands.
        rows = [_sum(row) if EVERYONE.fullmatch(row.name) else row for row in rows]
    doubts = []
    for index, all_named in dict(_sums(rows)).items():
        if all_named and not rows[index].name:
            rows[index] = _sum(rows[index])
        else:
            doubts.append(
                f"Line {rows[index].line} is counted, though it equals the sum of other rows. If "
                "it is their sum, name it Total."
            )
    return rows, doubts


def _sum(row: Entry | Problem) -> Problem:
    return Problem(row.line, row.name, SUMS_UP)


def _row(
    table: Spreadsheet, row: Record, names: list[int], pairs: list[tuple[int, int]]
) -> Entry | Problem:
    """One row's games and wins, added up over the pairs of columns that it fills."""
    name = row.text(names)
    before = [c for c in range(min(map(min, pairs))) if not ASIDE.fullmatch(table.header.at(c))]
    if TOTAL.fullmatch(name or row.text(before)):
        return Problem(row.line, name, SUMS_UP)
    filled = [pair for pair in pairs if row.text(pair)] or pairs
    counts = [(_count(row.at(played)), _count(row.at(won))) for played, won in filled]
    if not all(0 <= wins <= games for games, wins in counts):
        reason = "games played and won must be whole numbers, with no more won than played."
        return Problem(row.line, name, reason)
    games, wins = map(sum, zip(*counts, strict=True))
    return Entry(row.line, name, games, wins)


def _count(cell: str) -> int:
    """The whole number in a cell, or else -1."""
    try:
        number = float(cell)
    except ValueError:
        return -1
    return int(number) if number.is_integer() and number < 1e9 else -1


def _sums(rows: list[Entry | Problem]) -> Iterator[tuple[int, bool]]:
    """The place of each entry that equals the sum of all those above it, or all those below.

    With it comes whether those others all have names.
    """
    entries = [(index, row) for index, row in enumerate(rows) if isinstance(row, Entry)]
    for in_order in (entries, entries[::-1]):
        games, wins, all_named = 0, 0, True
        for others, (index, entry) in enumerate(in_order):
            if others > 1 and games and (entry.played, entry.won) == (games, wins):
                yield index, all_named
            games, wins = games + entry.played, wins + entry.won
            all_named = all_named and bool(entry.name)
