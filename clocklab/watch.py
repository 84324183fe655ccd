"""Watch's one decision: which face-down card the last king changes places with."""

import reprlib
from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

import numpy as np

from clocklab._arguments import whole_number
from clocklab.arrows import loops_among
from clocklab.cards import Card


class Table:
    """What a strategy is shown when the last king has come too soon.

    `face_down` maps each unfinished pile to its number of face-down cards, and `rng` is the
    Generator to use for any random choice, so that a seeded run can be repeated.
    """

    def __init__(self, piles: Mapping[int, Sequence[Card]], rng: np.random.Generator) -> None:
        self._piles = {number: tuple(cards) for number, cards in piles.items() if cards}
        self.face_down = {number: len(cards) for number, cards in self._piles.items()}
        self.rng = rng

    def peek(self) -> dict[int, tuple[Card, ...]]:
        """Cheat: each unfinished pile's face-down cards, top card first."""
        return dict(self._piles)

    def __repr__(self) -> str:
        return f"<Table: face_down={self.face_down}>"


# A strategy answers (pile, depth). Depth is an index: 0 is the top card and -1 the bottom.
Strategy: TypeAlias = Callable[[Table], tuple[int, int]]
Watch: TypeAlias = str | Strategy | bool | None


def random_card(table: Table) -> tuple[int, int]:
    """Any face-down card, each as likely as the next."""
    places = [(pile, depth) for pile, count in table.face_down.items() for depth in range(count)]
    return places[table.rng.integers(len(places))]


def fullest_bottom(table: Table) -> tuple[int, int]:
    """The bottom card of the fullest pile, the lowest hour if there is a tie."""
    return max(table.face_down, key=table.face_down.__getitem__), -1


def peek(table: Table) -> tuple[int, int]:
    """The bottom card of the lowest hour on a loop."""
    arrows = {pile: cards[-1].rank for pile, cards in table.peek().items()}
    return loops_among(arrows)[0][0], -1


STRATEGIES: dict[str, Strategy] = {
    "random-card": random_card,
    "fullest-bottom": fullest_bottom,
    "peek": peek,
}


def strategy_for(watch: Watch) -> Strategy | None:
    """The strategy that a `watch=` argument asks for, or None for the plain game."""
    if watch is None or watch is False:
        return None
    if watch is True:
        return random_card
    if callable(watch):
        return watch
    if isinstance(watch, str) and watch in STRATEGIES:
        return STRATEGIES[watch]
    raise ValueError(
        f"There is no Watch strategy called {reprlib.repr(watch)}. "
        f"Use {', '.join(map(repr, STRATEGIES))}, or a function of your own."
    )


def checked_choice(answer: object, counts: Mapping[int, int]) -> tuple[int, int]:
    """A strategy's answer, with its depth counted from 0, if piles of these sizes hold the card."""
    answer = answer.tolist() if isinstance(answer, np.ndarray) else answer
    if not isinstance(answer, tuple | list) or len(answer) != 2:
        raise ValueError(
            "A Watch strategy must return (pile, depth), such as (7, -1) for the bottom card of "
            f"pile 7, but this one returned {reprlib.repr(answer)}."
        )
    pile = whole_number(answer[0], "The pile that a strategy chooses", 1)
    if pile not in counts:
        raise ValueError(
            f"The strategy chose pile {pile}, which has no face-down card. "
            f"The unfinished piles are {list(counts)}."
        )
    count = counts[pile]
    return pile, whole_number(answer[1], f"The depth in pile {pile}", -count, count - 1) % count
