"""What the panels share: a frame in the other widgets' style, and its few kinds of part."""

import time
from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets

from clocklab.widgets import assets
from clocklab.widgets.still_pictures import Pictured
from clocklab.widgets.thread_lock import locked

DOUBLE_CLICK = 0.3  # Seconds.


class Frame(Pictured, ipywidgets.VBox):  # type: ignore[misc]
    """A box of parts, which draws one picture or two with `_show`."""

    _deaf_until = 0.0  # Until this time, `_once` ignores clicks.

    def __init__(self) -> None:
        super().__init__(_dom_classes=["clocklab", "cl-panel"])
        self._panes = [ipywidgets.HTML(_dom_classes=["cl-pane"]) for _ in range(2)]
        self._words = ipywidgets.HTML()

    def _arrange(self, *parts: ipywidgets.Widget) -> None:
        css = assets.style("common", "panel")
        script = f"{assets.javascript('panel-mends.js')}mendPanel(this.closest('.cl-panel'))"
        sheet = ipywidgets.HTML(f'<style onload="{escape(script)}">{css}</style>')
        self.children = [shown(sheet, False), *parts]

    def _show(self, *pictures: str) -> None:
        self._pictures = pictures
        for pane, picture in zip(self._panes, (*pictures, "", ""), strict=False):
            shown(pane, bool(picture)).value = picture

    def _say(self, headline: str, detail: str = "", state: str = "") -> None:
        self._words.value = f'<div role="status" class="cl-{state}">{said(headline, detail)}</div>'

    def _once(self, action: Callable[..., None], *arguments: object) -> Callable[[], None]:
        """For an action that puts something new under the pointer: a double click counts once."""

        def guarded() -> None:
            start = time.monotonic()
            if start >= self._deaf_until:
                action(*arguments)  # If it is slow, the second click is already waiting.
                self._deaf_until = max(start + DOUBLE_CLICK, time.monotonic() + DOUBLE_CLICK / 6)

        return guarded

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def said(headline: str, *details: str) -> str:
    """Plain text as HTML: a headline, and a paragraph for each detail."""
    lines = "".join(f'<p class="cl-detail">{escape(line)}</p>' for line in details)
    return f'<p class="cl-headline">{escape(headline)}</p>{lines}'


def shown(widget: Any, visible: bool) -> Any:
    """The widget, shown or hidden."""
    widget.layout.display = None if visible else "none"
    return widget


def box(kind: str, *parts: ipywidgets.Widget) -> Any:
    """Parts laid out as the CSS class `cl-KIND` says."""
    return ipywidgets.Box(parts, _dom_classes=[f"cl-{kind}"])


def button(label: str, action: Callable[[], object], kinds: str = "button") -> Any:
    """A button with the CSS class `cl-KIND` for each word of `kinds`."""
    made = ipywidgets.Button(description=label, _dom_classes=[f"cl-{k}" for k in kinds.split()])
    made.on_click(locked(lambda _: action()))
    return made


def following(control: Any, action: Callable[[], object]) -> Any:
    """The control, which calls `action` whenever its value changes."""
    control.observe(locked(lambda _: action()), "value")
    return control


def usable(control: Any, wanted: bool) -> None:
    """Dim a button. One that is truly disabled would drop the focus, and keys would go astray."""
    (control.remove_class if wanted else control.add_class)("cl-spent")
