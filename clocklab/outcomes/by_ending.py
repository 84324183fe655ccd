"""The exact joint law of how a game ends and of its loops.

Say that a game leaves m cards face down, r_h of them at hour h. Then r_h cards of rank h are among
them, and all m lie in a uniformly random order. With N cards in S suits, that ending has chance

    S (N − m − 1)! m! / N! × Π C(S, r_h).

A given permutation of k unfinished hours is there as loops with chance Π r_h / (m)_k, taking the
product over those hours. No other loop is there with chance (Σ r_h − k) / (m − k), summing over the
same hours, or for certain if m = k. Lessons 6 and 9 have the arguments.
"""

from collections import Counter
from functools import cache
from math import comb, factorial, gcd, perm

import numpy as np

from clocklab.cards import Deck, checked_deck
from clocklab.outcomes.sources import ENDING_COLUMNS, Source

MOST_RANKS, MOST_CARDS = 20, 160


class ByEnding(Source):
    """A weighted row for each combination of the columns that some deal has."""

    names = ENDING_COLUMNS

    def __init__(self, deck: Deck) -> None:
        if checked_deck(deck).ranks > MOST_RANKS or deck.size > MOST_CARDS:
            raise ValueError(
                f"The endings can be listed for up to {MOST_RANKS} ranks and {MOST_CARDS} cards, "
                f"and {deck} is past that. Take a smaller deck, or use Outcomes.simulated."
            )
        rows, weights = [], []
        for (left, unfinished, looped), ways in _endings(deck).items():
            for (count, longest), permutations in _permutations(looped).items():
                rows.append((not left, deck.size - left, unfinished, count, longest, looped))
                weights.append(ways * permutations)
        common = gcd(*weights)
        self.weights = np.array([weight // common for weight in weights], object)
        self._columns = dict(zip(self.names, map(np.array, zip(*rows, strict=True)), strict=True))
        self.deck, self.rows = deck, len(rows)
        self._make_exact("kinds of ending")


def _endings(deck: Deck) -> dict[tuple[int, int, int], int]:
    """The deals for each (m, unfinished hours, k), and for any one permutation of the k hours."""
    # Hour by hour: the total of the products so far, and of each product times its Σ r_h.
    products, sums = Counter({(0, 0, 0): 1}), Counter[tuple[int, int, int]]()
    for _ in deck.hours:
        new_products, new_sums = products.copy(), sums.copy()  # The hour is finished.
        for (m, unfinished, k), product in products.items():
            for r in range(1, deck.suits + 1):
                ways, total = comb(deck.suits, r), sums[m, unfinished, k]
                off_loop, on_loop = (m + r, unfinished + 1, k), (m + r, unfinished + 1, k + 1)
                new_products[off_loop] += ways * product
                new_sums[off_loop] += ways * total
                new_products[on_loop] += ways * r * product
                new_sums[on_loop] += ways * r * (total + r * product)
        products, sums = new_products, new_sums
    deals = {}
    for (m, unfinished, k), product in products.items():
        rest = product if m == k else factorial(m - k - 1) * (sums[m, unfinished, k] - k * product)
        if rest:
            deals[m, unfinished, k] = deck.suits * factorial(deck.size - m - 1) * rest
    return deals


@cache
def _permutations(k: int) -> dict[tuple[int, int], int]:
    """The permutations of k things, counted by their number of cycles and their longest cycle."""
    counts = Counter({} if k else {(0, 0): 1})
    for length in range(1, k + 1):  # Of the cycle that holds the first thing.
        for (cycles, longest), others in _permutations(k - length).items():
            counts[cycles + 1, max(longest, length)] += perm(k - 1, length - 1) * others
    return counts
