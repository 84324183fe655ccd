import gzip
import io
import pickle
import re
import zipfile
from contextlib import suppress
from itertools import product

import pytest

import clocklab as cl
from clocklab import read_deals
from clocklab.notation.files import MAX_BYTES

DEALS = [cl.example("win"), cl.example("long-loop")]
TEXT = "# Zoë’s decks\n" + "".join(f"{deal}\n\n" for deal in DEALS)
pytestmark = pytest.mark.filterwarnings("error")  # No line may be passed over unasked.


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Zoë's decks.csv"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving(path, encoding, newline):
    path.write_text(TEXT, encoding=encoding, newline=newline)
    assert read_deals(path) == read_deals(str(path)) == DEALS


def test_the_options_apply_to_every_deck(path):
    path.write_text("\n".join(" ".join(map(str, deal.cards[::-1])) for deal in DEALS) + "\n#\n")
    assert read_deals(path, listed="bottom-first") == DEALS


def workbook():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", TEXT)
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (workbook(), r"\.xlsx.*Save the cards as CSV"),
        (gzip.compress(TEXT.encode()), "binary data"),
        (b"{\\rtf1 7H KS}", "rich text"),
        (b"", "no cards"),
        (b"\n7H 8X", "Line 2: '8X'"),
        ("7♥ K♠".encode("cp1252", "replace"), "save as UTF-8"),
        (b" " * (MAX_BYTES + 1), "limit of 10 MB"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_named_with_its_fault(path, data, cause):
    path.write_bytes(data)
    with pytest.raises(cl.DealError, match=rf"decks\.csv': .*{cause}"):
        read_deals(path)


def test_a_file_may_reach_the_limit(path):
    path.write_bytes(TEXT.encode().ljust(MAX_BYTES))
    assert read_deals(path) == DEALS


def test_paths_that_are_not_files(path):
    for wrong, cause in [
        (path, "does not exist"),
        (path.parent, "is a folder"),
        ("a\0b", "cannot be read"),
        (TEXT * 100, "cannot be read|does not exist"),
        (0, "name of a file"),
    ]:
        with pytest.raises(cl.DealError, match=cause) as caught:
            read_deals(wrong)
        assert len(str(caught.value)) < 200


def test_a_small_decks_columns_may_be_numbered_from_nought(path):
    path.write_text("Name,0,1,2,3,4\nTable 1,3C,5C,4S,2D,4D\n")
    assert [deal.ranks for deal in read_deals(path, deck=cl.Deck(6, 4))] == [(3, 5, 4, 2, 4)]


WIN = "K A A 3 3 5 5 7 7 9 9 J".split()  # noqa: SIM905
WAYS = [
    *(mark.join(WIN) for mark in "-/.+_\\·~"),
    f"{', '.join(WIN[:-1])} and J",
    *(gap.join(f"{hour}{to}{card}" for hour, card in enumerate(WIN, 1))
      for gap in (", ", " ") for to in ("=", " = ", "→", " -> ")),
]  # fmt: skip


@pytest.mark.parametrize("typed", WAYS)
def test_bottom_cards_may_be_joined_as_people_join_them(path, typed):
    path.write_text(f"Ann: {' '.join(WIN)}\nBob: {typed}\nCy: {' '.join(WIN)}", encoding="utf-8")
    assert read_deals(path) == cl.read_class(path).deals == [cl.Deal.parse(WIN)] * 3


@pytest.mark.parametrize("mark", ["", "-", "/", " "])
@pytest.mark.parametrize("name", ["", "Bob: "])
def test_no_slip_in_a_deal_makes_its_line_pass_for_a_title(path, mark, name):
    for place, slip in product(range(12), ["X", "k", "0", "?", "xx", ""]):
        typed = mark.join([*WIN[:place], slip, *WIN[place + 1 :]])
        path.write_text(f"Ann: {' '.join(WIN)}\n{name}{typed}\nCy: {' '.join(WIN)}")
        with suppress(cl.DealError):
            assert len(read_deals(path)) == 3, typed


def test_bottom_cards_that_run_down_are_told_to_run_across(path):
    path.write_text("Ann,Bob,Cy\n" + "".join(f"{card},{card},{card}\n" for card in WIN))
    for read in (read_deals, cl.read_class):
        with pytest.raises(cl.DealError, match="each deal a row"):
            read(path)


@pytest.mark.parametrize("title", ["A00123456789", "STAT2001-2026", "2026-10-05T09:30"])
def test_a_students_number_or_a_date_is_no_garbled_deal(path, title):
    path.write_text(f"Results for {title}\n{' '.join(WIN)}")
    with pytest.warns(UserWarning, match="line 1 'Results for"):
        assert read_deals(path) == [cl.Deal.parse(WIN)]


ONE, TWO = "4 9 K A 5 2 8 Q 6 7 3 10", "2 A K K K K 7 3 3 3 3 4"
WIDE = "Name," + ",".join(f"Card {n}" for n in range(1, 13))


def down(cards, form):
    return [form.format(card=card, n=n, far=60 - 3 * n) for n, card in enumerate(cards.split(), 1)]


# The first release read each of these as the same two deals. With them go the lines to be named.
WITH_WORDS = {
    "footer": (["Name,Cards", f"Al,{ONE}", f"Bo,{TWO}", "Thanks, everyone"], [4]),
    "titles": (["Table one, back row", ONE, "Table two, front row", TWO], [1, 3]),
    "section": (
        [WIDE, "Morning group" + "," * 12, *(f"Al,{c.replace(' ', ',')}" for c in (ONE, TWO))],
        [2],
    ),
    "absent": (["Name,Cards", f"Al,{ONE}", "Eve,absent", "Di,", f"Bo,{TWO}"], [3, 4]),
    "more words than deals": (
        ["Week 3,", "Name,Cards", "Morning,", f"Al,{ONE}", "Noon,", f"Bo,{TWO}", "End,"],
        [1, 3, 5, 7],
    ),
    "typed": ([f"Al: {ONE}", "Eve: forgot", f"Bo: {TWO}"], [2]),
    "commas in titles, tabs in rows": (
        [
            "Week 3, Monday",
            "Name\tCards",
            f"Al\t{ONE}",
            "Absent: Cy, Di",
            "So, on we go",
            f"Bo\t{TWO}",
            "Thanks, all",
        ],
        [1, 4, 5, 7],
    ),
    "between decks that run down": (
        ["Name,Card", *down(ONE, "Al,{card}"), "Name: Bo, Table: 4", *down(TWO, "Bo,{card}")],
        [14],
    ),
    "a count above the header": (
        ["Total,2", "Name,Card", *down(ONE, "Al,{card}"), *down(TWO, "Bo,{card}")],
        [1],
    ),
    "a first row with no header": (["Pair 1,,win", f"Pair 2,{ONE},win", f"Pair 3,{TWO},lose"], [1]),
    "a few notes": (
        ["Card,Notes", "4,bent", *down(ONE, "{card},")[1:], "", *down(TWO, "{card},")],
        [],
    ),
    "numbers beside": (
        ["Turned,Name,Card", *down(ONE, "{far},Al,{card}"), *down(TWO, "{far},Bo,{card}")],
        [],
    ),
    "two in a cell": (["Name,Cards", f'Al,"{ONE}', f'{TWO}"'], []),
    "header twice": (["Name,Cards", f"Al,{ONE}", "Name,Cards", "# Late, as ever", f"Bo,{TWO}"], []),
}


@pytest.mark.parametrize("name", WITH_WORDS)
def test_lines_of_words_are_passed_over_and_named(path, recwarn, name):
    lines, passed = WITH_WORDS[name]
    path.write_text("\n".join(lines))
    assert read_deals(path) == [cl.Deal.parse(ONE), cl.Deal.parse(TWO)]
    named = [int(n) for w in recwarn for n in re.findall(r"line (\d+) ", str(w.message))]
    assert named == passed
    assert all(warning.filename == __file__ for warning in recwarn)


def test_a_second_deck_may_stand_past_the_last_heading(path):
    first, second = (" ".join(map(str, deal.cards)) for deal in DEALS)
    path.write_text("Name,Deck\n" + f"Al,{first}\n" * 3 + f"Bo,{first},{second}")
    assert read_deals(path) == [DEALS[0]] * 3 + DEALS


def test_a_title_with_a_comma_takes_no_column_from_the_cards(path):
    rows = [",".join(map(str, DEALS[0].ranks[n : n + 13])) for n in range(0, 52, 13)]
    path.write_text("\n".join(["Cards, top first", *rows, "Again", *rows]))
    with pytest.warns(UserWarning, match="line 6 'Again'"):
        assert [deal.ranks for deal in read_deals(path)] == [DEALS[0].ranks] * 2


@pytest.mark.parametrize(
    "header", ["1st dealt,2nd dealt,3rd dealt,4th dealt", "Cards in the order dealt", "Dealt first"]
)
def test_piles_in_the_order_dealt_are_not_read_upside_down(path, header):
    piles = (f"{n},{','.join(map(str, pile[::-1]))}" for n, pile in DEALS[0].piles.items())
    path.write_text("\n".join([f"Pile,{header}", *piles]))
    with pytest.raises(cl.DealError, match='listed="bottom-first"'):
        read_deals(path)
    assert read_deals(path, listed="bottom-first") == DEALS[:1]


def test_an_error_keeps_its_fields_in_a_pickle(path):
    path.write_text("AS 2S")
    with pytest.raises(cl.DealError) as caught:
        read_deals(path)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert str(copy) == str(caught.value) == caught.value.args[0]
    assert copy.place.endswith("decks.csv': Line 1") and "Deck(" not in copy.worded({})
