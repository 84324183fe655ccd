"""Fetching Pyodide's libraries for a cell, and saying what to do when one is missing.

startup.py calls this as the browser's kernel starts.
"""

import re
from typing import Any

# At the start of a line, or after a magic, a colon or a semicolon.
IMPORT = re.compile(r"(?:^|[:;]|%\w+)\s*(?:from\s+(\w+)|import\s+([\w., ]+))", re.MULTILINE)
UNREACHED = (
    "{0} could not be fetched. Check your connection, and run this cell again. "
    "If it still fails, your network may be blocking Python's libraries: tell your lecturer."
)
UNASKED = "This needs {0}, which is not fetched yet. Run `import {0}`, and then this cell again."


def named_in(cell: str) -> set[str]:
    """The libraries that a cell imports. The kernel finds none in a cell that holds a magic."""
    listed = ",".join(origin or modules for origin, modules in IMPORT.findall(cell))
    return set(re.findall(r"(?:^|,)\s*(\w+)", listed))


def watch_imports() -> None:
    """Fetch what each cell names before it runs, and explain an import that fails."""
    import pyodide_js
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    packages = pyodide_js.lockfile.packages.to_py().values()
    offered = {module for package in packages for module in package["imports"]}
    asked: set[str] = set()

    async def fetch(lines: list[str]) -> list[str]:
        wanted = named_in("".join(lines)) & offered
        asked.update(wanted)
        await pyodide_js.loadPackagesFromImports("\n".join(f"import {name}" for name in wanted))
        return lines

    def explain(_: Any, kind: type, error: ModuleNotFoundError, trace: Any, **__: Any) -> None:
        ours = error.name in offered
        if ours:
            error = kind((UNREACHED if error.name in asked else UNASKED).format(error.name))
        shell.showtraceback((kind, error, trace), exception_only=ours)

    shell.kernel.lite_transform_manager.line_transforms.append(fetch)
    shell.set_custom_exc((ModuleNotFoundError,), explain)
