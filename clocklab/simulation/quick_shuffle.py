"""The simulator's own shuffle: exactly uniform, and quick because it only compares and counts.

It is the first form of the Fisher–Yates shuffle: take cards from a sorted deck one by one, each
time choosing evenly among those left.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from clocklab.cards import Deck
from clocklab.simulation.kernel import Integers

Bytes: TypeAlias = NDArray[np.uint8]

# Larger decks go to NumPy's shuffle: counts must fit a byte, and each rank adds work to each card.
MOST_CARDS = 254
MOST_RANKS = 128


def shuffled_columns(count: int, deck: Deck, rng: np.random.Generator) -> Integers:
    """The ranks of `count` shuffled decks, one to a column, top card first."""
    if deck.size <= MOST_CARDS and deck.ranks <= MOST_RANKS:
        return drawn_cards(even_draws(count, deck.size, rng), deck)
    new = np.tile(np.arange(1, deck.ranks + 1, dtype=np.uint16), (count, deck.suits))
    return rng.permuted(new, axis=1).T.astype(np.min_scalar_type(deck.ranks), order="C")


def drawn_cards(draws: Bytes, deck: Deck) -> Bytes:
    """The cards that each column of draws takes: k takes the card with k others before it.

    Suits do not matter, so it is enough to know how many cards are left up to each rank.
    """
    up_to = np.array(deck.hours, np.uint8)[:, None].repeat(draws.shape[1], axis=1) * deck.suits
    cards, beyond = np.empty_like(draws), np.empty(up_to.shape, bool)
    ones = beyond.view(np.uint8)  # The same bytes as numbers, to spare NumPy a conversion.
    for draw, card in zip(draws, cards, strict=True):
        np.greater(up_to, draw, out=beyond)
        up_to -= ones
        np.add.reduce(ones, axis=0, dtype=np.uint8, out=card)
    np.subtract(deck.ranks, cards, out=cards)
    return cards


def even_draws(count: int, size: int, rng: np.random.Generator) -> Bytes:
    """`count` columns of random numbers: one below `size`, one below `size` − 1, … one below 1.

    They come two at a time: the quotient and remainder by b of a number below a × b are
    independent draws below a and b.
    """
    half = (size + 1) // 2
    limits = np.arange(2 * half, 0, -1, dtype=np.uint8)[:, None]
    large, small = limits[:half], limits[half:][::-1]
    pairs = even_numbers(large.astype(np.uint16) * small, count, rng)
    draws = np.empty((2 * half, count), np.uint8)
    quotients, remainders = draws[:half], draws[half:][::-1]
    # Far quicker than np.divmod. The bytes overflow on the way, but the true remainder fits one.
    remainders[:] = pairs
    pairs //= small.astype(np.uint16)
    quotients[:] = pairs
    remainders -= quotients * small
    return draws[-size:]


def even_numbers(limits: Integers, count: int, rng: np.random.Generator) -> NDArray[np.uint16]:
    """For each limit in a column of them, a row of `count` random numbers below it.

    The values of 16 random bits are divided into equal shares. The few left over after the last
    share would bring a bias, so they are drawn again.
    """
    words = rng.integers(2**64, size=(len(limits) * count + 3) // 4, dtype=np.uint64)
    numbers = words.view(np.uint16)[: len(limits) * count].reshape(len(limits), count)
    numbers //= (2**16 - 1) // limits
    rows, columns = np.divmod(np.flatnonzero(numbers >= limits), count)
    numbers[rows, columns] = rng.integers(limits[rows, 0])
    return numbers
