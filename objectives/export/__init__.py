"""Worked examples as files. Nothing here knows a particular cell."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from objectives.export.files import save
from objectives.worked.example import Example
from objectives.worked.reading import InputError, quoted

__all__ = ["FORMATS", "Format", "render", "save"]


class Format(NamedTuple):
    label: str
    extension: str  # without the dot
    mime: str
    writer: str  # a module of this package with `render(examples)`, imported on first use
    binary: bool = False


FORMATS = {
    "text": Format("Plain text", "txt", "text/plain", "text"),
    "json": Format("JSON", "json", "application/json", "json_object"),
    "csv": Format("CSV", "csv", "text/csv", "csv_table"),
    "xlsx": Format(
        "Excel", "xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "workbook", binary=True
    ),
    "md": Format("Markdown", "md", "text/markdown", "markdown"),
    "tex": Format("LaTeX", "tex", "application/x-tex", "latex"),
}


def render(examples: Sequence[Example], format: str) -> bytes:
    """One file that holds every example given, each at its own decimals."""
    if format not in FORMATS:
        raise InputError("format", f"{quoted(format)} is not a format; use one of {', '.join(FORMATS)}.")
    if not examples:
        raise InputError("examples", "there is nothing to export; give at least one example.")
    return import_module(f"{__name__}.{FORMATS[format].writer}").render(examples)
