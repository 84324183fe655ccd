"""The arithmetic that a student may type into the practice panel, in place of Python."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

SIGNS = str.maketrans({"^": "**", "×": "*", "·": "*", "÷": "/", "−": "-"})
LONGEST = 200
# With floats throughout, an enormous power overflows at once and does not hang the kernel.
OPERATIONS: dict[object, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    "sqrt": math.sqrt,
    "comb": lambda n, k: float(math.comb(range(1001).index(n), range(1001).index(k))),
}


def worked_out(typed: str) -> float | str:
    """The value of some arithmetic, or else the text itself, to be read as a plain number.

    >>> worked_out("1 - (1/2)^3"), worked_out("comb(4, 2) × 2"), worked_out("13.7%")
    (0.875, 12.0, '13.7%')
    """
    typed = typed.strip().strip("\"'")  # The checker's advice to Python users may mention quotes.
    text = typed.lower().translate(SIGNS)
    # A plain number or fraction stays text, which remembers how many figures it was given to.
    if len(text) > LONGEST or not re.search(r"[*(]|\d\s*[-+]", text):
        return typed
    try:
        return _value(ast.parse(text, mode="eval").body)
    except (ArithmeticError, KeyError, SyntaxError, TypeError, ValueError):
        raise ValueError("Use numbers, + − * / ^ and brackets, sqrt(x) or comb(n, k).") from None


def _value(node: Any) -> float:
    match node:
        case ast.Constant(int(number) | float(number)):
            return float(number)
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand)
        case ast.BinOp(left, sign, right):
            return OPERATIONS[type(sign)](_value(left), _value(right))
        case ast.Call(ast.Name(name), arguments, []):
            return OPERATIONS[name](*map(_value, arguments))
    raise ValueError(node)
