"""Running one notebook in a kernel of its own, within limits. This is no sandbox."""

import asyncio
import json
import logging
import os
import re
import sys
import sysconfig
import venv
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from clocklab.course.cells import checks_in, imported
from clocklab.course.folders import Folder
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


class Client(NotebookClient):
    """Keeps no output, however much is printed."""

    def process_message(self, msg: dict[str, Any], cell: NotebookNode, cell_index: int) -> None:
        if msg["msg_type"] == "status":
            super().process_message(msg, cell, cell_index)


@dataclass
class Sitting:
    """A notebook's time in its kernel. Kernels take turns at `starting`, or two may pick a port."""

    job: Job
    starting: asyncio.Lock
    attempts: dict[str, Attempt] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    _cell: int = 0
    _began: float = 0.0

    async def run(self, cells: Sequence[NotebookNode], beside: Path | None) -> None:
        """Fill in `attempts` and `problems`. A student's own Python files are in `beside`."""
        code = {n: cell.source for n, cell in enumerate(cells, 1) if cell.cell_type == "code"}
        with TemporaryDirectory(ignore_cleanup_errors=True) as name:
            scratch = Path(name)
            try:
                self._bring_files(scratch / "work", list(code.values()), beside)
                await self._in_kernel(scratch, code)
            except Exception as error:
                why = "the kernel died" if isinstance(error, DeadKernelError) else brief(error)
                self.problems.insert(0, f"Stopped in cell {self._cell}, as {why}")
            self._read_verdicts(scratch / "verdicts")

    def _bring_files(self, work: Path, sources: list[str], beside: Path | None) -> None:
        """Copy the Python files that the cells import, the lecturer's in place of the student's."""
        students = imported(beside, sources) if beside else {}
        lecturers = imported(self.job.source, sources) if self.job.source else {}
        if unchecked := sorted(students.keys() - lecturers.keys()):
            self.problems.append(f"It ran with the handed-in {', '.join(unchecked)}: see --from")
        work.mkdir()
        Folder(work, "record").write(students | lecturers)

    async def _in_kernel(self, scratch: Path, code: dict[int, str]) -> None:
        """Run the cells in a new kernel, and end it and all that it started, come what may."""
        this_python = KernelSpecManager(kernel_dirs=[])
        manager = AsyncKernelManager(kernel_spec_manager=this_python, log=QUIET)
        if os.name != "nt" and len(bytes(scratch)) < LONGEST_SOCKET:
            manager.transport, manager.ip = "ipc", str(scratch / "k")  # This needs no free port.
        client = Client(new_notebook(cells=[new_code_cell()]), km=manager, log=QUIET)
        spare = str(scratch / "python")
        places = {"log": str(scratch / "verdicts"), "packages": _spare_environment(spare)}
        settings = {"PIP_PYTHON": spare, "UV_PYTHON": spare, "OPENBLAS_NUM_THREADS": "1"}
        environment = os.environ | settings | {"IPYTHONDIR": str(scratch)}
        options = {"cwd": scratch / "work", "stdout": DEVNULL, "stderr": DEVNULL}
        processes: set[psutil.Process] = set()
        running = None
        try:
            async with self.starting:
                await manager.start_kernel(env=environment, **options)
                kernel = psutil.Process(manager.provisioner.pid)  # type: ignore[union-attr]
                client.kc = manager.client()
                client.kc.allow_stdin = False
                client.kc.start_channels(stdin=False, hb=False)
                await client.kc.wait_for_ready(timeout=120)
            await self._execute(client, f"exec({RECORDER!r}, {places!r})")
            running = asyncio.create_task(self._run_cells(client, code))
            deadline = monotonic() + self.job.seconds
            while not running.done():
                with suppress(psutil.Error):
                    processes |= {kernel, *kernel.children(recursive=True)}
                await self._enforce_limits(manager, processes, deadline)
                await asyncio.wait([running], timeout=0.1)
            running.result()
        finally:
            if manager.has_kernel:
                await manager.shutdown_kernel(now=True)
            for process in processes:
                with suppress(psutil.Error):
                    process.kill()
            if running:
                running.cancel()
                await asyncio.gather(running, return_exceptions=True)
            if client.kc:
                client.kc.stop_channels()

    async def _enforce_limits(
        self, manager: AsyncKernelManager, processes: set[psutil.Process], deadline: float
    ) -> None:
        if sum(map(_memory, processes)) > self.job.megabytes * 10**6:
            raise MemoryError(f"it used over {self.job.megabytes:,} MB")
        if monotonic() > deadline:
            raise TimeoutError(f"it ran for over {self.job.seconds:,} seconds")
        if monotonic() - self._began > self.job.seconds / 2:
            self._began = monotonic()
            await manager.interrupt_kernel()

    async def _execute(self, client: Client, source: str) -> None:
        self._began = monotonic()
        await client.async_execute_cell(new_code_cell(source), 0)

    async def _run_cells(self, client: Client, code: dict[int, str]) -> None:
        for number, source in code.items():
            self._cell = number
            try:
                await self._execute(client, CONDA.sub(r"\1pass", source))
            except CellExecutionError as error:
                what = {
                    "KeyboardInterrupt": "took too long, and was interrupted",
                    "StdinNotImplementedError": "asked for input",
                    "SystemExit": "called exit",
                    "ModuleNotFoundError": f"failed: {brief(error.evalue)}. If yours, use --from",
                }.get(error.ename, f"raised {brief(f'{error.ename}: {error.evalue}')}")
                self.problems.append(f"Cell {number} {what}")
                # An attempt that never reached its check is wrong, unless a verdict replaces this.
                if not re.search(r"(?m)\.\.\.\s*$", source):
                    for call in checks_in(source):
                        self.attempts[call["name"][1:-1]] = Attempt("wrong", f"Its cell {what}.")

    def _read_verdicts(self, log: Path) -> None:
        """For each exercise, the last attempt counts."""
        with suppress(OSError, ValueError), log.open() as file:
            for name, status, message, student in map(json.loads, file):
                if status != "untried" or name not in self.attempts:
                    self.attempts[name] = Attempt(status, message, student)


def brief(error: object) -> str:
    """The start of a message, on one line and with no full stop."""
    return " ".join(tidied(str(error)).split())[:150].rstrip(".")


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
