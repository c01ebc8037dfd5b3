"""The eighteen cells, in teaching order.

>>> round(solve("mean-loss", {"p": "0.4,0.1"}).result("perplexity").value, 9)
5.0
"""

from collections.abc import Mapping

from objectives.cells.kit.cell import Cell
from objectives.cells.mean_loss import MeanLoss
from objectives.worked.display import DECIMALS
from objectives.worked.example import Example
from objectives.worked.reading import InputError, quoted

__all__ = ["InputError", "solve"]

MATRICES = {1: "Pretraining objectives", 2: "The causal objective"}
_ORDER: list[type[Cell]] = [MeanLoss]
CELLS = {cell.id: cell for cell in _ORDER}


def find(cell: str) -> type[Cell]:
    if cell not in CELLS:
        raise InputError("cell", f"{quoted(cell)} is not a cell; use one of {', '.join(CELLS)}.")
    return CELLS[cell]


def solve(cell: str, inputs: Mapping[str, str] | None = None, decimals: int = DECIMALS) -> Example:
    """A cell's worked example, from inputs spelled as in a link. Raises InputError for a bad one."""
    return find(cell).read(inputs or {}, decimals).example()
