"""Piles spread out in columns, bottom card highest, for proofs that move cards about."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, sqrt
from typing import NamedTuple

from clocklab.cards import Card, Deck
from clocklab.deal import Deal
from clocklab.drawing import card_faces, svg
from clocklab.drawing.panes import Picture, beside, pane
from clocklab.game import play
from clocklab.phrases import count_of, pile_name

SIZE = 1000 + 720j
STEP = card_faces.SIZE + 22 + 20j
TYPE = 42  # Large enough for a phone.
GUTTER = 150  # Room for the word "bottom", to the left of the piles.


class Slot(NamedTuple):
    """A place for a card, perhaps empty. It may be numbered, faded, or ringed in a colour."""

    card: Card | None = None
    number: int | None = None
    faded: bool = False
    ring: str | None = None


def columns(piles: Mapping[int, Sequence[Slot]], deck: Deck, title: str) -> Picture:
    """Piles, each listed top card first, under their numbers."""
    depth = max(map(len, piles.values()))
    scale = min(1.55, (950 - GUTTER) / (STEP.real * len(piles)), 520 / (STEP.imag * depth))
    top = 66 - STEP.imag * scale * (depth - 1) / 2
    edge = (GUTTER - STEP.real * scale * len(piles)) / 2
    parts = [svg.text(title, -296j, TYPE, svg.IVORY)]
    parts += [svg.text("bottom", complex(edge - 6, top + 14), TYPE, svg.MIST, "end")]
    if depth > 1:
        parts.append(svg.text("top", complex(edge - 6, 146 - top), TYPE, svg.MIST, "end"))
    size = round(min(38, 80 * scale), 1)  # The numbers of many piles must not run together.
    for index, (pile, slots) in enumerate(piles.items()):
        at = complex(edge + STEP.real * scale * (index + 0.5), top)
        name = "C" if scale < 1 else "centre"
        heading = name if pile == deck.centre else str(pile)
        parts.append(svg.text(heading, at - (STEP.imag * scale / 2 + 16) * 1j, size, svg.BRASS))
        for level, slot in enumerate(reversed(slots)):
            parts.append(svg.group(_drawn(slot, deck), at + STEP.imag * scale * level * 1j, scale))
    said = "; ".join(f"{pile_name(pile, deck)}: {_named(slots)}" for pile, slots in piles.items())
    return pane(parts, SIZE, f"{title}. Top card first, {said}.")


def row(slots: Sequence[Slot], deck: Deck, title: str) -> Picture:
    """Cards in reading order, on one line if they fit."""
    across = len(slots) if len(slots) <= 6 else ceil(sqrt(2.2 * len(slots)))
    lines = ceil(len(slots) / across)
    scale = min(1.55, 940 / (STEP.real * across), 590 / (STEP.imag * lines))
    parts = [svg.text(title, -296j, TYPE, svg.IVORY)]
    for index, slot in enumerate(slots):
        x, y = index % across - (across - 1) / 2, index // across - (lines - 1) / 2
        at = complex(x * STEP.real, y * STEP.imag) * scale + 45j
        parts.append(svg.group(_drawn(slot, deck), at, scale))
    return pane(parts, SIZE, f"{title}: {_named(slots)}.")


def small_game(deal: Deal, pile: int) -> Picture:
    """A lost deal's face-down cards, before and after Watch takes this pile's bottom card.

    >>> from clocklab import example
    >>> "5 cards still face down" in small_game(example("seven-under-seven"), 7)
    True
    """
    swap = play(deal, watch=lambda _: (pile, -1)).swap
    if swap is None:
        raise ValueError("This deal is won with no swap, so it has no small game.")
    left = play(deal).face_down
    *others, taken = left[swap.pile]
    before = {n: [Slot(c, ring=svg.BRASS if c == taken else None) for c in left[n]] for n in left}
    pushed = [Slot(taken, ring=svg.BRASS), *map(Slot, others), Slot(swap.king, faded=True)]
    after = before | {swap.pile: pushed}
    title = f"{count_of(sum(map(len, left.values())), 'card')} still face down"
    return beside([columns(before, deal.deck, title), columns(after, deal.deck, "The small game")])


def _named(slots: Sequence[Slot]) -> str:
    return " ".join(str(slot.card) for slot in slots if slot.card) or "no card yet"


def _drawn(slot: Slot, deck: Deck) -> Iterator[svg.Element]:
    if slot.card:
        yield card_faces.face(slot.card, deck)
    else:
        yield svg.box(
            0,
            card_faces.SIZE,
            card_faces.CORNER,
            svg.DUSK,
            stroke=svg.MIST,
            stroke_width=1.5,
            stroke_dasharray="4 6",
        )
    if slot.faded:
        yield svg.box(0, card_faces.SIZE + 3 + 3j, card_faces.CORNER, svg.NIGHT, opacity=0.6)
    if slot.ring:
        yield svg.box(0, STEP - 11 - 9j, 15, "none", stroke=slot.ring, stroke_width=5)
    if slot.number:
        yield svg.circle(36 + 54j, 18, svg.SKY, stroke=svg.NIGHT, stroke_width=2)
        yield svg.text(str(slot.number), 36 + 62j, 23, svg.NIGHT)
