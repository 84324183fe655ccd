"""What the practice topics share: a deck, the usual slips, and the form of a worked answer.

A student's ID must give the same question in every later release. So the numbers that a released
topic draws, their order, and what `_sound` accepts must never change. Add a new topic instead.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from clocklab import Deck
from clocklab.exercises import Family, Number, add
from clocklab.exercises.stable_random import Draws

COMPLEMENT = "That is the chance of the opposite event."
REPLACED = "That would be right if each card were put back. Each one dealt leaves fewer behind."
CENTRE = "Did you count the centre as an hour? It has no arrow, and is not one of them."
TURNED_ROUND = "That has the condition turned round. Which event are you told has happened?"
NO_PRIOR = "That forgets the prior: the cases were not equally likely to begin with."

PLACES = {
    "2": ("lesson 2", "02-arrows-and-loops"),
    "A": ("primer A", "primer-a-counting"),
    "B": ("primer B", "primer-b-conditioning"),
    "C": ("primer C", "primer-c-random-variables"),
    "D": ("primer D", "primer-d-densities"),
    "4": ("lesson 4", "04-ten-million-deals"),
    "8": ("lesson 8", "08-what-the-cards-tell-you"),
}


class Story(NamedTuple):
    """A question and its answer. The last step of its working is a formula for that."""

    question: str
    answer: Fraction | int
    slips: Sequence[tuple[Fraction | int, str]]
    hint: str
    steps: Sequence[str]
    picture: str | None = None


Teller = Callable[[Draws], Story]


def topic(name: str, taught: str, heading: str, *tellers: Teller) -> None:
    """Add a family that tells one of these stories, with a link to where it is taught."""
    title, notebook = PLACES[taught]
    link = f"[{title}, “{heading}”]({notebook}.ipynb#{heading.replace(' ', '-')})"

    def make(rng: Draws) -> tuple[object, ...]:
        tell = rng.choice(tellers)
        while not _sound(story := tell(rng)):
            pass
        *steps, formula = story.steps
        working = [f"{story.hint} See {link}.", *steps, f"$${formula}$$"]
        working.append(f"The answer is ${_written(story.answer)}$.")
        made = story.question, Number(story.answer, slips=dict(story.slips)), "\n\n".join(working)
        return (*made, story.picture) if story.picture else made

    add(name, Family(make))


def _sound(story: Story) -> bool:
    """Whether the answer is worth working out, and no two of it and its slips could be confused."""
    values = [Fraction(story.answer), *(Fraction(value) for value, _ in story.slips)]
    apart = all(50 * abs(a - b) > max(abs(a), abs(b)) for a, b in combinations(values, 2))
    return apart and all(200 * abs(values[0] - guess) > 1 for guess in (0, Fraction(1, 2), 1))


def _written(value: Fraction | int) -> str:
    """A whole number, or a decimal with its fraction if that is short."""
    if value.denominator == 1:
        return str(value)
    decimal = f"{float(value):.5g}"
    if value.denominator >= 100_000:
        return rf"\text{{about }} {decimal}"
    sign = "=" if Fraction(decimal) == value else r"\approx"
    return f"{frac(value.numerator, value.denominator)} {sign} {decimal}"


def a_deck(rng: Draws) -> tuple[int, int, int, str]:
    """A deck's ranks, suits and size, and the sentence that introduces it."""
    deck = Deck(rng.integers(5, 17), rng.integers(2, 7))
    return deck.ranks, deck.suits, deck.size, described(deck)


def described(deck: Deck) -> str:
    return (
        f"You deal Clock Patience from a deck of {deck.ranks} ranks and {deck.suits} suits, "
        "with the top rank as the kings."
    )


def frac(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def choose(n: int, k: int) -> str:
    return rf"\binom{{{n}}}{{{k}}}"


def losing(ranks: int, games: int) -> str:
    """The chance of losing so many games in a row, as a formula."""
    return rf"\left({frac(ranks - 1, ranks)}\right)^{{{games}}}"
