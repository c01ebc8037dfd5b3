"""Each cell's problems and cards: a module named after the cell, with `pose_<form>` for each form, and `cards`."""

from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

from objectives.cells import find
from objectives.practice.asking import Ask
from objectives.practice.draw import Draw
from objectives.worked.question import Card

Form = Callable[[Any, Draw], Ask]
"""Draws a problem, given the cell's default example in the base wanted."""


def _module(cell: str) -> ModuleType:
    return import_module(f"{__name__}.{find(cell).id.replace('-', '_')}")


def forms(cell: str) -> dict[str, Form]:
    return {name.removeprefix("pose_"): form for name, form in vars(_module(cell)).items() if name.startswith("pose_")}


def cards(cell: str) -> list[Card]:
    return _module(cell).cards(find(cell).read({}))
