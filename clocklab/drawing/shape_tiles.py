"""A shape, drawn as the untangled graph with no names on it."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import ceil

from clocklab._arguments import instance, listed, whole_number
from clocklab.arrows import arrows_of
from clocklab.atlas import Shape, numbered_deal
from clocklab.drawing import svg, untangling
from clocklab.drawing.captions import loops_described, one_in, shape_described
from clocklab.drawing.deal_pictures import captioned
from clocklab.drawing.panes import Picture, contents, description, pane

ACROSS = 6


def shape_picture(shape: Shape) -> str:
    """A shape over its description and its chance."""
    return captioned(contents(tile(shape)), f"{shape_described(shape)} {one_in(shape.chance)}.")


@lru_cache(maxsize=512)
def tile(shape: Shape) -> str:
    """A shape with no caption."""
    drawn = untangling.untangled(arrows_of(numbered_deal(shape)), named=False)
    return svg.document([drawn], untangling.SIZE, description=shape_described(shape), width=460)


@lru_cache(maxsize=512)
def loops_tile(lengths: tuple[int, ...]) -> str:
    """The centre and loops of these lengths, with no trees."""
    arrows = {
        first + step: first + (step + 1) % length
        for first, length in zip(accumulate(lengths, initial=1), lengths, strict=False)
        for step in range(length)
    }
    drawn = untangling.untangled(arrows, named=False)
    return svg.document([drawn], untangling.SIZE, description=f"{loops_described(lengths)}.")


def loop_law(chances: Sequence[float]) -> str:
    """A low, wide bar chart of the chances of 0, 1, 2, … loops."""
    parts = [svg.text("Number of loops", 470 - 92j, 42, svg.IVORY, "end")]
    for count, chance in enumerate(chances[:7]):
        at, height = complex(135 * count - 392, 80), 160 * chance / max(0.5, *chances)
        colour = svg.SKY if count else svg.MINT
        parts.append(svg.box(at - height * 0.5j, complex(96, max(height, 1)), 0, colour))
        parts.append(svg.text(f"{chance:.1%}", at - (height + 12) * 1j, 38, svg.IVORY))
        parts.append(svg.text(str(count or "0: a win"), at + 48j, 40, svg.MIST))
    said = ", ".join(f"{count}: {chance:.1%}" for count, chance in enumerate(chances[:7]))
    return pane(parts, 1000 + 300j, f"The chance of each number of loops. {said}.")


def gallery(shapes: Sequence[Shape]) -> Picture:
    """Up to 24 shapes in rows of six, each with its exact chance.

    >>> from clocklab import Deck, shapes
    >>> picture = gallery(shapes(Deck(ranks=3, suits=2)))
    >>> picture.count(">4/15<"), picture.count(">2/15<"), picture.count(">1/15<")
    (2, 3, 1)
    """
    cure = "Get one from shape(deal)."
    checked = [instance(s, Shape, "Each shape", cure) for s in listed(shapes, "The shapes")]
    whole_number(len(checked), "The number of shapes in a gallery", 1, 24)
    chances = (str(s.chance) if s.chance.denominator < 1000 else one_in(s.chance) for s in checked)
    return sheet([*zip(map(tile, checked), chances, strict=True)])


def sheet(tiles: Sequence[tuple[str, str]]) -> Picture:
    """Pictures in rows of six, each over its caption, which may have a second line."""
    lines, parts = ceil(len(tiles) / ACROSS), []
    extra = 130 if any("\n" in caption for _, caption in tiles) else 0
    for index, (picture, caption) in enumerate(tiles):
        x, y = index % ACROSS - (ACROSS - 1) / 2, index // ACROSS - (lines - 1) / 2
        words = [
            svg.text(line, 610j + 125j * row, min(96, 1900 / (len(line) or 1)), svg.IVORY)
            for row, line in enumerate(caption.splitlines())
        ]
        at = complex(1040 * x, (1200 + extra) * y - 70 - extra / 2)
        parts.append(svg.group([*contents(picture), *words], at))
    # A second line names the picture, as its description already does.
    said = " ".join(f"{description(picture)} {text.splitlines()[0]}." for picture, text in tiles)
    size = complex(1040 * ACROSS + 80, (1200 + extra) * max(1, lines) + 80)
    return pane(parts, size, said or "No shape.", 860)
