"""A page and its words and lines: in printer's points, and black on white for a photocopier."""

from collections.abc import Iterable

from clocklab.drawing import svg
from clocklab.drawing.printed_deals import BLACK

WIDTH, MARGIN = 516, 38


def page(parts: Iterable[svg.Element], size: complex) -> str:
    """A page whose parts are placed from the top left corner of the printed area."""
    return svg.document([svg.group(parts, complex(-WIDTH / 2, MARGIN - size.imag / 2))], size)


def words_at(words: str, at: complex, size: float = 10.5, anchor: str = "start") -> svg.Element:
    return svg.text(words, at, size, BLACK, anchor)


def rule(start: complex, end: complex, width: float = 0.6) -> svg.Element:
    return svg.line(svg.polyline([start, end]), BLACK, width)
