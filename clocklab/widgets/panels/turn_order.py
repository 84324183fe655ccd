"""The pairing of deals with turn orders, to be stepped through in both directions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import ipywidgets

from clocklab._arguments import Seed, generator
from clocklab.cards import Card, Deck, rank_name
from clocklab.deal import Deal
from clocklab.drawing import card_faces, svg
from clocklab.drawing.sketch.piles import Slot, columns, row
from clocklab.phrases import pile_name
from clocklab.widgets import deal_choice
from clocklab.widgets.panels.parts import Frame, box, button, following, shown, usable
from clocklab.widgets.still_pictures import Still

SMALL = Deck(ranks=3, suits=2)
PLAY, REBUILD = "Play a deal into a row", "Rebuild a deal from a row"


def places(order: Sequence[Card], deck: Deck) -> list[tuple[int, int]]:
    """The pile and depth of each card, and of the next. It needs to know nothing of the deal."""
    used, found = Counter[int](), [(deck.centre, 0)]
    for card in order:
        used[found[-1][0]] += 1
        free = (n for n in (card.rank, *range(1, deck.ranks + 1)) if used[n] < deck.suits)
        pile = next(free, deck.centre)
        found.append((pile, used[pile]))
    return found


class TurnOrder(Frame):
    """A deal beside its turn order. With no `deal` it shuffles `deck`, of six cards by default.

    One mode plays the deal into a row. In the other you choose the cards of a row in any order, and
    each goes back to the only place that it can have come from. `deal` is the deal being played, or
    the last one that was rebuilt.

    >>> panel = TurnOrder(Deal.from_ranks([2, 3, 1, 1, 2, 3], Deck(ranks=3, suits=2)))
    >>> dealt, played, rebuilding = panel.stills()
    >>> "Its turn order: 3H AS AH 2S 2H 3S." in played.picture
    True
    """

    def __init__(
        self, deal: Deal | None = None, *, deck: Deck | None = None, rng: Seed = None
    ) -> None:
        self._rng = generator(rng)
        self._deal = deal_choice.starting_deal(deal, deck or (None if deal else SMALL), self._rng)
        super().__init__()
        self._row: list[Card] = []
        self._mode = following(ipywidgets.ToggleButtons(options=[PLAY, REBUILD]), self._clear)
        self._next = button("Turn a card", self._turn, "button main")
        self._shuffle, self._undo = button("New deal", self._new_deal), button("Undo", self._back)
        self._hand = {card: self._card_button(card) for card in sorted(self._deal.deck.cards)}
        again = button("Start again", self._clear)
        controls = box("row", self._next, *self._hand.values(), self._undo, again, self._shuffle)
        self._arrange(self._mode, box("panes", *self._panes), controls, self._words)
        self._draw()

    @property
    def deal(self) -> Deal:
        """The deal being played, or the last one that was rebuilt."""
        return self._deal

    def _card_button(self, card: Card) -> ipywidgets.Button:
        label = card_faces.label(card.rank) + "♠♥♦♣"[card.suit % 4]
        return button(label, partial(self._lay, card), f"button suit-{card.suit % 4}")

    def _turn(self) -> None:
        if len(self._row) < self._deal.deck.size:
            pile, depth = places(self._row, self._deal.deck)[-1]
            self._lay(self._deal.piles[pile][depth])

    def _lay(self, card: Card) -> None:
        deck = self._deal.deck
        if card in self._row:
            return
        self._row.append(card)
        if len(self._row) == deck.size:
            at = dict(zip(places(self._row, deck), self._row, strict=False))
            piles = {n: [at[n, depth] for depth in range(deck.suits)] for n in self._deal.piles}
            self._deal = Deal.from_piles(piles, deck)
        self._draw()

    def _back(self) -> None:
        del self._row[-1:]
        self._draw()

    def _clear(self) -> None:
        self._row = []
        self._draw()

    def _new_deal(self) -> None:
        self._deal = Deal.shuffled(self._rng, self._deal.deck)
        self._clear()

    def _draw(self) -> None:
        deck, playing, done = self._deal.deck, self._mode.value == PLAY, len(self._row)
        *taken, coming = places(self._row, deck)

        def slot(place: tuple[int, int], card: Card) -> Slot:
            if place in taken:
                turn = taken.index(place)
                return Slot(self._row[turn], turn + 1, faded=playing and done < deck.size)
            return Slot(card if playing else None, ring=svg.BRASS if place == coming else None)

        dealt = self._deal.piles.items()
        piles = {n: [slot((n, depth), card) for depth, card in enumerate(p)] for n, p in dealt}
        order = [Slot(card, turn) for turn, card in enumerate(self._row, 1)]
        order += [Slot(ring=None if later else svg.BRASS) for later in range(deck.size - done)]
        self._show(columns(piles, deck, "The deal"), row(order, deck, "Its turn order"))
        for control in (self._next, self._shuffle):
            shown(control, playing)
        for card, control in self._hand.items():
            usable(shown(control, not playing), card not in self._row)
        usable(self._next, done < deck.size)
        usable(self._undo, done > 0)
        self._narrate(coming[0], playing)

    def _narrate(self, pile: int, playing: bool) -> None:
        deck, there = self._deal.deck, pile_name(pile, self._deal.deck)
        last = self._row[-1] if self._row else None
        headline = f"Turn the card at {there}" if playing else f"Choose any card for {there}"
        why, state = "Play starts at the top of the centre.", ""
        if last and len(self._row) == deck.size:
            headline = "This deal has just this row" if playing else "Just one deal has this row"
            state = "won" if last.rank == deck.centre else "lost"
            why = (
                f"Its last card is {'' if state == 'won' else 'not '}a {rank_name(deck.centre)}, "
                f"so the deal is {state}.{'' if playing else ' Play it, and your row comes back.'}"
            )
        elif last and last.rank == pile:
            why = f"The {last.name} sends play to {there}."
        elif last:
            why = (
                f"Stuck, as {pile_name(last.rank, deck)} is {'empty' if playing else 'full'}. "
                "Carry on from the lowest unfinished pile."
            )
        self._say(headline, why, state)

    def _arguments(self) -> dict[str, Any]:
        return {"deal": self._deal}

    def stills(self) -> Iterator[Still]:
        """The deal, its row, and then the piles being filled again from that row."""
        yield self._still()
        for _ in self._deal.cards:
            self._turn()
        yield self._still("Play it into a row", "The numbers give the order of turning.")
        order, self._mode.value = self._row, REBUILD
        for card in order[: len(order) // 2]:
            self._lay(card)
        yield self._still("Start to rebuild it", "The row alone says where each card goes.")
