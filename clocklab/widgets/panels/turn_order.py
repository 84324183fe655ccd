"""The pairing of deals with turn orders, to be stepped through in both directions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import ipywidgets  # type: ignore[import-untyped]

from clocklab._arguments import Seed, generator
from clocklab.cards import Card, Deck, rank_name
from clocklab.deal import Deal
from clocklab.drawing import cards, svg
from clocklab.drawing.sketch.piles import Slot, columns, row
from clocklab.phrases import pile_name
from clocklab.widgets import starting
from clocklab.widgets.lock import locked
from clocklab.widgets.panels.frame import Frame, box, button, shown, usable
from clocklab.widgets.stills import Still

SMALL = Deck(ranks=3, suits=2)
PLAY, REBUILD = "Play a deal into a row", "Rebuild a deal from a row"


def next_place(order: Sequence[Card], deck: Deck) -> tuple[int, int]:
    """The pile and depth of the card that follows these. It needs to know nothing of the deal."""
    used, pile = Counter[int](), deck.centre
    for card in order:
        used[pile] += 1
        free = (n for n in (card.rank, *range(1, deck.ranks + 1)) if used[n] < deck.suits)
        pile = next(free, deck.centre)
    return pile, used[pile]


class TurnOrder(Frame):
    """A deal beside its turn order. With no `deal` it shuffles `deck`, of six cards by default.

    `deal` is the deal being played, or the last one that was rebuilt.
    """

    def __init__(
        self, deal: Deal | None = None, *, deck: Deck | None = None, rng: Seed = None
    ) -> None:
        self._rng = generator(rng)
        self._deal = starting.starting_deal(deal, deck or (None if deal else SMALL), self._rng)
        super().__init__()
        self._row: list[Card] = []
        self._places: list[tuple[int, int]] = []
        self._mode = ipywidgets.ToggleButtons(options=[PLAY, REBUILD])
        self._mode.observe(locked(lambda _: self._clear()), "value")
        self._next = button("Turn a card", self._turn, "cl-button", "cl-main")
        self._shuffle = button("New deal", self._new_deal)
        self._undo = button("Undo", self._take_back)
        self._hand = {
            card: button(
                cards.label(card.rank) + "♠♥♦♣"[card.suit % 4],
                partial(self._lay, card),
                "cl-button",
                f"cl-suit-{card.suit % 4}",
            )
            for card in sorted(self._deal.deck.cards)
        }
        controls = [
            self._next,
            *self._hand.values(),
            self._undo,
            button("Start again", self._clear),
            self._shuffle,
        ]
        self._arrange(
            self._mode, box("cl-panes", self._panes), box("cl-row", controls), self._words
        )
        self._draw()

    @property
    def deal(self) -> Deal:
        """The deal being played, or the last one that was rebuilt."""
        return self._deal

    def _turn(self) -> None:
        if len(self._row) < self._deal.deck.size:
            pile, depth = next_place(self._row, self._deal.deck)
            self._lay(self._deal.piles[pile][depth])

    def _lay(self, card: Card) -> None:
        deck = self._deal.deck
        if card in self._row:
            return
        self._places.append(next_place(self._row, deck))
        self._row.append(card)
        if len(self._row) == deck.size:
            at = dict(zip(self._places, self._row, strict=True))
            piles = {
                pile: [at[pile, depth] for depth in range(deck.suits)] for pile in self._deal.piles
            }
            self._deal = Deal.from_piles(piles, deck)
        self._draw()

    def _take_back(self) -> None:
        del self._row[-1:], self._places[-1:]
        self._draw()

    def _clear(self) -> None:
        self._row, self._places = [], []
        self._draw()

    def _new_deal(self) -> None:
        self._deal = Deal.shuffled(self._rng, self._deal.deck)
        self._clear()

    def _draw(self) -> None:
        deck, playing, done = self._deal.deck, self._mode.value == PLAY, len(self._row)
        coming = next_place(self._row, deck)

        def slot(pile: int, depth: int, card: Card) -> Slot:
            if (pile, depth) in self._places:
                turn = self._places.index((pile, depth))
                return Slot(self._row[turn], turn + 1, faded=playing and done < deck.size)
            return Slot(
                card if playing else None, ring=svg.BRASS if (pile, depth) == coming else None
            )

        piles = {
            n: [slot(n, *each) for each in enumerate(pile)] for n, pile in self._deal.piles.items()
        }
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
            why = f"Its last card is {'' if state == 'won' else 'not '}a {rank_name(deck.centre)}, "
            why += f"so the deal is {state}." + " Play it, and your row comes back." * (not playing)
        elif last and last.rank == pile:
            why = f"The {last.name} sends play to {there}."
        elif last:
            why = f"Stuck, as {pile_name(last.rank, deck)} is {'empty' if playing else 'full'}. "
            why += "Carry on from the lowest unfinished pile."
        self._say(headline, why, state)

    def _arguments(self) -> dict[str, Any]:
        return {"deal": self._deal}

    def stills(self) -> Iterator[Still]:
        """The deal, its row, and then the piles being filled again from that row."""
        yield Still(self._picture())
        for _ in self._deal.cards:
            self._turn()
        yield Still(self._picture(), "The numbers give the order of turning.", "Play it into a row")
        order, self._mode.value = self._row, REBUILD
        for card in order[: len(order) // 2]:
            self._lay(card)
        yield Still(
            self._picture(), "The row alone says where each card goes.", "Start to rebuild it"
        )
