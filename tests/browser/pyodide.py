"""As much of Pyodide's distribution as npm and PyPI can supply.

npm has the runtime and its list of packages. PyPI has those that are plain Python, and a NumPy
built for the browser. matplotlib and SciPy stay on the list, but their files are missing.
"""

import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from clocklab.course.lite import FROM_PYODIDE
from clocklab.course.safe_writing import hash_of

GET_NPM = "The tests of `clocklab lite` fetch Pyodide with npm. Install Node.js, which has it."
LOCK = "pyodide-lock.json"
# The last is a small library that a test can ask for later, as a lesson does for matplotlib.
WANTED = (*FROM_PYODIDE, "cycler")


def distribution():
    """The folder of the Pyodide that JupyterLite asks for. It is fetched once, and kept."""
    from jupyterlite_pyodide_kernel.constants import PYODIDE_VERSION
    from platformdirs import user_cache_path

    kept = user_cache_path("clocklab-tests") / "-".join(["pyodide", PYODIDE_VERSION, *WANTED])
    if not kept.exists():
        kept.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
            fetched = _fetch(PYODIDE_VERSION, Path(scratch))
            if not kept.exists():  # Another run may have been quicker.
                fetched.rename(kept)
    return kept


def lock(folder):
    return json.loads((folder / LOCK).read_bytes())


def with_dependencies(names, packages):
    names = {name.lower().replace("_", "-") for name in names}
    return names.union(*(with_dependencies(packages[name]["depends"], packages) for name in names))


def _fetch(version, scratch):
    npm = [shutil.which("npm"), "pack", "--silent", f"pyodide@{version}"]
    subprocess.run(npm, cwd=scratch, stdout=subprocess.DEVNULL, check=True)
    with tarfile.open(next(scratch.glob("*.tgz"))) as archive:
        for member in archive:
            (scratch / member.name).parent.mkdir(exist_ok=True)
            (scratch / member.name).write_bytes(archive.extractfile(member).read())
    folder = scratch / "package"
    listed = lock(folder)
    info, packages = listed["info"], listed["packages"]
    names = with_dependencies(WANTED, packages)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    pip += ["--pre", f"--python-version={info['python']}", f"--dest={folder}"]
    pip += [f"--platform=pyemscripten_{info['abi_version']}_wasm32"]
    # PyPI has a NumPy for the browser only in releases later than Pyodide's own.
    pins = [name if name == "numpy" else f"{name}=={packages[name]['version']}" for name in names]
    subprocess.run(pip + pins, check=True)
    for wheel in folder.glob("*.whl"):
        name = wheel.name.partition("-")[0].lower().replace("_", "-")
        packages[name] |= {"file_name": wheel.name, "sha256": hash_of(wheel)}
    (folder / LOCK).write_text(json.dumps(listed))
    return folder
