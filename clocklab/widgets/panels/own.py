"""A reader's own widget: a function that draws, and controls for its arguments."""

import base64
import io
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets  # type: ignore[import-untyped]

from clocklab.drawing.panes import description
from clocklab.widgets.lock import locked
from clocklab.widgets.panels.frame import Frame, box, shown


class Panel(Frame):
    """Controls over a picture that follows them. `draw` gets each control's value by its name.

    A control is any ipywidgets control, or what `ipywidgets.interact` takes for one: (0, 10) for a
    slider, or a list for a menu. `draw` returns one or two pictures, such as those of `sketch`, a
    Deal or a Shape; or else one matplotlib plot.

    >>> from clocklab import Deal
    >>> Panel(lambda seed: Deal.shuffled(seed), seed=(0, 100))
    <Panel>
    """

    def __init__(self, draw: Callable[..., object], /, **controls: Any) -> None:
        if not callable(draw):
            raise ValueError("Give Panel a function that draws, with no brackets after its name.")
        super().__init__()
        self._draw = draw
        self._controls = {name: _control(name, given) for name, given in controls.items()}
        self._redraw()  # A mistake here should fail the cell, with its traceback.
        for control in self._controls.values():
            control.observe(locked(self._follow), "value")
        self._arrange(
            box("cl-controls", self._controls.values()), self._words, box("cl-panes", self._panes)
        )

    def _redraw(self) -> None:
        drawn = self._draw(**{name: control.value for name, control in self._controls.items()})
        pictures = [*map(_as_svg, drawn if isinstance(drawn, tuple | list) else [drawn])]
        if not 1 <= len(pictures) <= (2 if all(p.startswith("<svg") for p in pictures) else 1):
            raise ValueError("A panel shows one or two pictures, or one matplotlib figure.")
        self._show(*(p if p.startswith("<svg") else _image(p) for p in pictures))
        self._pictures = tuple(pictures)
        shown(self._words, False)

    def _follow(self, _: object) -> None:
        try:
            self._redraw()
        except Exception as error:  # ipywidgets would swallow it, and leave the old picture up.
            self._say(type(error).__name__, str(error), "lost")
            shown(self._words, True)

    def _file(self, kind: str, paper: bool = False) -> bytes:
        if kind != "svg" and not self._picture().startswith("<svg"):
            raise ValueError("Save this panel as .svg, or call your function and plt.savefig.")
        return super()._file(kind, paper)


def _control(name: str, given: Any) -> Any:
    control = (
        given
        if isinstance(given, ipywidgets.ValueWidget)
        else ipywidgets.interactive.widget_from_abbrev(given)
    )
    if control is None:
        raise ValueError(
            f"{name} must be a control, a range such as (0, 10), or a list of choices."
        )
    control.description = control.description or name.replace("_", " ").capitalize()
    return control


def _as_svg(drawn: Any) -> str:
    if figure := getattr(drawn, "figure", None):
        import matplotlib.pyplot as plt

        labels = (f"{ax.get_ylabel()} against {ax.get_xlabel()}" for ax in figure.axes)
        figure.savefig(
            file := io.StringIO(),
            format="svg",
            metadata={"Date": None, "Title": f"A plot of {'; '.join(labels)}."},
        )
        plt.close(figure)
        return file.getvalue()
    if hasattr(drawn, "_repr_svg_") and (picture := drawn._repr_svg_()):
        return str(picture)
    raise ValueError(
        "The function must return a picture, such as sketch.curves(...), or the axes of a plot, "
        f"but it returned {drawn!r:.60}."
    )


def _image(picture: str) -> str:
    """matplotlib's SVG has styles and ids that would spill into the page."""
    data = base64.b64encode(picture.encode()).decode()
    return f'<img alt="{escape(description(picture))}" src="data:image/svg+xml;base64,{data}">'
