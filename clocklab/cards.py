"""Cards, and decks of any number of ranks and suits."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from clocklab._arguments import instance, whole_number

MAX_CARDS = 1000
SUIT_LETTERS = "SHDC"
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")
RANK_LETTERS = {1: "A", 10: "T", 11: "J", 12: "Q", 13: "K"}
RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
)
PYTHON_CURES = {
    "piles": 'pass dealt="piles"',
    "rounds": 'pass dealt="rounds"',
    "bottom-first": 'pass listed="bottom-first"',
    "deck": "pass deck=Deck(ranks, suits)",
    "file": "use read_deals",
}


class DealError(ValueError):
    """The cards, text or code given do not make a deal.

    The message is made of a `place`, such as "Line 3", a `reason`, and any `cures`. Each cure is a
    key of `PYTHON_CURES`, with the case in which it helps, so that a command can word it as a flag.

    >>> print(DealError("these are ambiguous.", "Line 3", {"piles": "If they are piles"}))
    Line 3: these are ambiguous. If they are piles, pass dealt="piles".
    """

    def __init__(
        self, reason: object = "", place: str = "", cures: Mapping[str, str] | None = None
    ) -> None:
        self.reason, self.place, self.cures = reason, place, cures or {}
        super().__init__(self.worded(PYTHON_CURES))

    def worded(self, means: Mapping[str, str]) -> str:
        """The message for a reader who has these `means` of cure, and no others."""
        place = f"{self.place}: " if self.place else ""
        advice = (f" {case}, {means[cure]}." for cure, case in self.cures.items() if cure in means)
        return f"{place}{self.reason}{''.join(advice)}"


def rank_name(rank: int) -> str:
    """The word for a rank; ranks past the king go by their number."""
    return RANK_NAMES[rank - 1] if rank <= len(RANK_NAMES) else str(rank)


@dataclass(frozen=True, order=True, slots=True)
class Card:
    """A rank, counted from 1, and a suit, counted from 0: spades, hearts, diamonds, clubs.

    Suits past the fourth come from a second pack, a third, and so on.

    >>> Card(13, 2), Card(10, 0), Card(7, 5)
    (KD, TS, 7H2)
    >>> Card(13, 2).name
    'king of diamonds'
    """

    rank: int
    suit: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "rank", whole_number(self.rank, "A card's rank", 1, MAX_CARDS))
        object.__setattr__(self, "suit", whole_number(self.suit, "A card's suit", 0, MAX_CARDS - 1))

    @property
    def name(self) -> str:
        """The card in words."""
        pack, suit = divmod(self.suit, 4)
        words = f"{rank_name(self.rank)} of {SUIT_NAMES[suit]}"
        return f"{words} (pack {pack + 1})" if pack else words

    def __repr__(self) -> str:
        pack, suit = divmod(self.suit, 4)
        letters = f"{RANK_LETTERS.get(self.rank, self.rank)}{SUIT_LETTERS[suit]}"
        return f"{letters}{pack + 1}" if pack else letters


@dataclass(frozen=True)
class Deck:
    """One card of each of `ranks` ranks in each of `suits` suits, 1,000 cards at most.

    The top rank belongs to the centre pile, and so plays the part of the kings.

    >>> Deck(ranks=3, suits=2).cards
    (AS, 2S, 3S, AH, 2H, 3H)
    """

    ranks: int = 13
    suits: int = 4

    def __post_init__(self) -> None:
        object.__setattr__(self, "ranks", whole_number(self.ranks, "The number of ranks", 1))
        object.__setattr__(self, "suits", whole_number(self.suits, "The number of suits", 1))
        if self.size > MAX_CARDS:
            raise ValueError(
                f"{self.ranks:,} ranks × {self.suits:,} suits make {self.size:,} cards, and the "
                f"limit is {MAX_CARDS:,}. Use fewer ranks or suits."
            )

    @property
    def size(self) -> int:
        """The number of cards."""
        return self.ranks * self.suits

    @property
    def centre(self) -> int:
        """The number of the centre pile, which is also the top rank."""
        return self.ranks

    @property
    def hours(self) -> range:
        """The numbers of the piles round the dial."""
        return range(1, self.ranks)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """The cards as they come from the box: ace to king, suit after suit."""
        ranks = range(1, self.ranks + 1)
        return tuple(Card(rank, suit) for suit in range(self.suits) for rank in ranks)


STANDARD = Deck()


def checked_deck(deck: object) -> Deck:
    """Return `deck`, or explain that it is not one."""
    return instance(deck, Deck, "deck", "Make one with Deck(ranks=13, suits=4).")


class Order(NamedTuple):
    """Cards in the order that they are dealt: what text and codes hold, and a Deal is made from."""

    cards: tuple[Card, ...]
    deck: Deck


def with_suits(ranks: Iterable[int], deck: Deck) -> tuple[Card, ...]:
    """Cards of these ranks. Suits never affect play, so they are handed out in order."""
    used, cards = [0] * (deck.ranks + 1), []
    for rank in ranks:
        if used[rank] == deck.suits:
            raise DealError(
                f"There are too many cards of rank {rank_name(rank)}: "
                f"the deck has {deck.suits} of each."
            )
        cards.append(deck.cards[used[rank] * deck.ranks + rank - 1])
        used[rank] += 1
    return tuple(cards)


def in_rounds(piles: Sequence[Sequence[Card]]) -> tuple[Card, ...]:
    """The order that deals these piles, each of which is listed top card first."""
    return tuple(pile[depth] for depth in reversed(range(len(piles[0]))) for pile in piles)
