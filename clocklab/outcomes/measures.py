"""How each column is measured from a batch of deals. Some are found together, in groups."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from clocklab.cards import Deck
from clocklab.simulation.kernel import Batch, Integers, shortcuts

Columns: TypeAlias = dict[str, NDArray[Any]]
Measure: TypeAlias = Callable[[Integers, Deck], Columns]


def _by_play(cards: Integers, deck: Deck) -> Columns:
    """The columns that come from playing each deal."""
    batch = Batch(cards, deck)
    turned = batch.play()
    unfinished = (batch.piles.T != 0).sum(axis=0, dtype=cards.dtype)
    return {"won": turned == deck.size, "turned": turned, "unfinished": unfinished}


def _kings(cards: Integers, deck: Deck) -> Columns:
    """The turns that the kings come on, which needs every move to be recorded."""
    route = np.empty_like(cards)
    Batch(cards, deck).play(route)
    turns = np.nonzero(np.equal(route.T, deck.centre))[1] + 1
    return {"king_turns": turns.reshape(-1, deck.suits).astype(np.uint16)}


def _bottom(cards: Integers, deck: Deck) -> Columns:
    """The rank under each hour."""
    return {"bottom": cards[: len(deck.hours)].T.copy()}


def _by_arrows(cards: Integers, deck: Deck) -> Columns:
    """The columns that come from the bottom cards, with no card played."""
    bottoms = cards[: len(deck.hours)]
    lengths = np.ones_like(bottoms)
    arrows, starts = shortcuts(cards, deck, lengths)
    lengths *= starts
    # A shortcut leads to the centre, to the start of a loop, or down to an hour settled already.
    home = arrows == deck.centre
    for hour in deck.hours:
        home[hour:] |= (arrows[hour:] == hour) & home[hour - 1]
    return {
        "bottom_kings": (bottoms == deck.centre).sum(axis=0, dtype=cards.dtype),
        "loop_count": starts.sum(axis=0, dtype=cards.dtype),
        "longest_loop": lengths.max(axis=0, initial=0),
        "on_loops": lengths.sum(axis=0, dtype=cards.dtype),
        "lead_home": home.sum(axis=0, dtype=cards.dtype),
    }


def _by_arrow_rule(cards: Integers, deck: Deck) -> Columns:
    """Whether a deal that cannot be played would be won: it is if there is no loop."""
    return {"won": _by_arrows(cards, deck)["loop_count"] == 0}


OF_ARROWS = ("bottom_kings", "loop_count", "longest_loop", "on_loops", "lead_home")
FROM_BOTTOM_CARDS: dict[str, Measure] = {
    "won": _by_arrow_rule,
    "bottom": _bottom,
    **dict.fromkeys(OF_ARROWS, _by_arrows),
}
FROM_WHOLE_DEALS: dict[str, Measure] = {
    **dict.fromkeys(("won", "turned", "unfinished"), _by_play),
    "king_turns": _kings,
    "bottom": _bottom,
    **dict.fromkeys(OF_ARROWS, _by_arrows),
}
