"""The arrow graph untangled: the tree under the centre, and each loop with its branches."""

from cmath import pi, rect
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from math import asin, sin
from typing import TypeAlias

import numpy as np

from clocklab.arrows import Loop, Role, loops_among
from clocklab.drawing import card_faces, lettering, svg
from clocklab.drawing.arrow_curves import STYLES, Curve, arrow

# Places are measured in arrow lengths until they are fitted to the panel.
Places: TypeAlias = dict[int, complex]
Branches: TypeAlias = defaultdict[int, list[int]]
SIZE = 1000 + 1000j
RADIUS = 0.29
LONGEST_ARROW = 185
THINNEST = 0.17
COLUMN, ROW = 0.86, 1.05
MOST_SHIFT = 2.2  # How far round a wheel a node may be pushed by its neighbours.
MOST_IN_ROWS = 30  # A piece with more nodes may be too wide or too tall, and become a wheel.


def untangled(arrows: Mapping[int, int], *, named: bool = True) -> svg.Element:
    """A square panel with a node for each pile. The centre is the pile after the last hour."""
    centre = len(arrows) + 1

    def pile(number: int, role: Role) -> list[svg.Element]:
        return node(str(number) if named else "", role, number == centre)

    return panel(arrows, [centre], pile, LONGEST_ARROW * (1 if named else 1.7))


def panel(
    arrows: Mapping[int, int],
    ends: Sequence[int],
    draw: Callable[[int, Role], list[svg.Element]],
    longest: float,
) -> svg.Element:
    """Any graph with numbered nodes, of which `ends` have no arrow. `draw` makes each node."""
    places, unit = layout(arrows, ends, longest)
    middles: Places = {}
    for ring in loops_among(arrows):
        middles |= dict.fromkeys(ring, sum(places[each] for each in ring) / len(ring))
    behind = _branches(arrows)
    role: dict[int, Role] = {each: "loop" if each in middles else "feeder" for each in places}
    role.update({each: "tree" for end in ends for each in _hang(end, behind)})
    radius = RADIUS * unit
    parts = [svg.box(0, SIZE - (8 + 8j), 44, svg.NIGHT, stroke=svg.DUSK, stroke_width=8)]
    for hour, target in arrows.items():
        curve = _edge(places[hour], places[target], middles.get(hour), radius)
        style = STYLES[role[hour]]
        parts.append(
            arrow(curve, style, max(unit / 150, THINNEST), class_="cl-arrow", data_pile=hour)
        )
    for pile, at in places.items():
        drawn = svg.group(draw(pile, role[pile]), at, radius / 40)
        parts.append(svg.group([drawn], class_="cl-node", data_pile=pile, data_role=role[pile]))
    return svg.group(parts)


def node(name: int | str, role: Role, centre: bool = False) -> list[svg.Element]:
    """A disc reaches the centre, a hexagon is on a loop, and a dashed ring feeds one."""
    if centre:
        return card_faces.crown_badge(43, 0.85)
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


def layout(
    arrows: Mapping[int, int], ends: Sequence[int], longest: float = LONGEST_ARROW
) -> tuple[Places, float]:
    """Where each node goes in the panel, and the length of an arrow there.

    `ends` are the nodes with no arrow.
    """
    found, behind = loops_among(arrows), _branches(arrows)
    pieces = [_piece(core, behind) for core in [(end,) for end in ends] + found]
    headroom = [0.0] * len(ends) + [0.55 if len(loop) == 1 else 0.0 for loop in found]
    widths = [width / 2 for width in range(2, 4 * (len(arrows) + len(ends)))]
    if len(widths) > 4 * MOST_IN_ROWS:  # Too many to try, so each is a fifth more than the last.
        widths = [1.2**step for step in range(8, 32)]
    packings = [_shelve(pieces, headroom, width) for width in widths]
    places, size = min(packings, key=lambda packing: _squareness(packing[1]))
    unit = min(longest, 0.95 * SIZE.real / max(size.real, size.imag))
    return {pile: (at - size / 2) * unit for pile, at in places.items()}, unit


def _squareness(size: complex) -> tuple[float, float]:
    """Least for the size that fits the smallest square, and then for the nearest to a square."""
    return round(max(size.real, size.imag), 6), round(abs(size.real - size.imag), 6)


def _branches(arrows: Mapping[int, int]) -> Branches:
    """The nodes that point at each node, but for those on loops."""
    looped, behind = {node for loop in loops_among(arrows) for node in loop}, Branches(list)
    for node, target in arrows.items():
        if node not in looped:
            behind[target].append(node)
    return behind


def _hang(root: int, behind: Branches) -> Places:
    """A tree hanging from `root` at the origin: a column to each leaf, a row to each depth."""
    waiting, met = [(root, 0)], []
    while waiting:
        node, depth = waiting.pop()
        met.append((node, depth))
        waiting += [(below, depth + 1) for below in behind[node]]
    places: Places = {}
    columns = 0
    for node, depth in reversed(met):  # From left to right, and each after all that are below it.
        below = [places[each].real for each in behind[node]]
        x = (below[0] + below[-1]) / 2 if below else COLUMN * columns
        columns += 0 if below else 1
        places[node] = complex(x, depth * ROW)
    return {node: at - places[root] for node, at in places.items()}


def _piece(core: Loop, behind: Branches) -> Places:
    """An end or a loop, with all that leads to it."""
    trees = [_hang(node, behind) for node in core]
    nodes = sum(map(len, trees))
    if nodes <= MOST_IN_ROWS:
        return _ring(core, trees)
    if nodes > 3 * MOST_IN_ROWS:  # A ring this big is slow to set out, and seldom the smaller.
        return _wheel(trees)
    return min(_ring(core, trees), _wheel(trees), key=_extent)


def _extent(piece: Places) -> float:
    """The side of the smallest square that holds a piece."""
    points = np.array(list(piece.values()))
    return float(max(np.ptp(points.real), np.ptp(points.imag)))


def _wheel(trees: list[Places]) -> Places:
    """Trees side by side, bent round into a circle. A long tail winds round the outside."""
    rows, left = defaultdict[float, dict[int, float]](dict), 0.0
    for tree in trees:
        xs = [at.real for at in tree.values()]
        for node, at in tree.items():
            rows[at.imag][node] = at.real + (left - min(xs))
        left = left + max(xs) - min(xs) + COLUMN
    circles: list[tuple[float, dict[int, float]]] = []
    radius, twist = -ROW, 0.0
    fork = max((depth for depth, row in rows.items() if len(row) > 1), default=0)
    for depth, row in sorted(rows.items()):
        nodes = sorted(row, key=row.__getitem__)
        angles = [2 * pi * (row[node] + COLUMN / 2) / left for node in nodes]
        if depth <= fork + 2.5 * ROW:
            radius, angles = _spaced(angles, radius + ROW)
        else:
            twist, radius = twist + ROW / radius, radius + ROW * ROW / (2 * pi * radius)
        circles.append((radius, {node: a + twist for node, a in zip(nodes, angles, strict=True)}))
    places: Places = {}
    for step, (least, turns) in reversed(list(enumerate(circles))):
        radius = max(least, radius * step / (step + 1))  # Inner circles share out any spare room.
        places |= {node: rect(radius, angle) for node, angle in turns.items()}
    return places


def _spaced(wanted: list[float], radius: float) -> tuple[float, list[float]]:
    """A radius no less than this, and angles near those wanted, at which nodes do not touch."""
    if len(wanted) == 1:
        return radius, wanted
    places, share = np.arange(len(wanted)), 0.65 if radius < ROW else 0.4  # A loop has arrows too.
    radius = max(radius, share / sin(pi / len(wanted)))
    while True:
        gap = 2 * asin(0.36 / radius)
        # With the gaps taken out, the angles need only be in order, and all fit in the circle.
        tight = np.clip(wanted - gap * places, gap / 2, 2 * pi - gap * (len(wanted) - 0.5))
        ordered = np.maximum.accumulate(tight) + np.minimum.accumulate(tight[::-1])[::-1]
        angles = ordered / 2 + gap * places
        if radius * abs(angles - wanted).max() <= MOST_SHIFT:
            return radius, angles.tolist()
        radius += 0.25


def _ring(loop: Loop, trees: list[Places]) -> Places:
    """A loop on a circle with its trees growing outwards, the largest straight down."""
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
