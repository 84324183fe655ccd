"""Which columns and rows of a class's sheet are taken, and that the sheet says so."""

import zipfile

import openpyxl
import pytest

import clocklab as cl

WIN, LOSS = "K A A 3 3 5 5 7 7 9 9 J", "4 9 K A 5 2 8 Q 6 7 3 10"


def read(text, **options):
    """The sheet whose rows are parted by bars, and its cells by commas."""
    return cl.read_class([row.split(",") for row in text.split("|")], **options)


def said(sheet, opening):
    (line,) = (line for line in repr(sheet).splitlines() if line.startswith(opening))
    return line


@pytest.mark.parametrize(
    ("heading", "cells"), [("Predicted wins", (3, 4)), ("Win %", (10, 0)), ("Win rate", (1, 0))]
)
def test_a_forecast_or_a_rate_is_no_count_of_wins(heading, cells):
    sheet = read(f"Name,Played,{heading},Won|Al,10,{cells[0]},1|Bo,10,{cells[1]},0")
    assert (sheet.won, sheet.played) == (1, 20)
    assert said(sheet, "Games won") == "Games won: column 4 ('Won')."
    assert f"column 3 ('{heading}')" in said(sheet, "Wins and losses left unused")
    with pytest.raises(ValueError, match="won="):
        read(f"Name,Played,{heading}|Al,10,{cells[0]}|Bo,10,{cells[1]}")


WEEKS = "Name,Week 1 played,Week 1 won,Week 2 played,Week 2 won|Al,10,1,10,1|Bo,12,0,12,2|Cy,,,3,0"


@pytest.mark.parametrize("options", [{}, {"played": 2}, {"played": 2, "won": [3, 5]}])
def test_two_columns_of_wins_are_refused_by_name(options):
    with pytest.raises(ValueError, match=r"'Week 1 won'.*'Week 2 won'.*played= and won="):
        read(WEEKS, **options)


def test_two_weeks_are_counted_as_asked():
    both, second = read(WEEKS, played=[2, 4], won=[3, 5]), read(WEEKS, played=4, won="week 2 won")
    assert (both.won, both.played, both.problems) == (4, 47, [])
    assert (second.won, second.played) == (3, 25)
    assert "'Week 1 won'" in said(second, "Wins and losses left unused")


@pytest.mark.parametrize(
    "header",
    [
        "Name,Date played,Games played,Games won",
        "Name,Date,How many did you play?,How many of those played did you win?",
    ],
)
def test_a_heading_that_only_mentions_play_is_no_rival(header):
    sheet = read(f"{header}|Al,5 Oct,10,1|Bo,5 Oct,12,0")
    assert (sheet.won, sheet.played) == (1, 22)


@pytest.mark.parametrize("comment", ["lost all", "so mean", "average", "Total", "all"])
@pytest.mark.parametrize(
    "form", ["Name,Played,Won,Comment|Al,10,1,|Bo,12,0,{}", "Comment,Played,Won|,10,1|{},12,0"]
)
def test_no_comment_drops_a_row(form, comment):
    sheet = read(form.format(comment))
    assert (sheet.won, sheet.played, sheet.problems) == (1, 22, [])


@pytest.mark.parametrize(
    ("text", "played", "doubted"),
    [
        ("Email,Name,Played,Won" + "|anonymous,,5,0" * 4, 20, None),
        ("Played,Won|5,0|5,0|5,0|15,0", 30, 5),
        ("Name,Played,Won|Al,5,0|Bo,5,0|Cy,5,0|Wing Sum,15,0|Di,1,0", 31, 5),
        ("Name,Played,Won|Di,15,0|Al,5,0|Bo,10,0", 30, 2),
        ("Name,Played,Won|Al,5,0|Bo,5,0|,10,1", 20, None),
        ("Name,Played,Won|Class,300,25", 300, None),
    ],
)
def test_a_row_that_happens_to_equal_a_sum_is_counted(text, played, doubted):
    sheet = read(text)
    assert (sheet.played, sheet.problems) == (played, [])
    doubts = [line.split()[1] for line in repr(sheet).splitlines() if "equals the sum" in line]
    assert doubts == ([str(doubted)] if doubted else [])


@pytest.mark.parametrize("label", [",Class", ",", ",Class total", "Total,", ",Everyone"])
@pytest.mark.parametrize("line", [2, 5])
def test_a_sum_is_named_and_not_counted_at_either_end(label, line):
    rows = ["ID,Name,Played,Won", "1,Al,10,1", "2,Bo,12,0", "3,Cy,8,0"]
    rows.insert(line - 1, f"{label},30,1")
    sheet = read("|".join(rows))
    assert (sheet.won, sheet.played, [p.line for p in sheet.problems]) == (1, 30, [line])


def test_a_count_may_be_written_as_numpy_or_a_wide_keyboard_writes_it():
    sheet = read("Name,Played,Won|Al,1.0e+01,1.0|Bo,１２,０|Cy,inf,0|Di,2.5,0|Eve,nan,0|Flo,1e9,0")
    assert (sheet.won, sheet.played, [p.line for p in sheet.problems]) == (1, 22, [4, 5, 6, 7])


def test_a_numbered_header_may_have_any_heading_beside_it():
    cards = (text.replace(" ", ",") for text in (WIN, LOSS))
    header = ",".join(["Name", *map(str, range(1, 13)), "No. of Kings"])
    sheet = read("{}|Oak,{},1|Elm,{},1".format(header, *cards))
    assert (sheet.won, sheet.played, sheet.problems) == (1, 2, [])
    assert said(sheet, "Cards") == "Cards: column 2 ('1') to column 13 ('12')."


@pytest.mark.parametrize(
    "first", ["Pair 1,,win", "Pair 1,forgot,win", "Ann,,lose", "Ann,lost it,win"]
)
def test_a_first_row_with_no_deal_is_no_header(first):
    sheet = read(f"{first}|Pair 2,{WIN},win|Pair 3,{LOSS},win")
    assert sheet.names == ["Pair 2", "Pair 3"]
    assert [problem[:2] for problem in sheet.problems] == [(1, first.split(",")[0])]


@pytest.mark.parametrize("stem", ["Q", "Response "])
def test_wins_and_losses_under_numbered_headings_are_named_and_may_be_used(stem):
    text = f"{stem}1,{stem}2,{stem}3,{stem}4|Al,{LOSS},Win,lose|Bo,{WIN},I will win,won"
    sheet = read(text)
    assert (sheet.names, sheet.won, sheet.problems) == (["Al", "Bo"], 1, [])
    unused = said(sheet, "Wins and losses left unused")
    assert f"'{stem}3'" in unused and f"'{stem}4'" in unused and "prediction=" in unused
    sheet = read(text, prediction=f"{stem}3", result=4)
    assert [(e.prediction, e.result) for e in sheet.entries] == [(True, False), (True, True)]
    assert "unused" not in repr(sheet)


def test_predictions_in_other_words_are_named_as_unused():
    sheet = read(f"Name,Cards,Prediction|Al,{WIN},no chance|Bo,{LOSS},sure to")
    assert "column 3 ('Prediction')" in said(sheet, "Wins and losses left unused")


def test_two_columns_of_predictions_are_refused_by_name():
    with pytest.raises(ValueError, match=r"'First guess'.*'Second guess'.*prediction="):
        read(f"Name,Cards,First guess,Second guess|Al,{WIN},win,lose")


def test_the_header_with_words_is_taken_of_several_and_the_others_are_named():
    sheet = read(
        "StartDate,Status,Q1,Q2,Q3|Start Date,Response Type,Name,Bottom cards,Prediction|"
        + ",".join(f'{{"ImportId":"{letter}"}}' for letter in "abcde")
        + f"|2026-10-05 09:30,IP Address,Al,{LOSS},win|2026-10-05 09:31,IP Address,Bo,{WIN},lose"
    )
    assert [(e.name, e.won, e.prediction) for e in sheet.entries] == [
        ("Al", 0, True),
        ("Bo", 1, False),
    ]
    assert said(sheet, "Headings") == "Headings: line 2."
    assert "line 1" in said(sheet, "Not read") and [p.line for p in sheet.problems] == [3]


@pytest.mark.parametrize(
    ("header", "cells", "name", "columns"),
    [
        ("Username,Name,Name [Score]", "s@example.org,Pair 1,-- / 0", "Pair 1", [2]),
        ("name,id,501: Name", "Student One,700,Pair 1", "Student One", [1]),
        ("Email,Name,Name2", "anonymous,,Pair 1", "Pair 1", [3]),
        ("First name,Last name,Username", "Al,Oak,ao1", "Al Oak", [1, 2]),
        ("Name,Surname,Group", "Al,Oak,B", "Al Oak", [1, 2]),
        ("Name 1,Name 2,Group", "Al,Bo,B", "Al Bo", [1, 2]),
        ("Group,Table,Mood", "B,7,fine", "B 7", [1, 2]),
    ],
)
def test_one_name_is_taken_and_its_columns_are_shown(header, cells, name, columns):
    sheet = read(f"{header},Cards|{cells},{WIN}")
    shown = [f"column {number} ('{header.split(',')[number - 1]}')" for number in columns]
    assert (sheet.names, said(sheet, "Names")) == ([name], f"Names: {' and '.join(shown)}.")


def test_a_quizs_scores_are_not_taken_for_unused_predictions():
    sheet = read(f"Name,Cards,Prediction,Prediction [Score]|Al,{WIN},win,-- / 0")
    assert sheet.entries[0].prediction and "unused" not in repr(sheet)


def test_a_strict_workbook_is_named_as_one(tmp_path):
    usual, strict = tmp_path / "usual.xlsx", tmp_path / "strict.xlsx"
    openpyxl.Workbook().save(usual)
    with zipfile.ZipFile(usual) as source, zipfile.ZipFile(strict, "w") as target:
        for name in source.namelist():
            text = source.read(name).decode()
            for part in ("officeDocument", "spreadsheetml"):
                text = text.replace(
                    f"schemas.openxmlformats.org/{part}/2006", f"purl.oclc.org/ooxml/{part}"
                )
            target.writestr(name, text)
    with pytest.raises(cl.DealError, match=r"Strict Open XML.*Excel Workbook"):
        cl.read_class(strict)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Date,Played,Won|1/2/26,10,1|2/2/26,12,0|3/2/26,8,2|Total,30,3|Average,10,1", [5, 6]),
        ("Name,Played,Won,Comment|Al,10,1|Bo,12,0|Cy,8,2|,10,1,Average", [5]),
        ("Name,Played,Won|Al,10,1|,12,0|Cy,8,2|,30,3", [5]),
        ("Student number,Played,Won|701,10,1|702,12,0|703,8,2|,30,3", [5]),
        ("Name,Played,Won|Al,10,1|Bo,10,0|,20,1|Cy,8,2|Di,2,0|,10,2|,30,3", [4, 7, 8]),
        ("Played,Won,|10,1,|12,0,|8,2,|30,3,Total|10,1,Average", [5, 6]),
        ("Group,Name,Played,Won|A,Al,10,1|A,Bo,12,0|A,,22,1|B,Cy,4,2|B,Di,4,0|B,,8,2", [4, 7]),
        ("Name,Played,Won|Total Recall,10,1|Average Joes,12,0|All Stars,8,2", []),
        *(
            (f"Name,Played,Won|Al,10,1|Bo,12,0|Cy,8,2|{label}", [5])
            for label in (
                *("Subtotal,30,3", "Total (3 students),30,3", "Group A total,30,3", "Σ,30,3"),
                *("Sum of all,30,3", "Combined,30,3", "Avg,10,1", "Average per student,10,1"),
            )
        ),
    ],
)
def test_rows_about_the_others_are_not_counted(text, lines):
    sheet = read(text)
    assert (sheet.won, sheet.played, [problem.line for problem in sheet.problems]) == (3, 30, lines)


@pytest.mark.parametrize(
    "header",
    [
        "Games played (expected: 10),Games won (number not %)",
        "How many games do you think you played?,Won",
        "Number of games,Actual wins (not predicted)",
        "Total games,How many did you win? We will add them up",
    ],
)
def test_instructions_in_a_heading_do_not_hide_a_tally(header):
    assert read(f"Name,{header}|Al,10,1|Bo,12,2").won == 3


@pytest.mark.parametrize(
    "header", ["Played,Didn't win", "Played,Games without a win", "Trials,Wins", "Won,Lost"]
)
def test_half_a_tally_is_refused_with_the_cure(header):
    with pytest.raises(ValueError, match="played= and won="):
        read(f"Name,{header}|Al,10,9|Bo,12,11")


@pytest.mark.parametrize("heading", ["Right answer 1", "Notes"])
def test_a_deal_that_is_only_quoted_is_not_counted(heading):
    sheet = read(f"Name,Response 1,{heading}|Al,{LOSS},{WIN}|Bo,{LOSS},{WIN}")
    assert (sheet.won, sheet.played, sheet.problems) == (0, 2, [])


def test_a_second_deal_may_first_come_late(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("Name,Deck 1,Deck 2\n" + f"Al,{LOSS},\n" * 70 + f"Bo,{LOSS},{WIN}")
    sheet = cl.read_class(path)
    assert (sheet.won, sheet.played, sheet.deals) == (1, 72, cl.read_deals(path))


def test_a_column_that_was_asked_for_and_not_understood_is_named_as_unused():
    sheet = read(f"Name,Cards,Did you lose?|Al,{WIN},no|Bo,{LOSS},yes", result=3)
    assert "must say win or lose" in said(sheet, "Wins and losses left unused")
    assert "Results:" not in repr(sheet)


def test_deals_are_read_in_preference_to_a_tally_beside_them():
    sheet = read(f"Name,Played,Won,Cards|Al,10,0,{WIN}|Bo,12,0,{LOSS}")
    assert (sheet.won, sheet.played) == (1, 2)


@pytest.mark.parametrize("first", ["win", "7", "AS KD"])
def test_with_no_headings_a_reply_a_number_or_cards_are_not_the_name(first):
    assert read(f"{first},Al,{WIN}|{first},Bo,{LOSS}").names == ["Al", "Bo"]


def test_with_no_headings_names_may_be_those_of_cards():
    assert read(f"Jack,{WIN}|Ace,{LOSS}").names == ["Jack", "Ace"]


def test_one_card_under_each_student_is_not_read_as_twelve_deals():
    rows = [["Al", "Bo", "Cy"], *zip(WIN.split(), LOSS.split(), WIN.split(), strict=True)]
    with pytest.raises(cl.DealError, match="Give each deal a row"):
        cl.read_class(rows)


@pytest.mark.parametrize("label", ["Total", "Everyone"])
def test_a_sum_keeps_its_name_when_that_stands_after_the_counts(label):
    sheet = read(f"Played,Won,Name|10,1,Al|12,0,Bo|99,9,{label}")
    assert (sheet.played, [problem[:2] for problem in sheet.problems]) == (22, [(4, label)])


@pytest.mark.parametrize(("more", "played"), [("", 27), ("|,9,0", 56)])
def test_a_missing_name_marks_a_sum_only_where_half_the_rows_have_one(more, played):
    assert read(f"Name,Played,Won|Al,10,1|Bo,10,0|,20,1|,7,0{more}").played == played


def test_a_bad_count_is_explained():
    (problem,) = read("Name,Played,Won|Al,10,1|Bo,1,2").problems
    assert (problem.line, problem.name) == (3, "Bo") and "no more won than played" in problem.reason


def test_a_sheet_with_no_games_shows_no_chart(monkeypatch):
    shown = []
    monkeypatch.setattr("IPython.display.display", lambda *parts, raw: shown.extend(parts))
    read("Name,Played,Won")._ipython_display_()
    assert "No games yet" in shown[0]["text/plain"] and not any("image/png" in p for p in shown)
