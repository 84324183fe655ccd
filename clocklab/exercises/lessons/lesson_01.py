"""The exercises of lesson 1."""

from clocklab import Deal, exact, play
from clocklab.exercises import Construction, Function, Number, add

WIN = exact.win_probability()
TURNED = exact.cards_turned()


def _first_king(deal: Deal) -> int:
    return [move.target for move in play(deal).moves].index(deal.deck.centre) + 1


add(
    "shortest-game",
    Number(
        min(TURNED),
        slips={
            1: "A king on top of the centre only sends you back for the centre's next card.",
            5: "The fourth king finds the centre empty, so no fifth card need be turned.",
        },
    ),
)
add("first-king", Function(_first_king))
add(
    "five-cards",
    Construction(
        (
            lambda deal: play(deal).turned == 5,
            lambda deal: f"This deal turns {play(deal).turned} cards, not five.",
        )
    ),
)
add(
    "quickest-loss",
    Number(
        TURNED[4],
        slips={
            WIN**4: "Each king that you turn leaves one fewer king, and one fewer card.",
            TURNED[4] / 24: "The four kings may come in any order.",
            1 / TURNED[4]: "That is one over the probability.",
            13 * TURNED[4]: "The kings must be in the centre, and not just in one pile.",
        },
    ),
)
