"""Reading an answer as people type it: `0,602`, `3/5`, `1e-3`, `ln(4)`, `e^1.609`, `inf`.

It is parsed, never evaluated as code. The length is capped and all arithmetic is in floats, so the work is bounded.
"""

import math
import re
from collections.abc import Callable

from objectives.worked.reading import InputError, quoted

MAX_LENGTH = 120
_TOKEN = re.compile(r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?|log10|log2|[a-z]+|\S", re.ASCII)
_SPELLINGS = {
    "−": "-",
    "–": "-",
    "×": "*",
    "·": "*",
    "÷": "/",
    "**": "^",
    "∞": "inf",
    "infinity": "inf",
    "√": "sqrt ",
    "log_": "log",
}
_UNIT = re.compile(r"\s*(nats?|bits?|hartleys?|tokens?|pairs?|positions?)\.?$")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?", re.ASCII)
_CONSTANTS = {"e": math.e, "inf": math.inf}


def _log(function: Callable[[float], float]) -> Callable[[float], float]:
    return lambda x: function(x) if x else -math.inf


_FUNCTIONS = {
    "ln": _log(math.log),
    "log2": _log(math.log2),
    "log10": _log(math.log10),
    "exp": math.exp,
    "sqrt": math.sqrt,
}


class _Unreadable(Exception):
    """The message completes "<text> …"."""


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens = _TOKEN.findall(text)[::-1]

    def next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.next() in wanted else ""

    def whole(self) -> float:
        value = self.sum()
        if self.tokens:
            raise _Unreadable(f"has an unexpected {quoted(self.next())}")
        return value

    def sum(self) -> float:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() * (1 if sign == "+" else -1)
        return value

    def product(self) -> float:
        value = self.signed()
        while (operator := self.take("*", "x", "/")) or self.next() in ("(", *_FUNCTIONS):
            value = value / self.signed() if operator == "/" else value * self.signed()
        return value

    def signed(self) -> float:
        if sign := self.take("+", "-"):
            return self.signed() * (1 if sign == "+" else -1)
        value = self.atom() / (100 if self.take("%") else 1)
        return math.pow(value, self.signed()) if self.take("^") else value

    def atom(self) -> float:
        if not self.tokens:
            raise _Unreadable("stops too soon")
        token = self.tokens.pop()
        if token == "(":
            value = self.sum()
            if not self.take(")"):
                raise _Unreadable("lacks a closing bracket")
            return value
        if token in _FUNCTIONS:
            return _FUNCTIONS[token](self.atom() if self.next() == "(" else self.signed())
        if token in _CONSTANTS:
            return _CONSTANTS[token]
        if token == "log":
            raise _Unreadable("does not say which log (ln, log2 or log10)")
        if re.match(r"[.,]?[0-9]", token):
            return float(token.replace(",", "."))
        raise _Unreadable(f"has an unexpected {quoted(token)}")


def readings(text: str) -> list[float]:
    """What an answer can mean: one number, or two where a comma could be a decimal mark or group thousands.

    >>> readings("2^2 / 5"), readings("0,602 nats"), readings("1,609")
    ([0.8], [0.602], [1.609, 1609.0])
    """
    advice = "Type a number such as 0.602, or a calculation such as 3/5, ln(4) or e^1.609."
    if not text.strip() or len(text) > MAX_LENGTH:
        raise InputError(
            "answer", f"{f'it is over {MAX_LENGTH} characters' if text.strip() else 'it is empty'}. {advice}"
        )
    plain = _UNIT.sub("", text.strip().lower().lstrip("=≈~ "))
    for spelling, meaning in _SPELLINGS.items():
        plain = plain.replace(spelling, meaning)
    grouped = [float(re.sub("[, ]", "", plain))] if _THOUSANDS.fullmatch(plain) else []
    try:
        value = _Parser(plain).whole()
        if not math.isnan(value):
            return [value, *grouped]
        fault = "has no value"
    except _Unreadable as reason:
        fault = str(reason)
    except ZeroDivisionError:
        fault = "divides by zero"
    except OverflowError:
        fault = "is too large"
    except ValueError:
        fault = "has no real value"
    if grouped:
        return grouped
    raise InputError("answer", f"{quoted(text)} {fault}. {advice}")
