"""The rules again, for thousands of deals at once.

Each NumPy call does the same thing to every deal. A pile is one integer, with its top card's rank
in the lowest bits: to turn a card is to shift it out. An empty pile gives rank 0, and pile 0 is
always empty, so a finished deal idles there harmlessly.
"""

import reprlib
from collections import Counter
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from clocklab.cards import STANDARD, DealError, Deck, checked_deck
from clocklab.watch import Strategy, fullest_bottom, peek, random_card

Integers: TypeAlias = NDArray[np.integer[Any]]

# The strategies that have a second, quick form here. Any other must go through `play`.
QUICK_STRATEGIES = (random_card, fullest_bottom, peek)


def play_many(ranks: ArrayLike, deck: Deck = STANDARD) -> NDArray[np.int64]:
    """Play each row of `ranks`, a deck with its top card first, and count the cards turned.

    >>> play_many([[2, 3, 1, 1, 2, 3], [1, 2, 3, 1, 2, 3]], Deck(ranks=3, suits=2))
    array([6, 2])
    """
    rows = as_rows(ranks, checked_deck(deck))
    turned = np.empty(len(rows), np.int64)
    step = batch_size(deck)
    for first in range(0, len(rows), step):
        batch = Batch(as_columns(rows[first : first + step], deck, first), deck)
        turned[first : first + step] = batch.play()
    return turned


def batch_size(deck: Deck) -> int:
    """Enough deals to hide the cost of calling NumPy, and few enough to stay in the cache."""
    return min(65_536, 2**22 // deck.size)


class Batch:
    """Many deals on the table. `cards` holds their ranks: a deal to a column, top card first."""

    def __init__(self, cards: Integers, deck: Deck) -> None:
        self.deck = deck
        self.cards = cards
        self.bits = deck.ranks.bit_length()
        self.mask = 2**self.bits - 1
        # Past 64 bits this gives Python's own integers: slow, but of any length.
        pile_type = np.min_scalar_type(2 ** (self.bits * deck.suits) - 1)
        piles = np.zeros((deck.ranks + 1, cards.shape[1]), pile_type)
        for one_round in np.split(cards, deck.suits):
            piles <<= self.bits
            piles[1:] |= one_round
        # Indexed [deal, pile]: with a deal's piles side by side, each move sweeps memory in order.
        self.piles = np.stack(list(piles), axis=1)  # Twice as quick as piles.T.copy().
        self.turned = np.zeros(cards.shape[1], np.min_scalar_type(deck.size))

    def play(self, route: Integers | None = None) -> Integers:
        """Play the plain game, and count each deal's cards turned.

        If there is a `route`, shaped like the cards, it gets the ranks turned and then zeros.
        """
        start = np.full(len(self.piles), self.deck.centre, self.piles.dtype)
        return self._follow_chains(start, self.deck.size, route)

    def play_watch(self, strategy: Strategy, rng: np.random.Generator) -> Integers:
        """After `play`: make Watch's swap in each lost deal, play on, and count again."""
        if strategy not in QUICK_STRATEGIES:
            raise ValueError(f"The kernel has no quick form of the strategy {strategy!r}.")
        lost = np.flatnonzero(self.turned < self.deck.size)
        if not lost.size:
            return self.turned.copy()
        pile, depth = self._choose(strategy, lost, rng)
        shift = (depth * self.bits).astype(self.piles.dtype)
        taken = np.zeros(len(self.piles), self.piles.dtype)
        taken[lost] = (self.piles[lost, pile] >> shift) & self.mask
        self.piles[lost, pile] ^= (taken[lost] ^ self.deck.centre) << shift
        # The card taken lies face up instead of the king, so the swap leaves the count as it was.
        return self._follow_chains(taken, self.deck.size - int(self.turned.min()))

    def _follow_chains(self, pile: Integers, moves: int, route: Integers | None = None) -> Integers:
        """Play on from `pile` in each deal. Nearly all the time goes here, so arrays are reused."""
        piles = self.piles.reshape(-1)
        pile_zero = np.arange(0, piles.size, self.deck.ranks + 1)
        place, cards = np.empty_like(pile_zero), np.empty_like(pile)
        for move in range(moves):
            place[:] = pile
            place += pile_zero
            piles.take(place, out=cards, mode="wrap")  # Nothing wraps: this mode is the quickest.
            np.bitwise_and(cards, self.mask, out=pile)
            cards >>= self.bits
            piles[place] = cards
            self.turned += (pile != 0).view(np.uint8)
            if route is not None:
                route[move] = pile
        return self.turned.copy()

    def _choose(
        self, strategy: Strategy, lost: Integers, rng: np.random.Generator
    ) -> tuple[Integers, Integers]:
        """The (pile, depth) that the strategy gives, for each lost deal."""
        piles = self.piles.take(lost, axis=0).T.copy()
        face_down = np.zeros(piles.shape, self.turned.dtype)
        for depth in range(self.deck.suits):
            face_down += piles >= 1 << (depth * self.bits)
        each = np.arange(len(lost))
        if strategy is random_card:
            up_to = face_down.cumsum(axis=0, dtype=face_down.dtype)
            place = rng.integers(up_to[-1]).astype(face_down.dtype)
            pile = (up_to <= place).sum(axis=0)
            return pile, (place - up_to[pile - 1, each]).astype(np.intp)
        if strategy is fullest_bottom:
            pile = face_down.argmax(axis=0)
        else:
            pile = loop_starts(self.cards, self.deck).argmax(axis=0)[lost] + 1
        return pile, face_down[pile, each].astype(np.intp) - 1


def loop_starts(cards: Integers, deck: Deck) -> NDArray[np.bool_]:
    """For each hour and deal: whether the hour is the lowest on a loop. No card is played."""
    return shortcuts(cards, deck)[1]


def shortcuts(
    cards: Integers, deck: Deck, lengths: Integers | None = None
) -> tuple[Integers, NDArray[np.bool_]]:
    """Each hour's arrow once the higher hours are cut out, and whether it then points at itself.

    Hours are cut out from the highest down, each handing its arrow to those that point at it. So a
    loop shrinks until its lowest hour points at itself. `lengths`, given as ones, counts the arrows
    that each shortcut stands for.
    """
    arrows = cards[: len(deck.hours)].copy()
    for hour in reversed(deck.hours):
        lower = arrows[: hour - 1]
        through = lower == hour
        lower += through * (arrows[hour - 1] - hour)
        if lengths is not None:
            lengths[: hour - 1] += through * lengths[hour - 1]
    return arrows, arrows == np.array(deck.hours, arrows.dtype)[:, None]


def as_rows(ranks: ArrayLike, deck: Deck) -> NDArray[Any]:
    """`ranks` as an array of numbers, with a row as long as the deck for each deal."""
    try:
        rows = np.asarray(ranks)
    except ValueError:  # The rows differ in length.
        rows = np.asarray(ranks, dtype=object)
        for number, row in enumerate(rows):
            if np.shape(np.asarray(row, dtype=object)) != (deck.size,):
                raise DealError(
                    f"Row {number:,} must list {deck.size} ranks, but it is {reprlib.repr(row)}."
                ) from None
    if rows.shape == (0,):
        return rows.reshape(0, deck.size)
    if rows.ndim != 2 or rows.shape[1] != deck.size:
        found = f"an array of shape {rows.shape}" if rows.ndim else reprlib.repr(ranks)
        raise DealError(
            f"There must be one row of {deck.size} ranks for each deal, not {found}. "
            "For a single deal write [deal.ranks], and for another deck pass deck=."
        )
    if rows.dtype.kind not in "iuf":
        raise DealError(
            f"Ranks must be numbers from 1 to {deck.ranks}, as in deal.ranks, "
            f"not {reprlib.repr(rows[:1].tolist())}."
        )
    return rows


def as_columns(rows: NDArray[Any], deck: Deck, first: int = 0) -> Integers:
    """Check that each row is the whole deck, and make it a column. Rows count from `first`."""
    in_order = np.arange(1, deck.ranks + 1).repeat(deck.suits)
    wrong = np.sort(rows, axis=1) != in_order
    if wrong.any():
        number = int(wrong.any(axis=1).argmax())
        raise DealError(f"Row {first + number:,} is not a whole deck: {_fault(rows[number], deck)}")
    return np.ascontiguousarray(rows.astype(np.min_scalar_type(deck.ranks)).T)


def _fault(row: NDArray[Any], deck: Deck) -> str:
    """Why a row of the right length is not a whole deck."""
    counts = Counter(row.tolist())
    for rank in counts:
        if rank not in range(1, deck.ranks + 1):
            return f"it holds {rank}, and ranks are whole numbers from 1 to {deck.ranks}."
    rank, count = counts.most_common(1)[0]
    return f"it has {count} cards of rank {rank:g}, and there must be {deck.suits} of each."
