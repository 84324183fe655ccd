"""A lecturer's own exercises: the example in docs/exercises.md, from writing to marking."""

import csv
import re
import shlex
import shutil
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from clocklab.cli import main
from clocklab.course import editions

PAGE = (Path(__file__).parents[1] / "docs/exercises.md").read_text(encoding="utf-8")
CELL = r"\*\*Cell \d+: (\w+)(?:, tagged `(\w+)`)?\*\*\n\n(`{3,})\w+\n(.*?)\n\3\n"
COMMANDS = [shlex.split(line) for line in re.findall(r"^clocklab (.*)", PAGE, re.MULTILINE)]


@pytest.fixture
def week3(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "jupyter"))
    (folder := Path("week3")).mkdir()
    (folder / "week3_exercises.py").write_text(re.search(r"```python\n(.*?)```", PAGE, re.S)[1])
    (folder / "exam.py").write_text("SECRET = 1")
    make = {"code": new_code_cell, "Markdown": new_markdown_cell}
    cells = [
        make[kind](source, metadata={"tags": [tag] if tag else []})
        for kind, tag, _, source in re.findall(CELL, PAGE, re.DOTALL)
    ]
    assert len(cells) == 9
    nbformat.write(new_notebook(cells=cells), folder / "week3.ipynb")
    return folder


def answer(path, text):
    path.write_text(path.read_text().replace("answer = ...", f"answer = {text}"))


def test_the_example_is_handed_out_and_marked(week3, capsys):
    answer(week3 / "week3.ipynb", "7 / 51  # SECRET")
    homework, solutions, marking = COMMANDS
    assert main(homework) == main(solutions) == 0
    assert "week3_exercises.py.\nStudents can read all" in capsys.readouterr().out
    handed_out = {path.name: path.read_text() for path in Path("homework").glob("[!.]*")}
    assert set(handed_out) == {"week3.ipynb", "week3_exercises.py"}
    assert not re.search("SECRET|/ 51|51 unseen|simple_cycles", handed_out["week3.ipynb"])

    # One student hands in the notebook alone. Another bends the file to fit a wrong answer.
    bent = shutil.copytree("homework", Path("handed-in/bent"))
    (bent / "week3_exercises.py").write_text(handed_out["week3_exercises.py"].replace("7,", "8,"))
    answer(bent / "week3.ipynb", "8 / 51")
    shutil.copy("answers/week3.ipynb", "handed-in/right.ipynb")
    assert main(marking) == 0
    rows = csv.reader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    assert [row[:5] for row in rows] == [
        ["file", "ace-king", "count-loops", "total", "problem"],
        ["bent/week3.ipynb", "0", "", "0", ""],
        ["right.ipynb", "1", "1", "2", ""],
    ]
    assert "<h2>3. No king below</h2>" in Path("marks-proofs.html").read_text()


def test_files_follow_their_imports_and_are_updated_unless_changed(week3):
    (week3 / "tools").mkdir()
    (week3 / "tools/__init__.py").write_text("import more")
    (week3 / "more.py").write_text("import tools")
    (week3 / "week3_exercises.py").write_text("def f():\n    from tools import x")
    assert main(COMMANDS[0]) == 0
    Path("homework/more.py").write_text("mine")
    for name in ("more.py", "tools/__init__.py"):
        (week3 / name).write_text("import more  # mended")
    assert main(COMMANDS[0]) == 0
    assert Path("homework/more.py").read_text() == "mine"
    assert "mended" in Path("homework/tools/__init__.py").read_text()


STARTER = 'answer = ...\ncheck("x", answer)'
REFERENCE = '@cache\ndef f(deal):\n    answer = 1\n    return answer\nadd("x", Function(f))\n'


@pytest.mark.parametrize(
    ("typed", "blank"),
    [
        ('add("x", Number(5))  # then check("x", answer) works', None),
        ('add("x", Number(5, praise="Now try check(\'y\', 1)"))', None),
        ('import week3\nanswer = 5\ncheck("x", answer)', f"import week3\n{STARTER}"),
        ('import week3; answer = 5\ncheck("x", answer)', f"import week3\n{STARTER}"),
        ('%run week3.py\nanswer = 5\ncheck("x", answer)', f"%run week3.py\n{STARTER}"),
        ('import week3\nanswer = (5 +\ncheck("x", answer)', f"import week3\n{STARTER}"),
        ('from solutions import answer\ncheck("x", answer)', STARTER),
        ('seen.add(5)\nnp.add(2, 3)\nanswer = 5\ncheck("x", answer)', STARTER),
        (f'answer = 5\n{REFERENCE}rough = 5\ncheck("x", answer)', REFERENCE + STARTER),
        (f'{REFERENCE}check("x", f)', f'{REFERENCE}def f(deal): ...\n\n\ncheck("x", f)'),
    ],
)
def test_blanking_keeps_what_sets_an_exercise_up(typed, blank):
    once = editions.unanswered(new_notebook(cells=[new_code_cell(typed)]))
    assert once.cells[0].source == (blank or typed)
    assert editions.unanswered(once) == once


def test_the_solutions_keep_it_too():
    setting = 'import week3\nadd("x", Number(5))\n'
    cells = [
        new_code_cell(setting + STARTER, metadata={"tags": ["exercise"]}),
        new_markdown_cell("```python\nanswer = 5\n```", metadata={"tags": ["solution"]}),
    ]
    solved = editions.solved(new_notebook(cells=cells))
    assert solved.cells[0].source == setting + STARTER.replace("...", "5")


def test_a_broken_cell_that_adds_is_refused():
    with pytest.raises(ValueError, match="not valid Python"):
        editions.unanswered(new_notebook(cells=[new_code_cell(f'add("x", Number(5)\n{STARTER}')]))
