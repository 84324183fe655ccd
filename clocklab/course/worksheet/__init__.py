"""Printable worksheets, a different deal on each, and their answer key."""

import hashlib
import io
import os
from collections.abc import Iterable
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.text import Text

from clocklab._arguments import whole_number
from clocklab.cards import STANDARD, Card
from clocklab.course.safe_writing import digest, hash_of, write_whole
from clocklab.course.worksheet.answer_key import key_pages
from clocklab.course.worksheet.student_page import sheet
from clocklab.deal import Deal
from clocklab.drawing import png_and_pdf
from clocklab.game import play
from clocklab.notation import codes

MAX_STUDENTS = 500
MAX_SEED = 2**64 - 1
PAPERS = {"a4": 595.3 + 841.9j, "letter": 612 + 792j}


def write_worksheets(
    path: Path, *, students: int, seed: int, paper: str = "a4", replace: bool = False
) -> tuple[Path, Path]:
    """Write a page for each student to NAME.pdf, and the answers to NAME-key.pdf. Return both.

    A sheet depends only on the seed and its number. A file that is already there may be the key to
    printed sheets, so it changes only if `replace` is true.
    """
    students = whole_number(students, "The number of students", 1, MAX_STUDENTS)
    seed = whole_number(seed, "The seed", 0, MAX_SEED)
    size, targets = PAPERS[paper], _names(path)
    games = {number: play(sheet_deal(seed, number)) for number in range(1, students + 1)}
    sheets = (sheet(number, game.deal, seed, size) for number, game in games.items())
    files = {
        targets[0]: _pdf(sheets, "Clock Patience worksheets"),
        targets[1]: _pdf(key_pages(games, seed, size), "Clock Patience answer key"),
    }
    for target, data in files.items():
        if not replace and os.path.lexists(target) and hash_of(target) != digest(data):
            raise ValueError(
                f"{target} is already there, and may go with sheets that have been printed. "
                "Choose another name, or pass --replace."
            )
    try:
        for target, data in files.items():
            write_whole(target, data)
    except OSError as error:
        raise ValueError(
            f"Cannot write {targets[0]} and its key: {error.strerror or error}. Name a file in a "
            "folder that you can write to, and close any viewer that has the old ones open."
        ) from None
    return targets


def sheet_deal(seed: int, number: int) -> Deal:
    """A fair shuffle, by sorting on a hash, which no release of Python or NumPy can change."""

    def lot(card: Card) -> bytes:
        return hashlib.sha256(f"{seed} {number} {card}".encode()).digest()

    return Deal(tuple(sorted(STANDARD.cards, key=lot)))


def _names(path: Path) -> tuple[Path, Path]:
    """The files for the sheets and for their key."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
        raise ValueError(f"{path} is a folder. Name a file, such as {path / 'worksheets.pdf'}.")
    if path.suffix.lower() != ".pdf":
        path = path.with_name(f"{path.name}.pdf")
    return path, path.with_name(f"{path.stem}-key{path.suffix}")


def _pdf(pages: Iterable[str], title: str) -> bytes:
    file = io.BytesIO()
    metadata = {"Title": title, "CreationDate": None}
    with png_and_pdf.own_style(), PdfPages(file, metadata=metadata) as pdf:
        for page in pages:
            pdf.savefig(_figure(page), transparent=True)
    return file.getvalue()


def _figure(page: str) -> Figure:
    """The page as a figure, with its deal codes in a typeface that is easy to copy from."""
    figure = png_and_pdf.figure(page)
    for text in figure.findobj(Text):
        if text.get_text().startswith(codes.PREFIX):
            text.set_fontfamily("monospace")
    return figure
