"""The bottom cards, turned one at a time, with a bet on the chance of a win."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Any

import ipywidgets

from clocklab import exact
from clocklab._arguments import Seed, generator
from clocklab.arrows import roles_among
from clocklab.cards import Deck
from clocklab.deal import Deal
from clocklab.drawing import arrow_curves, dial, sketch, svg
from clocklab.drawing.dial import Dial
from clocklab.phrases import count_of, listing
from clocklab.widgets import deal_choice
from clocklab.widgets.panels.parts import Frame, box, button, usable
from clocklab.widgets.still_pictures import Still

CHIPS = 100


class BottomCards(Frame):
    """Turn over the bottom cards in any order, and watch the exact chance of a win move.

    With no `deal` it shuffles `deck`. You start with 100 chips. Each card multiplies your stake
    by the new chance over the old, which is a fair bet. `seen` is ready for
    `exact.win_chance_given`. The hours that are known to lead home are lit.

    >>> from clocklab import example
    >>> panel = BottomCards(example("seven-under-seven"))
    >>> panel.seen
    {}
    >>> stills = list(panel.stills())  # This turns every card, as a reader would.
    >>> panel.seen[7], exact.win_chance_given(panel.seen)
    (7, Fraction(0, 1))
    """

    def __init__(
        self, deal: Deal | None = None, *, deck: Deck | None = None, rng: Seed = None
    ) -> None:
        self._rng = generator(rng)
        self._deal = deal_choice.starting_deal(deal, deck, self._rng)
        super().__init__()
        self._seen: dict[int, int] = {}
        self._chances = [exact.win_probability(self._deal.deck)]
        self._chips = Fraction(CHIPS)
        self._stake = ipywidgets.IntSlider(10, 0, 50, description="Stake, % of chips")
        layout, self._hours = Dial(self._deal.deck, stacked=False), {}
        for hour in self._deal.deck.hours:
            self._hours[hour] = button(f"Turn {hour} o’clock", partial(self._turn, hour), "over")
            size, place = layout.footprint, self._hours[hour].layout
            corner = layout.place(hour) + (dial.SIZE - size) / 2
            place.left, place.top, place.width, place.height = (
                f"{at / 10:.1f}%" for at in (corner.real, corner.imag, size.real, size.imag)
            )
        controls = box("controls", self._stake, button("New deal", self._new_deal))
        board = box("layered", self._panes[0], *self._hours.values())
        self._arrange(box("panes", board, box("stack", self._words, self._panes[1], controls)))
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
        paid = f"Your stake of {float(stake):.1f} came back as {float(back):.1f}."
        self._draw(paid if stake else "Nothing was at stake.")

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
        styles = arrow_curves.STYLES | {"feeder": arrow_curves.PLAIN}
        for hour, card in self._deal.bottom_cards.items():
            parts.append(layout.card(card if hour in self._seen else None, layout.place(hour)))
            if role[hour] != "feeder":
                parts.append(layout.outline(hour, styles[role[hour]].colour, 26, opacity=0.3))
                parts.append(layout.outline(hour, styles[role[hour]].colour, 9))
        for hour, curve in arrow_curves.routes(layout, self._seen).items():
            parts.append(arrow_curves.arrow(curve, styles[role[hour]]))
        seen = listing([f"{self._deal.bottom_cards[h]} at {h}" for h in self._seen] or ["none"])
        home = count_of([*role.values()].count("tree") - 1, "hour")
        said = f"The bottom cards on a dial. Turned: {seen}. Leading home: {home}."
        return svg.document(parts, dial.SIZE, description=said)

    def _arguments(self) -> dict[str, Any]:
        return {"deal": self._deal}

    def stills(self) -> Iterator[Still]:
        """No card turned, then half of them, and then all."""
        yield self._still()
        hours = self._deal.deck.hours
        for some in (hours[: len(hours) // 2], hours):
            for hour in some:
                self._turn(hour)
            caption = f"The chance of a win is now {self._chances[-1]}."
            yield self._still(f"Turn {count_of(len(some), 'card')}", caption)
