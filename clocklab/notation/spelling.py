"""The ways to spell a card, or the label of a row."""

import re
import reprlib
from itertools import chain
from typing import Literal, NamedTuple

from clocklab.cards import RANK_LETTERS, RANK_NAMES, SUIT_LETTERS, SUIT_NAMES, Card, Deck

SIGNS = "♠♥♦♣"
RANKS = {
    **{letter.lower(): rank for rank, letter in RANK_LETTERS.items()},
    **{name: rank for rank, name in enumerate(RANK_NAMES, 1)},
    **{"one": 1, "deuce": 2, "knave": 11},
}
SUITS = {
    spelling: suit
    for suit, name in enumerate(SUIT_NAMES)
    for spelling in (name, name[:-1], SUIT_LETTERS[suit].lower(), SIGNS[suit])
}
JOKER = re.compile(r"jokers?|jkr?|[🃏🂿🃟]", re.I)
LABEL = re.compile(
    r"(?:(?:the )?(?P<centre>centre|center|middle)(?: pile)?"
    r"|(?:(?:(?P<pile>pile|hour)|(?P<count>round|row|line|card))[ _#]{0,3})?"
    rf"(?P<number>[0-9]{{1,12}}|{'|'.join(RANKS)})(?P<clock> ?o'? ?clock)?)(?![^\W_])",
    re.I | re.A,
)

_PLAIN = {
    **str.maketrans("♤♡♢♧❤“”„«»‘’´", '♠♥♦♣♥"""""\'\'\''),
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a")),
    **{0xFEE0 + code: code for code in range(0x21, 0x7F)},  # full-width forms
    **{  # Unicode's pictures of cards, which have a knight before the queen
        0x1F0A0 + 16 * suit + rank + (rank > 11): f" {rank}{sign} "
        for suit, sign in enumerate(SIGNS)
        for rank in range(1, 14)
    },
}
_PYTHON = re.compile(r"\b(?:(?:np|numpy)\.\w{1,9}|array|Deal\.parse)\(|\bdtype=[^\s)]{1,9}")

_BREAKS = r"""\s,;|"'`()\[\]{}=>→*•、"""
_RANK = rf"(?:[0-9]{{1,4}}|{'|'.join(sorted(RANKS, key=len, reverse=True))})"
_SUIT_WORD = rf"(?:{'s?|'.join(name[:-1] for name in SUIT_NAMES)}s?|[{SIGNS}])"
_SUIT = rf"(?:{_SUIT_WORD}|[{SUIT_LETTERS.lower()}])"
_JOIN = r"""(?:\.0)?[\s,;|"'_-]{0,16}+"""
_RANK_FIRST = rf"({_RANK}){_JOIN}(?:of{_JOIN})?({_SUIT})"
_SUIT_FIRST = rf"({_SUIT_WORD}){_JOIN}({_RANK})"
_CARD = re.compile(rf"{_RANK_FIRST}([0-9]{{1,3}})?|{_SUIT_FIRST}")
_TOKEN = re.compile(
    rf"(?:{_RANK}{_JOIN}(?:of{_JOIN})?{_SUIT}|{_SUIT_WORD}{_JOIN}{_RANK})(?![^{_BREAKS}])"
    rf"|[^{_BREAKS}]+",
    re.I,
)
_NUMBER = re.compile(r"[0-9]{1,12}(?:\.[0-9]{0,20})?(?:e\+0[0-3])?")  # as numpy.savetxt writes too
_RULE = re.compile(r"[-‐–—_~/\\+.:#]+")
# As in K-A-3-3-5. A date has fewer parts.
_JOINED_RANKS = re.compile(r"(?:1[0-3]|[1-9atjqk])(?:[^a-z\d:](?:1[0-3]|[1-9atjqk])){4,}", re.I)
_UNSPACED_CARDS = (
    re.compile(rf"((?:[0-9]{{1,3}}|[atjqk])[shdc{SIGNS}])[-/]?", re.I | re.A),
    re.compile(rf"([{SIGNS}](?:[0-9]{{1,3}}|[atjqk]))[-/]?", re.I | re.A),
)


class Word(NamedTuple):
    """A piece of text, and as much of a card as it spells. Any number counts as a rank for now."""

    text: str
    rank: int | None = None
    suit: int | None = None


class Label(NamedTuple):
    """A row's number, and what it is known to be the number of."""

    number: int
    kind: Literal["pile", "count", "bare"] = "bare"


def label_of(match: re.Match[str], deck: Deck) -> Label:
    """The label that a pattern built on `LABEL` found."""
    text = (match["number"] or str(deck.centre)).lower()
    pile, number = match["centre"] or match["pile"] or match["clock"], RANKS.get(text) or int(text)
    return Label(number, "count" if match["count"] else "pile" if pile else "bare")


def plain(text: str) -> str:
    """`text` with one form of each sign, and without invisible marks or Python's wrapping."""
    simple = text.isascii() and "\x1a" not in text
    return _PYTHON.sub(" ", text if simple else text.translate(_PLAIN))


def quoted(text: str) -> str:
    """A short piece of someone's text, fit for a message."""
    return reprlib.repr(text.strip())


class Speller(dict[str, tuple[Word, ...]]):
    """Reads the cards of one deck. As a dict, it remembers what each token spelt."""

    def __init__(self, deck: Deck) -> None:
        self.deck = deck

    def words(self, text: str) -> tuple[Word, ...]:
        """The words of some plain text. Cards that run together are parted."""
        return tuple(chain.from_iterable(map(self.__getitem__, _TOKEN.findall(text))))

    def __missing__(self, token: str) -> tuple[Word, ...]:
        words = self._spelt(token)
        if len(self) < 10_000:
            self[token] = words
        return words

    def _spelt(self, token: str) -> tuple[Word, ...]:
        """The cards that a token spells; or the token itself, with no rank."""
        lower = token.lower()
        if _RULE.fullmatch(token):
            return ()
        if card := _CARD.fullmatch(lower.removesuffix(".")):
            rank, suit, pack = card[1] or card[5], card[2] or card[4], card[3]
            if pack is None or (self.deck.suits > 4 and int(pack) > 0):
                suit_number = SUITS[suit] + 4 * (int(pack or 1) - 1)
                return (Word(token, RANKS.get(rank) or int(rank), suit_number),)
        if parts := self._unspaced(token):
            return tuple(chain.from_iterable(map(self.__getitem__, parts)))
        if _NUMBER.fullmatch(lower) and float(lower).is_integer():
            return (Word(token, int(float(lower))),)
        return (Word(token, RANKS.get(lower)),)

    def _unspaced(self, token: str) -> list[str]:
        """The cards of a token such as 'TS7H' or 'K-A-3-3-5', if it is one."""
        for pattern in _UNSPACED_CARDS:
            if pattern.match(token) and not pattern.sub("", token):
                return pattern.findall(token)
        if _JOINED_RANKS.fullmatch(token):
            return re.findall(r"[^\W_]+", token)
        if len(token) < 2 or self.deck.ranks > 13 or token not in (token.upper(), token.lower()):
            return []
        if self.deck.ranks < 10:
            return list(token) if re.fullmatch("[1-9aA]+", token) else []
        if len(token) == 2 and (token.isdigit() or JOKER.match(token)):
            return []
        # 1 is an ace only where it cannot begin 11, 12 or 13: among letters, but not with A.
        ace = "a" if "a" in token.lower() or token.isdigit() else "1"
        parts = re.findall(f"10|[{ace}2-9tjqk]", token, re.I | re.A)
        return parts if "".join(parts) == token else []


def card_named(text: str, deck: Deck) -> Card | None:
    """The one card, with its suit, that `text` spells."""
    match Speller(deck).words(plain(text)):
        case [Word(rank=int(rank), suit=int(suit))] if rank:
            return Card(rank, suit)
    return None
