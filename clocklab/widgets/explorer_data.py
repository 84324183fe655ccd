"""What the explorer's script is given to show a deal's arrows."""

from collections.abc import Collection

from clocklab.arrows import arrows_of, loops, path_from, roles
from clocklab.atlas import shape
from clocklab.deal import Deal
from clocklab.drawing import captions, deal_pictures, dial, svg, untangling
from clocklab.drawing.dial import Dial
from clocklab.game import play
from clocklab.phrases import count_of, listing, loop_name, pile_name
from clocklab.widgets.clock_data import Json, pile_buttons
from clocklab.widgets.prediction import Prediction

ROLE_WORDS = {"tree": "reaches the centre", "loop": "is on a loop", "feeder": "feeds a loop"}


def scene(deal: Deal) -> Json:
    """Both drawings, the verdict in words, and the path that lights up from each pile."""
    deck, targets, role, found = deal.deck, arrows_of(deal), roles(deal), loops(deal)
    game = play(deal)
    left = count_of(deck.size - game.turned, "card")
    return _dial_scene(deal, None) | {
        "forest": svg.document([untangling.untangled(targets)], untangling.SIZE),
        "state": "lost" if found else "won",
        "headline": f"Loses: {count_of(len(found), 'loop')}" if found else "Wins: no loop",
        "loops": [loop_name(loop) for loop in found],
        "detail": f"Left unfinished: {listing(game.face_down)} o’clock, with {left} face down."
        if game.face_down
        else "Every hour’s arrows lead to the centre, so every pile is finished.",
        "rarity": f"{captions.one_in(shape(deal).chance)} has this shape.",
        "paths": {str(pile): path_from(pile, targets) for pile in role},
        "labels": [
            f"{hour} o’clock: {card.name}, points to {pile_name(card.rank, deck)} "
            f"and {ROLE_WORDS[role[hour]]}"
            for hour, card in deal.bottom_cards.items()
        ],
    }


def veiled_scene(guess: Prediction) -> Json:
    """The bottom cards and the arrows revealed so far, with nothing that tells the verdict."""
    headline, detail = guess.words()
    return _dial_scene(guess.deal, guess.shown) | {
        "mode": "vote" if guess.vote is None else "reveal",
        "forest": "",
        "state": "open",
        "headline": headline,
        "loops": [],
        "detail": detail,
        "rarity": "",
        "paths": {},
        "labels": [
            f"{hour} o’clock: {card.name}" for hour, card in guess.deal.bottom_cards.items()
        ],
    }


def _dial_scene(deal: Deal, shown: Collection[int] | None) -> Json:
    return {
        "deck": f"{deal.deck.ranks}x{deal.deck.suits}",
        "code": deal.code,
        "dial": svg.document([deal_pictures.arrow_dial(deal, shown)], dial.SIZE),
        **pile_buttons(Dial(deal.deck, stacked=False)),
    }
