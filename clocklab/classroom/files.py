"""The rows of a CSV file, an .xlsx workbook or a list."""

import io
import os
import re
import warnings
import zipfile
from collections.abc import Sequence
from contextlib import closing
from typing import TypeAlias

from clocklab.cards import DealError
from clocklab.notation.csv_rows import Record, records
from clocklab.notation.files import check_size, decoded, file_name, read_file

Source: TypeAlias = str | os.PathLike[str] | list[Sequence[object]]

MAX_UNPACKED, MAX_CELLS = 50_000_000, 2_000_000
NAMED = re.compile(r'([^,;\t|:"]*):(?!(?<=\d:)\d\d\b)(.*)')
DAMAGED = "It is damaged, or is not an .xlsx file. Save it as CSV."
STRICT = b"purl.oclc.org/ooxml"  # The namespace of Strict Open XML, which openpyxl does not read.
OPENING_PARTS = {"_rels/.rels", "xl/workbook.xml"}


def rows_of(path: Source, tab: str | None) -> list[Record]:
    """The filled rows of a file, or of one `tab` of a workbook."""
    if isinstance(path, list):
        return _records(path)
    data = read_file(path)
    if not data.startswith(b"PK\x03\x04"):
        return _rows_of_text(decoded(data))
    check_size(len(data))
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            tabs = _tabs(data, tab)
    except Exception as error:  # A damaged workbook raises almost anything.
        why = error if isinstance(error, DealError) else DAMAGED
        raise DealError(f"{file_name(path)} cannot be read. {why}") from None
    filled = [rows for rows in tabs.values() if rows]
    if len(filled) > 1 or (tab is not None and tab not in list(tabs)):
        raise DealError(f"{file_name(path)} has the tabs {[*tabs]}. Choose one with tab=.")
    return filled[0] if filled else []


def _records(rows: list[Sequence[object]]) -> list[Record]:
    """Rows of values, from a list or a workbook, as text."""
    if not all(isinstance(row, list | tuple) for row in rows):
        raise DealError("Give the name of one file, or a list of rows, each a list of cells.")
    if sum(map(len, rows)) > MAX_CELLS:
        raise DealError(f"These rows have over {MAX_CELLS:,} cells. Split them into parts.")
    texts = (["" if value is None else str(value) for value in row] for row in rows)
    return [Record(line, cells) for line, cells in enumerate(texts, 1) if any(cells)]


def _rows_of_text(text: str) -> list[Record]:
    """The rows of some CSV, or of a typed list."""
    lines = text.splitlines()
    if 2 * sum(map(bool, map(NAMED.match, lines))) <= sum(map(bool, lines)):
        return records(text)
    # A typed list, with a name and a colon before each deal. Its commas part cards, not cells.
    parted = (NAMED.match(line) or re.match(r"([^\W\d]{2,}(?=,)|),?(.*)", line) for line in lines)
    return [Record(n, list(found.groups())) for n, found in enumerate(parted, 1) if found]


def _tabs(data: bytes, wanted: str | None) -> dict[str, list[Record]]:
    """Every tab's name, with its rows if it is the one wanted, or visible when none is."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:  # It unpacks no more than a part declares.
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
            limit = f"{MAX_UNPACKED // 10**6} MB"
            raise DealError(f"Unpacked, it is over the limit of {limit}. Save it as CSV.")
        match archive.namelist():
            case [name] if name.lower().endswith(".csv"):  # A form's replies may come zipped.
                return {name: _rows_of_text(decoded(archive.read(name)))}
        if any(STRICT in archive.read(part) for part in OPENING_PARTS & {*archive.namelist()}):
            raise DealError(
                "It is saved as a Strict Open XML Spreadsheet. Use Save As, and choose the type "
                "Excel Workbook (.xlsx) or CSV."
            )
    import openpyxl

    tabs: dict[str, list[Record]] = {}
    cells = 0
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as book:
        for sheet in book.worksheets:
            rows: list[Sequence[object]] = []
            if sheet.title == wanted or (wanted is None and sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # A wrong size would lose rows.
                for values in sheet.iter_rows(values_only=True):
                    cells += len(values) + 1
                    if cells > MAX_CELLS:
                        raise DealError(f"It has over {MAX_CELLS:,} cells. Save it as CSV.")
                    rows.append(values)
            tabs[sheet.title] = _records(rows)
    return tabs
