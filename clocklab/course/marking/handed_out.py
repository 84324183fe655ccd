"""The notebooks that were handed out, and which of them a hand-in is a copy of."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode

from clocklab.course import editions, originals
from clocklab.course.cells import names_checked, tags_of

# A copy holds at least this share of its original's lines. Each lesson with exercises from an
# earlier release holds 36% or more of today's, and at most 11% of any other.
LIKENESS = 1 / 3


@dataclass(eq=False)
class Original:
    """A notebook as students got it, and the exercises that it sets.

    `own_cells` are a lecturer's notebook as it was written. Our lessons have none.
    """

    name: str
    cells: list[NotebookNode]
    exercises: list[str]
    own_cells: list[NotebookNode]

    @cached_property
    def versions(self) -> list[set[str]]:
        """Its lines as `clocklab lessons` hands it out, and as a lecturer may have sent it."""
        return [_lines(self.cells), _lines(self.own_cells)]


def originals_in(
    source: Path | None, handed_in: Iterable[Path], say: Callable[[str], None]
) -> list[Original]:
    """The lecturer's notebooks that can be read, and our lessons that these do not replace."""
    students = {path.resolve() for path in handed_in}
    lessons = {lesson.name: lesson for lesson in originals.ours()}
    for path in sorted(source.glob("[!.]*.ipynb")) if source else ():
        if path.resolve() not in students and not originals.STRAY.fullmatch(path.stem):
            lessons[path.name] = originals.Lesson(path.name, path.read_bytes(), False, source)
    found = []
    for lesson in lessons.values():
        try:
            cells = editions.notebook_of(lesson, "standard").cells
            own = editions.unsolved(lesson.notebook()).cells if lesson.folder else []
            found.append(Original(lesson.name, cells, exercises_in(cells), own))
        except ValueError as error:
            say(f"Passed over in --from: {error}")
    return found


def original_of(cells: Sequence[NotebookNode], among: Iterable[Original]) -> Original | None:
    """The original that is most like these cells. Names would not do, as platforms change them."""
    lines = _lines(cells)
    alike = [
        (len(lines & given) / len(lines | given), original)
        for original in among
        for given in original.versions
        if len(lines & given) > LIKENESS * len(given)
    ]
    return max(alike, key=lambda pair: pair[0])[1] if alike else None


def exercises_in(cells: Iterable[NotebookNode]) -> list[str]:
    """The names in checks, even one that is commented out or in an exercise turned into text."""
    asking = [cell for cell in cells if cell.cell_type == "code" or "exercise" in tags_of(cell)]
    return list(dict.fromkeys(name for cell in asking for name in names_checked(cell.source)))


def _lines(cells: Iterable[NotebookNode]) -> set[str]:
    """The lines that every edition has."""
    text = "\n".join(cell.source for cell in cells if "solution" not in tags_of(cell))
    return {line.strip() for line in text.splitlines()} - {""}
