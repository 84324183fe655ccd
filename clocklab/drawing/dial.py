"""The dial: where each pile lies, and the clock face under them."""

from cmath import pi, rect
from collections.abc import Iterator
from dataclasses import dataclass

from clocklab.cards import Card, Deck
from clocklab.drawing import card_faces, lettering, svg

SIZE = 1000 + 1000j
MAX_RANKS, MAX_SUITS = 30, 8


def drawable(deck: Deck) -> bool:
    """Whether the deck's cards would be big enough to read on a dial."""
    return deck.ranks <= MAX_RANKS and deck.suits <= MAX_SUITS


@dataclass(frozen=True)
class Dial:
    """The layout for a deck: of whole piles if `stacked`, otherwise of one card to each hour."""

    deck: Deck
    stacked: bool = True
    margin: float = 17  # The gap between a pile and the ends of its arrows.
    spread: float = 1.15  # The angle that the arrows at one pile may spread over.
    bow: float = 0.82  # How much nearer the middle than a straight line an arrow passes.

    def __post_init__(self) -> None:
        if not drawable(self.deck):
            raise ValueError(
                f"{self.deck} does not fit on a dial: pictures and widgets take up to "
                f"{MAX_RANKS} ranks and {MAX_SUITS} suits."
            )

    @property
    def scale(self) -> float:
        """How much the cards are enlarged, or shrunk, to fill the ring."""
        return min(1.05 if self.stacked else 1.3, 12 / self.deck.ranks)

    @property
    def footprint(self) -> complex:
        """The width and height of a pile."""
        return (card_faces.SIZE + self._fan) * self.scale

    @property
    def _fan(self) -> complex:
        return (6 + 8j) * min(3, self.deck.suits - 1) if self.stacked else 0

    def angle(self, hour: int) -> float:
        """The direction of an hour from the middle. The last hour is at the top."""
        return 2 * pi / max(1, len(self.deck.hours)) * hour - pi / 2

    def place(self, pile: int) -> complex:
        """The middle of a pile."""
        if pile == self.deck.centre:
            return 0j
        return rect(410 - 0.96 * abs(self.footprint) / 2, self.angle(pile))

    def slots(self, pile: int) -> list[complex]:
        """The middles of a pile's cards, from the lowest up, fanned so that they can be counted."""
        gaps = max(1, self.deck.suits - 1)
        fan = self._fan * self.scale
        return [self.place(pile) + fan * (level / gaps - 0.5) for level in range(gaps + 1)]

    def edge(self, pile: int, angle: float) -> complex:
        """The point just outside a pile, in the direction `angle` from its middle."""
        if pile == self.deck.centre and not self.stacked:
            return rect(60, angle)
        half, way = self.footprint / 2 + (1 + 1j) * self.margin * self.scale, rect(1, angle)
        # A superellipse hugs a card's rounded corners.
        distance = ((way.real / half.real) ** 6 + (way.imag / half.imag) ** 6) ** (-1 / 6)
        return self.place(pile) + rect(distance, angle)

    def face(self) -> svg.Element:
        """The case, the minute marks and the numerals."""
        marks = 5 * len(self.deck.hours) if self.deck.ranks > 6 else 60
        minutes = "".join(
            svg.polyline(rect(radius, 2 * pi * mark / marks - pi / 2) for radius in (477, 485))
            for mark in range(marks)
        )
        parts = [
            svg.circle(0, 495, svg.NIGHT, stroke=svg.BRASS, stroke_width=8),
            svg.circle(0, 414, svg.DUSK, opacity=0.6),
            svg.line(minutes, svg.MIST, 2.5, opacity=0.7),
        ]
        for hour in self.deck.hours:
            parts += self._numeral(hour)
        if not self.stacked:
            parts += card_faces.crown_badge(50, 1)
        return svg.group(parts)

    def _numeral(self, hour: int) -> Iterator[svg.Element]:
        """An hour's dot and number, and its letter if it has one and there is room."""
        angle, height = self.angle(hour), min(40, max(30, 42 * self.scale))
        yield svg.circle(rect(481, angle), 5.5, svg.BRASS)
        yield lettering.write(str(hour), rect(445, angle), height, svg.IVORY)
        if hour in card_faces.LETTERS and self.scale > 0.6:
            beside = rect(446, angle + (0.085 if hour == 1 else 0.115))
            yield lettering.write(card_faces.LETTERS[hour], beside, 22, svg.BRASS, 5.5)

    def card(self, card: Card | None, at: complex, scale: float = 1) -> svg.Element:
        """A card lying at `at`; None is a card face down."""
        drawn = card_faces.back() if card is None else card_faces.face(card, self.deck)
        return svg.group([drawn], at, scale * self.scale)

    def outline(self, pile: int, colour: str, width: float, **attributes: object) -> svg.Element:
        """A frame round a pile."""
        return svg.box(
            self.place(pile),
            self.footprint + (13 + 13j) * self.scale,
            16 * self.scale,
            "none",
            stroke=colour,
            stroke_width=width * self.scale,
            **attributes,
        )

    def bottom_tag(self, hour: int, card: Card) -> svg.Element:
        """A small copy of an hour's bottom card, pinned to the corner of its pile."""
        at = self.place(hour) + (21 + 30j) * self.scale
        mount = svg.box(
            at, (card_faces.SIZE * 0.68 + 9 + 9j) * self.scale, 11 * self.scale, svg.BRASS
        )
        return svg.group([mount, self.card(card, at, 0.68)], class_="cl-bottom", data_pile=hour)
