"""The arrow graph untangled: the tree under the centre, and each loop with its branches."""

from cmath import pi, rect
from collections.abc import Mapping
from itertools import combinations
from math import sin
from typing import TypeAlias

from clocklab.arrows import Loop, Role, loops_among, roles_among
from clocklab.drawing import cards, lettering, svg
from clocklab.drawing.arrows import STYLES, Curve, arrow

# Places are measured in arrow lengths until they are fitted to the panel.
Places: TypeAlias = dict[int, complex]
SIZE = 1000 + 1000j
RADIUS = 0.29
LONGEST_ARROW = 185


def untangled(arrows: Mapping[int, int], *, named: bool = True) -> svg.Element:
    """A square panel with a node for each pile. The centre is the pile after the last hour."""
    centre = len(arrows) + 1
    role, found = roles_among(arrows, centre), loops_among(arrows)
    places, unit = layout(arrows, LONGEST_ARROW * (1 if named else 1.7))
    radius = RADIUS * unit
    parts = [svg.box(0, SIZE - (8 + 8j), 44, svg.NIGHT, stroke=svg.DUSK, stroke_width=8)]
    middles = {h: sum(map(places.__getitem__, ring)) / len(ring) for ring in found for h in ring}
    for hour, target in arrows.items():
        curve = _edge(places[hour], places[target], middles.get(hour), radius)
        style = STYLES[role[hour]]
        parts.append(arrow(curve, style, unit / 150, class_="cl-arrow", data_pile=hour))
    for pile, at in places.items():
        drawn = svg.group(node(str(pile) * named, role[pile], pile == centre), at, radius / 40)
        parts.append(svg.group([drawn], class_="cl-node", data_pile=pile, data_role=role[pile]))
    return svg.group(parts)


def node(name: int | str, role: Role, centre: bool = False) -> list[svg.Element]:
    """A disc reaches the centre, a hexagon is on a loop, and a dashed ring feeds one."""
    if centre:
        crown = svg.shape(cards.CROWN[0], svg.NIGHT)
        return [svg.circle(0, 43, svg.BRASS), svg.group([crown], -2j, 0.85)]
    colour = STYLES[role].colour
    if role == "loop":
        body = svg.shape(svg.polyline(rect(46, k * pi / 3) for k in range(6)) + "Z", colour)
    elif role == "feeder":
        fill = svg.DUSK if name else "#7a68b5"  # With no name on it, it must show when small.
        body = svg.circle(0, 38, fill, stroke=colour, stroke_width=5, stroke_dasharray="7 10")
    else:
        body = svg.circle(0, 40, colour)
    ink = svg.IVORY if role == "feeder" else svg.NIGHT
    return [body, lettering.write(str(name), 0, 33, ink, 5.5)]


def _edge(start: complex, end: complex, loop_middle: complex | None, radius: float) -> Curve:
    if start == end:
        return Curve.returning(start, -pi / 2, 1.22 * radius, 3.9 * radius)
    bow = 0.0
    if loop_middle is not None:  # Loops run clockwise, bowed towards the circle of their piles.
        bow = abs(start - loop_middle) - abs((start + end) / 2 - loop_middle)
    return Curve.joining(start, end, 1.22 * radius, min(bow, 0.3 * abs(end - start)))


def layout(arrows: Mapping[int, int], longest: float = LONGEST_ARROW) -> tuple[Places, float]:
    """Where each pile goes in the panel, and the length of an arrow there."""
    centre, found = len(arrows) + 1, loops_among(arrows)
    looped = {hour for loop in found for hour in loop}
    branches = {hour: target for hour, target in arrows.items() if hour not in looped}
    pieces = [_hang(centre, branches), *(_ring(loop, branches) for loop in found)]
    headroom = [0.0, *(0.55 if len(loop) == 1 else 0.0 for loop in found)]
    packings = [_shelve(pieces, headroom, width / 2) for width in range(2, 4 * centre)]
    places, size = min(packings, key=lambda packing: _squareness(packing[1]))
    unit = min(longest, 0.95 * SIZE.real / max(size.real, size.imag))
    return {pile: (at - size / 2) * unit for pile, at in places.items()}, unit


def _squareness(size: complex) -> tuple[float, float]:
    return round(max(size.real, size.imag), 6), round(abs(size.real - size.imag), 6)


def _hang(root: int, branches: Mapping[int, int]) -> Places:
    """A tree hanging from `root` at the origin: a column to each leaf, a row to each depth."""
    places: Places = {}
    columns = 0

    def visit(pile: int, depth: int) -> float:
        nonlocal columns
        below = [visit(hour, depth + 1) for hour, target in branches.items() if target == pile]
        x = (below[0] + below[-1]) / 2 if below else 0.86 * columns
        columns += not below
        places[pile] = complex(x, depth * 1.05)
        return x

    visit(root, 0)
    return {pile: at - places[root] for pile, at in places.items()}


def _ring(loop: Loop, branches: Mapping[int, int]) -> Places:
    """A loop on a circle with its trees growing outwards, the largest straight down."""
    trees = [_hang(hour, branches) for hour in loop]
    if len(loop) == 1:
        return trees[0]
    largest = max(range(len(loop)), key=lambda index: len(trees[index]))
    radius = 0.62 / sin(pi / len(loop))
    while True:
        places = {
            pile: (at + radius * 1j) * rect(1, 2 * pi * (index - largest) / len(loop))
            for index, tree in enumerate(trees)
            for pile, at in tree.items()
        }
        if all(abs(a - b) > 0.8 for a, b in combinations(places.values(), 2)):
            return places
        radius += 0.1


def _shelve(pieces: list[Places], headroom: list[float], width: float) -> tuple[Places, complex]:
    """Set the pieces in centred rows no wider than `width`. Return their places and full size."""
    rows: list[list[tuple[Places, complex]]] = [[]]
    for piece, extra in zip(pieces, headroom, strict=True):
        xs, ys = [at.real for at in piece.values()], [at.imag for at in piece.values()]
        corner = complex(min(xs) - 0.58, min(ys) - 0.5 - extra)
        size = complex(max(xs) + 0.58, max(ys) + 0.5) - corner
        if rows[-1] and sum(other.real for _, other in rows[-1]) + size.real > width + 1e-6:
            rows.append([])
        rows[-1].append(({pile: at - corner for pile, at in piece.items()}, size))
    widths = [sum(size.real for _, size in row) for row in rows]
    places: Places = {}
    top = 0.0
    for row, row_width in zip(rows, widths, strict=True):
        left = (max(widths) - row_width) / 2
        for piece, size in row:
            places |= {pile: at + complex(left, top) for pile, at in piece.items()}
            left += size.real
        top += max(size.imag for _, size in row)
    return places, complex(max(widths), top)
