"""The files a page can ask for. `python -m objectives.web.files` makes one, in a process of its own.

It reads a request on standard input and writes lines of JSON: `{"progress": share}` as it goes, then either
`{"error": ...}` or `{"done", "name", "mime", "size", "warning"}` followed by the file's bytes.
"""

import json
import os
import sys
import warnings
from collections.abc import Callable

from objectives.cells import CELLS
from objectives.export import FORMATS, SHEET_FORMATS, ExportWarning, find_format, render, render_sheet
from objectives.export.blocks import Progress
from objectives.models.example import RunExample
from objectives.models.run import run_from
from objectives.practice.worksheets import build, read_plan, split_link
from objectives.web.asked import Json, asked_cell, field, whole
from objectives.worked.display import DECIMALS, MAX_DECIMALS
from objectives.worked.example import Example
from objectives.worked.reading import InputError


def _examples(asked: Json) -> tuple[str, list[Example]]:
    decimals = whole(asked, "decimals", 0, MAX_DECIMALS, str(DECIMALS))
    if field(asked, "all", False):
        return "all-cells", [kind.read({}, decimals).example() for kind in CELLS.values()]
    if "run" in asked:
        try:
            return "model", [RunExample(run_from(asked["run"]), decimals).example()]
        except (ValueError, TypeError, LookupError):
            raise InputError("request", "its run is malformed; reload the page.") from None
    cell = asked_cell(asked, decimals)
    return cell.id, [cell.example()]


def _make(asked: Json, progress: Progress) -> tuple[Json, bytes]:
    chosen = field(asked, "format", "")
    if "sheet" in asked:
        spec, plan = find_format(chosen, SHEET_FORMATS), read_plan(*split_link(field(asked, "sheet", "")))
        sheet = build(plan, lambda share: progress(share / 4))
        name = "worksheet" + {"all": "", "students": "-students", "key": "-key"}[sheet.part]
        data = render_sheet(sheet, chosen, lambda share: progress((1 + 3 * share) / 4))
    else:
        spec, (name, examples) = find_format(chosen, FORMATS), _examples(asked)
        data = render(examples, chosen, progress)
    return {"name": f"{name}.{spec.extension}", "mime": spec.mime, "size": len(data)}, data


def make_file(asked: Json, write: Callable[[bytes], object]) -> None:
    def say(message: Json) -> None:
        write(json.dumps(message).encode() + b"\n")

    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", ExportWarning)
            header, data = _make(asked, lambda share: say({"progress": share}))
    except InputError as fault:
        say({"error": str(fault)})
        return
    say(
        header
        | {"done": True, "warning": " ".join(str(each.message) for each in caught if each.category is ExportWarning)}
    )
    write(data)


def _write(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)  # students' sliders come first
    make_file(json.load(sys.stdin.buffer), _write)
