"""Finding all that a student added to a notebook, as HTML in which their text stays text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape
from typing import NamedTuple

from nbformat import NotebookNode

from clocklab.course.cells import tags_of
from clocklab.course.editions import PROOF_SPACE
from clocklab.course.marking.handed_out import Original
from clocklab.course.site.maths import mathml

PLACEHOLDERS = (PROOF_SPACE, "*Your proof here. Double-click to write.*")
STUDENTS_HEADING = re.compile(r"\W*(my )?(proof|answer|solution|step|case)\b", re.I)
FORMULA = re.compile(r"(\$\$[^$]{1,1000}\$\$|\$[^$\n]{1,1000}\$)")
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")
INLINE_PICTURE = re.compile(rf"(?<=\]\()data:({'|'.join(PICTURES)});base64,([\w+/=]+)")
PLAIN_MATHML = re.compile(
    r"</?m(ath|[ion]|row|frac|sqrt|root|su[bp]|subsup|under|over|underover|text|space|style|table"
    r'|t[rd])( (?!on|href|style)\w+="[^"<>]*")*>'
)


class Passage(NamedTuple):
    """What a student added in one cell, and the heading that it stands under."""

    heading: str
    html: str
    is_proof: bool


def passages_in(cells: Sequence[NotebookNode], source: Original | None) -> list[Passage]:
    """Whatever `cells` hold that `source` does not, and an empty passage for a blank proof."""
    original, as_written = (source.cells, source.own_cells) if source else ([], [])
    given = {_text(cell) for cell in original}
    # A lecturer may have sent their notebook as it is, with their own words in a proof's space.
    given |= {_text(cell) for cell in as_written if "exercise" in tags_of(cell)}
    # A student who typed in a question's own cell has changed it, and the question is cut out.
    changed = sorted(given - {_text(cell) for cell in cells}, key=len, reverse=True)
    asked = [heading for heading, _, is_proof in _placed(original, [], []) if is_proof]
    known = [title for cell in original for title in _titles(cell)]
    found = []
    for heading, cell, is_proof in _placed(cells, known, asked):
        added = "" if _text(cell) in given else _text(cell)
        for text in (*PLACEHOLDERS, *changed):
            added = added.replace(text, "", 1).strip()
        if added or is_proof:
            found.append(Passage(heading, _html(added, cell), is_proof))
    # With as many proofs as were asked for, a heading was reworded and not deleted.
    if len({each.heading for each in found if each.is_proof}) < len(set(asked)):
        return [*(Passage(heading, "", True) for heading in asked), *found]
    return found


def _placed(
    cells: Sequence[NotebookNode], known: list[str], asked: list[str]
) -> Iterator[tuple[str, NotebookNode, bool]]:
    """Each cell, after the heading above it and before whether it is part of a proof.

    A proof fills the section of a heading that is `asked`, up to the next that is `known`. If none
    is known, it runs from its space to the next tagged cell, or heading unlike a student's.
    """
    heading, in_proof = "", "" in asked
    for cell in cells:
        for title in _titles(cell):
            ends_proof = title in known if known else not STUDENTS_HEADING.match(title)
            if ends_proof or not in_proof:
                heading, in_proof = title, title in asked
        is_space = "exercise" in tags_of(cell) and "check(" not in cell.source
        if tags_of(cell) and not known:
            in_proof = is_space
        elif is_space and cell.cell_type != "code":
            in_proof = True
        yield heading, cell, in_proof and ("exercise" in tags_of(cell) or not tags_of(cell))


def _titles(cell: NotebookNode) -> list[str]:
    is_plain = cell.cell_type == "markdown" and not tags_of(cell)
    return re.findall(r"(?m)^#+ +(.*\S)", cell.source) if is_plain else []


def _text(cell: NotebookNode) -> str:
    """A cell's source, whatever an editor has done to the ends of its lines."""
    return "\n".join(line.rstrip() for line in cell.source.splitlines()).strip()


def _html(text: str, cell: NotebookNode) -> str:
    """Text from a cell, and then the pictures pasted in it, as attachments or in the text."""
    attached = [pair for each in cell.get("attachments", {}).values() for pair in each.items()]
    pictures = "".join(
        f'<img alt="A pasted picture" src="data:{kind};base64,{escape("".join(data))}">'
        for kind, data in attached + INLINE_PICTURE.findall(text)
        if kind in PICTURES
    )
    if cell.cell_type == "code":
        return f"<pre>{escape(text)}</pre>" if text else ""
    pieces = FORMULA.split(INLINE_PICTURE.sub("", text))
    markup = "".join(_formula(piece) if n % 2 else escape(piece) for n, piece in enumerate(pieces))
    return f"<p>{markup}</p>{pictures}" if markup else pictures


def _formula(tex: str) -> str:
    """The formula as MathML, or as typed if it is faulty or holds anything but mathematics.

    TeX would drop whatever follows a bare %, so such a formula is shown as typed too.
    """
    with suppress(Exception):
        markup = mathml(tex.strip("$"), display=False)
        if not re.search("[<>]", PLAIN_MATHML.sub("", markup)) and not re.search(r"(?<!\\)%", tex):
            return f'<span title="{escape(tex)}">{markup}</span>'
    return escape(tex)
