"""Every deal of a small deck."""

from collections.abc import Iterator
from decimal import Decimal
from math import factorial

from clocklab.cards import Deck, checked_deck, with_suits
from clocklab.deal import Deal, unchecked_deal

MAX_DEALS = 500_000


def all_deals(deck: Deck) -> Iterator[Deal]:
    """One deal for each pattern of ranks, up to 500,000 of them.

    Suits never affect play, and every pattern stands for the same number of orders of the deck,
    so these deals are equally likely.

    >>> len(list(all_deals(Deck(ranks=3, suits=2))))
    90
    """
    return (unchecked_deal(with_suits(ranks, deck), deck) for ranks in rank_patterns(deck))


def rank_patterns(deck: Deck) -> Iterator[list[int]]:
    """The ranks of each of `all_deals`. Too many are refused at the call."""
    patterns = factorial(checked_deck(deck).size) // factorial(deck.suits) ** deck.ranks
    if patterns > MAX_DEALS:
        count = f"{patterns:,}" if patterns < 10**12 else f"about {Decimal(patterns):.1e}"
        raise ValueError(
            f"{deck} has {count} patterns of ranks, and the limit for listing them is "
            f"{MAX_DEALS:,}. Take a smaller deck, such as Deck(ranks=4, suits=2), or simulate."
        )
    return _patterns(deck)


def _patterns(deck: Deck) -> Iterator[list[int]]:
    """The patterns in dictionary order, each made from the one before."""
    ranks = sorted(card.rank for card in deck.cards)
    while True:
        yield ranks.copy()
        rise = next((i for i in reversed(range(deck.size - 1)) if ranks[i] < ranks[i + 1]), None)
        if rise is None:
            return
        larger = next(i for i in reversed(range(deck.size)) if ranks[i] > ranks[rise])
        ranks[rise], ranks[larger] = ranks[larger], ranks[rise]
        ranks[rise + 1 :] = reversed(ranks[rise + 1 :])
