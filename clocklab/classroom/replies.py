"""A sheet with a deal in each row, and perhaps a prediction and a result beside it."""

from collections.abc import Iterator
from typing import NamedTuple

from clocklab.arrows import loops
from clocklab.cards import DealError
from clocklab.classroom.columns import verdict
from clocklab.classroom.results import Entry, Problem
from clocklab.deal import Deal
from clocklab.notation.csv_rows import Record
from clocklab.notation.dealing_order import Dealer
from clocklab.notation.reading import orders_at
from clocklab.notation.spreadsheet import Spreadsheet


class Form(NamedTuple):
    """The columns of a reply. `spans` has those of each deal, to which the verdicts answer."""

    names: list[int]
    spans: list[list[int]]
    predictions: list[int]
    results: list[int]


def replies(
    table: Spreadsheet, row: Record, form: Form, dealer: Dealer
) -> Iterator[Entry | Problem]:
    """An entry for each deal in a row, or a problem for each that cannot be read."""

    def problem(error: DealError) -> Problem:
        return Problem(
            row.line, row.text(form.names), str(DealError(error.reason, "", error.cures))
        )

    try:
        row, filled = table.aligned(row, form.spans)
    except DealError as error:
        yield problem(error)
        return
    for span in filled:
        index = [each[0] for each in form.spans].index(span[0])
        verdicts = form.predictions, form.results
        said = [verdict(table, row, columns[index]) if columns else None for columns in verdicts]
        try:
            for order in orders_at(table, row, span, dealer):
                deal = Deal(*order)
                yield Entry(row.line, row.text(form.names), 1, int(not loops(deal)), deal, *said)
        except DealError as error:
            yield problem(error)
