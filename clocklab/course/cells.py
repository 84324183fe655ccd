"""Reading a notebook's cells: their tags, their checks, what sets those up, and their imports."""

import ast
import re
from collections.abc import Collection, Iterable
from pathlib import Path

import nbformat
from nbformat import NotebookNode

IMPORT = re.compile(r"^(?:import |from \S+ import |%run ).*", re.MULTILINE)
# The exercise's name, and the answer if that is a plain variable.
ANY_CHECK = re.compile(
    r"""(?P<call>(?:\w+\.)*\bcheck\()\s*(?:name=)?(?P<name>"[^"\n]+"|'[^'\n]+')\s*,"""
    r"\s*(?:(?:answer=)?(?P<answer>(?!True|False)[A-Za-z_]\w*)\s*,?\s*\))?"
)


def read_notebook(data: bytes) -> NotebookNode:
    """A notebook that Jupyter would open, valid or not, with plain line ends in its cells."""
    notebook: NotebookNode = nbformat.convert(nbformat.reader.reads(data.decode("utf-8-sig")), 4)
    for cell in notebook.cells:
        cell.source = cell.get("source", "").replace("\r\n", "\n")
        if cell.cell_type == "code":
            cell.setdefault("outputs", [])
        else:
            cell.pop("outputs", None)  # Left from when it was code, and perhaps an answer.
    return notebook


def tags_of(cell: NotebookNode) -> list[str]:
    """Typed as "Solutions", or not as a list, a tag must still keep a cell out of the homework."""
    typed = cell.get("metadata", {}).get("tags") or ()
    tags = typed.split(",") if isinstance(typed, str) else typed
    return [re.sub(r"^(exercise|solution)s$", r"\1", str(tag).strip().lower()) for tag in tags]


def setting_up(source: str, answers: Collection[str] = ()) -> str:
    """A cell's imports, and all up to its last `add`, without the variables named `answers`."""
    statements = _statements(source)
    if statements is None:
        if re.search(r"""\badd\(\s*["']""", source):
            raise ValueError("A cell that adds an exercise is not valid Python. Mend it first.")
        return "".join(f"{line}\n" for line in IMPORT.findall(source))
    last = max((n for n, (node, _) in enumerate(statements) if _calls(node, "add")), default=-1)
    kept, used = [], set[str]()
    for n, (node, text) in reversed(list(enumerate(statements))):
        names = [name for name in ast.walk(node) if isinstance(name, ast.Name)]
        is_answer = _defined(node) & set(answers) - used
        if (n <= last or IMPORT.match(text)) and not is_answer and not _calls(node, "check"):
            kept.append(f"{text}\n")
            stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
            used |= {name.id for name in names} - stored
    return "".join(reversed(kept))


def checks_in(source: str) -> list[re.Match[str]]:
    """A cell's calls of `check`. One that only adds exercises has none, whatever its text says."""
    nodes = [node for node, _ in _statements(source) or ()]
    only_adds = any(_calls(n, "add") for n in nodes) and not any(_calls(n, "check") for n in nodes)
    return [] if only_adds else list(ANY_CHECK.finditer(source))


def names_checked(source: str) -> list[str]:
    """The exercises that a cell's calls of `check` name."""
    return [call["name"][1:-1] for call in checks_in(source)]


def imported(folder: Path, sources: Iterable[str]) -> dict[str, bytes]:
    """The Python files in `folder` that these cells import, and those that they import in turn."""
    files: dict[str, bytes] = {}
    unread = list(sources)
    while unread:
        for module in sorted(_modules_in(unread.pop()) - {"clocklab"}):
            for path in [*folder.glob(f"{module}.py"), *sorted(folder.glob(f"{module}/**/*.py"))]:
                name = path.relative_to(folder).as_posix()
                if name not in files and "/." not in name:
                    files[name] = path.read_bytes()
                    unread.append(files[name].decode("utf-8-sig", "replace"))
    return files


def _modules_in(source: str) -> set[str]:
    """The top-level modules that some code imports, or runs with `%run`."""
    named = re.findall(r"^\s*%run\s+(?:-\w\s+)*(?:\./)?([\w-]+)", source, re.MULTILINE)
    for statement, _ in _statements(source) or ():
        for node in ast.walk(statement):
            if isinstance(node, ast.Import):
                named += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                named.append(node.module)
    return {name.partition(".")[0] for name in named}


def _statements(source: str) -> list[tuple[ast.stmt, str]] | None:
    """Each statement and its text, or None if the cell is not Python."""
    lines = source.split("\n")
    try:
        body = ast.parse(re.sub(r"(?m)^([ \t]*)[%!]+[a-z].*", r"\1pass", source)).body
    except (SyntaxError, ValueError):
        return None
    found = []
    for node in body:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", ())])
        whole = "\n".join(lines[first - 1 : node.end_lineno])
        by_line = first < node.lineno or isinstance(node, ast.Pass)
        found.append((node, whole if by_line else ast.get_source_segment(source, node) or ""))
    return found


def _calls(statement: ast.stmt, function: str) -> bool:
    """Whether this calls our `add` or `check`, and not, say, a set's or NumPy's."""
    return any(
        len(node.args) + len(node.keywords) == 2
        and re.fullmatch(rf"(?!np\.|numpy\.)([\w.]+\.)?{function}", ast.unparse(node.func))
        for node in ast.walk(statement)
        if isinstance(node, ast.Call)
    )


def _defined(node: ast.stmt) -> set[str]:
    """The names that a statement gives a value to."""
    if isinstance(node, ast.FunctionDef):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {alias.asname or alias.name for alias in node.names}
    targets = node.targets if isinstance(node, ast.Assign) else []
    return {ast.unparse(target) for target in targets}
