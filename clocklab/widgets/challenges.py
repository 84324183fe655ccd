"""The explorer's challenges: where each starts, and how an attempt is judged."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from clocklab.arrows import loops
from clocklab.deal import Deal
from clocklab.deals.to_order import find_deal
from clocklab.phrases import count_of, listing

# A judge sees the start, the deal now and the swaps between. It says whether that solves it.
Judge = Callable[[Deal, Deal, int], tuple[bool, str]]


@dataclass(frozen=True)
class Challenge:
    """A task for the explorer, on a dial of at least `least_hours` hours."""

    title: str
    least_hours: int
    judge: Judge

    def start(self, deal: Deal, rng: np.random.Generator, *, fresh: bool) -> Deal:
        """`deal` itself if it sets this challenge and no fresh one is wanted, or else a new one."""
        hours = len(deal.deck.hours)
        if hours < self.least_hours:
            needed = count_of(self.least_hours, "hour")
            raise ValueError(f"That challenge needs {needed} at least, and this dial has {hours}.")
        while fresh or self.judge(deal, deal, 0)[0]:
            count = int(rng.integers(min(2, hours), min(4, hours) + 1))
            deal, fresh = find_deal(loops=count, deck=deal.deck, rng=rng), False
        return deal


def _rescue(start: Deal, now: Deal, swaps: int) -> tuple[bool, str]:
    # A swap moves one arrow, which lies on one loop at most; and one swap for each loop will do.
    fewest, used = len(loops(start)), count_of(swaps, "swap")
    if loops(now):
        return False, f"Make this deal win, moving as few arrows as you can. So far: {used}."
    if swaps > fewest:
        return False, f"Rescued in {used}, but it can be done in fewer. Undo, or try again."
    return True, f"Solved in {used}. No fewer will do, as a swap can break only one loop."


def _no_self_loop(_start: Deal, now: Deal, _swaps: int) -> tuple[bool, str]:
    found, task = loops(now), "Make this deal lose with no hour pointing at itself."
    selves = [loop[0] for loop in found if len(loop) == 1]
    if selves:
        return False, f"{task} There is still a self-loop at {listing(selves)} o’clock."
    if not found:
        return False, f"{task} As it stands, it wins."
    return True, "Solved. No card lies under its own hour, and still the deal is lost."


def _grand_loop(_start: Deal, now: Deal, _swaps: int) -> tuple[bool, str]:
    hours, longest = len(now.deck.hours), max(map(len, loops(now)), default=0)
    if longest < hours:
        return False, f"Make one loop through all {hours} hours. Your longest has {longest}."
    return True, f"Solved. One loop runs through all {hours} hours, so no hour can finish."


CHALLENGES = {
    "rescue": Challenge("Rescue this deal in the fewest swaps", 1, _rescue),
    "no-self-loop": Challenge("Lose with no self-loop", 2, _no_self_loop),
    "grand-loop": Challenge("Make one loop through every hour", 2, _grand_loop),
}
