"""Exercises whose answer is a number."""

from fractions import Fraction
from numbers import Integral

from clocklab.exercises.exercise import Exercise, Slips, explained
from clocklab.exercises.number_reading import Agreement, Numeral, exact_value, readings
from clocklab.exercises.supervisor import Supervisor
from clocklab.exercises.verdict import Verdict, quoted

NEAR = Fraction(1, 500)  # About what working with three figures can cost.


class Number(Exercise):
    """A number in any form: Python's, NumPy's or SymPy's, a Fraction, a Decimal, or text.

    Give `value` unrounded. A decimal must be right to three significant figures, rounded or cut
    short, unless `value` is an int, which must be exact. An answer that misses by under 0.2% is
    wrong, but is asked whether it was rounded on the way.

    >>> [Number(Fraction(1, 13)).check(x).status for x in (4 / 52, "1 in 13", "7,69 %", 0.08)]
    ['right', 'right', 'right', 'wrong']

    `slips` maps each wrong value that you expect to your reply, and `praise` is added to a right
    verdict. In both, backticks mark code. A slip that is a whole number must be met exactly. Any
    other must be met to two figures or more, and better than any other slip or the answer is, so
    that nobody is told of a mistake that they did not make.

    >>> Number(Fraction(1, 13), slips={Fraction(1, 52): "There are four kings."}).check(0.019)
    Not right yet. There are four kings.
    """

    def __init__(self, value: Fraction | float, *, slips: Slips = None, praise: str = "") -> None:
        self.value, self.whole = exact_value(value), isinstance(value, Integral)
        self.slips, self.praise = explained(slips, self.value), praise

    def _mark(self, answer: object, supervisor: Supervisor) -> Verdict:
        numerals = supervisor.call(lambda: readings(answer), "Read as a number")
        if not numerals:
            return Verdict("wrong", _unreadable(answer))
        # Beyond 2**53 a float no longer holds every whole number.
        exact = [n.value for n in numerals if n.figures is not None or abs(n.value) <= 2**53]
        if self.value in exact:
            return Verdict("right", self.praise)
        fit = _best(numerals, self.value)
        if why := self._slip(numerals, fit):
            return Verdict("wrong", why)
        if fit >= Agreement.ROUNDED:
            if self.whole:
                return Verdict("wrong", "That is close, but give the exact whole number.")
            return Verdict("right", self.praise)
        return Verdict("wrong", self._complaint(answer, numerals, fit))

    def _slip(self, numerals: list[Numeral], fit: Agreement) -> str:
        """The reply to a slip, if the answer is plainly that slip and nothing else."""
        fits = {slip: _best(numerals, slip) for slip in self.slips}
        for slip, agreement in fits.items():
            rivals = [fit, Agreement.VAGUE, *(fits[other] for other in fits if other != slip)]
            if slip in (numeral.value for numeral in numerals) or (
                slip.denominator > 1 and agreement > max(rivals)
            ):
                return self.slips[slip]
        return ""

    def _complaint(self, answer: object, numerals: list[Numeral], fit: Agreement) -> str:
        """The reply to a wrong number that is none of the slips."""
        percent, said = numerals[0].percent, quoted(answer)
        if fit and not self.whole:
            return f"{said} is too rough to mark. Give a fraction, or three significant figures."
        if not self.whole and abs(numerals[0].value - self.value) < NEAR * abs(self.value):
            return (
                f"{said} is very close. If you rounded on the way, use fractions or more figures, "
                "and round only at the end."
            )
        if percent and _best(numerals, self.value / 100) >= Agreement.ROUGH:
            return f"Did you mean the percent sign in {said}? It divides the number by 100."
        if self.value < 1 and not percent and _best(numerals, self.value * 100) >= Agreement.ROUGH:
            return (
                f"Is {said} a percentage? If so, write it in quotes with its percent sign, "
                'as in `"37.5%"`, or divide it by 100.'
            )
        if isinstance(answer, str) and len(numerals) > 1:
            return f"{said} is not the answer, whether its comma parts thousands or decimals."
        return f"{said} is not the answer. Have another go, or open a hint."


def _best(numerals: list[Numeral], value: Fraction) -> Agreement:
    """How well the kindest reading of an answer agrees with `value`."""
    return max(numeral.agreement(value) for numeral in numerals)


def _unreadable(answer: object) -> str:
    """The reply to an answer that is no number, with a guess at what went wrong."""
    advice = 'Give one number, in a form such as `3/8`, `Fraction(3, 8)`, `0.375` or `"37.5%"`.'
    if isinstance(answer, tuple):
        advice = f"Python takes a comma to part two values; for decimals use a point. {advice}"
    elif answer is None:
        advice = "If it came from a function, did you forget to `return` the answer?"
    elif callable(answer):
        advice = "If the function works out the answer, call it, with brackets."
    elif isinstance(answer, str) and (":" in answer or " to " in answer):
        advice = f"Odds can be read both ways round. {advice}"
    elif isinstance(answer, str) and set(answer) & set("+-*("):
        advice = f"To have Python do the arithmetic, leave out the quotes. {advice}"
    return f"{quoted(answer)} cannot be read as a number. {advice}"
