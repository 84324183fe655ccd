"""Ways to shuffle, fair and unfair, for `simulate(shuffle=...)`.

A shuffle is any function `shuffle(decks, rng)`. It gets an array with a new deck in each row, as
ranks, top card first (ace to king, suit after suit), and a NumPy Generator. It may change the
array in place, and it returns the shuffled decks.

>>> from clocklab import simulate
>>> def no_shuffle(decks, rng):
...     return decks
>>> simulate(10, shuffle=no_shuffle).cards_turned
{4: 10}
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from clocklab._arguments import generator, must_be, whole_number

__all__ = ["fair", "faulty_swap", "riffle"]

Decks: TypeAlias = NDArray[np.int64]
Shuffle: TypeAlias = Callable[[Decks, np.random.Generator], Decks]

MAX_RIFFLES = 1000
STARTS = ("new", "gathered", "kings-first", "factory")


def fair(decks: Decks, rng: np.random.Generator) -> Decks:
    """Make every order equally likely.

    `simulate` knows this shuffle, and reaches the same law by a quicker road.

    >>> sorted(fair(np.array([[1, 2, 3, 4]]), np.random.default_rng(1))[0].tolist())
    [1, 2, 3, 4]
    """
    return generator(rng).permuted(_copy_of(decks), axis=1)


def faulty_swap(decks: Decks, rng: np.random.Generator) -> Decks:
    """A well-known bug: from the top down, swap each position with any position at all.

    It has N^N equally likely ways to run, which cannot be shared evenly among N! orders.
    With three cards, 2 1 3 comes up 5 times in 27, and not 1 in 6:

    >>> decks = faulty_swap(np.tile([1, 2, 3], (100_000, 1)), np.random.default_rng(1))
    >>> round(27 * decks.tolist().count([2, 1, 3]) / len(decks))
    5
    """
    decks, rng = _copy_of(decks), generator(rng)
    count, size = decks.shape
    cards, tops = decks.reshape(-1), np.arange(count) * size
    for position in range(size):
        other = tops + rng.integers(size, size=count)
        decks[:, position], cards[other] = cards[other], decks[:, position].copy()
    return decks


def riffle(times: int, *, start: str = "new") -> Shuffle:
    """The shuffle that riffles `times` times, in the Gilbert–Shannon–Reeds model.

    The deck is cut at a binomial place, and each card drops from a packet with a chance in
    proportion to that packet's size. `start` is the order before the first riffle, from the top:

    - "new": ace to king in every suit.
    - "factory": ace to king in the first half of the suits, and then king to ace.
    - "gathered": a won game picked up pile by pile, so all the aces, all the twos, and so on.
    - "kings-first": the same with the kings on top, then the queens, and so on.

    >>> riffle(0, start="gathered")(np.array([[1, 2, 3, 1, 2, 3]]), np.random.default_rng(1))
    array([[1, 1, 2, 2, 3, 3]])
    """
    if not isinstance(start, str) or start not in STARTS:
        raise must_be("start", f"one of {', '.join(STARTS)}", start)
    return _Riffle(whole_number(times, "The number of riffles", 0, MAX_RIFFLES), start)


@dataclass(frozen=True)
class _Riffle:
    """A class and not a closure, so that it can be pickled and can give its name to a run."""

    times: int
    start: str

    def __call__(self, decks: Decks, rng: np.random.Generator) -> Decks:
        decks, rng = _copy_of(decks), generator(rng)
        if self.start == "factory":
            ranks = decks.max(initial=1)
            half = ranks * ceil(decks.shape[1] / ranks / 2)  # In whole suits.
            decks[:, half:] = decks[:, half:][:, ::-1].copy()
        elif self.start == "gathered":
            decks.sort(axis=1)
        elif self.start == "kings-first":
            decks[:, ::-1].sort(axis=1)
        for _ in range(self.times):
            decks = _riffled_once(decks, rng)
        return decks

    @property
    def __name__(self) -> str:
        return repr(self)

    def __repr__(self) -> str:
        start = "" if self.start == "new" else f", start={self.start!r}"
        return f"riffle({self.times}{start})"


def _riffled_once(decks: Decks, rng: np.random.Generator) -> Decks:
    # The model comes to this: a fair coin for each place says which packet fills it.
    from_top = rng.integers(2, size=decks.shape, dtype=bool)
    in_top = np.arange(decks.shape[1]) < from_top.sum(axis=1, keepdims=True)
    riffled, cards = np.empty_like(decks), decks.reshape(-1)
    riffled.reshape(-1)[np.flatnonzero(from_top)] = cards[in_top.reshape(-1)]
    riffled.reshape(-1)[np.flatnonzero(~from_top)] = cards[~in_top.reshape(-1)]
    return riffled


def _copy_of(decks: Decks) -> Decks:
    copy = np.array(decks, order="C")
    if copy.ndim != 2:
        raise must_be("decks", "an array with one deck in each row", decks, "For one, use [ranks].")
    return copy
