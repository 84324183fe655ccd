"""Which column of a class's sheet holds what, and the words that tell the reader so."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from clocklab._arguments import whole_number
from clocklab.notation.column_headings import ASIDE, NAME
from clocklab.notation.csv_rows import Record
from clocklab.notation.mistakes import some
from clocklab.notation.spelling import plain, quoted
from clocklab.notation.spreadsheet import Spreadsheet

Columns: TypeAlias = str | int | Sequence[str | int] | None

FORECAST = r"predict|guess|expect|think|will\b"
HEADINGS = {
    "prediction": FORECAST,
    "result": r"result|outcome|happen|\b(?:win|won)\b",
    "played": r"played|\bplay\b|^(?:number of |total )?(?:games|deals)$",
    "won": r"\b(?:won|wins?)\b",
}
NO_COUNT = re.compile(
    rf"{FORECAST}|%|percent|n['’]t\b"
    r"|\b(?:rate|ratio|share|fraction|proportion|chance|streak|not|without)\b",
    re.I,
)
INSTRUCTIONS = re.compile(r"\([^)]* [^)]*\)|\?.*")  # As in "Games won (a number, not a %)".
PART_OF_NAME = r"(?:first|given|fore|last|family|sur)[ _]?name|name ?1"
OUTCOMES = {word: word[0] == "w" for word in ("win", "won", "w", "lose", "loss", "lost", "l")}
REPLIES = {word: word[0] in "yt1" for word in ("yes", "y", "true", "1", "no", "n", "false", "0")}
REPLY = re.compile(rf"^(?:(?:i|we|it|will|a) )*(?:{'|'.join(OUTCOMES)}|yes|no)\W*$", re.I | re.M)
NO_NAME = re.compile(r"^\W*\d|@", re.M)


def given_for(table: Spreadsheet, role: str, given: Columns) -> list[int]:
    """The columns that the caller named for a role, by heading or by number from 1."""
    headings = [table.header.at(column) for column in table.columns]
    found, folded = [], [heading.casefold() for heading in headings]
    for each in given if isinstance(given, list | tuple | range) else [given]:
        if not isinstance(each, str):
            found.append(whole_number(each, f"A column's number for {role}", 1, len(headings)) - 1)
        elif folded.count(each.strip().casefold()) == 1:
            found.append(folded.index(each.strip().casefold()))
        else:
            raise ValueError(
                f"{role}={quoted(each)} must be the heading of just one column, or give its "
                f"number. The headings are {some([*map(quoted, headings)] or ['missing'], 20)}."
            )
    return found


def headed(table: Spreadsheet, pattern: str) -> list[int]:
    """The columns whose headings hold this pattern."""
    return [c for c in table.columns if re.search(pattern, table.header.at(c), re.I)]


def of_names(table: Spreadsheet, given: Columns) -> list[int]:
    """The column of names, or the columns of a name's parts. Failing those, a group's."""
    if given is not None:
        return given_for(table, "name", given)
    texts = ["\n".join(cells) for cells in table.cells]
    worded = [
        column
        for column, text in enumerate(texts)
        if not (NO_NAME.search(text) or REPLY.search(text) or table.usual[column] > 1)
        and not ASIDE.fullmatch(table.header.at(column))
    ]
    in_parts = headed(table, PART_OF_NAME) and headed(table, rf"{PART_OF_NAME}|^name ?\d?$")
    others = headed(table, rf"^(?:{NAME.pattern})$|\bname\b")
    choices = [  # The best first, each with how many of its columns make a name.
        (in_parts, None),
        (headed(table, r"\bname\d?\b(?! *\[)"), 1),
        (others, None),
        ([] if others else worded, 1),
    ]
    filled = ([column for column in found if texts[column]][:most] for found, most in choices)
    return next(filter(None, filled), [])


def of_counts(table: Spreadsheet, played: Columns, won: Columns) -> list[tuple[int, int]]:
    """Each column of games played, with its column of games won. There may be none."""
    given = {"played": played, "won": won}
    found = {role: _counts(table, role, given[role]) for role in given}
    # "How many of the games that you played did you win?" suggests both.
    games = [column for column in found["played"] if [column] != found["won"]]
    wins = [column for column in found["won"] if [column] != found["played"]]
    if not (games and wins):
        return []
    if len(games) != len(wins) or (len(games) > 1 and played is None and won is None):
        raise ValueError(
            f"The games played may be in {described(table, games)}, and the games won in "
            f"{described(table, wins)}. Name one of each with played= and won=, or give two lists "
            "of the same length to add them all up."
        )
    return list(zip(games, wins, strict=True))


def resembles_tally(table: Spreadsheet) -> bool:
    """Whether a heading speaks of games played or won, and a row has only a few small numbers."""
    counting = headed(table, f"{HEADINGS['played']}|{HEADINGS['won']}")
    return bool(table.body and counting) and max(table.usual) < 2 and sum(table.usual) < 5


def _counts(table: Spreadsheet, role: str, given: Columns) -> list[int]:
    """The columns that could be one half of a tally. A forecast or a percentage could not."""
    if given is not None:
        return given_for(table, role, given)
    asked = {c: INSTRUCTIONS.sub("", table.header.at(c)) for c in headed(table, HEADINGS[role])}
    found = [column for column, question in asked.items() if not NO_COUNT.search(question)]
    if role == "played":  # Nobody predicts that, so a lone "How many do you think...?" will do.
        found = found or list(asked)
    return [c for c in found if any(row.at(c).isdigit() for row in table.body)] or found


def verdict(table: Spreadsheet, row: Record, column: int) -> bool | None:
    """Whether a cell says win or lose. Yes and no count only as replies to whether one won."""
    words = re.findall(r"[\w']+", plain(row.at(column)).lower())
    asked = re.search(r"\b(?:win|won)\b(?!.*\blos)", table.header.at(column), re.I)
    said = (OUTCOMES | REPLIES if asked else OUTCOMES).get
    return said(words[-1]) if words and set(words[:-1]) <= {"i", "we", "it", "will", "a"} else None


def understood(table: Spreadsheet, columns: list[int]) -> list[int]:
    """Those of these columns in which some cell says win or lose."""
    return [c for c in columns if any(verdict(table, row, c) is not None for row in table.body)]


def of_verdicts(
    table: Spreadsheet, role: str, given: Columns, deals: int, taken: Sequence[int] = ()
) -> list[int]:
    """The columns of predictions, or of results: one for each of a row's `deals`, or none."""
    if given is not None:
        found = given_for(table, role, given)
    else:
        found = understood(table, [c for c in headed(table, HEADINGS[role]) if c not in taken])
    if len(found) not in (0, deals):
        raise ValueError(
            f"The {role}s may be in {described(table, found)}, but a row has room for {deals}. "
            f"Name one for each deal with {role}=[...], or none with {role}=[]."
        )
    return found


def described(table: Spreadsheet, columns: Sequence[int]) -> str:
    """Columns by number and heading, as in "column 2 ('Name')"."""
    headings = (table.header.at(column) for column in columns)
    each = [
        f"column {column + 1}" + (f" ({quoted(heading)})" if heading else "")
        for column, heading in zip(columns, headings, strict=True)
    ]
    in_a_run = len(each) > 3 and list(columns) == [*range(columns[0], columns[-1] + 1)]
    return f"{each[0]} to {each[-1]}" if in_a_run else some(each, 20)


def account(table: Spreadsheet, used: Mapping[str, Sequence[int]], cure: str) -> list[str]:
    """Sentences on the columns `used` and for what, and on all that might have been and was not."""
    lines = [f"{what}: {described(table, columns)}." for what, columns in used.items() if columns]
    if table.header.line:
        lines.append(f"Headings: line {table.header.line}.")
    if table.above:
        above = [f"line {row.line} ({quoted(row.title.text)})" for row in table.above]
        lines.append(f"Not read, being above the headings: {some(above, 20)}.")
    suggested = headed(table, rf"{FORECAST}|{HEADINGS['result']}|\b(?:wins|lost|losses)\b")
    unused = [
        column
        for column, cells in enumerate(table.cells)
        # A quiz's scores, like "0 / 1", stand under the headings of its questions.
        if (column in suggested and any("/" not in cell for cell in cells))
        or 2 * len(REPLY.findall("\n".join(cells))) > len(cells)
        if not any(column in columns for columns in used.values())
    ]
    if unused:
        lines.insert(0, f"Wins and losses left unused: {described(table, unused)}. {cure}")
    return lines
