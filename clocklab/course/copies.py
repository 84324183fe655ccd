"""Copying the lessons into someone's folder, without ever overwriting their work."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import get_args

from clocklab.course import editions, originals
from clocklab.course.cells import imported
from clocklab.course.editions import Edition
from clocklab.course.originals import Lesson
from clocklab.course.safe_writing import Fate, Folder, digest, hash_of, unwritable, write_whole

RECORD_NAME = ".clocklab-lessons.json"


def edition_of(folder: Path) -> Edition:
    """The edition that a folder was last given, which it keeps until another is asked for."""
    stored = Folder(folder, RECORD_NAME).record.get("edition")
    return next((edition for edition in get_args(Edition) if edition == stored), "standard")


def files_beside(lessons: Iterable[Lesson], edition: Edition) -> dict[str, bytes]:
    """The lecturer's Python files that this edition needs. No other goes: it may be the exam."""
    files: dict[str, bytes] = {}
    for lesson in lessons:
        if lesson.folder and not lesson.released:
            cells = editions.notebook_of(lesson, edition).cells
            files |= imported(lesson.folder, [c.source for c in cells if c.cell_type == "code"])
    return files


def copy_lessons(path: Path, lessons: Sequence[Lesson], edition: Edition) -> dict[str, Fate]:
    """Bring a folder up to date, and say what became of each file."""
    folder = Folder(path, RECORD_NAME)
    files = {lesson.name: editions.file_of(lesson, edition) for lesson in lessons}
    files |= files_beside(lessons, edition)
    try:
        return folder.write(files)
    except OSError as error:
        raise unwritable("the lessons", path, error) from None
    finally:
        hashes = {name: digest(data) for name, data in files.items()}
        written = {name: found for name, found in hashes.items() if hash_of(path / name) == found}
        written = folder.record.get("files", {}) | written
        with suppress(OSError):  # Lessons in a read-only folder can still be opened.
            folder.store(**folder.record | {"edition": edition, "files": written})


def bring_over_work(path: Path) -> list[str]:
    """Copy what someone changed or added among our originals to a folder, and name the copies.

    Each version of a file comes over once, beside any other work of the same name.
    """
    source, released, folder = originals.packaged(), originals.contents(), Folder(path, RECORD_NAME)
    brought, names = dict(folder.record.get("brought", {})), []
    for file in sorted(source.rglob("*")):
        inside = file.relative_to(source)
        if not file.is_file() or any(part.startswith((".", "__")) for part in inside.parts):
            continue
        name, data = inside.as_posix(), file.read_bytes()
        if originals.fingerprint(data) == released.get(name) or digest(data) == brought.get(name):
            continue
        target, copies = inside, 0
        while folder.fate(target.as_posix(), data) == "kept":
            copies += 1
            target = inside.with_stem(f"{inside.stem}-Copy{copies}")
        (path / target).parent.mkdir(parents=True, exist_ok=True)
        write_whole(path / target, data)
        brought[name] = digest(data)
        names.append(target.as_posix())
    if names:
        folder.store(**{"edition": "standard", "files": {}} | folder.record | {"brought": brought})
    return names
