"""Marking a folder of handed-in notebooks by running each afresh."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from time import strftime

from clocklab.course.marking import hand_ins, handed_out
from clocklab.course.marking.hand_ins import HandIn
from clocklab.course.marking.handed_out import Original
from clocklab.course.marking.kernels import Job, run
from clocklab.course.marking.marks_csv import marks_csv, printable
from clocklab.course.marking.proofs_page import proofs_page
from clocklab.course.safe_writing import write_whole
from clocklab.phrases import count_of

__all__ = ["Job", "mark_folder"]

Say = Callable[[str], None]


def mark_folder(job: Job, output: Path, replace: bool, say: Say) -> None:
    """Write the marks to `output`, and the proofs beside it."""
    page = output.with_name(f"{output.stem}-proofs.html")
    for given in (job.folder, job.source):
        if given and not given.is_dir():
            raise ValueError(f"{given} is not a folder. Name one; if it is a ZIP file, unpack it.")
    if output.suffix.lower() != ".csv":
        raise ValueError(f"The marks are CSV, so give {output} a name that ends in .csv.")
    if not replace and (taken := [path for path in (output, page) if path.exists()]):
        raise ValueError(f"{taken[0]} is there already. Choose another --output, or add --replace.")
    notebooks, other_files = hand_ins.files_in(job.folder, {output, page})
    originals = handed_out.originals_in(job.source, notebooks, say)
    pile = hand_ins.read_all(job.folder, notebooks, originals)
    _write_first(page, proofs_page(pile), output)

    say(f"Running {count_of(len(pile), 'notebook')}, with your rights on this computer.")
    marker = Marker(job, pile, output, say)
    try:
        # Windows's usual loop cannot watch a kernel's sockets.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(marker.mark_all())
    finally:
        if marker.saved:
            say(f"Wrote the marks for {marker.saved} of {len(pile)} to {marker.output}.")
        say(f"Wrote the proofs to {page}.")
    for path in other_files:
        say(printable(f"Not a notebook, so not marked: {path.relative_to(job.folder).as_posix()}"))
    if unknown := sum(bool(each.cells) and not each.original for each in pile):
        say(f"Marked on their own checks, as what was set is not known: {unknown}. See --from.")
    say(f"Rows with a problem: {sum(bool(each.problem(pile)) for each in pile)}.")


def _write_first(page: Path, proofs: bytes, output: Path) -> None:
    """Write the proofs, and so learn before any marking whether the marks can be written too.

    A temporary file would be no test. On Windows, Python may try billions of names for one in a
    folder that it cannot write to: https://github.com/python/cpython/issues/66305.
    """
    try:
        with suppress(FileNotFoundError):
            output.open("r+b").close()
        output.parent.mkdir(parents=True, exist_ok=True)
        write_whole(page, proofs)
    except (FileExistsError, NotADirectoryError):
        raise ValueError(f"A file is in the way of {output}. Choose another --output.") from None
    except OSError as error:
        raise ValueError(
            f"Cannot write {output} and its proofs: {error.strerror}. If one is open in another "
            "program, such as Excel, close it. Otherwise choose another --output."
        ) from None


@dataclass
class Marker:
    """Runs a few notebooks at a time, and writes the marks again after each."""

    job: Job
    pile: Sequence[HandIn]
    output: Path
    say: Say
    saved: int = 0

    async def mark_all(self) -> None:
        """Learn what was set, and then mark each hand-in."""
        self._places, self._starting = asyncio.Semaphore(self.job.workers), asyncio.Lock()
        for original in dict.fromkeys(each.original for each in self.pile):
            if original and original.own_cells:
                await self._learn_exercises(original)
        # After Ctrl+C, this waits for every kernel to be ended.
        for error in await asyncio.gather(*map(self._mark, self.pile), return_exceptions=True):
            if error:
                raise error

    async def _learn_exercises(self, original: Original) -> None:
        """Run a lecturer's notebook, as its text may not give the names of all that it checks."""
        attempts, problems = await run(original.own_cells, None, self.job, self._starting)
        original.exercises = list(dict.fromkeys([*original.exercises, *attempts]))
        troubles = "".join(f" {problem}." for problem in problems)
        sets = count_of(len(original.exercises), "exercise")
        self.say(printable(f"Your {original.name} sets {sets}.{troubles}"))

    async def _mark(self, hand_in: HandIn) -> None:
        beside = (self.job.folder / hand_in.name).parent
        async with self._places:
            hand_in.mark(*await run(hand_in.cells, beside, self.job, self._starting))
        self._save()
        score = f"{hand_in.total} of {len(hand_in.marks)} right. {hand_in.problem(())}".strip()
        self.say(printable(f"[{self.saved}/{len(self.pile)}] {hand_in.name}: {score}"))

    def _save(self) -> None:
        """Write the marks so far, under another name if the file has since been opened in Excel."""
        marks = marks_csv(self.pile)
        try:
            write_whole(self.output, marks)
        except OSError as error:
            spare = self.output.with_stem(f"{self.output.stem}-{strftime('%H%M%S')}")
            write_whole(spare, marks)
            self.say(f"Cannot write {self.output}: {error.strerror}. The marks now go to {spare}.")
            self.output = spare
        self.saved += 1
