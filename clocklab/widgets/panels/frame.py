"""What the panels share: a frame in the other widgets' style, and its few kinds of part."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets  # type: ignore[import-untyped]

from clocklab.drawing.panes import beside
from clocklab.widgets import assets
from clocklab.widgets.lock import locked
from clocklab.widgets.stills import Pictured


class Frame(Pictured, ipywidgets.VBox):  # type: ignore[misc]
    """A box of parts, which draws one picture or two with `_show`."""

    def __init__(self) -> None:
        super().__init__()
        self.add_class("clocklab").add_class("cl-panel")
        self._panes = [classed(ipywidgets.HTML(), "cl-pane") for _ in range(2)]
        self._words = ipywidgets.HTML()
        self._pictures: tuple[str, ...] = ()

    def _arrange(self, *parts: ipywidgets.Widget) -> None:
        sheet = ipywidgets.HTML(f"<style>{assets.style('common')}{assets.style('panel')}</style>")
        self.children = [shown(sheet, False), *parts]

    def _show(self, *pictures: str) -> None:
        self._pictures = pictures
        for pane, picture in zip(self._panes, (*pictures, "", ""), strict=False):
            shown(pane, bool(picture)).value = picture

    def _say(self, headline: str, detail: str = "", state: str = "") -> None:
        self._words.value = (
            f'<div role="status" class="cl-{state}"><p class="cl-headline">{escape(headline)}</p>'
            f'<p class="cl-detail">{escape(detail)}</p></div>'
        )

    def _picture(self) -> str:
        return beside(self._pictures)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def classed(widget: Any, *names: str) -> Any:
    """The widget, with these CSS classes."""
    for name in names:
        widget.add_class(name)
    return widget


def shown(widget: Any, visible: bool) -> Any:
    """The widget, shown or hidden."""
    widget.layout.display = None if visible else "none"
    return widget


def box(kind: str, parts: Iterable[ipywidgets.Widget]) -> Any:
    """Parts laid out as the CSS class `kind` says."""
    return classed(ipywidgets.Box(list(parts)), kind)


def button(label: str, action: Callable[[], object], *kinds: str) -> Any:
    """A button in the other widgets' style."""
    made = classed(ipywidgets.Button(description=label), *(kinds or ["cl-button"]))
    made.on_click(locked(lambda _: action()))
    return made


def usable(control: Any, wanted: bool) -> None:
    """Dim a button. One that is truly disabled would drop the focus, and keys would go astray."""
    (control.remove_class if wanted else control.add_class)("cl-spent")
