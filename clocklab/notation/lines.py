"""From lines of text to rows of cards, titles and codes."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from clocklab.cards import DealError, Order
from clocklab.notation import codes
from clocklab.notation.spelling import JOKER, LABEL, SUITS, Label, Speller, Word, label_of, quoted
from clocklab.notation.titles import counted, heads_piles, is_title

COMMENT = re.compile(r"""^[\s"]*+#(?!\d|N/A|[A-Z/0]{3,5}[!?])|(?<!\S)#(?!\S)|#$""")
_OPENING = re.compile(
    rf"""[\s"'{{*#,;|]*+{LABEL.pattern}(?P<end>["'*\s]*+:|[.)]\s(?!.*\d\.(?!\d)))?""", re.I | re.A
)
_INLINE_LABEL = re.compile(rf"""(?<![^\s,;|{{"']){LABEL.pattern}["'*\s]*+:""", re.I | re.A)
_NAME = re.compile(r"([^:=]{1,100})[:=](?!\d\d\b)(.*)")
_FIRST_CELL = re.compile(r"""[\s,;]*+("[^"]{1,100}"|[^,;\t]{1,100})[,;\t](.*)""")
_BETWEEN_LISTS = re.compile(r"(?<=[\])]),?\s*+(?=[\[(])")
_COUNTING = re.compile(r"(?<![0-9])2(?![\dshdc♠♥♦♣])|two", re.I)  # Spares most lines of cards.
_PAIRED = re.compile(r"(?:^|(?<=[\s,;]))(\d+) ?(?:=|->|→) ?(?=[^\s,;=→>]+(?:$|[,;]| +\d+ ?[-=→]))")
_LAST_AND = re.compile(r" (?:and|&)(?= (?:the )?\S+(?: of \w+)?$)", re.I)
_TIME = re.compile(r"\s*\d\d?:[0-5]\d\b")


class Row(NamedTuple):
    """Cards that were written together."""

    line: int
    words: tuple[Word, ...]
    label: Label | None = None
    after_gap: bool = False


class Title(NamedTuple):
    """A title, a name or a header: one deal ends here, and another may begin."""

    line: int
    text: str
    over_piles: bool = False  # It numbers a column for each pile.


Item = Row | Title | tuple[int, Order]  # The last is a code, and its line.


def place(rows: Sequence[Row]) -> str:
    """'Line 3', or 'Lines 3 to 6'."""
    first, last = rows[0].line, rows[-1].line
    return f"Line {first}" if first == last else f"Lines {first} to {last}"


def words_of(rows: Iterable[Row]) -> list[Word]:
    """The words of all these rows, in order."""
    return [word for row in rows for word in row.words]


def headings(line: str) -> list[str]:
    """The cells of a line that may be a header."""
    cells = re.split(r"[\t,;|]", line)
    return [cell.strip(' "') for cell in cells] if len(cells) > 1 else line.split()


def read_lines(
    lines: Iterable[tuple[int, str]], speller: Speller, by_pile: bool = False
) -> Iterator[Item]:
    """What some numbered lines hold. `by_pile` is whether the cards were dealt pile by pile."""
    last, filled = 0, ((number, line) for number, line in lines if line.strip())
    for (number, line), (_, below) in pairwise(chain(filled, [(0, "")])):
        items: list[Item]
        if (words := speller.get(line)) and words[0].rank:  # the quick way with a card a line
            items = [Row(number, words, None, number > last + 1)]
        elif _counts_columns(line, below, speller, by_pile):
            items = [Title(number, line, heads_piles(headings(line), number, speller.deck))]
        else:
            items = items_in(number, line, speller, number > last + 1)
        last = number if items else last
        yield from items


def _counts_columns(line: str, below: str, speller: Speller, by_pile: bool) -> bool:
    """Whether a line is a header like 1, 2, 3. If it could be ranks, the line below decides."""
    if len(line) > 30_000 or not _COUNTING.search(line):
        return False
    numbers = counted(headings(line), speller.deck)
    words, cards = speller.words(line), speller.words(below)
    if not numbers or any(word.rank is None for word in words):
        return bool(numbers)
    piles = len(numbers) == speller.deck.ranks
    if any(word.suit is not None for word in words + cards):
        return words[0].suit is None and (piles or all(word.text.isdigit() for word in words))
    no_ranks = 0 in numbers or len(numbers) > speller.deck.ranks or (piles and by_pile)
    return no_ranks and numbers == sorted(numbers) and cards not in ((), words)


def items_in(line: int, text: str, speller: Speller, gap: bool, named: bool = False) -> list[Item]:
    """What one line holds. Once it is `named`, the rest of it must be cards."""
    text = COMMENT.split(text, maxsplit=1)[0] if "#" in text else text
    text = text.rstrip().removesuffix(".")
    text = _LAST_AND.sub("", text) if text.count(" ") > 5 else text
    if len(_PAIRED.findall(text)) > 2:  # 1=K, 2=A, ...
        text = _PAIRED.sub(r"\1: ", text)
    pieces = [(label, speller.words(piece)) for label, piece in _pieces(text, speller)]
    unknown = [word.text for _, words in pieces for word in words if word.rank is None]
    if not unknown:
        filled = [(label, words) for label, words in pieces if label or words]
        return [Row(line, words, label, gap and n == 0) for n, (label, words) in enumerate(filled)]
    try:
        if deals := _codes(text, unknown, speller):
            return [(line, deal) for deal in deals]
    except DealError as error:
        raise DealError(error.reason, f"Line {line}") from None
    labelled = pieces[0][0] and ":" in text and not _TIME.match(text)
    if not named and not labelled:
        if is_title(text, speller):
            return [Title(line, text)]
        for pattern in (_NAME, _FIRST_CELL):
            name, rest = match.groups() if (match := pattern.match(text)) else ("", "")
            if (pattern is _NAME and name.strip().isalpha()) or is_title(name, speller):
                return [Title(line, name), *items_in(line, rest, speller, gap, named=True)]
    fillers = {"of", "red", "black", *SUITS}  # seldom the word that is wrong
    raise not_a_card(min(unknown, key=lambda word: word.lower() in fillers), line)


def _pieces(text: str, speller: Speller) -> list[tuple[Label | None, str]]:
    """The rows that share a line, each with its label."""
    deck = speller.deck
    if opening := _OPENING.match(text):
        colon = (opening["end"] or "").endswith(":")
        marks = [opening, *(_INLINE_LABEL.finditer(text, opening.end()) if colon else ())]
        if opening["end"] or label_of(opening, deck).kind != "bare":
            ends = zip(marks, [*(mark.start() for mark in marks[1:]), len(text)], strict=True)
            return [(label_of(mark, deck), text[mark.end() : end]) for mark, end in ends]
    # Piles on one line must be seen as rows, or they would pass for a deck dealt in rounds.
    lists = _BETWEEN_LISTS.split(text)
    if len(lists) > 1 and len(speller.words(lists[0])) > 1:
        return [(None, part) for part in lists]
    if len(text) >= deck.size and deck.suits > 1:
        for mark in (";", "|", "/", ",", "\t", "  ", " "):
            parts = text.strip().removesuffix(mark).split(mark, deck.ranks)
            if len(parts) == deck.ranks and all(len(speller.words(p)) == deck.suits for p in parts):
                return [(None, part) for part in parts]
    return [(None, text)]


def _codes(text: str, unknown: list[str], speller: Speller) -> list[Order]:
    """The deals whose codes are on a line: whole words, or one code written in groups."""
    found = [word for word in unknown if codes.resembles_code(word)]
    grouped = text.rpartition(":")[2].strip("\"' ,;")
    if found != [grouped] and codes.resembles_code(grouped):
        with suppress(DealError):
            return [codes.decode(grouped)]
        found = found or [grouped]
    deals = [codes.decode(word) for word in found]
    if deals and sum(word.rank is not None for word in speller.words(text)) > 8:
        raise DealError("a code and cards share this line. Give each deal a line of its own.")
    return deals


def not_a_card(word: str, line: int) -> DealError:
    """The error for a word that is no card, with the likeliest cure."""
    cure = "Write cards like 7H, 10♠ or ten of spades; put # before a remark, or : after a name."
    if JOKER.fullmatch(word):
        cure = "Take the jokers out, and deal again without them."
    elif re.search("[0-9atjqk][?\ufffd]|[?\ufffd][0-9atjqk]|â™", word, re.I):
        cure = "If its suit sign was lost in saving, save as UTF-8, or use S, H, D and C."
    elif len(word) > 10 and word.isalnum():
        cure = "If it is several cards, put spaces between them to find the slip."
    return DealError(f"{quoted(word)} is not a card. {cure}", f"Line {line}")
