"""The exercises of lesson 7."""

from fractions import Fraction
from itertools import pairwise, product

from clocklab import Deal, Deck, play
from clocklab.arrows import arrows_of
from clocklab.exercises import Construction, Number, add
from clocklab.exercises.construction import NO_LOOP


def _faulty_win_chance(deck: Deck) -> Fraction:
    """Follow every run of the shuffle that swaps each place with any place."""
    wins = 0
    for choices in product(range(deck.size), repeat=deck.size):
        cards = list(deck.cards)
        for here, there in enumerate(choices):
            cards[here], cards[there] = cards[there], cards[here]
        wins += play(Deal(tuple(cards), deck)).won
    return Fraction(wins, deck.size**deck.size)


def _bottom_ranks(deal: Deal) -> list[int]:
    return list(arrows_of(deal).values())


add(
    "swap-runs",
    Number(
        4**4,
        slips={
            24: "That is the number of orders. Different runs may end in the same order.",
            16: "The four choices multiply: each of four values, four times over.",
        },
    ),
)
add(
    "faulty-small-deck",
    Number(
        _faulty_win_chance(Deck(2, 2)),
        slips={
            Fraction(1, 2): "That is for a fair shuffle.",
            1 - _faulty_win_chance(Deck(2, 2)): "That is the chance of a loss.",
        },
    ),
)
add(
    "stacked-deck",
    Construction(
        NO_LOOP,
        (lambda deal: _bottom_ranks(deal).count(13) == 1, "It wins, but uses more than one king."),
        (
            lambda deal: all(b != a + 1 for a, b in pairwise(_bottom_ranks(deal))),
            "It wins, but one rank comes straight after the rank below it.",
        ),
    ),
)
