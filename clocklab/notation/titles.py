"""Lines that hold no cards: telling a title from a mistyped deal, and what a heading says."""

import re

from clocklab.cards import DealError, Deck
from clocklab.notation.codes import resembles_code
from clocklab.notation.spelling import JOKER, LABEL, RANKS, SIGNS, SUITS, Speller, label_of

DATE_OR_TIME = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}(?![-/.\d])|\d\d?:\d\d")
BOTTOM_FIRST = re.compile(
    r"bottom\W*(?:cards?\W+)?(?:first|up\b|(?:to\W+)?top|second|third)"
    r"|\b(?:pile|hour)s?\W+(?:bottom|round.?1\b|(?:cards?\W+)?(?:in\W+)?(?:the\W+)?"
    r"(?:(?:1st|first|order)\W+(?:card\W+)?dealt|deal(?:t|ing)\W+(?:1st|first|order)))",
    re.I,
)
_PROSE = re.compile(rf"(?i:[a-z]{{3}}|[^\W\d_a-z])|^[A-Z][a-z]$|^{DATE_OR_TIME.pattern}")
_R, _S = "(?:10|[1-9atjqk])", f"[shdc{SIGNS}]"
_SLIP = re.compile(
    rf".{_R}{_S}|{_R}.{_S}|{_R}{_S}.|\d+ of \w+"
    rf"|(?:\w+ (?:of )?)?(?:{JOKER.pattern}|(?:spade|heart|diamond|club)s?)",
    re.I,
)
_JUMBLE = re.compile(rf"(?=[a-z]*\d)[a-z\d]{{20}}|(?:[\datjqkshdc{SIGNS}]{{5}}.?){{3}}", re.I)
_DEPTHS = ("top", "second", "third", "fourth", "bottom")
_NUMBERED = re.compile(r"(\D*)([0-9]{1,4})(\D*)")
PEOPLE = re.compile(r"student|table|group|team|pair|player|deal|game|[st]\d", re.I)


def _shortenings(word: str) -> set[str]:
    """The word, and every way to drop one letter from it."""
    return {word[:i] + word[i + 1 :] for i in range(len(word) + 1)}


_NEARLY = {near for word in (*RANKS, *SUITS) for near in _shortenings(word)}


def is_title(text: str, speller: Speller) -> bool:
    """Whether `text` is mostly ordinary words, with at most a stray one that spells a card."""
    words = speller.words(text)
    kinds = "".join(_kind(word.text, word.rank, word.suit) for word in words)
    # Cards named in words that we do not know give themselves away by repeating.
    repeats = len(words) - len({word.text.lower() for word in words})
    listlike = len(words) >= 12 and repeats >= (2 if len(words) < 14 else len(words) / 4)
    prose, suited, ranks = map(kinds.count, "wsr")
    return (
        prose >= max(1, suited, (suited + ranks) / 2)
        and not re.search("^s|[rs]{4}|!", kinds)
        and not listlike
        and not _SLIP.fullmatch(text.strip(' ,;\t"'))
    )


def _kind(text: str, rank: int | None, suit: int | None) -> str:
    """A suited card (s), a rank (r), an ordinary word (w), a garbled deal (!), or none of these."""
    if rank is not None:
        return "r" if suit is None or text in ("as", "As") else "s"
    if resembles_code(text) or (_garbled(text[:2000]) and not DATE_OR_TIME.match(text)):
        return "!"
    slips = _shortenings(text[:11]) if text.islower() else {text.lower()}  # Nina is no slip.
    nearly = len(text) > 3 and slips & _NEARLY
    return "w" if _PROSE.search(text) and not nearly and not _SLIP.fullmatch(text) else "-"


def _garbled(text: str) -> bool:
    """Whether a word is cards run together, with a slip or two, and not a student's number."""
    slips, ranks = re.subn(_R, "", re.sub(r"[\W_]", "", text.lower()))
    return bool(_JUMBLE.search(text)) or (ranks > 10 and len(slips) < 3 and slips != "00")


def numbered(heading: str, deck: Deck) -> tuple[str, int | None]:
    """A heading without its number, and the number: 'Card 7' is ('Card #', 7)."""
    if match := LABEL.fullmatch(heading):
        return "#", label_of(match, deck).number
    match = _NUMBERED.fullmatch(heading)
    return (f"{match[1]}#{match[3]}", int(match[2])) if match else (heading, None)


def counted(headings: list[str], deck: Deck) -> list[int]:
    """The numbers of headings such as 1, 2, 3 or c0, c1, c2, in whatever order they stand."""
    pairs = [numbered(heading, deck) for heading in headings if heading]
    numbers = [-1 if number is None else number for _, number in pairs]
    alike = len(pairs) > 2 and len({stem for stem, _ in pairs}) == 1
    counts = sorted(numbers) in ([*range(len(pairs))], [*range(1, len(pairs) + 1)])
    return numbers if alike and counts else []


def heads_piles(headings: list[str], line: int, deck: Deck) -> bool:
    """Whether a header gives a column to each pile. It is refused if they are out of order."""
    depths = [_DEPTHS.index(cell) for cell in map(str.lower, headings) if cell in _DEPTHS]
    numbers = counted([cell for cell in headings if numbered(cell, deck)[1] is not None], deck)
    if numbers != sorted(numbers) or (depths != sorted(depths) and depths[0] != len(_DEPTHS) - 1):
        raise DealError("this header is out of order. Put the columns in order.", f"Line {line}")
    return len(numbers) == deck.ranks != deck.suits


def check_way_round(headings: list[str], line: int, deck: Deck) -> None:
    """Refuse a square of bottom cards whose headings do not show that they are the hours."""
    named = len(deck.hours) <= len(list(filter(None, headings))) <= deck.ranks
    if named and (
        not counted(headings[1:] if len(headings) == deck.ranks else headings, deck)
        or PEOPLE.match(headings[1])
    ):
        raise DealError(
            "the deals below could run across or down. Give each deal a row, and "
            "head the columns 'Card 1', 'Card 2' and so on.",
            f"Line {line}",
        )
