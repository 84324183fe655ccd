"""Running one notebook in a kernel of its own, within limits. This is no sandbox."""

import asyncio
import json
import logging
import os
import re
import sys
import sysconfig
import venv
from collections.abc import Collection, Sequence
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from queue import Empty
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbformat import NotebookNode

from clocklab.course.cells import imported, names_checked
from clocklab.course.safe_writing import Folder
from clocklab.exercises.verdict import tidied

# Verdicts go to a file, so that they count whether shown or not, and outlive the kernel.
RECORDER = """
import json, sys, clocklab.exercises as exercises

def record(verdict, name, student=None):
    with open(log, "a") as file:
        message = " ".join(repr(verdict).split())[:1000]
        print(json.dumps([name, verdict.status, message, student]), file=file)
    return verdict

def check(name, answer, real=exercises.check):
    return record(real(name, answer), name)

def check_own(question, answer, real=exercises.Question.check):
    fresh = " with fresh numbers" if question._student is None else ""
    return record(real(question, answer), question._name + fresh, question._student)

exercises.check, exercises.Question.check = check, check_own
get_ipython().ask_exit = sys.exit  # Or the kernel would end some cells later, by chance.
sys.path.append(packages)
"""
# Unlike pip, conda cannot be sent to another environment, so its lines are not run.
CONDA = re.compile(r"(?m)^([ \t]*)[%!] *(conda|mamba|micromamba)\b.*")
STARTING_SECONDS = 120
LONGEST_SOCKET = 90  # In bytes, leaving room for an ending. macOS allows 103, and Linux 107.
QUIET = logging.Logger(__name__, logging.CRITICAL)


class Job(NamedTuple):
    """Notebooks to mark in `folder`, the lecturer's own in `source`, and the limits."""

    folder: Path
    source: Path | None
    seconds: int
    megabytes: int
    workers: int


class Attempt(NamedTuple):
    """A verdict, and for a practice question the ID that it was made from."""

    status: str
    message: str
    id: str | None = None


class Kernel:
    """A kernel of this Python, watched while it runs a cell. Nothing listens to its output."""

    def __init__(self, scratch: Path, job: Job) -> None:
        self._scratch, self._job = scratch, job
        self._processes: set[psutil.Process] = set()
        this_python = KernelSpecManager(kernel_dirs=[])
        self._manager = AsyncKernelManager(kernel_spec_manager=this_python, log=QUIET)
        if os.name != "nt" and len(bytes(scratch)) < LONGEST_SOCKET:
            self._manager.transport, self._manager.ip = "ipc", str(scratch / "k")  # With no port.

    async def start(self, ending: AsyncExitStack) -> None:
        """Start it and its recorder. `ending` will end it, and every process that it starts."""
        spare = str(self._scratch / "python")
        places = {"log": str(self._scratch / "verdicts"), "packages": _spare_environment(spare)}
        settings = {"PIP_PYTHON": spare, "UV_PYTHON": spare, "OPENBLAS_NUM_THREADS": "1"}
        environment = os.environ | settings | {"IPYTHONDIR": str(self._scratch)}
        ending.push_async_callback(self._end)
        await self._manager.start_kernel(
            env=environment, cwd=self._scratch / "work", stdout=DEVNULL, stderr=DEVNULL
        )
        self._client = self._manager.client()
        ending.callback(self._client.stop_channels)
        recorder = f"exec({RECORDER!r}, {places!r})"
        if error := await self.execute(recorder, monotonic(), STARTING_SECONDS):
            raise RuntimeError(f"its kernel {error}")

    async def execute(self, source: str, began: float, seconds: int) -> str:
        """Run a cell of a notebook that has `seconds` from when it `began`. Say how it failed."""
        self._client.execute(CONDA.sub(r"\1pass", source), allow_stdin=False, stop_on_error=False)
        patience = monotonic() + seconds / 2
        while monotonic() < began + seconds:
            self._check_processes()
            with suppress(Empty):
                return _failure((await self._client.get_shell_msg(timeout=0.1))["content"])
            if not await self._manager.is_alive():
                raise RuntimeError("the kernel died")
            if monotonic() > patience:
                patience = began + seconds
                await self._manager.interrupt_kernel()
        raise TimeoutError(f"it ran for over {seconds:,} seconds")

    def _check_processes(self) -> None:
        """Note any new ones, as they may outlive the kernel, and add up their memory."""
        with suppress(psutil.Error):
            kernel = psutil.Process(self._manager.provisioner.pid)  # type: ignore[union-attr]
            self._processes |= {kernel, *kernel.children(recursive=True)}
        if sum(map(_memory, self._processes)) > self._job.megabytes * 10**6:
            raise MemoryError(f"it used over {self._job.megabytes:,} MB")

    async def _end(self) -> None:
        for process in self._processes:
            with suppress(psutil.Error):
                process.kill()
        if self._manager.has_kernel:
            await self._manager.shutdown_kernel(now=True)


async def run(
    cells: Sequence[NotebookNode], beside: Path | None, job: Job, starting: asyncio.Lock
) -> tuple[dict[str, Attempt], list[str]]:
    """The last attempt at each exercise, and what went wrong. A student's files are in `beside`.

    Kernels take turns at `starting`, or two might pick the same port.
    """
    code = {n: cell.source for n, cell in enumerate(cells, 1) if cell.cell_type == "code"}
    if not code:
        return {}, []
    attempts, problems, number = {}, [], 0
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        scratch = Path(name)
        try:
            if unchecked := _bring_files(scratch / "work", code.values(), beside, job.source):
                problems.append(f"It ran with the handed-in {', '.join(unchecked)}: see --from")
            kernel = Kernel(scratch, job)
            async with AsyncExitStack() as ending:
                async with starting:
                    await kernel.start(ending)
                began = monotonic()
                for number, source in code.items():
                    if what := await kernel.execute(source, began, job.seconds):
                        problems.append(f"Cell {number} {what}")
                        # An attempt that fails is wrong, unless a verdict replaces this below.
                        for exercise in _tried(source):
                            attempts[exercise] = Attempt("wrong", f"Its cell {what}.")
        except Exception as error:
            problems.insert(0, f"Stopped in cell {number}, as {brief(error)}")
        with suppress(OSError, ValueError), (scratch / "verdicts").open() as file:
            for exercise, status, message, student in map(json.loads, file):
                if status != "untried" or exercise not in attempts:
                    attempts[exercise] = Attempt(status, message, student)
    return attempts, problems


def brief(error: object) -> str:
    """The start of a message, on one line and with no full stop."""
    return " ".join(tidied(str(error)).split())[:150].rstrip(".")


def _bring_files(
    work: Path, sources: Collection[str], beside: Path | None, source: Path | None
) -> list[str]:
    """Copy the Python files that the cells import. Name those that only the student has."""
    students = imported(beside, sources) if beside else {}
    lecturers = imported(source, sources) if source else {}
    work.mkdir()
    Folder(work, "record").write(students | lecturers)
    return sorted(students.keys() - lecturers.keys())


def _failure(reply: dict[str, Any]) -> str:
    """What a cell did wrong, from the kernel's reply, or nothing if it ran to its end."""
    if reply["status"] != "error":
        return ""
    kind, said = reply["ename"], reply["evalue"]
    return {
        "KeyboardInterrupt": "took too long, and was interrupted",
        "StdinNotImplementedError": "asked for input",
        "SystemExit": "called exit",
        "ModuleNotFoundError": f"failed: {brief(said)}. If yours, use --from",
    }.get(kind, f"raised {brief(f'{kind}: {said}')}")


def _tried(source: str) -> list[str]:
    """The exercises that a cell checks, unless it still has a blank to fill in."""
    return [] if re.search(r"(?m)\.\.\.\s*$", source) else names_checked(source)


def _spare_environment(folder: str) -> str:
    """Make an environment for a notebook's pip to change, and return its folder of packages.

    It sees our packages, so pip fetches none of them again, and pip removes nothing from outside.
    """
    venv.create(folder, symlinks=os.name != "nt")
    packages = sysconfig.get_path("purelib", "venv", {"base": folder})
    Path(packages, "marker.pth").write_text("\n".join(sys.path), errors="replace")
    return packages


def _memory(process: psutil.Process) -> int:
    """A process's bytes. On Linux, where forks share most of theirs, each counts only its share."""
    try:
        return int(process.memory_full_info().pss if psutil.LINUX else process.memory_info().rss)
    except psutil.Error:
        return 0
