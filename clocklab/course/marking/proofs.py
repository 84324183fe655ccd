"""Finding what a student wrote for each proof, as HTML in which their text stays text."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from html import escape
from itertools import dropwhile, takewhile

from nbformat import NotebookNode

from clocklab.course.cells import tags_of
from clocklab.course.site.maths import mathml

# Each heading that was handed out. If it asks for a proof, the text of the cells under it.
Questions = dict[str, list[str]]
Section = tuple[str, list[NotebookNode]]

PLACEHOLDER = re.compile(r"\*Your proof here\.[^*\n]*(to write|shows it)\.\*")
STUDENTS_HEADING = re.compile(r"\W*(my )?(proof|answer|solution|part|step|case)\b", re.I)
FORMULA = re.compile(r"(\$\$[^$]{1,1000}\$\$|\$[^$\n]{1,1000}\$)")
PLAIN_MATHML = re.compile(
    r"</?m(ath|[ion]|row|frac|sqrt|root|su[bp]|subsup|under|over|underover|text|space|style|table"
    r'|t[rd])( (?!on|href|style)\w+="[^"<>]*")*>'
)


def questions_in(notebooks: Iterable[NotebookNode]) -> Questions:
    asked: Questions = {}
    for notebook in notebooks:
        for heading, cells in _sections(notebook.cells, lambda title, above: False):
            texts = [cell.source for cell in cells if not _is_space(cell)]
            asked.setdefault(heading, []).extend(texts if len(texts) < len(cells) else ())
    return asked


def proofs_in(cells: Iterable[NotebookNode], questions: Questions) -> dict[str, str]:
    """By heading, all that was not handed out. If that is unknown, all from the space onwards."""

    def students_own(title: str, above: Section) -> bool:
        in_proof = bool(questions.get(above[0])) or any(map(_is_space, above[1]))
        return in_proof and title not in questions and bool(STUDENTS_HEADING.match(title))

    proofs: dict[str, str] = {}
    for heading, section in _sections(cells, students_own):
        if not (given := questions.get(heading, [])):
            section = [*takewhile(_is_open, dropwhile(lambda cell: not _is_space(cell), section))]
        if section:
            written = "".join(_html(cell, given) for cell in filter(_is_open, section))
            proofs[heading] = proofs.get(heading, "") + written
    return proofs


def _sections(
    cells: Iterable[NotebookNode], joins: Callable[[str, Section], bool]
) -> list[Section]:
    sections: list[Section] = [("", [])]
    for cell in cells:
        plain = cell.cell_type == "markdown" and not tags_of(cell)
        titles = re.findall(r"(?m)^#+ +(.*\S)", cell.source) if plain else []
        if titles and not joins(titles[0], sections[-1]):
            sections.append((titles[-1], []))
        sections[-1][1].append(cell)
    return sections


def _is_space(cell: NotebookNode) -> bool:
    """Whether a cell is the space for a proof, even if it has been turned into code."""
    return "exercise" in tags_of(cell) and (cell.cell_type != "code" or "check(" not in cell.source)


def _is_open(cell: NotebookNode) -> bool:
    return _is_space(cell) or not tags_of(cell)


def _html(cell: NotebookNode, set_texts: list[str]) -> str:
    source = PLACEHOLDER.sub("", cell.source).strip()
    for given in sorted(map(str.strip, set_texts), key=len, reverse=True):
        source = source.removeprefix(given).strip()
    pieces = FORMULA.split(source)
    text = "".join(_formula(piece) if n % 2 else escape(piece) for n, piece in enumerate(pieces))
    return (text and f"<p>{text}</p>") + "".join(
        f'<img alt="A pasted picture" src="data:{kind};base64,{escape("".join(data))}">'
        for picture in cell.get("attachments", {}).values()
        for kind, data in picture.items()
        if kind in ("image/png", "image/jpeg", "image/gif", "image/webp")
    )


def _formula(tex: str) -> str:
    """The formula as MathML, or as typed if it is faulty or holds anything but mathematics."""
    with suppress(Exception):
        markup = mathml(tex.strip("$"), display=False)
        if not re.search("[<>]", PLAIN_MATHML.sub("", markup)):
            return markup
    return escape(tex)
