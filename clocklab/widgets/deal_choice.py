"""Choosing the deal that a clock or an explorer shows."""

import re
from collections.abc import Callable

from clocklab._arguments import Seed
from clocklab.cards import STANDARD, DealError, Deck, checked_deck
from clocklab.deal import Deal, checked_deal
from clocklab.deals.examples import EXAMPLES
from clocklab.drawing.dial import Dial

TITLES = {name: re.sub("(?<!self)(?<!two)-", " ", name).capitalize() for name in EXAMPLES}
FILLED_IN = "Only the bottom cards were given, so the other cards are shuffled."


def starting_deal(deal: Deal | None, deck: Deck | None, rng: Seed = None) -> Deal:
    """The deal asked for, or else a fresh shuffle of the deck asked for."""
    if deal is None:
        return showable(Deal.shuffled(rng, STANDARD if deck is None else deck))
    if deck is not None and checked_deck(deck) != checked_deal(deal).deck:
        raise ValueError(f"That deal is from {deal.deck}, not {deck}. Give a deal or a deck.")
    return showable(deal)


def showable(deal: object) -> Deal:
    """`deal`, checked to fit on a dial, and filled in if it is only bottom cards."""
    checked = checked_deal(deal)
    Dial(checked.deck)
    return checked if checked.complete else checked.reshuffled()


def pasted(text: str, show: Callable[[Deal], None], *decks: Deck) -> str | None:
    """Show the deal in the paste box, from the first of `decks` that it fits, or a full deck."""
    faults = {}
    for deck in dict.fromkeys((*decks, STANDARD)):
        try:
            show(deal := Deal.parse(text, deck=deck))
            return None if deal.complete else FILLED_IN
        except DealError as error:
            faults[deck] = error.worded({})  # The box has no options to pass.
    if len(set(faults.values())) == 1:
        raise DealError(faults[STANDARD])
    raise DealError("\n".join(f"For {d.size} cards: {fault}" for d, fault in faults.items()))
