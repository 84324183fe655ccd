"""The exercises of lesson 6."""

from fractions import Fraction

from clocklab import exact, loops, play
from clocklab.exercises import Construction, Number, add
from clocklab.exercises.watch_strategy import BestSwap
from clocklab.phrases import loops_named

WIN = exact.win_probability()
LOOPS = exact.loop_count()

add(
    "three-piles",
    Number(
        Fraction(max(2, 3, 1), sum((2, 3, 1))),
        slips={
            Fraction(1, 6): "That is for a card picked at random. You can choose better.",
            Fraction(1, 3): "The three piles are not equally good.",
        },
    ),
)
add("best-blind", BestSwap())
add(
    "rescue-given-loss",
    Number(
        LOOPS[1] / (1 - WIN),
        slips={
            LOOPS[1]: "That is a share of all deals, and you know that this one is lost.",
            LOOPS[1] + WIN: "That is the cheat's whole win rate, easy wins included.",
        },
    ),
)
add(
    "best-is-beaten",
    Construction(
        (
            lambda deal: len(loops(deal)) == 1,
            lambda deal: f"A rescue needs exactly one loop. This has {loops_named(loops(deal))}.",
        ),
        (
            lambda deal: not play(deal, watch="fullest-bottom").won,
            "That strategy picks a pile on the loop, and so rescues this deal.",
        ),
    ),
)
