"""A handed-in notebook: finding it, whose it is, and what it scored."""

import os
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from clocklab.course.cells import read_notebook
from clocklab.course.marking.added_text import Passage, passages_in
from clocklab.course.marking.handed_out import Original, exercises_in, original_of
from clocklab.course.marking.kernels import Attempt, brief
from clocklab.phrases import listing

LITTER = (".", "__MACOSX", "__pycache__")
MAX_BYTES = 50_000_000
NOTEBOOK_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{.*"(cell_type|nbformat)"\s*:', re.DOTALL)
# In ann_123_4567, the last number differs between one student's hand-ins.
SUBMISSION_NUMBER = re.compile(r"(?:_late)?(_\d+)_\d+$", re.I)
NEVER_CHECKED = Attempt("untried", "Its check never ran.")


@dataclass(eq=False)
class HandIn:
    """A notebook, under its path in the folder. `marks` has an attempt at each exercise set."""

    name: str
    student_folder: str
    cells: list[NotebookNode] = field(default_factory=list)
    original: Original | None = None
    passages: list[Passage] = field(default_factory=list)
    marks: dict[str, Attempt] = field(default_factory=dict)
    ids: set[str] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)
    marked: bool = False

    def mark(self, attempts: dict[str, Attempt], problems: list[str]) -> None:
        """Count the attempts at what was set. If that is not known, count every check here."""
        own = [*exercises_in(self.cells), *attempts]
        exercises = self.original.exercises if self.original else own
        self.marks = {name: attempts.get(name, NEVER_CHECKED) for name in exercises}
        self.ids = {each.id for each in self.marks.values() if each.id is not None}
        if missing := [name for name in self.marks if name not in attempts]:
            self.problems.append(f"No check ran for {listing(missing)}")
        if extra := [name for name in attempts if name not in self.marks]:
            self.problems.append(f"Not set, so not counted: {brief(listing(extra))}")
        self.problems += problems[:4]
        if problems[4:]:
            self.problems.append(f"And {len(problems) - 4} more")
        if not (self.marks or self.problems or any(each.is_proof for each in self.passages)):
            self.problems.append("It has no exercises")
        self.marked = True

    @property
    def right(self) -> set[str]:
        return {name for name, attempt in self.marks.items() if attempt.status == "right"}

    @property
    def total(self) -> int:
        return len(self.right)

    @property
    def id(self) -> str:
        """The ID that its practice questions were made from."""
        return ", ".join(sorted(self.ids - {""}))

    @property
    def student(self) -> str:
        """Its folder, or what its name has before the original's, or its ID, or its whole name."""
        found = self.original and re.match(rf"(.+){re.escape(self.original.name[:-6])}", self.name)
        prefix = found[1].strip(" -_") if found else ""
        prefix = SUBMISSION_NUMBER.sub(r"\1", prefix)
        return self.student_folder or prefix or self.id or self.name

    def problem(self, pile: Sequence["HandIn"]) -> str:
        """All that a lecturer should look into, including any clash with another in the pile."""
        if not self.marked:
            return "Not marked yet. If the marking was stopped, run it again with --replace."
        rivals = [each for each in pile if each is not self and self.marks.keys() & each.marks]
        same_id = [each.name for each in rivals if (self.ids - {""}) & each.ids]
        repeats = [each.name for each in rivals if each.student == self.student]
        copies = sum(bool(each.original) for each in pile)
        stray = self.cells and not self.original and 2 * copies >= len(pile) > 0
        flags = {
            "It is no copy of what the others were set, so all its own checks count": stray,
            "Its ID is blank": "" in self.ids,
            "Its questions were made from different IDs": len(self.ids - {""}) > 1,
            f"It has the same ID as {', '.join(same_id)}": same_id,
            f"Its student has the same exercises in {brief(', '.join(repeats))}, and gets the "
            "best mark for each": repeats and not same_id,
        }
        raised = [flag for flag, applies in flags.items() if applies]
        return " ".join(f"{problem}." for problem in raised + self.problems)


def files_in(folder: Path, ours: Collection[Path]) -> tuple[list[Path], list[Path]]:
    """The notebooks in a folder and its subfolders, and every other file there but `ours`."""

    def refuse(error: OSError) -> None:
        raise error

    found = []
    for place, inner, files in os.walk(folder, onerror=refuse):
        links = [name for name in inner if Path(place, name).is_symlink()]
        inner[:] = [name for name in inner if not name.startswith(LITTER)]
        found += [Path(place, name) for name in files + links if not name.startswith(LITTER)]
    found.sort(key=lambda path: path.as_posix().casefold())
    notebooks = [path for path in found if _is_notebook(path)]
    if not notebooks:
        raise ValueError(f"There are no notebooks in {folder}. If they are zipped, unpack them.")
    return notebooks, [path for path in found if path not in notebooks and path not in ours]


def read_all(folder: Path, notebooks: list[Path], originals: Sequence[Original]) -> list[HandIn]:
    """A hand-in for each path. A file that cannot be read has no cells, and a problem."""
    places = [path.relative_to(folder) for path in notebooks]
    # Unpacking a download may put one more folder round all the students' folders.
    wrapping = len(Path(os.path.commonpath([each.parent.parent for each in places])).parts)
    pile = []
    for path, place in zip(notebooks, places, strict=True):
        hand_in = HandIn(place.as_posix(), place.parts[wrapping] if place.parent.name else "")
        pile.append(hand_in)
        try:
            if not path.is_file() or path.stat().st_size > MAX_BYTES:
                raise ValueError(f"it is not a plain file of at most {MAX_BYTES // 10**6} MB")
            cells = [NotebookNode(c, outputs=[]) for c in read_notebook(path.read_bytes()).cells]
            original = original_of(cells, originals)
            hand_in.passages = passages_in(cells, original)
            hand_in.cells, hand_in.original = cells, original
        except Exception as error:  # nbformat raises whatever it trips over.
            hand_in.problems.append(f"It cannot be read as a notebook: {brief(error)}")
    return pile


def _is_notebook(path: Path) -> bool:
    """Whether a file is named as a notebook or starts as one, as Safari's NAME.ipynb.json does."""
    if path.suffix.lower() == ".ipynb":
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return bool(NOTEBOOK_START.match(file.read(100_000)))
    return False
