"""Exercises whose answer is a strategy for Watch.

With m cards face down, the bottom card of a pile of r wins with chance r/m, and any other card
never. So each choice is scored exactly, by what it gives away against the best choice at the same
table. The best strategy gives away nothing, and passes or fails with no luck involved.
"""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import NoReturn

import numpy as np

from clocklab import exact
from clocklab.deal import Deal
from clocklab.exercises.exercise import Exercise, as_function
from clocklab.exercises.supervisor import Supervisor
from clocklab.exercises.verdict import Rejected, Verdict, quoted, tidied
from clocklab.game import play
from clocklab.watch import Table, checked_choice

DEALS = 2000


class BlindTable(Table):
    """A table that knows only how many cards are face down."""

    def __init__(self, face_down: dict[int, int], rng: np.random.Generator) -> None:
        self.face_down, self.rng = dict(face_down), rng

    def peek(self) -> NoReturn:
        raise Rejected(
            "No peeking: a real player cannot see the face-down cards, and the question is how "
            "well you can do without them. Choose from `table.face_down` alone."
        )


class BestSwap(Exercise):
    """The best strategy that does not peek."""

    def _mark(self, answer: object, supervisor: Supervisor) -> Verdict:
        strategy, rng = as_function(answer), np.random.default_rng(0)
        given_away, example = Fraction(0), ""
        for face_down in _lost_tables():
            pile, depth = _choice(supervisor, strategy, face_down, rng)
            cards = sum(face_down.values())
            chance = Fraction(face_down[pile] if depth == face_down[pile] - 1 else 0, cards)
            shortfall = Fraction(max(face_down.values()), cards) - chance
            given_away += shortfall
            if shortfall and not example:
                wins = f"wins with chance {chance}" if chance else "can never win"
                example = (
                    f"With `table.face_down` at `{face_down}`, it chose pile {pile}, depth "
                    f"{depth}. That card {wins}, and another does better."
                )
        if not given_away:
            return Verdict("right", "")
        rescued = exact.watch_rescue("fullest-bottom") - given_away / DEALS
        rate = f"Your strategy rescues about {max(0, float(rescued)):.1%} of all deals."
        return Verdict("wrong", f"{rate} Which card makes r/m as large as it can be?\n{example}")


@cache
def _lost_tables() -> list[dict[int, int]]:
    """The face-down counts of the losses among some seeded deals, fewest cards first."""
    rng = np.random.default_rng(1)
    games = (play(Deal.shuffled(rng)) for _ in range(DEALS))
    tables = [{n: len(pile) for n, pile in game.face_down.items()} for game in games]
    return sorted(filter(None, tables), key=lambda table: sum(table.values()))


def _choice(
    supervisor: Supervisor,
    strategy: Callable[..., object],
    face_down: dict[int, int],
    rng: np.random.Generator,
) -> tuple[int, int]:
    """The pile and depth that a student's strategy picks, if there is such a card."""
    given = f"With `table.face_down` at `{face_down}`"
    answer = supervisor.call(lambda: strategy(BlindTable(face_down, rng)), given)
    try:
        return checked_choice(answer, face_down)
    except ValueError as error:
        message = f"{given}, your function returned {quoted(answer)}."
        raise supervisor.rejection(message, tidied(str(error))) from None
