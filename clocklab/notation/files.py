"""From a file, however it was saved, to its text."""

import codecs
import os
import re
import reprlib
from pathlib import Path

from clocklab.cards import DealError

MAX_BYTES = 10_000_000

_MARKS = {  # UTF-32 first, as its mark begins with UTF-16's
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8-sig",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a ZIP file, or a workbook or document such as .xlsx, .ods or .docx",
    b"\xd0\xcf\x11\xe0": "an .xls workbook or a .doc document",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")


def check_size(size: int) -> None:
    """Refuse more bytes, or characters, than the limit."""
    if size > MAX_BYTES:
        raise DealError(f"This is over the limit of {MAX_BYTES // 10**6} MB. Split it into parts.")


def read_file(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file, stopping just past the limit."""
    if not isinstance(path, str | os.PathLike):
        raise DealError(
            f"path must be the name of a file, not {reprlib.repr(path)}. "
            "To read cards themselves, use Deal.parse."
        )
    try:
        file = Path(path).expanduser()
        if not file.is_dir():
            with file.open("rb") as stream:
                return stream.read(MAX_BYTES + 1)
        problem = "is a folder. Name a file in it."
    except FileNotFoundError:
        problem = "does not exist. Check the name and the folder; to read cards, use Deal.parse."
    except (OSError, ValueError, RuntimeError) as error:
        reason = getattr(error, "strerror", None) or "no file can have that name"
        problem = f"cannot be read: {reason}. Check the name, and that you may open it."
    raise DealError(f"{file_name(path)} {problem}")


def file_name(path: str | os.PathLike[str]) -> str:
    """A path, cut to fit on one line of a message."""
    name = re.sub(r"[\x00-\x1f]", " ", os.fsdecode(path))
    return f"'{name}'" if len(name) <= 80 else f"'…{name[-79:]}'"


def decoded(data: bytes) -> str:
    """The text in some bytes: UTF-8, UTF-16, UTF-32 or else Windows-1252."""
    check_size(len(data))
    kind = next((kind for start, kind in _NOT_TEXT.items() if data.startswith(start)), None)
    if kind is None:
        text = data.decode(_encoding(data), errors="replace")
        if not _CONTROL.search(text):
            return text
        kind = "binary data"
    raise DealError(f"This is {kind}, not plain text. Save the cards as CSV UTF-8 or as .txt.")


def _encoding(data: bytes) -> str:
    for marks, encoding in _MARKS.items():
        if data.startswith(marks):
            return encoding
    even, odd = data[::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
