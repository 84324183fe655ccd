"""The faces and the back of the cards: a big index and one big pip, to be read from afar."""

from cmath import pi, rect

from clocklab.cards import Card, Deck
from clocklab.drawing import lettering, svg

SIZE = 96 + 132j
CORNER = 10
LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}

# Spades, hearts, diamonds and clubs, each about 60 units high.
PIPS = (
    "M0 -31C6 -19 27 -9 27 6C27 15 20 20 13 20C8 20 4 17 2.5 14C3 22 6 27 11 30L-11 30"
    "C-6 27 -3 22 -2.5 14C-4 17 -8 20 -13 20C-20 20 -27 15 -27 6C-27 -9 -6 -19 0 -31Z",
    "M0 30C-6 18 -28 5 -28 -12C-28 -22 -21 -28 -13.5 -28C-7 -28 -2 -24 0 -17"
    "C2 -24 7 -28 13.5 -28C21 -28 28 -22 28 -12C28 5 6 18 0 30Z",
    "M0 -32Q10 -14 25 0Q10 14 0 32Q-10 14 -25 0Q-10 -14 0 -32Z",
    "M0 -30C8 -30 13.5 -24 13.5 -17C13.5 -13 11.5 -9 8.5 -6C18 -11 29 -4 29 7C29 15 23 20 16 20"
    "C10 20 5 17 2.5 12C3 21 6 27 11 30L-11 30C-6 27 -3 21 -2.5 12C-5 17 -10 20 -16 20"
    "C-23 20 -29 15 -29 7C-29 -4 -18 -11 -8.5 -6C-11.5 -9 -13.5 -13 -13.5 -17"
    "C-13.5 -24 -8 -30 0 -30Z",
)

# An emblem is an outline and the places of its pearls.
CROWN = ("M-26 25L-33 -14L-15 0L0 -24L15 0L33 -14L26 25Z", (-33 - 17j, -26j, 33 - 17j))
TIARA = (
    "M-23 24L-34 -4Q-21 7 -19 -16Q-8 2 0 -23Q8 2 19 -16Q21 7 34 -4L23 24Q0 29 -23 24Z",
    (-34 - 7j, -19 - 19j, -26j, 19 - 19j, 34 - 7j),
)
SHIELD = ("M0 -26Q12 -18 25 -19L25 3Q25 21 0 31Q-25 21 -25 3L-25 -19Q-12 -18 0 -26Z", ())


def label(rank: int) -> str:
    """A rank as it is printed on a card."""
    return LETTERS.get(rank, str(rank))


def face(card: Card, deck: Deck) -> svg.Element:
    """A card face up. Whichever rank belongs to the centre wears the crown."""
    pack, suit = divmod(card.suit, 4)
    colour = svg.RED if suit in (1, 2) else svg.INK

    def pip(at: complex, scale: float) -> svg.Element:
        return svg.group([svg.shape(PIPS[suit], colour)], at, scale)

    index = label(card.rank)
    height = 36 if len(index) == 1 else 33
    corner = -36 + lettering.width_of(index, height) / 2 - 37j
    parts = [
        svg.box(0, SIZE, CORNER, svg.IVORY, stroke="#6d7488", stroke_width=1.5),
        lettering.write(index, corner, height, colour, 6),
        pip(28 - 39j, 0.44),
    ]
    if card.rank == deck.centre:
        parts += [_emblem(*CROWN, colour), pip(37j, 0.36)]
    elif card.rank == 12:
        parts += [_emblem(*TIARA, colour), pip(38j, 0.34)]
    elif card.rank == 11:
        parts += [_emblem(*SHIELD, colour), pip(27j, 0.46)]
    else:
        parts.append(pip(25j, 1.02))
    if pack:
        parts.append(svg.circle(-37 + 55j, 4, colour))
    return svg.group(parts)


def _emblem(outline: str, pearls: tuple[complex, ...], colour: str) -> svg.Element:
    body = svg.shape(outline, "#f3d27f", stroke=colour, stroke_width=2.5)
    return svg.group([body, *(svg.circle(at, 4, colour) for at in pearls)], at=26j)


def crown_badge(radius: float, scale: float) -> list[svg.Element]:
    """What stands for the centre where it has no card: a crown on a brass disc."""
    return [
        svg.circle(0, radius, svg.BRASS),
        svg.group([svg.shape(CROWN[0], svg.NIGHT)], -2j, scale),
    ]


def back() -> svg.Element:
    """A card face down: a sun with a ray for each hour."""
    rays = "".join(
        svg.polyline(rect(radius, hour * pi / 6) for radius in (17, 23 if hour % 3 else 28))
        for hour in range(12)
    )
    return svg.group(
        [
            svg.box(0, SIZE, CORNER, svg.BLUE, stroke=svg.NIGHT, stroke_width=2),
            svg.box(0, SIZE - (12 + 12j), 6, "none", stroke=svg.SKY, stroke_width=1.8),
            svg.line(rays, svg.SKY, 3),
            svg.circle(0, 9, svg.SKY),
            svg.shape("M0 -52L4 -45L0 -38L-4 -45ZM0 52L4 45L0 38L-4 45Z", svg.SKY),
        ]
    )
