"""A shape, drawn as the untangled graph with no names on it."""

from collections.abc import Sequence
from functools import lru_cache

from clocklab._arguments import instance, listed, whole_number
from clocklab.atlas import Shape, numbered_arrows
from clocklab.drawing import forest, svg
from clocklab.drawing.captions import loops_described, one_in, shape_described
from clocklab.drawing.panes import Picture, contents, description, pane


def shape_panel(shape: Shape) -> svg.Element:
    """The square panel."""
    return forest.untangled(numbered_arrows(shape), named=False)


def shape_picture(shape: Shape) -> str:
    """The panel, with its chance under it."""
    caption = one_in(shape.chance)
    plate = [svg.box(0, 1000 + 120j, 36, svg.NIGHT), svg.text(caption, 20j, 56, svg.IVORY)]
    parts = [svg.group([shape_panel(shape)], -66j), svg.group(plate, 506j)]
    description = f"{shape_described(shape)} {caption}."
    return svg.document(parts, 1000 + 1132j, description=description, width=300)


@lru_cache(maxsize=512)
def tile(shape: Shape) -> str:
    """The panel alone, for a gallery."""
    return svg.document([shape_panel(shape)], forest.SIZE, description=shape_described(shape))


@lru_cache(maxsize=512)
def loops_tile(lengths: tuple[int, ...]) -> str:
    """The centre and loops of these lengths, with no trees."""
    arrows: dict[int, int] = {}
    for length in lengths:
        hours = range(len(arrows) + 1, len(arrows) + 1 + length)
        arrows.update(zip(hours, [*hours[1:], hours[0]], strict=True))
    drawn = forest.untangled(arrows, named=False)
    return svg.document([drawn], forest.SIZE, description=f"{loops_described(lengths)}.")


def loop_law(chances: Sequence[float]) -> str:
    """A low, wide bar chart of the chances of 0, 1, 2, … loops."""
    parts = [svg.text("Loops", -470 + 92j, 27, svg.IVORY, "start")]
    for count, chance in enumerate(chances[:7]):
        at, height = complex(118 * count - 296, 56), 260 * chance / max(0.5, *chances) / 2
        parts.append(
            svg.box(
                at - height * 0.5j, complex(84, max(height, 1)), 0, svg.SKY if count else svg.MINT
            )
        )
        parts.append(svg.text(f"{chance:.1%}", at - (height + 10) * 1j, 27, svg.IVORY))
        parts.append(svg.text(str(count or "0: a win"), at + 36j, 27, svg.MIST))
    said = ", ".join(f"{count}: {chance:.1%}" for count, chance in enumerate(chances[:7]))
    return pane(parts, 1000 + 230j, f"The chance of each number of loops. {said}.")


def gallery(shapes: Sequence[Shape]) -> Picture:
    """Up to 24 shapes in rows of six, each with its exact chance."""
    checked = [
        instance(s, Shape, "Each shape", "Get one from shape(deal).")
        for s in listed(shapes, "The shapes")
    ]
    whole_number(len(checked), "The number of shapes in a gallery", 1, 24)
    chances = (str(s.chance) if s.chance.denominator < 1000 else one_in(s.chance) for s in checked)
    return sheet([*zip(map(tile, checked), chances, strict=True)], 6)


def sheet(tiles: Sequence[tuple[str, str]], across: int) -> Picture:
    """Tiles and their captions as one picture."""
    lines, parts = -(-len(tiles) // across), []
    for index, (picture, caption) in enumerate(tiles):
        at = complex(
            1040 * (index % across - (across - 1) / 2), 1200 * (index // across - (lines - 1) / 2)
        )
        parts += [
            svg.group(contents(picture), at - 70j),
            svg.text(caption, at + 540j, 96, svg.IVORY),
        ]
    said = " ".join(f"{description(picture)} {caption}." for picture, caption in tiles)
    return pane(
        parts, complex(1040 * across + 80, 1200 * max(1, lines) + 80), said or "No shape.", 860
    )
