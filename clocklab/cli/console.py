"""The standard streams, made to survive an old console and a reader that stops listening."""

import codecs
import errno
import io
import os
import sys

PLAIN = {"→": "->", "×": "x", "−": "-", "–": "-", "’": "'", "‘": "'", "“": '"', "”": '"'}
PLAIN |= {"…": "...", "♠": "S", "♥": "H", "♦": "D", "♣": "C"}


def tolerate_any_encoding() -> None:
    """Make the standard streams spell in ASCII whatever their encoding lacks."""
    codecs.register_error("clocklab-plain", _in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="clocklab-plain")


def _in_ascii(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(str.maketrans(PLAIN))
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


def say(text: str, end: str = "\n") -> None:
    """Print a line at once. After the pipe has closed, as `head` closes it, print nothing."""
    try:
        print(text, end=end, flush=True)
    except OSError as error:
        # Otherwise Python would try the same text again as it exits, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows reports EINVAL.
            raise


def complain(text: str) -> None:
    """Print `text` as a single line on standard error, with no control characters."""
    line = " ".join(part.strip() for part in text.splitlines())
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line)
    print(f"clocklab: {shown}", file=sys.stderr)


def read_input(limit: int) -> bytes:
    """The bytes on standard input. It stops one past `limit`, so an endless pipe can be refused."""
    if sys.stdin is None:
        raise ValueError("Standard input is closed. Name a file instead.")
    if sys.stdin.isatty():
        end = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
        print(f"Type or paste the cards. End with {end} on a new line.", file=sys.stderr)
    return sys.stdin.buffer.read(limit + 1)
