"""A class's results, from the sheet that they were entered in.

No row is lost, and no column is chosen without a word.
"""

from itertools import chain

from clocklab.cards import STANDARD, DealError, Deck
from clocklab.classroom import columns
from clocklab.classroom.columns import Columns
from clocklab.classroom.files import Source, rows_of
from clocklab.classroom.replies import Form, replies
from clocklab.classroom.results import Sheet
from clocklab.classroom.tallies import tallied
from clocklab.notation.dealing_order import Dealer
from clocklab.notation.spelling import Speller
from clocklab.notation.spreadsheet import Spreadsheet


def read_class(
    path: Source,
    *,
    cards: Columns = None,
    name: Columns = None,
    prediction: Columns = None,
    result: Columns = None,
    played: Columns = None,
    won: Columns = None,
    tab: str | None = None,
    deck: Deck = STANDARD,
    listed: str = "top-first",
    dealt: str | None = None,
) -> Sheet:
    """Read a CSV or .xlsx sheet with a row for each deal, or a tally of games `played` and `won`.

    In place of a file's name you may give a list of rows, each a list of cells. The sheet shows
    which columns it used. To name one yourself, give its heading or its number from 1, or a list
    of those; where two could be meant, you must. `tab` names a workbook's sheet. The other options
    are those of `Deal.parse`.

    >>> read_class([["Name", "Played", "Won"], ["Table 1", 10, 0], ["Table 2", 12, 2]])
    2 wins in 22 games: 9.1%
    The 95% interval is 2.5% to 27.8%. It holds 1/13 = 7.7%.
    How the sheet was read
    Names: column 1 ('Name').
    Games played: column 2 ('Played').
    Games won: column 3 ('Won').
    Headings: line 1.
    """
    dealer = Dealer(deck, listed, dealt)
    table = Spreadsheet(rows_of(path, tab), Speller(deck))
    names = columns.of_names(table, name)
    spans = table.card_columns() if cards is None else [columns.given_for(table, "cards", cards)]
    if cards is not None and len(spans[0]) not in (len(deck.hours), deck.size):
        spans = [[column] for column in spans[0]]

    may_be_a_tally = played is not None or (cards is None and not table.holds_deals(spans))
    if may_be_a_tally and (pairs := columns.of_counts(table, played, won)):
        rows, doubts = tallied(table, names, pairs)
        games, wins = zip(*pairs, strict=True)
        used = {"Names": names, "Games played": games, "Games won": wins}
        account = columns.account(table, used, "To count other games, pass played= and won=.")
        return Sheet(rows, deck, doubts + account)

    no_replies_yet = table.header.line and not table.body
    half_a_tally = may_be_a_tally and columns.resembles_tally(table)
    running_down = any(_runs_down(table, span) for span in spans)
    if played is not None or half_a_tally or running_down or not (spans or no_replies_yet):
        raise DealError(
            "No column holds a deal in each row, nor is there a tally. Give each deal a row, and "
            'name its column with cards="its heading", or name a tally’s with played= and won=.'
        )
    of_cards = [*chain(*spans)]
    names = [column for column in names if column not in of_cards]
    guesses = columns.of_verdicts(table, "prediction", prediction, len(spans))
    results = columns.of_verdicts(table, "result", result, len(spans), taken=guesses)
    form = Form(names, spans, guesses, results)
    used = {
        "Names": names,
        "Cards": of_cards,
        "Predictions": columns.understood(table, guesses),
        "Results": columns.understood(table, results),
    }
    cure = "To be used, a column must say win or lose, and be passed as prediction= or result=."
    entries = (each for row in table.body for each in replies(table, row, form, dealer))
    return Sheet(entries, deck, columns.account(table, used, cure))


def _runs_down(table: Spreadsheet, span: list[int]) -> bool:
    """Whether each of these columns is a whole deck, or a deal's bottom cards."""
    singles = 1 < len(span) == sum(table.usual[column] for column in span)
    bottoms = len(table.body) == len(table.deck.hours) > 4 and not table.is_deal(len(span))
    return table.runs_down(span) or (singles and bottoms)
