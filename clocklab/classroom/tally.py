"""A sheet with no cards, but the games that each student played and won."""

import re
from collections.abc import Iterator

from clocklab.classroom.sheet import Entry, Problem
from clocklab.notation.tables import Record

TOTAL = re.compile(r"(?:\w+ )?(?:totals?|sum|all|overall|average|mean)\W*", re.I)


def tallied(rows: list[Record], names: list[int], *columns: int) -> Iterator[Entry | Problem]:
    """The `columns` hold the games played and the games won."""
    counted, all_games, all_wins = 0, 0, 0
    for row in rows:
        counts = [re.fullmatch(r"([0-9]{1,9})(?:\.0+)?", row.at(column)) for column in columns]
        games, wins = (int(count[1]) if count else -1 for count in counts)
        name = row.text(names)
        # One student may well match two others, so a named row must sum at least three.
        sums = (games, wins) == (all_games, all_wins) and counted >= (3 if name or not names else 1)
        if sums or any(map(TOTAL.fullmatch, row.cells)):
            yield Problem(row.line, name, "this sums up other rows, so it is not counted again.")
        elif not 0 <= wins <= games:
            reason = "games played and won must be whole numbers, with no more won than played."
            yield Problem(row.line, name, reason)
        else:
            counted, all_games, all_wins = counted + 1, all_games + games, all_wins + wins
            yield Entry(row.line, name, games, wins)
