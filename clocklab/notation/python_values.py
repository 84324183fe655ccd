"""From a list, an array or a dict of piles to text, so that one reader serves them all."""

import os
import reprlib
from collections.abc import Iterable, Mapping, Set

import numpy as np

from clocklab.cards import MAX_CARDS, DealError
from clocklab.notation.files import check_size, decoded

MAX_ITEMS = 10 * MAX_CARDS
MAX_DEPTH = 3  # piles, of cards, that are each a rank and a suit


def as_text(source: object) -> str:
    """Whatever was given to Deal.parse, written out."""
    if isinstance(source, os.PathLike):
        raise DealError("Deal.parse takes the cards themselves. To read a file, use read_deals.")
    if not isinstance(source, Iterable) and not hasattr(source, "code"):
        raise DealError(f"Give the cards as text or in a list, not {reprlib.repr(source)}.")
    items = characters = 0

    def written(value: object, depth: int) -> str:
        nonlocal items, characters
        items += 1
        if items > MAX_ITEMS or depth > MAX_DEPTH:
            raise DealError("This is too long or too deeply nested to be a deal. Give one deck.")
        if hasattr(value, "__array__"):
            value = np.asarray(value)[()]
        if isinstance(value, Set):
            raise DealError("A set keeps no order. Give the cards in a list.")
        if isinstance(value, Mapping):
            piles = (map(written, pile, (depth + 1,) * 2) for pile in value.items())
            return "\n".join(f"{pile}: {cards}" for pile, cards in piles)
        if isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray):
            parts = [written(item, depth + 1).rstrip("\r\n") for item in value]
            return ("\n" if any(" " in part or "," in part for part in parts) else " ").join(parts)
        text = _scalar(value)
        characters += len(text)
        check_size(characters)
        return text

    return written(source, 0)


def _scalar(value: object) -> str:
    if isinstance(value, bytes | bytearray):
        return decoded(bytes(value))
    if isinstance(value, int) and value.bit_length() > 64:
        raise DealError("A number here is far too big to be a rank.")
    return str(getattr(value, "code", value))  # A Deal stands as its code.
