"""Marking a class that hands in everything that a class can."""

import csv
import io
import signal
import subprocess
import sys
import time
from contextlib import redirect_stdout

import nbformat
import psutil
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from clocklab.cli import main
from clocklab.course import editions, originals
from clocklab.course.marking import proofs

IMPORT, RIGHT = "from clocklab.exercises import check", 'check("even-chance", 9)'
LATER = 'verdict = check("piquet-deck", 1 / 8)'
ODDS = "Zoë Ó_12_assignsubmission_file/03 the odds (1).ipynb"
PROOF = "If $a<b$ then <script>alert(1)</script> $\\text{<b>x</b>}$ $\\href{javascript:x}{y}$"


def hand_in(path, *sources):
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=[*map(new_code_cell, (IMPORT, *sources))]), path)


def lesson_3():
    return nbformat.read(originals.packaged() / "03-the-odds.ipynb", 4)


def exercises(notebook):
    return [cell for cell in notebook.cells if "exercise" in cell.metadata.get("tags", ())]


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row.pop("file"): row for row in csv.DictReader(file)}


def gone(pid_file):
    try:
        return psutil.Process(int(pid_file.read_text())).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    top = tmp_path_factory.mktemp("marking")
    folder = top / "handed in"
    hand_in(
        folder / "=1+1.ipynb",
        "open('=1+1.ipynb', 'w').close()",
        "input('Name?')",
        'answer = 1 / 0\ncheck("king-first", answer)',
        "exit()",
        "import week9",
        'check("even-chance", 8)',
        RIGHT,
        'check("even-chance", ...)',
        LATER,
    )
    child = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)']).pid"
    note = f"import os, subprocess, sys, time\nprint({child}, file=open({str(top / 'pid')!r}, 'w'))"
    hand_in(folder / "dies.ipynb", RIGHT, note, "time.sleep(0.5); os._exit(1)", LATER)
    hand_in(folder / "greedy.ipynb", RIGHT, "x = b'x' * 700_000_000\nwhile True: pass", LATER)
    hand_in(folder / ".ipynb_checkpoints/dies-checkpoint.ipynb")
    (folder / "broken.ipynb").write_text("<html>")
    (folder / "list.ipynb").write_text("[]")
    (folder / "essay.pdf").write_text("%PDF")

    notebook = editions.unsolved(editions.solved(lesson_3()))
    _, second, third, _, proof = exercises(notebook)[:5]
    second.source, third.source = 'check("even-chance", 10)', 'check("king-first", ...)'
    second.outputs = third.outputs = [new_output("execute_result", {"text/plain": "Right."})]
    proof.source = PROOF
    (folder / ODDS).parent.mkdir()
    nbformat.write(notebook, folder / ODDS)

    before, command = files(folder), ["mark", str(folder), "--output", str(top / "marks.csv")]
    with redirect_stdout(io.StringIO()) as said:
        assert main([*command, "--memory", "600"]) == 0
    assert files(folder) == before
    return top, rows_of(top / "marks.csv"), said.getvalue()


def test_a_lesson_is_marked_afresh(marked):
    row = marked[1][ODDS]
    assert list(row.values())[:3] == [row["piquet-deck"], row["even-chance"], row["king-first"]]
    assert list(row.values())[:3] == ["1", "0", ""] and row["problem"] == ""
    assert int(row.pop("total")) == list(row.values()).count("1")


def test_errors_do_not_stop_later_cells_and_the_last_attempt_counts(marked):
    row = marked[1]["'=1+1.ipynb"]
    assert (row["even-chance"], row["piquet-deck"], row["king-first"]) == ("1", "1", "0")
    assert row["problem"] == (
        "Cell 3 asked for input. Cell 4 raised ZeroDivisionError: division by zero. "
        "Cell 5 called exit. Cell 6 failed: No module named 'week9'. If yours, use --from."
    )


@pytest.mark.parametrize(
    ("name", "total", "words"),
    [
        ("dies", "1", "Stopped in cell 4, as the kernel died"),
        ("greedy", "1", "Stopped in cell 3, as it used over 600 MB"),
        ("broken", "0", "cannot be read"),
        ("list", "0", "cannot be read"),
    ],
)
def test_a_bad_notebook_costs_only_its_own_row(marked, name, total, words):
    row = marked[1][f"{name}.ipynb"]
    assert row["total"] == total and words in row["problem"]


def test_every_file_is_accounted_for_and_no_process_is_left(marked):
    top, rows, said = marked
    assert len(rows) == 6 and "[6/6]" in said and "not marked: essay.pdf" in said
    assert gone(top / "pid")


def test_a_proof_stays_text(marked):
    page = BeautifulSoup((marked[0] / "marks-proofs.html").read_bytes(), "html.parser")
    (proof,) = page.select("article")
    assert proof.find_previous("h2").text.startswith("3.5") and proof.h3.text == ODDS
    assert "<script>alert(1)</script>" in proof.text and proof.math.text == "a<b"
    assert not page.select("script, b, [href]")


def test_a_proof_is_found_wherever_it_was_typed():
    def found(change):
        cells = lesson_3().cells
        at = next(n for n, cell in enumerate(cells) if cell.source == editions.PROOF_SPACE)
        cells[at : at + 1] = change(cells[at])
        (html,) = proofs.proofs_in(cells, proofs.questions_in([lesson_3()])).values()
        return html

    mine, released = (
        new_markdown_cell("## Proof\nMine"),
        "*Your proof here. Double-click to write.*",
    )
    assert found(lambda space: [space]) == ""
    assert found(lambda space: [new_markdown_cell(released, metadata=space.metadata)]) == ""
    assert found(lambda space: [space, mine]) == found(lambda _: [mine]) == "<p>## Proof\nMine</p>"
    assert found(lambda space: [new_code_cell("Mine", metadata=space.metadata)]) == "<p>Mine</p>"
    mine.attachments = {"a.png": {"image/png": "AAAA"}}
    assert "data:image/png;base64,AAAA" in found(lambda space: [space, mine])


def homework():
    def space():
        return new_markdown_cell(editions.PROOF_SPACE, metadata={"tags": ["exercise"]})

    text = new_markdown_cell
    cells = [text("## Part 1\nProve A."), space(), text("Prove B."), space(), text("Goodbye.")]
    return new_notebook(cells=[*cells, text("## Part 2\nProve C."), space()])


def test_a_lecturers_proofs_are_told_from_their_questions(tmp_path):
    def hand(name, change):
        notebook = homework()
        change(notebook.cells)
        nbformat.write(notebook, tmp_path / "in" / f"{name}.ipynb")

    def untagged(cells):
        cells[1].source = "Mine"
        for cell in cells:
            cell.metadata.clear()

    (tmp_path / "in").mkdir()
    nbformat.write(homework(), tmp_path / "week.ipynb")
    (tmp_path / "Untitled.ipynb").write_text("")
    hand("blank", lambda cells: None)
    hand("deleted", lambda cells: cells.__setitem__(1, new_markdown_cell("Mine")))
    hand("above", lambda cells: cells.insert(1, new_markdown_cell("Mine")))
    hand("inside", lambda cells: cells[0].update(source=f"{cells[0].source}\n\nMine"))
    hand("untagged", untagged)
    options = ["--from", str(tmp_path), "--output", str(tmp_path / "m.csv")]
    assert main(["mark", str(tmp_path / "in"), *options]) == 0
    page = BeautifulSoup((tmp_path / "m-proofs.html").read_bytes(), "html.parser")
    shown = [(a.find_previous("h2").text, a.h3.text, a.p.get_text(" ")) for a in page("article")]
    names = [f"{name}.ipynb" for name in ("above", "deleted", "inside", "untagged")]
    assert shown == [
        *(("Part 1", name, "Mine") for name in names),
        ("Part 1", "Left blank", "blank.ipynb"),
        ("Part 2", "Left blank", " ".join(sorted([*names, "blank.ipynb"]))),
    ]


def test_a_proof_that_was_not_seen_handed_out_runs_from_its_space():
    cells = [*homework().cells[-2:], new_markdown_cell("## Proof\nMine")]
    assert proofs.proofs_in(cells, {}) == {"Part 2": "<p>## Proof\nMine</p>"}


def test_an_endless_cell_is_interrupted_and_a_stubborn_one_is_killed(tmp_path):
    stubborn = "import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: pass"
    hand_in(tmp_path / "a.ipynb", "while True: print('again')", RIGHT, stubborn, LATER)
    assert main(["mark", str(tmp_path), "--output", str(tmp_path / "m.csv"), "--seconds", "6"]) == 0
    (row,) = rows_of(tmp_path / "m.csv").values()
    assert (row["even-chance"], row["total"]) == ("1", "1")
    assert "cell 4, as it ran for over 6 seconds. Cell 2 took too long" in row["problem"]


def test_ctrl_c_leaves_no_kernel(tmp_path):
    pid = tmp_path / "pid"
    note = f"import os, pathlib\npathlib.Path({str(pid)!r}).write_text(str(os.getpid()))"
    hand_in(tmp_path / "a.ipynb", f"{note}\nwhile True: pass")
    command = [sys.executable, "-m", "clocklab", "mark", str(tmp_path), "--output"]
    with subprocess.Popen(
        [*command, tmp_path / "m.csv"],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as marker:
        while marker.poll() is None and not (pid.exists() and pid.read_text()):
            time.sleep(0.05)
        marker.send_signal(signal.SIGINT)
        assert (marker.wait(60), marker.stderr.read()) == (130, b"clocklab: Interrupted.\n")
    assert gone(pid) and not (tmp_path / "m.csv").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("class/a.ipynb", "not a folder"),
        ("class --from nowhere", "not a folder"),
        ("empty", "no notebooks"),
        ("class --output old.csv", "--replace"),
        ("class --output class/a.ipynb --replace", "ends in .csv"),
        ("class --output old.csv/new.csv", "in the way"),
        ("class --seconds 0", "--seconds must be"),
    ],
)
def test_bad_input_is_refused_before_anything_runs(tmp_path, monkeypatch, capsys, arguments, words):
    monkeypatch.chdir(tmp_path)
    hand_in(tmp_path / "class/a.ipynb")
    (tmp_path / "empty").mkdir()
    (tmp_path / "old.csv").write_text("marks given by eye")
    before = files(tmp_path)
    assert main(["mark", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert words in err and not out and files(tmp_path) == before
