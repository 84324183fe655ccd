"""Every way to deal two bottom cards from a deck of six, as a grid to count in."""

from collections.abc import Callable, Iterator
from itertools import permutations

from clocklab.cards import Card, Deck
from clocklab.drawing import card_faces, svg
from clocklab.drawing.panes import Picture, pane

Event = Callable[[Card, Card], object]

DECK = Deck(ranks=3, suits=2)
SIZE = 620 + 660j
STEP = 76
CORNER = -134 - 138j  # The middle of the top left square.
SQUARE = 68 + 68j


def outcome_grid(event: Event, given: Event | None = None) -> Picture:
    """The 30 pairs of bottom cards of three ranks and two suits, with a dot where `event` holds.

    Both functions take the cards under 1 and 2 o'clock. Pairs that fail `given` are struck out.

    >>> "12 of 30 outcomes" in outcome_grid(lambda one, two: one.rank < two.rank)
    True
    """
    if not callable(event) or not (given is None or callable(given)):
        raise ValueError("An event is a function of two cards, like lambda a, b: a.rank == 3.")
    order = sorted(DECK.cards, key=lambda card: (card.rank, card.suit))
    parts, hits, kept = list(_headings(order)), 0, 0
    for (row, one), (column, two) in permutations(enumerate(order), 2):
        at = CORNER + STEP * complex(column, row)
        if given and not given(one, two):
            parts.append(svg.line(svg.polyline([at - 12 + 12j, at + 12 - 12j]), svg.BLUE, 3))
            continue
        kept += 1
        parts.append(svg.box(at, SQUARE, 10, svg.DUSK, stroke=svg.SKY, stroke_width=1.5))
        if event(one, two):
            hits += 1
            parts.append(svg.circle(at, 20, svg.BRASS))
    count = f"{hits} of the {kept} outcomes left" if given else f"{hits} of {kept} outcomes"
    parts.append(svg.text(count, CORNER.real + 2.5 * STEP + 313j, 29, svg.BRASS))
    said = "A row for each card under 1 o’clock, and a column for each under 2 o’clock."
    return pane(parts, SIZE, f"{said} A dot marks {count}.", width=400)


def _headings(order: list[Card]) -> Iterator[svg.Element]:
    """The cards that name the rows and the columns."""
    yield svg.text("under 2 o’clock", CORNER + 2.5 * STEP - 148j, 27, svg.IVORY)
    for line, words in enumerate(["under", "1 o’clock"]):
        yield svg.text(words, CORNER - 104 - 82j + 30j * line, 27, svg.IVORY)
    for place, card in enumerate(order):
        for at in (CORNER + STEP * place - 84j, CORNER + STEP * place * 1j - 84):
            yield svg.group([card_faces.face(card, DECK)], at, 0.53)
