"""Blanking a homework of practice questions, which each student gets from their own ID."""

import re
from collections.abc import Sequence

from nbformat import NotebookNode

from clocklab.course.cells import setting_up

# A practice question's own check, as in q.check(answer), and the ID that it was made from.
OWN_CHECK = re.compile(r"""\b(\w+)\.check\((?!\s*["']|\s*name=)""")
STUDENT = re.compile(r"\bpractice\([^()]*\brng\s*=\s*([A-Za-z_]\w*)")
BLANK = re.compile(r"answer = \.\.\.(?=\n(\w+)\.check\(answer\))")


def blank(cells: Sequence[NotebookNode]) -> bool:
    """Take the lecturer's own ID out of these code cells, with its questions and their answers.

    Return whether they ask any practice question. If not, they are left alone.
    """
    code = "\n".join(cell.source for cell in cells)
    if not re.search(r"\bpractice\(", code) or "def practice(" in code:
        return False
    for cell in cells:
        for name in set(STUDENT.findall(code)):
            typed_id = rf"""(?m)^{name}\s*=\s*(".*?"|'.*?'|\d+)"""
            cell.source = re.sub(typed_id, f'{name} = ""', cell.source)
        if questions := dict.fromkeys(OWN_CHECK.findall(cell.source)):
            starters = [f"answer = ...\n{question}.check(answer)" for question in questions]
            asking = re.findall(r'(?ms)^\w+ = ""|^\w+\s*=\s*[\w.]*practice\(.*?\)', cell.source)
            cell.source = setting_up(cell.source) + "\n".join([*asking, *starters])
        cell.outputs, cell.execution_count = [], None
    return True


def filled_in(source: str) -> str:
    """A cell's source with each blank answered, as a practice question knows its own answer."""
    return BLANK.sub(r"answer = \1.answer", source)
