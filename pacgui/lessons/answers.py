"""A typed answer: a number, a percentage, or arithmetic, so that a student needs no calculator."""

import ast
import math
import operator
import re
from collections.abc import Callable

from pacgui.typed_numbers import read_number
from pacgui.words import number

_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
}
# No "log": books differ on its base.
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "ln": math.log,
    "lg": math.log2,
    "sqrt": math.sqrt,
    "exp": math.exp,
}
_CONSTANTS = {"e": math.e, "pi": math.pi}
_SIGNS = str.maketrans({"−": "-", "×": "*", "·": "*", "^": "**", "π": "pi"})
_UNWRITTEN_TIMES = re.compile(r"(?<=[\d.)])\s*(?![eE][-+]?\d)(?=[a-zE(])")  # as in 2 ln(3), but not 2e3
_WITH_THOUSANDS_COMMA = re.compile(r"[-−+]?[1-9]\d{0,2},\d{3}")  # 1,899, but not 112,1
_LONGEST = 100
ADVICE = "Type a number, such as 0.25 or 25%, or arithmetic with + − * / ^, ln, log2, sqrt and exp"


def is_arithmetic(text: str) -> bool:
    return bool(re.search(r"[*/^(]|[^eE]\s*[-+]", text.strip().translate(_SIGNS)))


def worked_out(text: str) -> str:
    """Return a sentence with the value of arithmetic, or nothing for a plain number."""
    return f"That comes to {number(read_answer(text), 5)}." if is_arithmetic(text) else ""


def read_answer(text: str, is_count: bool = False) -> float:
    """Return the value of what was typed, or raise ValueError. In a count, 1,899 can have only one meaning."""
    text = text.strip()
    if text.endswith("%"):
        return read_number("The answer", text[:-1]) / 100
    if text.casefold() in ("∞", "inf", "infinite", "infinity"):
        return math.inf
    if not is_arithmetic(text):
        return read_number("The answer", text, integer=is_count and bool(_WITH_THOUSANDS_COMMA.fullmatch(text)))
    source = _UNWRITTEN_TIMES.sub("*", text.translate(_SIGNS).replace("log2", "lg"))
    if len(text) > _LONGEST or re.search(r"[^a-z0-9E\s.*/+()-]", source):
        raise ValueError(ADVICE)
    try:
        value = _evaluated(ast.parse(source, mode="eval").body)
    except (SyntaxError, KeyError):
        raise ValueError(ADVICE) from None
    except (ArithmeticError, ValueError):
        value = math.nan
    if not math.isfinite(value):
        raise ValueError("That arithmetic has no value")
    return value


def _evaluated(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as value):
            return float(value)
        case ast.Name(id=name):
            return _CONSTANTS[name]
        case ast.UnaryOp(op=sign, operand=operand):
            return _OPERATORS[type(sign)](_evaluated(operand))
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_evaluated(left), _evaluated(right))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]):
            return _FUNCTIONS[name](_evaluated(argument))
    raise SyntaxError
