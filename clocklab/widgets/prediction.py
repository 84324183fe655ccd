"""The explorer's prediction game: vote on the bottom cards, then see the arrows one at a time."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from clocklab.arrows import arrows_of, loops
from clocklab.cards import Deck
from clocklab.deal import Deal
from clocklab.phrases import loop_name, pile_name


def even_odds_deal(deck: Deck, rng: np.random.Generator) -> Deal:
    """A win half the time, or voting "lose" without looking would nearly always be right."""
    should_win = deck.ranks == 1 or rng.random() < 0.5
    while True:
        deal = Deal.shuffled(rng, deck)
        if should_win == (not loops(deal)):
            return deal


@dataclass(frozen=True)
class Prediction:
    """One round: the vote, if cast, and the hours whose arrows are showing, in order."""

    deal: Deal
    vote: bool | None = None
    shown: tuple[int, ...] = ()

    @property
    def over(self) -> bool:
        """Whether the vote is cast and every arrow is showing."""
        return self.vote is not None and len(self.shown) == len(self.deal.deck.hours)

    @property
    def right(self) -> bool:
        """Whether the vote matches the deal."""
        return self.vote == (not loops(self.deal))

    def revealing(self, hour: int | None = None) -> Prediction:
        """The round with one more arrow: `hour`'s, or else the next one along the path."""
        if self.vote is None:
            raise ValueError("Vote first: does this deal win or lose?")
        hidden = [other for other in self.deal.deck.hours if other not in self.shown]
        if hour is None and hidden:
            onward = arrows_of(self.deal)[self.shown[-1]] if self.shown else None
            hour = onward if onward in hidden else hidden[0]
        return replace(self, shown=(*self.shown, hour)) if hour in hidden else self

    def words(self) -> tuple[str, str]:
        """A headline and a detail for a round that is not over."""
        if self.vote is None:
            return "Win or lose?", "These are the bottom cards. Vote, then see their arrows."
        headline = f"You say it {'wins' if self.vote else 'loses'}"
        if not self.shown:
            return headline, "Reveal the arrows one at a time, or choose an hour to see its own."
        hour = self.shown[-1]
        card = self.deal.bottom_cards[hour]
        detail = (
            f"{hour} o’clock has the {card.name}, so it points to "
            f"{pile_name(card.rank, self.deal.deck)}."
        )
        for loop in loops(self.deal):
            if hour in loop and set(loop) <= set(self.shown):
                detail += f" That closes the loop {loop_name(loop)}."
        return headline, detail
