"""The exercises of lesson 8."""

from fractions import Fraction

from clocklab import Deal, exact, loops
from clocklab.arrows import arrows_of
from clocklab.exercises import Construction, Number, add

WIN, NO_KING = exact.win_probability(), exact.no_bottom_king()


def _before_the_last(deal: Deal) -> Fraction:
    return exact.win_chance_given({h: rank for h, rank in arrows_of(deal).items() if h < 12})


add(
    "three-seen",
    Number(
        exact.win_chance_given({1: 13, 2: 1, 3: 5}),
        slips={
            Fraction(12, 49): "Two of those twelve cards have been seen already.",
            Fraction(10, 52): "Three cards have been seen, so fewer than 52 are left.",
            Fraction(7, 49): "2 o’clock points at 1 o’clock, so the twos lead home too.",
            Fraction(14, 49): "3 o’clock points at 5 o’clock, which is still face down.",
        },
    ),
)
add(
    "no-king-given-loss",
    Number(
        NO_KING / (1 - WIN),
        slips={
            NO_KING: "That is the prior. You also know that she lost.",
            1: "That is the chance of a loss given no king. You want it the other way round.",
            NO_KING * (1 - WIN): "Bayes’ rule divides by the chance of the news.",
        },
    ),
)
add(
    "late-first-king",
    Number(
        52 - Fraction(52 - 20 - 3, 3 + 1),
        slips={
            exact.cards_turned().mean(): "That is the mean of all games. Add the condition.",
            32 - Fraction(52 - 20 - 3, 3 + 1): "Count the first twenty cards too.",
        },
    ),
)
add(
    "cruel-last-card",
    Construction(
        (lambda deal: bool(loops(deal)), "This deal wins. Its last bottom card must spoil it."),
        (
            lambda deal: _before_the_last(deal) > Fraction(9, 10),
            lambda deal: f"After eleven cards its chance is only {_before_the_last(deal)}.",
        ),
    ),
)
