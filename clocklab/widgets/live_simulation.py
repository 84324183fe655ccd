"""A simulation to watch as it runs."""

from collections.abc import Iterator
from typing import Any

import traitlets

from clocklab import exact
from clocklab._arguments import Seed, generator, switch, whole_number
from clocklab.cards import STANDARD, Deck, checked_deck
from clocklab.drawing import charts
from clocklab.drawing.charts import RatePoint
from clocklab.simulation.results import Run
from clocklab.simulation.runner import MAX_DEALS, simulate
from clocklab.widgets import assets
from clocklab.widgets.scripted_widget import Action, Charted
from clocklab.widgets.still_pictures import Still
from clocklab.widgets.thread_lock import locked

# The browser asks for one small batch at a time, so a pause takes hold within one of these.
CARDS_PER_FRAME = 3_000_000
GROWTH = 0.05


class LiveSimulation(Charted):
    """A running win rate and a histogram of cards turned, starting from `deals` deals.

    `run` holds the counts so far. Set `show_exact` to lay the exact values over them. `add` and
    `reset` do what the buttons do. Nothing runs after Pause, or after the cell is cleared.

    >>> live = LiveSimulation(rng=1)
    >>> live.add(500)
    >>> live.run.deals
    500
    """

    _esm = assets.module("live.js", "mountLive")

    show_exact = traitlets.Bool().tag(sync=True)

    def __init__(
        self, deals: int = 0, *, deck: Deck = STANDARD, rng: Seed = None, show_exact: bool = False
    ) -> None:
        self._deck, self._rng = checked_deck(deck), generator(rng)
        self._seed = rng if isinstance(rng, int) else None
        self._run = simulate(0, deck=deck)
        self._history: list[RatePoint] = []
        super().__init__(show_exact=switch(show_exact, "show_exact"))
        self.add(deals)

    @property
    def run(self) -> Run:
        """The deals played so far."""
        return self._run

    @locked
    def add(self, deals: int) -> None:
        """Shuffle and play this many more deals."""
        left = whole_number(deals, "The number of deals", 0, MAX_DEALS)
        while left:
            batch = min(left, self._next_batch())
            more = simulate(batch, deck=self._deck, rng=self._rng, progress=False)
            self._run += more
            left = 0 if more.interrupted else left - batch
            # On a log scale, points this close together would look like one.
            if len(self._history) > 1 and self._run.deals < (1 + GROWTH) * self._history[-2].x:
                self._history.pop()
            if self._run.deals:
                self._history.append(
                    RatePoint(self._run.deals, self._run.rate, *self._run.interval())
                )
        self._draw()

    @locked
    def reset(self) -> None:
        """Forget the deals played. The next ones are new."""
        self._run, self._history = simulate(0, deck=self._deck), []
        self._draw()

    def _next_batch(self) -> int:
        return min(max(1, round(GROWTH * self._run.deals)), CARDS_PER_FRAME // self._deck.size)

    def _frame(self, wanted: int | None) -> int:
        """Play one frame's worth of the deals `wanted`, None meaning no end. Return how many."""
        deals = self._next_batch()
        if wanted is not None:
            deals = min(wanted, max(deals, wanted // 12), CARDS_PER_FRAME // self._deck.size)
        self.add(deals)
        return deals

    def _actions(self) -> dict[str, Action]:
        return {"frame": self._frame, "reset": self.reset}

    @traitlets.observe("show_exact")
    def _draw(self, _: Any = None) -> None:
        run, deck = self._run, self._deck
        chance = run.exact if self.show_exact else None
        places = max(1, len(str(run.deals)) // 2)
        low, high = run.interval()
        figures = {
            "Deals": f"{run.deals:,}",
            "Wins": f"{run.wins:,}",
            "Win rate": f"{run.rate:.{places}%}" if run.deals else "–",
            "95% interval": f"{low:.{places}%} to {high:.{places}%}" if run.deals else "–",
        }
        if chance:
            figures["Exact"] = f"{chance} = {float(chance):.{max(2, places)}%}"
        rate = charts.running_rate(self._history, chance, min(1.0, 3.25 / deck.ranks))
        law = exact.cards_turned(deck) if chance else None
        self._show(figures, rate, charts.turned_histogram(run.cards_turned, deck, law))

    def _arguments(self) -> dict[str, Any]:
        return {
            "deals": self._run.deals,
            "deck": self._deck,
            "rng": self._seed,
            "show_exact": self.show_exact,
        }

    def stills(self) -> Iterator[Still]:
        """The run as it is, and as it grows to 100,000 deals."""
        start = self._run.deals or 10  # Before the first deal there is nothing to see.
        for deals in (start, *(more for more in (1000, 100_000) if more > start)):
            self.add(deals - self._run.deals)
            caption = f"{self._run.wins:,} won of {deals:,} deals: {self._run.rate:.2%}."
            yield self._still(f"After {deals:,} deals", caption)

    def __repr__(self) -> str:
        return f"<LiveSimulation: {self._run.deals:,} deals>"
