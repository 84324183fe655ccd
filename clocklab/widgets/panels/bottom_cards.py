"""The bottom cards, turned one at a time, with a bet on the chance of a win."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import ipywidgets  # type: ignore[import-untyped]

from clocklab import exact
from clocklab._arguments import Seed, generator
from clocklab.arrows import roles_among
from clocklab.cards import Deck
from clocklab.deal import Deal
from clocklab.drawing import arrows, dial, sketch, svg
from clocklab.drawing.dial import Dial
from clocklab.phrases import count_of, listing
from clocklab.widgets import starting
from clocklab.widgets.panels.frame import Frame, box, button, usable
from clocklab.widgets.stills import Still

CHIPS = 100


class BottomCards(Frame):
    """Turn over the bottom cards in any order, and watch the exact chance of a win move.

    With no `deal` it shuffles `deck`. A stake grows or shrinks in proportion to that chance.
    """

    def __init__(
        self, deal: Deal | None = None, *, deck: Deck | None = None, rng: Seed = None
    ) -> None:
        self._rng = generator(rng)
        self._deal = starting.starting_deal(deal, deck, self._rng)
        super().__init__()
        self._seen: dict[int, int] = {}
        self._chances = [exact.win_probability(self._deal.deck)]
        self._chips = Fraction(CHIPS)
        self._stake = ipywidgets.IntSlider(10, 0, 50, description="Stake, % of chips")
        layout, self._hours = Dial(self._deal.deck, stacked=False), {}
        for hour in self._deal.deck.hours:
            self._hours[hour] = over = button(
                f"Turn {hour} o’clock", partial(self._turn, hour), "cl-over"
            )
            corner, size = (
                layout.place(hour) - layout.footprint / 2 + dial.SIZE / 2,
                layout.footprint,
            )
            sides = {
                "left": corner.real,
                "top": corner.imag,
                "width": size.real,
                "height": size.imag,
            }
            over.layout = ipywidgets.Layout(
                **{side: f"{at / 10:.1f}%" for side, at in sides.items()}
            )
        controls = box("cl-controls", [self._stake, button("New deal", self._new_deal)])
        board = box("cl-layered", [self._panes[0], *self._hours.values()])
        self._arrange(
            box("cl-panes", [board, box("cl-stack", [self._words, self._panes[1], controls])])
        )
        self._draw("Choose a stake, then turn any card.")

    @property
    def seen(self) -> dict[int, int]:
        """Hour -> the rank under it, for the cards turned so far."""
        return dict(self._seen)

    def _turn(self, hour: int) -> None:
        if hour in self._seen:
            return
        self._seen[hour] = self._deal.bottom_cards[hour].rank
        self._chances.append(exact.win_chance_given(self._seen, self._deal.deck))
        before, now = self._chances[-2:]
        stake = self._chips * self._stake.value / 100 if before else Fraction(0)
        back = stake and stake * now / before
        self._chips += back - stake
        paid = (
            f"Your stake of {float(stake):.1f} came back as {float(back):.1f}."
            if stake
            else "Nothing was at stake."
        )
        self._draw(paid)

    def _new_deal(self) -> None:
        self._deal = Deal.shuffled(self._rng, self._deal.deck)
        self._seen, self._chances = {}, self._chances[:1]
        self._draw("A fresh shuffle.")

    def _draw(self, news: str) -> None:
        deck, chance = self._deal.deck, self._chances[-1]
        percentages = [100 * float(each) for each in self._chances]
        lines = {
            "given the cards seen": (range(len(percentages)), percentages),
            "before any": ([0, len(deck.hours)], percentages[:1] * 2),
        }
        self._show(self._dial(), sketch.curves(lines, "Bottom cards seen", "Chance of a win (%)"))
        unseen = deck.size - len(self._seen)
        headline = f"Chance of a win: {chance * unseen}/{unseen} = {float(chance):.1%}"
        settled = {0: ("A loop: no chance", "lost"), 1: ("A tree: a certain win", "won")}
        headline, state = settled.get(chance, (headline, ""))  # type: ignore[call-overload]
        self._say(headline, f"{news} You have {float(self._chips):.1f} chips.", state)
        for hour, over in self._hours.items():
            usable(over, hour not in self._seen)

    def _dial(self) -> str:
        layout = Dial(self._deal.deck, stacked=False)
        role, parts = roles_among(self._seen, layout.deck.centre), [layout.face()]
        styles = {
            h: arrows.PLAIN if role[h] == "feeder" else arrows.STYLES[role[h]] for h in self._seen
        }
        for hour, card in self._deal.bottom_cards.items():
            parts.append(layout.card(card if hour in self._seen else None, layout.place(hour)))
            if role[hour] != "feeder":
                parts.append(layout.outline(hour, styles[hour].colour, 26, opacity=0.3))
                parts.append(layout.outline(hour, styles[hour].colour, 9))
        parts += [
            arrows.arrow(curve, styles[hour])
            for hour, curve in arrows.routes(layout, self._seen).items()
        ]
        seen = listing([f"{self._deal.bottom_cards[h]} at {h}" for h in self._seen] or ["none"])
        home = count_of([*role.values()].count("tree") - 1, "hour")
        return svg.document(
            parts,
            dial.SIZE,
            description=f"The bottom cards on a dial. Turned: {seen}. Leading home: {home}.",
        )

    def _arguments(self) -> dict[str, Any]:
        return {"deal": self._deal}

    def stills(self) -> Iterator[Still]:
        """No card turned, then half of them, and then all."""
        yield Still(self._picture())
        hours = self._deal.deck.hours
        for some in (hours[: len(hours) // 2], hours):
            for hour in some:
                self._turn(hour)
            caption = f"The chance of a win is now {self._chances[-1]}."
            yield Still(self._picture(), caption, f"Turn {count_of(len(some), 'card')}")
