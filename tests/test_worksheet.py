import re
import shutil
import subprocess
import xml.etree.ElementTree as ET
from collections import Counter
from itertools import combinations

import matplotlib
import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from scipy.stats import chisquare

import clocklab as cl
from clocklab.cli import main
from clocklab.course import worksheet
from clocklab.course.worksheet import answer_key, sheet_deal, student_page, write_worksheets

needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


def pages(path):
    command = ["pdftotext", "-layout", "-enc", "UTF-8", path, "-"]
    return subprocess.check_output(command, encoding="utf-8").split("\f")[:-1]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    return write_worksheets(tmp_path_factory.mktemp("class") / "week.pdf", students=4, seed=1)


@needs_poppler
def test_the_key_answers_the_sheets(written):
    handouts, answers = map(pages, written)
    assert len(handouts) == 4 and len(answers) == 2
    games = []
    for number, page in enumerate(handouts, 1):
        assert f"Sheet {number}" in page and "Name" in page
        code = re.search(r"CP1\w+", page)[0]
        games.append(game := cl.play(cl.Deal.from_code(code)))
        row = re.search(rf"^ *{number} +(\w+) +(\d+) +(.*?) +{code}", answers[0], re.MULTILINE)
        assert (row[1] == "WIN", int(row[2])) == (game.won, game.turned)
        loops = [tuple(map(int, loop.split())) for loop in re.findall(r"\((.*?)\)", row[3])]
        assert loops == cl.loops(game.deal)
    assert len({game.deal for game in games}) == 4
    assert sum(game.won for game in games) == 1 and "1 of 4 deals won" in answers[0]


@needs_poppler
def test_a_sheet_does_not_change_when_the_class_grows(written, tmp_path):
    smaller, _ = write_worksheets(tmp_path / "a.pdf", students=1, seed=1)
    assert pages(smaller) == pages(written[0])[:1]


@pytest.mark.parametrize("paper", worksheet.PAPERS)
def test_pages_are_black_and_white_light_on_ink_and_fit(paper):
    size, seed = worksheet.PAPERS[paper], worksheet.MAX_SEED
    names = cl.EXAMPLES * 6
    games = {400 + n: cl.play(cl.example(name)) for n, name in enumerate(names)}
    table, _, dials, *_ = answer_key.key_pages(games, seed, size)
    sheet = student_page.sheet(500, sheet_deal(0, 1), seed, size)
    for page, most_ink in ((sheet, 0.06), (table, 0.1), (dials, 0.1)):
        parts = list(ET.fromstring(page).iter())
        colours = {part.get(name) for part in parts for name in ("fill", "stroke")}
        assert colours <= {None, "none", "#000000", "#ffffff"}
        canvas = FigureCanvasAgg(worksheet._figure(page))
        canvas.draw()
        ink = 1 - np.asarray(canvas.buffer_rgba())[..., 0] / 255
        assert 0.01 < ink.mean() < most_ink
        assert ink[60:-60, 60:-60].sum() == pytest.approx(ink.sum())
        boxes = [text.get_window_extent() for text in canvas.figure.findobj(Text)]
        assert not any(a.padded(-1).overlaps(b) for a, b in combinations(boxes, 2))


def test_the_same_seed_gives_the_same_bytes_whatever_the_settings(written, tmp_path):
    with matplotlib.rc_context({"font.family": "serif", "savefig.bbox": "tight"}):
        write_worksheets(tmp_path / "week", students=4, seed=1)
    assert contents(tmp_path) == contents(written[0].parent)
    assert set(contents(tmp_path)) == {"week.pdf", "week-key.pdf"}


def test_a_seed_keeps_its_deals_in_every_release():
    assert sheet_deal(1, 1).code == "CP1D16H45FKS8XYM1G3147EHR8W560YGWPZJV63RZFZDWYK8WFFN3"
    assert len({sheet_deal(1, 11), sheet_deal(11, 1), sheet_deal(1, 1)}) == 3


def test_the_shuffles_are_fair():
    deals = [sheet_deal(seed, number) for seed in range(10) for number in range(1, 261)]
    places = Counter(place for deal in deals for place in enumerate(deal.ranks))
    assert len(places) == 52 * 13 and chisquare(list(places.values())).pvalue > 0.001
    assert sum(cl.play(deal).won for deal in deals) == pytest.approx(200, abs=45)


def test_a_printed_key_is_replaced_only_when_asked(written, tmp_path):
    shutil.copytree(written[0].parent, tmp_path, dirs_exist_ok=True)
    again = ["worksheet", str(tmp_path / "week.pdf"), "--students", "1", "--paper", "letter"]
    assert main(again) == 2
    assert contents(tmp_path) == contents(written[0].parent)
    assert main([*again, "--replace"]) == 0
    assert all(b"/MediaBox [ 0 0 612 792 ]" in data for data in contents(tmp_path).values())


def test_the_same_sheets_may_be_asked_for_twice(tmp_path):
    for _ in range(2):
        assert main(["worksheet", str(tmp_path / "a.pdf"), "--students", "1", "--seed", "1"]) == 0


@pytest.mark.parametrize("name", ["week.pdf", "week-key.pdf"])
def test_one_file_in_the_way_stops_both(tmp_path, name):
    (tmp_path / name).write_bytes(b"%PDF-1.4 a thesis")
    with pytest.raises(ValueError, match=f"{name} is already there"):
        write_worksheets(tmp_path / "week.pdf", students=1, seed=1)
    assert contents(tmp_path) == {name: b"%PDF-1.4 a thesis"}


def test_an_interruption_leaves_the_old_files_whole(written, tmp_path, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    shutil.copytree(written[0].parent, tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(answer_key, "_answer", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_worksheets(tmp_path / "week.pdf", students=1, seed=2, replace=True)
    assert contents(tmp_path) == contents(written[0].parent)


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("a.pdf", {"students": 0}, "from 1 to 500"),
        ("a.pdf", {"students": 501}, "from 1 to 500"),
        ("a.pdf", {"seed": -1}, "The seed"),
        ("missing/a.pdf", {}, "Cannot write"),
        (".", {}, "is a folder"),
    ],
)
def test_bad_requests_write_nothing(tmp_path, name, options, words):
    with pytest.raises(ValueError, match=words):
        write_worksheets(tmp_path / name, **{"students": 1, "seed": 1, **options})
    assert not contents(tmp_path)
