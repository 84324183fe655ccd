"""The exercises of lesson 9."""

from clocklab import Deal, Deck, shape, shapes
from clocklab.arrows import arrows_of
from clocklab.exercises import Construction, Function, Number, add
from clocklab.exercises.construction import NO_LOOP

add(
    "three-triangles",
    Number(
        shape(Deal.from_ranks([2, 3, 1, 5, 6, 4, 8, 9, 7, 11, 12, 13])).symmetries,
        slips={
            27: "Those are the rotations. The loops can also change places.",
            6: "The loops can change places, and each can also be rotated.",
            18: "Each loop can be rotated by itself, whatever the others do.",
            1296: "A reflection would turn a loop’s arrows round.",
        },
    ),
)
add(
    "one-suit-shapes",
    Number(
        len(shapes(Deck(6, 1))),
        slips={
            18: "Did you count the shape with no loop?",
            7: "The loops need not hold all five hours.",
            30: "Six ranks make only five hours.",
        },
    ),
)
add(
    "count-tips",
    Function(
        lambda deal: len(set(deal.deck.hours) - set(arrows_of(deal).values())),
        bottom_cards_only=True,
    ),
)
add(
    "six-symmetries",
    Construction(
        NO_LOOP,
        (
            lambda deal: shape(deal).symmetries == 6,
            lambda deal: f"It wins, but its number of symmetries is {shape(deal).symmetries:,}.",
        ),
    ),
)
