"""A cell's pictures, and what stands in for each widget."""

import base64
import json
import re
import struct
import xml.etree.ElementTree as ET
from contextlib import closing
from html import escape
from typing import Any

from nbformat import NotebookNode

import clocklab
from clocklab.deals.examples import EXAMPLES, example
from clocklab.drawing.panes import description

LIVE = "This is a picture; in Jupyter it is live."
WIDE = 700  # On a phone, a wider drawing scrolls rather than shrinks past reading.


def figure(cell: NotebookNode, output: NotebookNode, *, projected: bool) -> str:
    """An output that is a picture. A widget's later views come as folds, or on a slide as steps."""
    data = output.data
    picture = _svg(data["image/svg+xml"]) if "image/svg+xml" in data else _png(cell, data)
    if "clocklab" not in output.get("metadata", {}):
        return _framed(picture)
    recipe = output.metadata["clocklab"]
    if recipe is None or recipe["widget"] not in clocklab.__all__:
        return _framed(picture, LIVE)
    if recipe["widget"] == "Clock" and (start := _clock_start(recipe["arguments"])):
        return clock(start | {"examples": not projected}, picture)
    with closing(getattr(clocklab, recipe["widget"]).from_recipe(recipe)) as widget:
        first, *later = widget.stills()
    opening = _framed(_svg(first.picture), f"{first.caption} {LIVE}".strip())
    views = [(still.label, _framed(_svg(still.picture), still.caption)) for still in later]
    if projected:
        steps = "".join(f'<div class="step">{view}</div>' for _, view in views)
        return f'<div class="stages"><div>{opening}</div>{steps}</div>'
    folds = (f"<details><summary>{label}</summary>{view}</details>" for label, view in views)
    return opening + "".join(folds)


def clock(start: dict[str, Any], picture: str = "") -> str:
    """A place for the site's script to put a clock."""
    fallback = _framed(picture, "This clock needs JavaScript to play.")
    settings = escape(json.dumps(start))
    return f'<div class="clock" data-clock="{settings}"><noscript>{fallback}</noscript></div>'


def _clock_start(asked: dict[str, Any]) -> dict[str, Any] | None:
    """How the clock opens, or None if the site has not got its deal."""
    start = dict(asked)
    code, deck = start.pop("deal", None), start.pop("deck", None)
    name = next((name for name in EXAMPLES if example(name).code == code), None)
    return start | {"example": name} if name or deck == [13, 4] else None


def _svg(picture: str) -> str:
    root = ET.fromstring(picture)
    data = base64.b64encode(picture.encode()).decode()
    size = (round(float(root.attrib[side].removesuffix("pt"))) for side in ("width", "height"))
    return _image("svg+xml", data, description(picture), *size)


def _png(cell: NotebookNode, data: dict[str, str]) -> str:
    encoded = "".join(data["image/png"].split())
    width, height = struct.unpack(">II", base64.b64decode(encoded)[16:24])
    # A plot may be saved with more dots than it is meant to cover.
    meant = re.match(r"<Figure size (\d+)x", data.get("text/plain", ""))
    shown = min(width, int(meant[1])) if meant else width
    return _image("png", encoded, cell.metadata.get("alt"), shown, round(height * shown / width))


def _image(kind: str, data: str, alt: str | None, width: int, height: int) -> str:
    if not alt:
        raise ValueError('A figure has no description. Give its cell an "alt" in its metadata.')
    drawing = "wide" if width > WIDE else "drawing"
    classes = "plot" if kind == "png" else drawing
    return (
        f'<img class="{classes}" width="{width}" height="{height}" alt="{escape(alt)}" '
        f'src="data:image/{kind};base64,{data}">'
    )


def _framed(picture: str, caption: str = "") -> str:
    under = f"<figcaption>{caption}</figcaption>" if caption else ""
    return f'<figure><div class="scrolls" tabindex="0">{picture}</div>{under}</figure>'
