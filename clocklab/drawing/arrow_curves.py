"""Arrows: their three styles, and their routes across the dial."""

from __future__ import annotations

from bisect import bisect
from cmath import phase, pi, rect
from collections.abc import Mapping
from itertools import pairwise
from math import cos, remainder
from typing import NamedTuple

from clocklab.arrows import Role
from clocklab.drawing import svg
from clocklab.drawing.dial import Dial


class Style(NamedTuple):
    """How a role is drawn. Width and dashes tell the roles apart without colour."""

    colour: str
    width: float
    dashed: bool = False

    def dashes(self, scale: float = 1) -> str | None:
        """The value for stroke-dasharray."""
        return f"{svg.number(7 * scale)} {svg.number(12 * scale)}" if self.dashed else None


STYLES: dict[Role, Style] = {
    "tree": Style(svg.MINT, 6),
    "loop": Style(svg.CORAL, 11),
    "feeder": Style(svg.LILAC, 6, dashed=True),
}
PLAIN = Style(svg.IVORY, 6)
HOP = Style(svg.BRASS, 8)


class Curve(NamedTuple):
    """A cubic Bézier curve."""

    start: complex
    leaving: complex
    arriving: complex
    end: complex

    @classmethod
    def through(cls, start: complex, middle: complex, end: complex) -> Curve:
        """The parabola that is at `middle` half way along."""
        bulge = (middle - (start + end) / 2) * 4 / 3
        return cls(start, (2 * start + end) / 3 + bulge, (start + 2 * end) / 3 + bulge, end)

    @classmethod
    def joining(cls, start: complex, end: complex, clear: float, bow: float) -> Curve:
        """From one node to another, keeping `clear` of both, and bowed to its left."""
        middle = (start + end) / 2 + rect(bow, phase(end - start) - pi / 2)
        leave, arrive = (at + rect(clear, phase(middle - at)) for at in (start, end))
        return cls.through(leave, middle, arrive)

    @classmethod
    def returning(cls, at: complex, angle: float, clear: float, far: float) -> Curve:
        """From a node back to itself, on the side that `angle` points to."""
        out, back = (rect(1, angle + side * 0.62) for side in (-1, 1))
        return cls(at + clear * out, at + far * out, at + far * back, at + clear * back)

    def until(self, t: float) -> Curve:
        """The first part of the curve, by de Casteljau's construction."""
        firsts, row = [], list(self)
        while row:
            firsts.append(row[0])
            row = [a + (b - a) * t for a, b in pairwise(row)]
        return Curve(*firsts)


def arrow(curve: Curve, style: Style, scale: float = 1, **attributes: object) -> svg.Element:
    """An arrow along `curve`, edged in the background's colour so that crossings stay clear."""
    head_length = (21 + 1.1 * style.width) * scale

    def gap(hundredths: int) -> float:
        return abs(curve.until(1 - hundredths / 100).end - curve.end)

    # The shaft stops under the head, unless the whole curve is shorter than that.
    under_head = bisect(range(100), 0.8 * head_length, key=gap)
    shaft = curve.until(1 - under_head / 100) if under_head < 100 else curve
    ahead = rect(head_length, phase(curve.end - shaft.end))
    barbs = [curve.end - ahead * (1 + side * 0.45j) for side in (1, -1)]
    head = svg.polyline([curve.end, barbs[0], curve.end - 0.8 * ahead, barbs[1]]) + "Z"
    path = f"M{svg.points(shaft.start)}C{svg.points(*shaft[1:])}"
    width = style.width * scale
    edge = svg.line(path, svg.NIGHT, width + 7 * scale, opacity=0.75, class_="cl-edge")
    line = svg.line(path, style.colour, width, stroke_dasharray=style.dashes(scale))
    tip = svg.shape(head, style.colour, stroke=style.colour, stroke_width=2 * scale)
    return svg.group([edge, line, tip], 0, 1, **attributes)


def routes(dial: Dial, arrows: Mapping[int, int]) -> dict[int, Curve]:
    """A curve for each arrow, keyed by its source. No two share an end, or cross the centre."""
    ports = _ports(dial, arrows)
    curves = {}
    for source, target in arrows.items():
        start, end = ports[source, "out"], ports[source, "in"]
        if source == target:
            inwards = start + end - 2 * dial.place(source)
            out = rect(112 * dial.scale, phase(inwards))
            aside = rect(44 * dial.scale, phase(start - end))
            curves[source] = Curve(start, start + out + aside, end + out - aside, end)
        elif dial.deck.centre in (source, target):
            curves[source] = Curve.through(start, (start + end) / 2, end)
        else:
            curves[source] = _chord(dial, start, end, paired=arrows.get(target) == source)
    return curves


def _chord(dial: Dial, start: complex, end: complex, paired: bool) -> Curve:
    """Bow inwards between near hours, and swing wide of the centre between far ones."""
    turn = remainder(phase(end) - phase(start), 2 * pi)
    straight = (abs(start) + abs(end)) / 2 * cos(turn / 2)
    clearance = 112 if dial.stacked else 74
    distance = max(dial.bow * straight - 8, clearance + 0.22 * straight)
    if paired:  # The two arrows of a two-loop must not touch.
        distance += 30 if turn > 0 else -4
    return Curve.through(start, rect(distance, phase(start) + turn / 2), end)


def _ports(dial: Dial, arrows: Mapping[int, int]) -> dict[tuple[int, str], complex]:
    """Both ends of each arrow, set side by side at each pile in an order that avoids crossings."""
    centre = dial.deck.centre
    ports = {}
    for pile in range(1, centre + 1):
        ends = [(source, "in", source) for source, target in arrows.items() if target == pile]
        if pile in arrows:
            ends.append((pile, "out", arrows[pile]))
        if pile == centre:
            for source, side, other in ends:
                aim = dial.angle(other) if other != centre else -pi / 2 + (side == "in") - 0.5
                ports[source, side] = dial.edge(pile, aim)
            continue
        ends.sort(key=lambda end: _order(dial, pile, *end[1:]))
        gap = dial.spread / max(2.5, len(ends))
        for index, (source, side, _) in enumerate(ends):
            aside = gap * (index - (len(ends) - 1) / 2)
            ports[source, side] = dial.edge(pile, dial.angle(pile) + pi + aside)
    return ports


def _order(dial: Dial, pile: int, side: str, other: int) -> tuple[float, bool]:
    """Sort a pile's arrow ends from its clockwise side; the two arrows of a two-loop nest."""
    hours = len(dial.deck.hours)
    if other == dial.deck.centre:
        return hours / 2 + 0.1, False
    if other == pile:
        return hours / 2 + 0.2, side == "in"
    return (other - pile) % hours, side == "in"
