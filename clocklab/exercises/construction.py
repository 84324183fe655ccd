"""Exercises whose answer is a deal with given properties."""

from collections.abc import Callable
from typing import Any, TypeAlias

from clocklab.arrows import loops
from clocklab.cards import STANDARD, DealError, Deck, checked_deck
from clocklab.deal import Deal
from clocklab.exercises.exercise import Exercise
from clocklab.exercises.supervisor import Supervisor
from clocklab.exercises.verdict import Rejected, Verdict, tidied
from clocklab.phrases import loops_named

Requirement: TypeAlias = tuple[Callable[[Deal], bool], str | Callable[[Deal], str]]


class Construction(Exercise):
    """A deal of `deck`, or text for one, that passes each test.

    Each requirement is a pair of a test and a complaint, which is text or a function of the deal.
    The first test to fail makes its complaint. `praise` is added to a right verdict.

    >>> from clocklab import example
    >>> two_loops = Construction((lambda deal: len(loops(deal)) == 2, "It needs two loops."))
    >>> two_loops.check(example("win")).message
    'It needs two loops.'
    """

    def __init__(self, *requirements: Requirement, deck: Deck = STANDARD, praise: str = "") -> None:
        pairs = (type(r) is tuple and len(r) == 2 and callable(r[0]) for r in requirements)
        if not requirements or not all(pairs):
            raise ValueError('Give each requirement as a pair, such as (cl.loops, "No loop.").')
        self.requirements, self.deck, self.praise = requirements, checked_deck(deck), praise

    def _mark(self, answer: object, supervisor: Supervisor) -> Verdict:
        deal = supervisor.call(lambda: self._read(answer), "Read as a deal")
        if deal.deck != self.deck:
            return Verdict("wrong", f"This needs a deal of `{self.deck}`, not of `{deal.deck}`.")
        try:
            for test, complaint in self.requirements:
                if not test(deal):
                    message = complaint if isinstance(complaint, str) else complaint(deal)
                    return Verdict("wrong", message, _deal=deal)
        except DealError:
            if deal.complete:
                raise
            message = (
                "These are only the bottom cards, and this exercise needs a deal that can be "
                f"played. Give all {self.deck.size} cards, or fill in the rest at random with "
                "`deal.reshuffled()`."
            )
            return Verdict("wrong", message, _deal=deal)
        return Verdict("right", self.praise, _deal=deal)

    def _read(self, answer: Any) -> Deal:
        answer = getattr(answer, "deal", answer)  # A game's, or a widget's.
        try:
            return answer if isinstance(answer, Deal) else Deal.parse(answer, deck=self.deck)
        except ValueError as error:
            raise Rejected(tidied(str(error))) from None


NO_LOOP: Requirement = (
    lambda deal: not loops(deal),
    lambda deal: f"This deal loses: it has {loops_named(loops(deal))}.",
)
