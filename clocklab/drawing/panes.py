"""Pictures on a plate of their own, which a panel sets side by side."""

import xml.etree.ElementTree as ET
from collections.abc import Iterable, Sequence

from clocklab.drawing import svg


class Picture(str):
    """An SVG that shows itself in a notebook."""

    def _repr_svg_(self) -> str:
        return str(self)

    def __repr__(self) -> str:
        return "<Picture>"


def pane(
    parts: Iterable[svg.Element], size: complex, description: str, width: int = 520
) -> Picture:
    """`parts` on a dark plate, with the origin in its middle."""
    edge = size.real / 150
    plate = svg.box(
        0, size - edge * (1 + 1j), 5 * edge, svg.NIGHT, stroke=svg.DUSK, stroke_width=edge
    )
    return Picture(svg.document([plate, *parts], size, description=description, width=width))


def beside(pictures: Sequence[str]) -> Picture:
    """Some of our own pictures as one, all of the same width."""
    if len(pictures) == 1:
        return Picture(pictures[0])
    sizes = [[*map(float, ET.fromstring(each).attrib["viewBox"].split()[2:])] for each in pictures]
    parts = [
        svg.group(contents(each), 1030 * (index - (len(pictures) - 1) / 2), 1000 / sizes[index][0])
        for index, each in enumerate(pictures)
    ]
    size = complex(1030 * len(pictures) - 30, max(1000 * high / wide for wide, high in sizes))
    words = " ".join(map(description, pictures))
    return Picture(svg.document(parts, size, description=words, width=860))


def contents(picture: str) -> list[svg.Element]:
    """What one of our pictures is made of, to put into another."""
    root = ET.fromstring(picture.replace(" xmlns=", " data-xmlns=", 1))
    return [child for child in root if child.tag != "desc"]


def description(picture: str) -> str:
    """An SVG's words for someone who cannot see it. matplotlib writes only a title."""
    root = ET.fromstring(picture)
    return root.findtext("{*}desc") or root.findtext("{*}title") or ""
