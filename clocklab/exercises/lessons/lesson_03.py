"""The exercises of lesson 3."""

from fractions import Fraction
from itertools import count
from math import log

from clocklab import Deck, exact
from clocklab.exercises import Experiment, Number, add

WIN = exact.win_probability()
TURNED = exact.cards_turned()

add(
    "piquet-deck",
    Number(
        exact.win_probability(Deck(8, 4)),
        slips={
            WIN: "That is for thirteen ranks.",
            Fraction(1, 7): "There are seven hours, but the centre has a rank too.",
            Fraction(1, 32): "Any of the four cards of the centre's rank may come last.",
        },
    ),
)
add(
    "even-chance",
    Number(
        next(deals for deals in count(1) if (1 - WIN) ** deals < Fraction(1, 2)),
        slips={
            7: "The chances of separate deals do not add: that counts two wins twice.",
            8: "Close, but eight losses in a row still have a chance above a half.",
            Fraction(log(1 / 2, 1 - WIN)): "Deals come whole: round up.",
            13: "Thirteen deals bring one win on average. An even chance comes sooner.",
        },
    ),
)
add(
    "king-first",
    Number(
        exact.win_chance(turned=1, kings=1),
        slips={
            WIN: "That was the chance before you saw a card. One king can no longer come last.",
            Fraction(3, 52): "The card that you have seen cannot come last either.",
            Fraction(4, 51): "How many kings are still unseen?",
        },
    ),
)
add(
    "near-misses",
    Experiment(
        TURNED.at_least(49) - WIN,
        slips={
            TURNED.at_least(49): "Did you count the wins too?",
            TURNED.at_least(50): "Did you count the wins, and leave out three cards face down?",
            TURNED.at_least(50) - WIN: "Did you leave out three cards face down?",
            TURNED[49] + TURNED[50]: "Did you leave out one card face down?",
            TURNED[49]: "Did you count exactly three cards, and not at most three?",
            TURNED.at_least(48) - WIN: "Did you count four cards face down as well?",
            TURNED.at_least(48) - TURNED.at_least(51): "Did you count two to four cards face down?",
            3 * WIN: "Did you count piles for cards? `face_down` has an entry for each pile.",
            (TURNED.at_least(49) - WIN) / (1 - WIN): "Did you deal again after a win?",
        },
    ),
)
