"""The editions of a lesson, all made from the one notebook.

An exercise is a cell tagged `exercise`, and after it a markdown cell tagged `solution`. If the
first is code, it ends in a call of `check`, and the solution's last python fence is the code
that belongs above that call.
"""

import re
from copy import deepcopy
from textwrap import dedent
from typing import Literal, TypeAlias

import nbformat
from nbformat import NotebookNode

from clocklab.course import practice_blanks
from clocklab.course.cells import ANY_CHECK, checks_in, setting_up, tags_of
from clocklab.course.originals import Lesson
from clocklab.course.practice_blanks import OWN_CHECK

Edition: TypeAlias = Literal["standard", "solutions", "no-solutions"]

ROLES = {"exercise", "solution"}
FENCE = re.compile(r"^[ \t]*```python[ \t]*\n(.*?)^[ \t]*```[ \t]*$", re.MULTILINE | re.DOTALL)
CHECK = re.compile(r"^(?:\w+\.)*check\(", re.MULTILINE)
PROOF_SPACE = (
    "*Your proof here. Click this cell, press Enter, and replace these words. "
    "Shift + Enter shows it.*"
)


def file_of(lesson: Lesson, edition: Edition) -> bytes:
    """A lesson's file in this edition, with no trace of anybody's answers.

    In a student's edition, a cell tagged `reveal` shows nothing until it is run.
    """
    notebook = notebook_of(lesson, edition)
    for cell in notebook.cells:
        if edition != "solutions" and cell.cell_type == "code" and "reveal" in tags_of(cell):
            cell.outputs, cell.execution_count = [], None
    if lesson.released and notebook == lesson.notebook():
        return lesson.data
    return f"{nbformat.v4.writes(notebook)}\n".encode()


def notebook_of(lesson: Lesson, edition: Edition) -> NotebookNode:
    """A lesson in this edition, with no trace of anybody's answers."""
    notebook = lesson.notebook()
    try:
        notebook = notebook if lesson.released else unanswered(notebook)
        if edition == "standard":
            return notebook
        return solved(notebook) if edition == "solutions" else unsolved(notebook)
    except ValueError as error:
        raise ValueError(f"{lesson.name}: {error}") from None


def unanswered(notebook: NotebookNode) -> NotebookNode:
    """A copy with every proof space and every cell that calls `check` blank again.

    Nothing can tell a half-typed answer from a helpful start, so such a cell is written anew from
    the names in its call. It keeps only what sets the exercise up.
    """
    edition = deepcopy(notebook)
    edition.metadata.pop("widgets", None)  # An explorer's saved state may be an answer.
    practises = practice_blanks.blank([cell for cell in edition.cells if cell.cell_type == "code"])
    for cell in edition.cells:
        if cell.cell_type != "code":
            if "exercise" in tags_of(cell):
                cell.source = PROOF_SPACE
                cell.pop("attachments", None)
            continue
        calls = checks_in(cell.source)
        blanked = practises and OWN_CHECK.search(cell.source)
        if calls or ("exercise" in tags_of(cell) and not blanked):
            starters = "\n".join(dict.fromkeys(_starter(call, cell.source) for call in calls))
            cell.source = _setting_up(cell.source) + (starters or "...")
            cell.outputs, cell.execution_count = [], None
    return edition


def _setting_up(source: str) -> str:
    """What an exercise's cell keeps when its answer is taken out."""
    return setting_up(source, [call["answer"] for call in ANY_CHECK.finditer(source)])


def _starter(call: re.Match[str], source: str) -> str:
    """A blank answer or function, and then its check."""
    answer = call["answer"] or "answer"
    heading = re.search(rf"^def {answer}\(.*?\)", source, re.MULTILINE)
    blank = f"{heading[0]}: ...\n\n" if heading else f"{answer} = ..."
    return f"{blank}\n{call['call']}{call['name']}, {answer})"


def solved(notebook: NotebookNode) -> NotebookNode:
    """A copy with each solution's code in place of the starter's, and the solutions unfolded."""
    edition = deepcopy(notebook)
    for cell in edition.cells:
        cell.source = practice_blanks.filled_in(cell.source)
    marked = [(n, c) for n, c in enumerate(edition.cells, 1) if ROLES & {*tags_of(c)}]
    for place, (number, cell) in enumerate(marked, 1):
        if "exercise" not in tags_of(cell):
            cell.source = re.sub(r"<details(?![^>]*\bopen\b)", "<details open", cell.source)
        elif cell.cell_type == "code" and not OWN_CHECK.search(cell.source):
            after = marked[place][1] if place < len(marked) else None
            if after is None or "exercise" in tags_of(after):
                raise ValueError(
                    f"The exercise in cell {number} needs a cell tagged solution after it."
                )
            _fill_in(number, cell, after.source)
    return edition


def unsolved(notebook: NotebookNode) -> NotebookNode:
    """A copy with no worked solutions, for homework. The hints stay."""
    edition = deepcopy(notebook)
    edition.cells = [cell for cell in edition.cells if "solution" not in tags_of(cell)]
    return edition


def _fill_in(number: int, starter: NotebookNode, solution: str) -> None:
    """Put a solution's code above the check in cell `number`."""
    fences, call = FENCE.findall(solution), CHECK.search(starter.source)
    if not call:
        raise ValueError(f"The exercise in cell {number} must end with a line that starts check(.")
    if not fences:
        raise ValueError(f"The solution to the exercise in cell {number} needs a ```python fence.")
    code = dedent(fences[-1]).strip("\n")
    if CHECK.search(code):
        raise ValueError(f"The solution to the exercise in cell {number} must not call check.")
    above = starter.source[: call.start()]
    gap = above[len(above.rstrip("\n")) :] or "\n"
    starter.source = _setting_up(starter.source) + code + gap + starter.source[call.start() :]
    starter.outputs, starter.execution_count = [], None
