"""A column of cells as numbers, in the spellings that programs and spreadsheets write."""

import math
import re
from collections.abc import Callable, Sequence

import numpy as np

from objectives.core.loss import Floats
from objectives.worked.reading import InputError, quoted, read_number

MISSING = frozenset(["", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "-", "–", "—", "undefined"])
_GROUPED = re.compile(r"-?[1-9]\d{0,2},\d{3}")
_WRAPPED = re.compile(r"(?:tensor|np\.float\d+)\(([^,()]+)(?:,[^()]*)?\)|'(.+)|=\"(.+)\"")


def number(cell: str) -> float:
    """NaN for a missing value. A ValueError's message completes "<cell> …".

    >>> [number(cell) for cell in ("0,25", "25 %", "−∞", "tensor(2.5)", "NA")]
    [0.25, 0.25, -inf, 2.5, nan]
    """
    text = cell.strip().lower().replace("．", ".")
    if text in MISSING:
        return math.nan
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[wrapped.lastindex or 0]
    text = text.replace(",", ".").replace("−", "-").replace("–", "-").replace("∞", "inf")
    try:
        return float(text[:-1].rstrip() + "e-2" if text.endswith("%") else text.replace("_", "?"))
    except ValueError:
        return read_number(text)


def is_number(cell: str) -> bool:
    try:
        return not math.isnan(number(cell))
    except ValueError:
        return False


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def read_column(cells: Sequence[str], where: Callable[[int], str]) -> Floats:
    def refusal(index: int, fault: object) -> InputError:
        advice = "write a number such as 0.25, or leave it empty if the token is not scored"
        return InputError(where(index), f"{quoted(cells[index])} {fault}; {advice}.")

    joined = "".join(cells)
    if "," in joined and "." in joined:
        for index, cell in enumerate(cells):
            if _GROUPED.fullmatch(cell.strip()):
                raise refusal(index, "could hold a decimal or a thousands comma, as other rows have decimal points")
    numbers: list[float] = []
    plain = "_" not in joined  # Python reads 1_0 as 10
    for cell in cells:
        try:
            numbers.append(float(cell.replace(",", ".")) if plain else number(cell))
        except ValueError:
            try:
                numbers.append(number(cell))
            except ValueError as fault:
                raise refusal(len(numbers), fault) from None
    column = np.array(numbers)
    for index in np.flatnonzero(column == 0).tolist():
        if re.match("[^eE]*[1-9]", cells[index]) and not _WRAPPED.fullmatch(cells[index].strip()):
            raise InputError(where(index), f"{quoted(cells[index])} is too close to 0 to hold; give its log instead.")
    return column
