"""The course as a JupyterLite site, whose Python runs in each student's browser."""

import json
import subprocess
import sys
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path
from subprocess import PIPE, STDOUT
from tempfile import TemporaryDirectory

from jupyter_core.paths import jupyter_path

from clocklab.course import copies, site
from clocklab.course.editions import Edition
from clocklab.course.lite.wheels import wheels
from clocklab.course.originals import Lesson
from clocklab.course.safe_writing import Folder

# Only these, as whatever else is installed here may need a server.
EXTENSIONS = (
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
    "@deathbeds/jupyterlab-deck",
    "@deathbeds/jupyterlab-fonts",
)
KERNEL = f"{EXTENSIONS[0]}:kernel"
# Fetched from Pyodide at the start. It fetches the rest of its own when a cell imports them.
FROM_PYODIDE = ("ipython", "jedi", "micropip", "numpy", "typing-extensions")
BUILD = "build --apps lab --no-sourcemaps --no-unused-shared-packages --ignore-sys-prefix"


def write_lite(folder: Path, lessons: Sequence[Lesson], edition: Edition | None) -> str:
    """Write the site, in the edition that `folder` had unless told, and say what to do next."""
    if not find_spec("jupyterlite_pyodide_kernel"):
        raise ValueError(
            "This needs JupyterLite's tools. Install clocklab again with its extra `lite`, as in: "
            'python -m pip install "path/to/clocklab[lite]"'
        )
    edition = edition or copies.edition_of(folder)
    files = wheels()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        copies.copy_lessons(scratch / "files", lessons, edition)
        record = (scratch / "files" / copies.RECORD_NAME).replace(scratch / copies.RECORD_NAME)
        _configure(scratch, lessons[0].name, files)
        # .nojekyll tells GitHub Pages to serve the folder as it is.
        files |= _build(scratch) | {record.name: record.read_bytes(), ".nojekyll": b""}
    _mend(files)
    _replace_site(folder, files)
    return f"Wrote the {edition} edition to {folder}. Publish that folder on any web server."


def _configure(scratch: Path, first: str, wheels: Iterable[str]) -> None:
    """Write the settings that JupyterLite's build reads."""
    # An address is read from the kernel's script, which lies four folders deep.
    packages = [*FROM_PYODIDE, *(f"../../../../{wheel}" for wheel in wheels)]
    page = {
        "appName": "clocklab",
        "exposeAppInBrowser": True,  # For the scripts that `_mend` adds.
        "firstLesson": first,
        "litePluginSettings": {KERNEL: {"loadPyodideOptions": {"packages": packages}}},
        "settingsOverrides": {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5}},
    }
    build = {"federated_extensions": [*map(_extension, EXTENSIONS)]}
    for name, settings in {
        "jupyter-lite.json": {"jupyter-lite-schema-version": 0, "jupyter-config-data": page},
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
    }.items():
        (scratch / name).write_text(json.dumps(settings), encoding="utf-8")


def _extension(name: str) -> str:
    for place in jupyter_path("labextensions", name):
        if Path(place).is_dir():
            return place
    raise ValueError(f"JupyterLab's extension {name} is missing. Install clocklab again with pip.")


def _build(scratch: Path) -> dict[str, bytes]:
    """Run that build, and return the files that it made."""
    command = [sys.executable, "-m", "jupyterlite_core", *BUILD.split()]
    done = subprocess.run(command, cwd=scratch, stdout=PIPE, stderr=STDOUT, errors="replace")
    if done.returncode:
        raise ValueError(f"JupyterLite could not build the site:\n{done.stdout[-1000:]}")
    return {name: path.read_bytes() for name, path in _files(scratch / "_output", "**/*").items()}


def _mend(files: dict[str, bytes]) -> None:
    """Add our scripts to the page, and put runtime.js between the kernel and its Pyodide."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL

    here = Path(__file__).parent
    scripts = b"".join(path.read_bytes() for path in sorted(here.glob("*.html")))
    files["lab/index.html"] = files["lab/index.html"].replace(b"</body>", scripts + b"</body>")
    files["runtime.js"] = (here / "runtime.js").read_bytes()
    settings = json.loads(files["jupyter-lite.json"])
    kernel = settings["jupyter-config-data"]["litePluginSettings"][KERNEL]
    pyodide = kernel.get("pyodideUrl", f"{PYODIDE_CDN_URL}/pyodide.mjs")
    kernel["loadPyodideOptions"]["runtimeURL"] = pyodide
    kernel["pyodideUrl"] = "./runtime.js"
    files["jupyter-lite.json"] = json.dumps(settings, indent=1).encode()


def _replace_site(folder: Path, files: dict[str, bytes]) -> None:
    """Write `files`, and remove what only the last version had, such as a withdrawn lesson."""
    before = Folder(folder, site.RECORD_NAME)
    site.write_files(folder, files)
    for part in {name.partition("/")[0] for name in files}:
        for name, path in _files(folder, f"{part}/**/*").items():
            if name not in files and before.fate(name) == "updated":
                path.unlink()


def _files(folder: Path, pattern: str) -> dict[str, Path]:
    return {p.relative_to(folder).as_posix(): p for p in folder.glob(pattern) if p.is_file()}
