"""The clock: a deal to play."""

import secrets
from typing import Any

import traitlets

from clocklab._arguments import switch, whole_number
from clocklab.cards import Deck
from clocklab.deal import Deal
from clocklab.deals.examples import example
from clocklab.drawing import deal_pictures, printed_deals
from clocklab.game import Game, play
from clocklab.widgets import assets, clock_data, deal_choice
from clocklab.widgets.scripted_widget import Action, Dealt
from clocklab.widgets.thread_lock import locked


class Clock(Dealt):
    """A deal on a dial, played by clicking, by keyboard, or by itself.

    With no `deal` it shuffles `deck`. `watch=True` plays Watch. `deal`, `position` (the number of
    moves made, of which Watch's swap is one) and the `show_` switches can be read, set and
    observed.

    >>> clock = Clock(example("one-card-left"), show_arrows=True)
    >>> clock.position = clock.game.turned
    >>> clock
    <Clock: move 51>
    """

    _esm = assets.module("clock.js", "mountClock")

    position: int = traitlets.Any(0)  # type: ignore[assignment]
    show_bottom_cards = traitlets.Bool().tag(sync=True)
    show_arrows = traitlets.Bool().tag(sync=True)
    show_chance = traitlets.Bool().tag(sync=True)
    show_rate = traitlets.Bool().tag(sync=True)

    _kit = traitlets.Dict().tag(sync=True)
    _script = traitlets.Dict().tag(sync=True)
    # Progress names its deal by serial number, so that a late click cannot land on the next deal.
    _progress = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        deal: Deal | None = None,
        *,
        deck: Deck | None = None,
        watch: bool = False,
        position: int = 0,
        show_bottom_cards: bool = False,
        show_arrows: bool = False,
        show_chance: bool = False,
        show_rate: bool = True,
    ) -> None:
        first = deal_choice.starting_deal(deal, deck)
        self._watch = switch(watch, "watch")
        self._first_deck = first.deck
        self._serial = 0
        self._taken: int | None = None
        self._ticket: str | None = None
        super().__init__(
            show_bottom_cards=switch(show_bottom_cards, "show_bottom_cards"),
            show_arrows=switch(show_arrows, "show_arrows"),
            show_chance=switch(show_chance, "show_chance"),
            show_rate=switch(show_rate, "show_rate"),
        )
        self._lay_out(first, fresh=deal is None)
        self.position = position

    @property
    @locked
    def game(self) -> Game:
        """The whole game for this deal, with the swap if the player has made one."""
        if self._taken is None:
            return play(self.deal)
        card = self.deal.deck.cards[self._taken]
        left = play(self.deal).face_down
        at = next((pile, cards.index(card)) for pile, cards in left.items() if card in cards)
        return play(self.deal, watch=lambda _: at)

    @locked
    def new_game(self) -> None:
        """Shuffle and deal again."""
        self._lay_out(Deal.shuffled(deck=self.deal.deck), fresh=True)

    def _lay_out(self, deal: Deal, *, fresh: bool = False) -> None:
        self._ticket = secrets.token_hex(6) if fresh else None
        if deal == self.deal:  # A trait that keeps its value tells no observer.
            self._record()
        self.deal = deal

    @traitlets.observe("deal")
    def _record(self, _: object = None) -> None:
        recorded = clock_data.script(self.deal, watch=self._watch, ticket=self._ticket)
        self._serial += 1
        self._ticket = self._taken = None
        with self.hold_sync():
            self._kit = clock_data.kit(self.deal.deck)
            self._script = recorded | {"serial": self._serial}
            self.position = 0
            self._send_progress()

    @traitlets.validate("position")
    def _checked_position(self, proposal: Any) -> int:
        last = self.game.turned
        if self._script.get("swaps"):
            # The swap is a move too, and until the player makes it the king cannot be laid down.
            last += -1 if self._taken is None else 1
        return whole_number(proposal.value, "The position in this game", 0, last)

    @traitlets.observe("position")
    def _send_progress(self, _: object = None) -> None:
        if self.position < len(self._script["line"]["moves"]):
            self._taken = None
        self._progress = {"serial": self._serial, "position": self.position, "taken": self._taken}

    @traitlets.observe("_progress")
    def _follow_browser(self, change: Any) -> None:
        if change.new["serial"] == self._serial:
            self._taken = change.new["taken"]
            self.position = change.new["position"]
        else:
            self._send_progress()

    def _actions(self) -> dict[str, Action]:
        decks = self.deal.deck, self._first_deck
        return {
            "new": self.new_game,
            "example": lambda name: self._lay_out(example(name)),
            "paste": lambda text: deal_choice.pasted(text, self._lay_out, *decks),
        }

    def _arguments(self) -> dict[str, Any]:
        switches = {key: getattr(self, key) for key in sorted(self.keys) if key.startswith("show_")}
        dealt = {"deck": self.deal.deck} if self._script["ticket"] else {"deal": self.deal}
        return {**dealt, "watch": self._watch, "position": self.position, **switches}

    def _picture(self) -> str:
        game = self.game
        placed = self.position - 1 if game.swap else self.position  # The swap places no card.
        if placed == game.turned:
            return deal_pictures.game_picture(game)
        hours = game.deal.deck.hours if self.show_bottom_cards or self.show_arrows else ()
        title = "Watch" if self._watch else "Clock Patience"
        state = f"after move {placed}" if placed else "dealt and ready to play"
        return deal_pictures.position_picture(
            game, placed, f"{title}, {state}.", hours, self.show_arrows
        )

    def _paper_picture(self) -> str:
        over = not self._watch and self.position == self.game.turned
        return printed_deals.paper_picture(self.deal, show="layout", answer=over)

    def __repr__(self) -> str:
        return f"<Clock: move {self.position}>"
