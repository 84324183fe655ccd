"""What the clock's script is given: a kit of drawings for the deck, and a deal's recorded moves.

Both are plain JSON, so a page with no kernel can replay them. A card is its index in `deck.cards`.
"""

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

from clocklab import exact
from clocklab.arrows import arrows_of, path_from
from clocklab.cards import RANK_LETTERS, Card, Deck, rank_name
from clocklab.deal import Deal
from clocklab.drawing import arrow_curves, card_faces, deal_pictures, dial, svg
from clocklab.drawing.captions import ending
from clocklab.drawing.dial import Dial
from clocklab.game import Game, loops_to_blame, play
from clocklab.phrases import capitalised, last_king, pile_name, rank_plural

Json = dict[str, Any]


def pair(point: complex) -> list[float]:
    """A point for JSON."""
    return [round(point.real, 1), round(point.imag, 1)]


def pile_buttons(layout: Dial) -> Json:
    """Where each pile's button goes, what it is called, and the keys that press it."""
    deck = layout.deck

    def keys(pile: int) -> str:
        own = {1: "1a", 10: "0t", 11: "j", 12: "q", 13: "k"}.get(
            pile, str(pile) if pile < 10 else ""
        )
        return f"{own}c" if pile == deck.centre else own

    piles = [
        {"name": pile_name(pile, deck), "at": pair(layout.place(pile)), "keys": keys(pile)}
        for pile in range(1, deck.ranks + 1)
    ]
    return {"piles": piles, "pileSize": pair(layout.footprint), "keyHint": key_hint(deck)}


def key_hint(deck: Deck) -> str:
    """The keys that choose this deck's piles.

    >>> key_hint(Deck(13, 4))
    'A, 2–9, T, J, Q, K for a pile'
    >>> key_hint(Deck(3, 2))
    'A, 2, 3 for a pile'
    >>> key_hint(Deck(20, 2))
    'A, 2–9, T, J, Q, K, or arrows and Enter, for a pile'
    """
    keys = [RANK_LETTERS.get(pile, str(pile)) for pile in range(1, min(deck.ranks, 13) + 1)]
    if deck.ranks > 3:
        keys[1:9] = [f"2–{min(deck.ranks, 9)}"]
    return f"{', '.join(keys)}{', or arrows and Enter,' if deck.ranks > 13 else ''} for a pile"


@lru_cache(maxsize=8)
def kit(deck: Deck) -> Json:
    """Everything that the clock draws for any deal of this deck."""
    layout, numbers = Dial(deck), range(1, deck.ranks + 1)
    roomy = Dial(deck, margin=44)  # A hop stops short of the lifted card that it leads to.

    def hop(source: int, target: int) -> str:
        curve = arrow_curves.routes(roomy, {source: target})[source]
        return svg.document([arrow_curves.arrow(curve, arrow_curves.HOP)], dial.SIZE)

    def describe(card: Card) -> Json:
        counts = f" counts {card.rank}, so it" if card.rank in (1, 11, 12) else ""
        return {
            "name": card.name,
            "svg": svg.document([card_faces.face(card, deck)], card_faces.SIZE + 2 + 2j),
            "hint": f"The {card.name}{counts} goes to {pile_name(card.rank, deck)}.",
        }

    return {
        "deck": f"{deck.ranks}x{deck.suits}",
        "face": svg.document([layout.face()], dial.SIZE),
        "back": svg.document([card_faces.back()], card_faces.SIZE + 2 + 2j),
        "cards": [describe(card) for card in deck.cards],
        "cardSize": pair(card_faces.SIZE * layout.scale),
        "slots": [[pair(slot) for slot in layout.slots(pile)] for pile in numbers],
        "hops": [[hop(source, target) for target in numbers] for source in numbers],
        "suits": deck.suits,
        "king": rank_name(deck.centre),
        "kings": capitalised(rank_plural(deck.centre)),
        "lastKing": capitalised(last_king(deck)),
        **pile_buttons(layout),
    }


def script(deal: Deal, *, watch: bool = False, ticket: str | None = None) -> Json:
    """A deal's piles and moves, and in Watch the moves that follow each possible swap.

    Only a fresh shuffle has a `ticket`: the name under which the browser's record counts it.
    """
    deck, game = deal.deck, play(deal)
    swaps = {
        str(_index(card, deck)): _line(play(deal, watch=lambda _, at=(pile, depth): at))  # type: ignore[misc]
        for pile, pile_cards in (game.face_down.items() if watch else ())
        for depth, card in enumerate(pile_cards)
    }
    return {
        "code": deal.code,
        "ticket": ticket,
        "game": "watch" if watch else "clock",
        "piles": [[_index(card, deck) for card in reversed(pile)] for pile in deal.piles.values()],
        "secrets": _secrets(game, deck.hours),
        "line": _line(game),
        "swaps": swaps or None,
        "chances": list(_chances(game)),
        "rate": _rate_shown(deck, watch),
    }


def _secrets(game: Game, hours: Collection[int]) -> str:
    """These hours' bottom cards and arrows, which the clock shows only when it should."""
    return svg.document(deal_pictures.bottom_card_layer(game, hours), dial.SIZE)


def _redrawn(game: Game) -> Json:
    """If the king became a bottom card, new marks for each hour that now leads to the centre."""
    if not game.swap or deal_pictures.bottom_cards_left(game) == game.deal.bottom_cards:
        return {}
    targets = arrows_of(game.deal)
    hours = [hour for hour in targets if game.swap.pile in path_from(hour, targets)]
    return {"secrets": _secrets(game, hours)}


def _index(card: Card, deck: Deck) -> int:
    return card.suit * deck.ranks + card.rank - 1


def _line(game: Game) -> Json:
    """A game's moves, from its swap if it has one, and its ending."""
    deck = game.deal.deck
    headline, reason = ending(game)
    moves = game.moves[game.swap.after if game.swap else 0 :]
    return {
        **_redrawn(game),
        "moves": [[_index(card, deck), source, target] for card, source, target in moves],
        "won": game.won,
        "headline": headline,
        "reason": reason,
        "blamed": [hour for loop in loops_to_blame(game) for hour in loop],
    }


def _chances(game: Game) -> Iterator[str]:
    """The chance of a win as each card is seen: kings unseen over cards unseen."""
    deck, kings = game.deal.deck, 0
    for turned, move in enumerate(game.moves, 1):
        kings += move.target == deck.centre
        chance = exact.win_chance(turned, kings, deck)
        shown = f"{deck.suits - kings}/{deck.size - turned} = {float(chance):.1%}"
        yield f"{float(chance):.0%}" if kings == deck.suits else shown


def _rate_shown(deck: Deck, watch: bool) -> Json:
    """The long-run win rate, to set beside the player's record."""
    rate = exact.long_run_rate(deck, "random-card" if watch else None)
    text = f"{float(rate):.1%} by a random swap" if watch else f"{rate} = {float(rate):.1%}"
    return {"value": float(rate), "text": text}
