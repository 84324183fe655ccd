"""A picture as the bytes of an SVG, PNG or PDF file."""

import os
from pathlib import Path


def kind_of(path: object) -> str:
    kind = Path(path).suffix.lower()[1:] if isinstance(path, str | os.PathLike) else None
    if kind not in ("svg", "png", "pdf"):
        raise ValueError(f"Cannot save as {str(path)[-80:]!r}: end the name in .svg, .png or .pdf.")
    return str(kind)


def as_file(picture: str, kind: str, zoom: float) -> bytes:
    if kind == "svg":
        return picture.encode()
    try:
        from clocklab.drawing import png_and_pdf  # It loads matplotlib.
    except ModuleNotFoundError:  # A browser's Python fetches a library when a cell names it.
        raise ValueError("Run `import matplotlib` in a cell, then try again.") from None
    return png_and_pdf.convert(picture, kind, zoom=zoom)
