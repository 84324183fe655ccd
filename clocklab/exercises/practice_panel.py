"""The practice panel: one question after another, with no Python to write."""

import secrets
from collections.abc import Mapping
from html import escape
from typing import Any

import ipywidgets

from clocklab.exercises.number_reading import readings
from clocklab.exercises.practice_questions import Family
from clocklab.exercises.typed_arithmetic import worked_out
from clocklab.widgets.panels.parts import Frame, box, button, following
from clocklab.widgets.thread_lock import locked

MIX = "a mix of all"
HOW = "Type a number, such as 3/8 or 37.5%, or some arithmetic, and press Enter."


class Practice(Frame):
    """A menu of topics, a question and a box to answer in. It counts right answers in a row.

    An answer is checked on Enter, or when the focus leaves the box. Only a first try counts.
    """

    def __init__(self, families: Mapping[str, Family]) -> None:
        super().__init__()
        self._families, self._streak = dict(families), 0
        self._topic = ipywidgets.Dropdown(options=[*families, MIX], description="Topic")
        self._typed = ipywidgets.Text(description="Answer", continuous_update=False)
        self._typed.on_msg(locked(self._pressed_enter))
        self._asked, self._help = ipywidgets.Output(), ipywidgets.Output()
        self._verdict = ipywidgets.HTML()
        actions = {"Check": self._check, "Hint": self._hint, "Show the working": self._give_up}
        buttons = [button(label, action) for label, action in actions.items()]
        self._arrange(
            box("controls", following(self._topic, self._next)),
            self._asked,
            box("controls", following(self._typed, self._check)),
            box("row", *buttons, button("Next question", self._once(self._next))),
            self._words,
            self._verdict,
            self._help,
        )
        self._next()

    def _next(self) -> None:
        topic = self._topic.value
        topic = secrets.choice(list(self._families)) if topic == MIX else topic
        self._question = self._families[topic]._question(topic, None, 1)
        self._counts, self._solved = True, False
        self._typed.value = self._verdict.value = ""
        _fill(self._asked, self._question._repr_markdown_())
        _fill(self._help, "")
        self._report(HOW)

    def _check(self) -> None:
        if not self._typed.value.strip():
            return
        try:
            answer = worked_out(self._typed.value)
        except ValueError as error:
            self._verdict.value = (
                f'<p role="status">That cannot be worked out. {escape(str(error))}</p>'
            )
            return
        verdict = self._question.check(answer)
        self._verdict.value = f'<div role="status">{verdict._repr_html_()}</div>'
        self._solved = bool(verdict)
        if self._counts and readings(answer):  # Only a first try counts, and a typo is no try.
            self._streak = self._streak + 1 if verdict else 0
            self._counts = False
        self._report("Press Enter for the next question." if verdict else HOW)

    def _pressed_enter(self, _box: object, message: dict[str, Any], _buffers: object) -> None:
        """The box reports Enter before its new text, so this is the Enter after a right answer."""
        if message.get("event") == "submit" and self._solved:
            self._next()

    def _hint(self) -> None:
        hint, _, rest = self._question.solution.strip().partition("\n\n")
        _fill(self._help, hint if rest else "This question has no hint short of its working.")

    def _give_up(self) -> None:
        _fill(self._help, self._question.solution)
        if self._counts:
            self._streak, self._counts = 0, False
            self._report("This one will not count. Try the next when you are ready.")

    def _report(self, advice: str) -> None:
        self._say(f"Right in a row: {self._streak}", advice, "won" if self._streak >= 3 else "")

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """With no kernel there is nothing to show, as every question is new."""
        bundle = ipywidgets.VBox._repr_mimebundle_(self, **options)
        return dict(bundle) | {"text/plain": "Run this cell to start practising."}, {}


def _fill(output: Any, markdown: str) -> None:
    """Have Jupyter typeset some Markdown, with its formulas and its links to the lessons."""
    data = {"output_type": "display_data", "data": {"text/markdown": markdown}, "metadata": {}}
    output.outputs = (data,) if markdown else ()
