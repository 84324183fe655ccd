"""The exercises of lesson 2."""

from clocklab import Deal, loops, play
from clocklab.arrows import arrows_of, loops_among, path_from, roles
from clocklab.exercises import Construction, Function, Number, add
from clocklab.exercises.construction import NO_LOOP

BY_HAND = dict(enumerate([4, 9, 13, 1, 5, 2, 8, 12, 6, 7, 3, 10], 1))


def _longest_path(deal: Deal) -> int:
    """The most hours on one path of arrows to the centre, in a deal with no loop."""
    arrows = arrows_of(deal)
    return max(len(path_from(hour, arrows)) for hour in arrows) - 1


def _feeders(deal: Deal) -> set[int]:
    return {hour for hour, role in roles(deal).items() if role == "feeder"}


add(
    "loops-by-hand",
    Number(
        len(loops_among(BY_HAND)),
        slips={
            3: "Did you count an hour that points at itself?",
            5: "A path that ends in the centre is not a loop.",
        },
    ),
)
add("will-win", Function(lambda deal: not loops(deal), bottom_cards_only=True))
add(
    "single-path",
    Construction(
        NO_LOOP,
        (
            lambda deal: _longest_path(deal) == len(deal.deck.hours),
            lambda deal: f"It wins, but its longest path holds {_longest_path(deal)} of the hours.",
        ),
    ),
)
add(
    "finished-feeder",
    Construction(
        (lambda deal: bool(_feeders(deal)), "No hour of this deal feeds a loop."),
        (
            lambda deal: bool(_feeders(deal) - set(play(deal).face_down)),
            "Every hour that feeds a loop is left unfinished here. Try reshuffling the rest.",
        ),
    ),
)
