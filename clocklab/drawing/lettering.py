"""Digits and court letters as pen strokes, so that they look the same with any fonts or none."""

from clocklab.drawing import svg

HEIGHT = 32
GAP = 8.5

# Each glyph is its width and its strokes, 32 units high.
GLYPHS = {
    "0": (19, "M9.5 0C3 0 0 7 0 16C0 25 3 32 9.5 32C16 32 19 25 19 16C19 7 16 0 9.5 0Z"),
    "1": (8, "M0 5.5L8 0L8 32"),
    "2": (20, "M1 7C2 2.5 5.5 0 10 0C15 0 19 3 19 8.5C19 16 8 22 0.5 32L20 32"),
    "3": (
        20,
        "M1 5C3 1.5 6 0 10 0C15 0 18.5 3 18.5 7.5C18.5 12.5 14 15 8.5 15"
        "C15 15 20 18 20 23.5C20 29 15.5 32 10 32C5.5 32 2 30 0 26.5",
    ),
    "4": (22, "M16 32L16 0L0 23L22 23"),
    "5": (
        20,
        "M18 0L3.5 0L2 15C4 13 7 12 10 12C16 12 20 16 20 22C20 28 15.5 32 9.5 32C5.5 32 2 30 0 27",
    ),
    "6": (
        20,
        "M17 2C15 0.6 13 0 11 0C4 0 0 7 0 19C0 27 4 32 10 32C16 32 20 27.5 20 22"
        "C20 16.5 16 12.5 10.5 12.5C5.5 12.5 1 16 0 21",
    ),
    "7": (20, "M0 0L20 0C13 10 8.5 20 7 32"),
    "8": (
        20,
        "M10 15C5 15 1.5 12 1.5 7.5C1.5 3 5 0 10 0C15 0 18.5 3 18.5 7.5"
        "C18.5 12 15 15 10 15C4 15 0 18.5 0 23.5C0 28.5 4 32 10 32"
        "C16 32 20 28.5 20 23.5C20 18.5 16 15 10 15Z",
    ),
    "9": (
        20,
        "M3 30C5 31.4 7 32 9 32C16 32 20 25 20 13C20 5 16 0 10 0C4 0 0 4.5 0 10"
        "C0 15.5 4 19.5 9.5 19.5C14.5 19.5 19 16 20 11",
    ),
    "A": (25, "M0 32L12.5 0L25 32M4.5 22.5L20.5 22.5"),
    "J": (18, "M8 0L18 0L18 22C18 28.5 14.5 32 9 32C4.5 32 1.5 29.5 0 25.5"),
    "Q": (
        26,
        "M13 0C5 0 0 6.5 0 16C0 25.5 5 32 13 32C21 32 26 25.5 26 16C26 6.5 21 0 13 0ZM15 23L26 35",
    ),
    "K": (22, "M0 0L0 32M20 0L0 20M7.5 13L22 32"),
}


def width_of(label: str, height: float) -> float:
    """How wide `label` is when written `height` high."""
    return (_advance(label) - GAP) * height / HEIGHT


def write(label: str, at: complex, height: float, colour: str, weight: float = 5) -> svg.Element:
    """`label`, centred on `at`."""
    strokes = (
        svg.group([svg.line(GLYPHS[glyph][1], colour, weight)], at=_advance(label[:index]))
        for index, glyph in enumerate(label)
    )
    corner = at - complex(width_of(label, height), height) / 2
    return svg.group(strokes, at=corner, scale=height / HEIGHT)


def _advance(written: str) -> float:
    """How far along the next glyph starts."""
    return sum(GLYPHS[glyph][0] + GAP for glyph in written)
