"""Numbers as people write them, and how nearly one agrees with an exact value."""

import numbers
import re
import reprlib
import unicodedata
from dataclasses import dataclass
from decimal import Context, Decimal
from enum import IntEnum
from fractions import Fraction
from math import isfinite
from typing import SupportsFloat

import numpy as np

FIGURES = 3
MAX_LENGTH, MAX_BITS = 400, 100_000
FLOAT_ERROR = 1e-9

_DIGITS = r"[\d.,]+(?:[ _]\d{3}(?!\d))*(?:e[-+]?\d{1,3})?"
_NUMERAL = re.compile(
    rf"(?:about|[=≈~])? ?(?P<sign>[-+]?) ?(?:(?P<whole>\d+) (?=\d+ ?/))??(?P<top>{_DIGITS})"
    rf"(?: ?(?:/|÷|in|out of) ?(?P<bottom>{_DIGITS}))? ?(?P<percent>%|per ?cent)?"
)


class Agreement(IntEnum):
    """How well a numeral matches a value, from worst to best."""

    NONE = 0
    VAGUE = 1  # To one figure.
    ROUGH = 2  # To two.
    ROUNDED = 3
    EXACT = 4


@dataclass(frozen=True)
class Numeral:
    """A number, and what its form says of its precision.

    `figures` counts the significant figures written; a float, which forgets its trailing zeros,
    has None. "1 in 4.84" has `over` 1: it is the 4.84 that was rounded. A `fraction` is never
    taken for a rough decimal. `error` is as in `rounding_error`.
    """

    value: Fraction
    figures: int | None
    over: Fraction | None = None
    percent: bool = False
    fraction: bool = False
    error: float = FLOAT_ERROR

    def agreement(self, exact: Fraction) -> Agreement:
        """Whether this is `exact`, or is `exact` rounded or cut short, and to how many figures."""
        if abs(self.value - exact) <= Fraction(self.error) * abs(exact):
            return Agreement.EXACT
        if not self.value or not exact:
            return Agreement.NONE
        written, meant = self.value, exact
        if self.over:
            written, meant = self.over / written, self.over / meant
        needed = _figures(written)
        if (self.figures or FIGURES) >= FIGURES and _rounds(meant, written, max(FIGURES, needed)):
            return Agreement.ROUNDED
        # Nobody who writes 30 has rounded 26.
        figures = max(needed, _decimal(written).adjusted() + 1, min(2, self.figures or 0))
        if self.fraction or figures >= FIGURES or not _rounds(meant, written, figures):
            return Agreement.NONE
        return Agreement.ROUGH if figures > 1 else Agreement.VAGUE


def readings(answer: object) -> list[Numeral]:
    """What `answer` may mean: nothing if it is no number, and two things if it is like "1,765"."""
    if isinstance(answer, np.ndarray) and answer.size == 1:
        answer = answer.flat[0]
    if isinstance(answer, bool | np.bool_ | np.ndarray | np.complexfloating):
        return []
    if isinstance(answer, str | Decimal):
        return _read_text(str(answer))
    if isinstance(answer, numbers.Rational):
        value = Fraction(int(answer.numerator), int(answer.denominator))
        if max(abs(value.numerator), value.denominator).bit_length() > MAX_BITS:
            return []
        # Fraction(4 / 52) is a float in disguise.
        if value.denominator < 2**40 or value.denominator.bit_count() > 1 or abs(value) > 2**53:
            return [Numeral(value, _figures(value), fraction=value.denominator > 1)]
    if not isinstance(answer, SupportsFloat) or not isfinite(number := float(answer)):
        return []
    if abs(number) < 1e-14 and (number * 2**60).is_integer():  # All that is left of 0.1 + 0.2 - 0.3
        number = 0.0
    error = rounding_error(answer)
    # Twelve figures shed the noise in 7.69 / 100. A coarser float sheds its own as it prints.
    forms = [number if number.is_integer() else f"{number:.12g}"]
    forms += [str(answer)] if error > FLOAT_ERROR else []
    return [Numeral(Fraction(form), None, error=error) for form in forms]


def rounding_error(number: object) -> float:
    """How far out, as a share of itself, right arithmetic may leave a number of this kind."""
    if isinstance(number, np.floating):
        digits = np.finfo(number).precision - 1
    else:  # SymPy's Float keeps its precision in bits.
        digits = int(getattr(number, "_prec", 53) * 0.3) - 1
    return max(FLOAT_ERROR, 10.0 ** -max(digits, FIGURES))


def exact_value(number: object) -> Fraction:
    """The value of a number given by the author of an exercise."""
    if isinstance(number, str) or not (numerals := readings(number)):
        raise ValueError(f"Give a number, such as Fraction(7, 51), not {reprlib.repr(number)}.")
    return numerals[0].value


def _read_text(text: str) -> list[Numeral]:
    """The readings of text such as "7/51", "1 in 13", "1½" or "7,69 %"."""
    if len(text) > MAX_LENGTH or re.search("[⁰¹²³⁴-⁹]", text):
        return []
    text = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", text)).lower()
    text = " ".join(text.translate(str.maketrans("−–⁄∕·", "--//.")).split())
    found = _NUMERAL.fullmatch(re.sub(r"\.+(?= ?%?$)", "", text))
    if not found:
        return []
    scale = Fraction(-1 if found["sign"] == "-" else 1, 100 if found["percent"] else 1)
    numerals = []
    for top in _decimals(found["top"]):
        for bottom in filter(None, _decimals(found["bottom"] or "1")):
            value = (int(found["whole"] or 0) + Fraction(top) / Fraction(bottom)) * scale
            if found["bottom"] is None:
                figures, over = len(top.as_tuple().digits), None
            elif bottom != int(bottom):
                figures, over = len(bottom.as_tuple().digits), Fraction(top) * scale
            else:
                figures, over = _figures(value), None
            fraction = bool(found["bottom"]) and not over
            numerals.append(Numeral(value, figures, over, bool(found["percent"]), fraction))
    return numerals


def _decimals(digits: str) -> list[Decimal]:
    """The values of some digits, whose commas may part thousands or be a decimal point."""
    digits = re.sub("[ _]", "", digits)
    forms = [digits.replace(",", ".")]
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?", digits):
        forms.insert(0, digits.replace(",", ""))
    return [Decimal(form) for form in forms if re.fullmatch(r"(\d+\.?\d*|\.\d+)(e.*)?", form)]


def _decimal(value: Fraction) -> Decimal:
    context = Context(prec=40)
    return context.divide(value.numerator, value.denominator).normalize(context)


def _figures(value: Fraction) -> int:
    """The significant figures needed to write `value`; 40 or so if it never ends."""
    return len(_decimal(value).as_tuple().digits)


def _rounds(exact: Fraction, written: Fraction, figures: int) -> bool:
    """Whether `exact`, rounded or cut short to this many figures, gives `written`."""
    step = Fraction(10) ** (_decimal(exact).adjusted() - figures + 1)
    if written % step or written * exact < 0:
        return False
    return -step / 2 <= abs(exact) - abs(written) < step
