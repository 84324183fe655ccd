"""The headings that we know, and which row of a spreadsheet is its header."""

import re
from itertools import chain, takewhile
from statistics import median_high

from clocklab.cards import Deck
from clocklab.notation import titles
from clocklab.notation.csv_rows import MARKS, Record, cards_in
from clocklab.notation.lines import headings
from clocklab.notation.spelling import Speller, plain

NAME = re.compile(r"(?:\w+ ?)?name\d?|student(?: id)?|group|team|table", re.I)
WHICH_DEAL = re.compile(r"deck|deal|game|trial|e-?mail", re.I)
PILE = re.compile(r"piles?|hours?|o'clock", re.I)
REMARKS = re.compile(r"notes?|comments?|remarks?", re.I)
ASIDE = re.compile(rf"{REMARKS.pattern}|date|(?:cards )?turned|right answer ?\d*", re.I)
NO_CARDS = re.compile(
    f"{NAME.pattern}|{PILE.pattern}|{ASIDE.pattern}|position|order|round|id|e-?mail|time.*", re.I
)
CARDS = re.compile(
    r"(?:bottom )?(?:card|rank|value|suit)s?[ _]?\d*|top|second|third|fourth|bottom", re.I
)
NO_HEADER = Record(0, [])
_KNOWN = re.compile(f"{NO_CARDS.pattern}|{WHICH_DEAL.pattern}", re.I)
_OF_CARDS = re.compile(r"\b(?:card|deck|deal|code)s?\b", re.I)
_QUESTION = re.compile(r"Q\d+")  # A form's heading, though it could spell a queen and a rank.


def is_header(text: str, deck: Deck) -> bool:
    """Whether a line is plainly a header: it has a heading that we know, or counts its columns."""
    cells = [cell.strip(' "') for cell in re.split(f"[{MARKS}]", text)]
    known = any(_KNOWN.fullmatch(cell) or CARDS.fullmatch(cell) for cell in cells)
    return known or bool(titles.counted(headings(text), deck))


def fullest(rows: list[Record], speller: Speller) -> list[Record]:
    """The rows that show the shape of a table, which titles and empty replies do not."""
    counts = [cards_in(row.cells, speller) for row in rows]
    whole_deals = max(counts, default=0) >= max(8, len(speller.deck.hours))
    enough = 4 if whole_deals else 1
    return [row for row, count in zip(rows, counts, strict=True) if count >= enough] or rows


def header_among(first: list[Record], speller: Speller) -> Record:
    """Of a table's first rows, the one that comes before any cards and is most like a header."""
    full = fullest(first, speller) or [NO_HEADER]
    width = median_high(row.width for row in full)
    cards = min(3, median_high(cards_in(row.cells, speller) for row in full) or 1)

    def likelihood(row: Record) -> tuple[bool, int, int]:
        told = sum(bool(_OF_CARDS.search(c) or NO_CARDS.fullmatch(c)) for c in row.cells)
        told += row.cells.count("2")
        return told > 0 and row.width >= min(2, width), min(row.width, max(2, width)), told

    top = takewhile(lambda row: cards_in(row.cells, speller) < cards or _heads(row, speller), first)
    # A title above a plain header may hold a number, which would pass for a card.
    plainly = [row for row in first[:2] if is_header(row.title.text, speller.deck)]
    likely = [row for row in chain(top, plainly) if _heads(row, speller)]
    header = max(likely, key=likelihood, default=NO_HEADER)
    below = [row for row in full if row.line > header.line and row.cells != header.cells]
    if is_header(header.title.text, speller.deck) or not _is_like(header, below, speller):
        return header
    return NO_HEADER


def _heads(row: Record, speller: Speller) -> bool:
    """Whether a row is all words, but for a Jack or two, or else counts its columns."""
    cells = [plain(cell).strip() for cell in row.cells]
    known = any(map(_KNOWN.fullmatch, cells))
    odd = [cell for cell in cells if not _wordy(cell, speller, known)]
    names = 4 * len(odd) <= len(cells) and all(cell.isalpha() and len(cell) < 6 for cell in odd)
    first = 0 if odd[:1] == ["0"] else 1
    in_order = odd == [str(first + n) for n in range(len(odd))] and (known or len(odd) > 3)
    counts = in_order or len(titles.counted(odd, speller.deck)) > 7
    questions = len(odd) > 1 and all(map(_QUESTION.fullmatch, odd))
    return (names or counts or questions) and not any(map(titles.DATE_OR_TIME.match, cells))


def _wordy(cell: str, speller: Speller, beside_known: bool) -> bool:
    """Whether a cell could be a heading. Beside one that we know, it need only hold no cards."""
    if (beside_known or len(cell) <= 10) and not cell.isdigit() and not cards_in([cell], speller):
        return True
    question = _OF_CARDS.search(cell) and sum(w.rank is None for w in speller.words(cell)) > 2
    return bool(question) or titles.is_title(cell, speller)  # A question may give an example.


def _is_like(row: Record, below: list[Record], speller: Speller) -> bool:
    """Whether a row is a reply like those `below`, though its deal is missing or garbled.

    It is if it leaves a gap over their cards, or says what one of them says, as 'Pair 1' does.
    """
    replies = [other for other in below if cards_in(other.cells, speller) > 4]
    for column in range(row.width):
        cell, under = row.at(column), [other.at(column) for other in replies]
        stem, *stems = (titles.numbered(each, speller.deck)[0] for each in (cell, *under))
        gap = not cell and any(cards_in([each], speller) > 4 for each in under)
        if gap or (len(stem) > 2 and stem in stems):
            return True
    return False
