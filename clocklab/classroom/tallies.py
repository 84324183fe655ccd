"""A sheet with no cards, but the games that each student played and won."""

import re
from itertools import chain

import numpy as np

from clocklab.classroom.results import Entry, Problem
from clocklab.notation.column_headings import REMARKS
from clocklab.notation.csv_rows import Record
from clocklab.notation.spreadsheet import Spreadsheet

# A whole label that says that its row is about the others.
SUMMARY = re.compile(
    r"(?:(?:\w+ )?(?:(?:sub-?)?total\w{0,2}|overall|average|avg)|(?:class )?(?:sum|mean)|all|summe"
    r"|gesamt|expected|points possible)(?: per \w+)?\W*",
    re.I,
)
EVERYONE = re.compile(r"(?:the |whole |all )?(?:class|everyone|everybody|groups|students)\W*", re.I)
# A word that only hints at it, as a team may be called Total Recall.
HINT = re.compile(
    r"total|\b(?:tot|all|overall|class|altogether|together|combined)\b|^sum\b|[Σ∑]", re.I
)


def tallied(
    table: Spreadsheet, names: list[int], pairs: list[tuple[int, int]]
) -> tuple[list[Entry | Problem], list[str]]:
    """A tally's rows, and a sentence on each that was counted though it might be a sum.

    The `pairs` are columns of games played and games won. No row is taken for a sum by its numbers
    alone: its label must say so, or hint at it, or be missing where most rows have one.
    """
    beside = _label_columns(table, pairs)
    labels = [row.text(names or beside) for row in table.body]
    mostly_labelled = sum(map(bool, labels)) >= max(2, len(labels) / 2)
    rows, suspect = [], []
    for row, label in zip(table.body, labels, strict=True):
        stands_out = mostly_labelled and not label
        words = map(str.strip, row.cells) if stands_out else [label or row.text(beside)]
        # On its own, a row for everyone is a show of hands.
        for_everyone = len(labels) > 1 and EVERYONE.fullmatch(label)
        read = _row(row, row.text(names), pairs)
        is_summary = for_everyone or any(map(SUMMARY.fullmatch, words))
        rows.append(_not_counted(read) if is_summary else read)
        suspect.append(stands_out or bool(HINT.search(label)))
    doubts = _drop_sums(rows, suspect, range(len(rows)))
    doubts |= _drop_sums(rows, suspect, range(len(rows))[::-1])
    return rows, [
        f"Line {line} is counted, though it equals the sum of other rows. If it is their sum, "
        "name it Total."
        for line in sorted(doubts)
    ]


def _label_columns(table: Spreadsheet, pairs: list[tuple[int, int]]) -> list[int]:
    """Where a row with no name may be labelled: before its counts, or under no heading."""
    counts = [*chain(*pairs)]
    headings = {c: table.header.at(c) for c in range(len(table.columns) + 1) if c not in counts}
    return [
        column
        for column, heading in headings.items()
        if not heading or (column < min(counts) and not REMARKS.fullmatch(heading))
    ]


def _drop_sums(rows: list[Entry | Problem], suspect: list[bool], order: range) -> set[int]:
    """Stop counting each suspect row that equals a sum. Return the lines of others that do.

    The sum is of the rows before it in this `order`: all of them, or those since the last that was
    not counted, as in a subtotal.
    """
    doubts = set()
    everything, section = np.zeros(3, np.int64), np.zeros(3, np.int64)  # Rows, games and wins.
    for index in order:
        row = rows[index]
        if isinstance(row, Entry):
            sums = [totals[1:].tolist() for totals in (everything, section) if totals[0] > 1]
            if row.played and [row.played, row.won] in sums:
                if suspect[index]:
                    row = rows[index] = _not_counted(row)
                else:
                    doubts.add(row.line)
        if isinstance(row, Entry):
            everything += (1, row.played, row.won)
            section += (1, row.played, row.won)
        else:
            section[:] = 0
    return doubts


def _not_counted(row: Entry | Problem) -> Problem:
    reason = "this sums up other rows, so it is not counted again. If it does not, rename it."
    return Problem(row.line, row.name, reason)


def _row(row: Record, name: str, pairs: list[tuple[int, int]]) -> Entry | Problem:
    """One row's games and wins, added up over the pairs of columns that it fills."""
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
