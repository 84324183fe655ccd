"""The odds for decks of other shapes."""

from collections.abc import Iterator
from typing import Any

import traitlets

from clocklab import exact
from clocklab._arguments import Seed, generator, whole_number
from clocklab.cards import STANDARD, Deck, checked_deck
from clocklab.drawing import charts, svg
from clocklab.drawing.charts import RatePoint
from clocklab.phrases import count_of
from clocklab.simulation.runner import simulate
from clocklab.widgets import assets
from clocklab.widgets.base import Action, Widget
from clocklab.widgets.stills import Still

LIMITS = {"ranks": (2, 20), "suits": (1, 8)}
DEALS = 20_000


class DeckOdds(Widget):
    """Sliders for ranks (2 to 20) and suits (1 to 8). Each deck tried is simulated afresh.

    `deck` can be read, set and observed.
    """

    _esm = assets.module("deck-odds.js", "mountDeckOdds")

    deck: Deck = traitlets.Any()  # type: ignore[assignment]
    _limits = traitlets.Dict(LIMITS).tag(sync=True)
    _view = traitlets.Dict().tag(sync=True)

    def __init__(self, deck: Deck = STANDARD, *, rng: Seed = None) -> None:
        self._rng = generator(rng)
        self._seed = rng if isinstance(rng, int) else None
        self._tried: dict[Deck, RatePoint] = {}
        super().__init__()
        self.deck = deck

    @traitlets.validate("deck")
    def _checked_deck(self, proposal: Any) -> Deck:
        deck = checked_deck(proposal.value)
        for name, limits in LIMITS.items():
            whole_number(getattr(deck, name), f"The number of {name} on the slider", *limits)
        return deck

    @traitlets.observe("deck")
    def _simulate(self, _: object) -> None:
        deck = self.deck
        self._run = simulate(DEALS, deck=deck, rng=self._rng, progress=False)
        self._tried[deck] = estimate = RatePoint.of(self._run, deck.ranks)
        chance = exact.win_probability(deck)
        self._view = {
            "ranks": deck.ranks,
            "suits": deck.suits,
            "figures": [
                ("Cards", str(deck.size)),
                (f"Won, of {DEALS:,} deals", f"{estimate.rate:.2%}"),
                ("95% interval", f"{estimate.low:.2%} to {estimate.high:.2%}"),
                ("Exact", f"{chance} = {float(chance):.2%}"),
            ],
            "charts": [svg.document([chart], charts.SIZE) for chart in self._charts()],
            "description": self._description(),
        }

    def _actions(self) -> dict[str, Action]:
        return {"deck": lambda ranks, suits: setattr(self, "deck", Deck(ranks, suits))}

    def _charts(self) -> tuple[svg.Element, svg.Element]:
        deck, (fewest, most) = self.deck, LIMITS["ranks"]
        curve = {r: exact.win_probability(Deck(r, deck.suits)) for r in range(fewest, most + 1)}
        return (
            charts.rate_by_ranks(self._tried.values(), self._tried[deck], curve),
            charts.turned_histogram(self._run.cards_turned, deck, exact.cards_turned(deck)),
        )

    def _description(self) -> str:
        return (
            "The win rate against the number of ranks, and a histogram of the cards turned. "
            f"{self.deck} won {self._run.rate:.2%} of {DEALS:,} deals."
        )

    def _arguments(self) -> dict[str, Any]:
        return {"deck": self.deck, "rng": self._seed}

    def stills(self) -> Iterator[Still]:
        """This deck, then another number of suits, and then another number of ranks."""
        first = self.deck
        suits, ranks = (8 if first.suits != 8 else 4), (6 if first.ranks != 6 else 13)
        for deck in (first, Deck(first.ranks, suits), Deck(ranks, suits)):
            self.deck = deck
            size = f"{count_of(deck.ranks, 'rank')} and {count_of(deck.suits, 'suit')}"
            caption = f"{size}: {self._run.rate:.2%} of {DEALS:,} deals won."
            yield Still(self._picture(), caption, f"With {size}")

    def _picture(self) -> str:
        return charts.side_by_side(*self._charts(), self._description())

    def __repr__(self) -> str:
        return f"<DeckOdds: {self.deck}>"
