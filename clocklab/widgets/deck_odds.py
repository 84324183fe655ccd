"""The odds for decks of other shapes."""

from collections.abc import Iterator
from typing import Any

import traitlets

from clocklab import exact
from clocklab._arguments import Seed, generator, whole_number
from clocklab.cards import STANDARD, Deck, checked_deck
from clocklab.drawing import charts
from clocklab.drawing.charts import RatePoint
from clocklab.phrases import count_of
from clocklab.simulation.runner import simulate
from clocklab.widgets import assets
from clocklab.widgets.scripted_widget import Action, Charted
from clocklab.widgets.still_pictures import Still

LIMITS = {"ranks": (2, 20), "suits": (1, 8)}
DEALS = 20_000


class DeckOdds(Charted):
    """Sliders for ranks (2 to 20) and suits (1 to 8). Each setting plays 20,000 new deals.

    `deck` can be read, set and observed.

    >>> odds, tried = DeckOdds(rng=1), []
    >>> odds.observe(lambda change: tried.append(change.new.size), "deck")
    >>> odds.deck = Deck(ranks=6, suits=8)
    >>> tried, odds
    ([48], <DeckOdds: Deck(ranks=6, suits=8)>)
    """

    _esm = assets.module("deck-odds.js", "mountDeckOdds")

    deck: Deck = traitlets.Any()  # type: ignore[assignment]
    _limits = traitlets.Dict(LIMITS).tag(sync=True)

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
        deck, (fewest, most) = self.deck, LIMITS["ranks"]
        self._run = run = simulate(DEALS, deck=deck, rng=self._rng, progress=False)
        self._tried[deck] = latest = RatePoint(deck.ranks, run.rate, *run.interval())
        curve = {r: exact.win_probability(Deck(r, deck.suits)) for r in range(fewest, most + 1)}
        figures = {
            "Cards": str(deck.size),
            f"Won, of {DEALS:,} deals": f"{run.rate:.2%}",
            "95% interval": f"{latest.low:.2%} to {latest.high:.2%}",
            "Exact": f"{curve[deck.ranks]} = {float(curve[deck.ranks]):.2%}",
        }
        rates = charts.rate_by_ranks(self._tried.values(), latest, curve)
        turned = charts.turned_histogram(run.cards_turned, deck, exact.cards_turned(deck))
        self._show(figures, rates, turned, ranks=deck.ranks, suits=deck.suits)

    def _actions(self) -> dict[str, Action]:
        return {"deck": lambda ranks, suits: setattr(self, "deck", Deck(ranks, suits))}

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
            yield self._still(f"With {size}", caption)

    def __repr__(self) -> str:
        return f"<DeckOdds: {self.deck}>"
