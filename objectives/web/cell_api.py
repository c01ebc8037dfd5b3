"""The requests that a cell's page makes. Each carries the whole example."""

from urllib.parse import parse_qsl

from starlette.responses import Response

from objectives.cells import CELLS, find
from objectives.cells.kit.cell import Cell
from objectives.export import FORMATS, render
from objectives.web.cell_view import cell_view, edited, find_control, open_link
from objectives.web.endpoint import Json, attachment, field, texts, whole
from objectives.web.scene import frames
from objectives.worked.display import DECIMALS, MAX_DECIMALS
from objectives.worked.example import Example
from objectives.worked.reading import InputError, quoted


def asked_cell(asked: Json, decimals: int = DECIMALS) -> Cell:
    return find(field(asked, "cell", "")).read(texts(asked, "inputs"), decimals)


def asked_decimals(asked: Json) -> int:
    return whole(asked, "decimals", 0, MAX_DECIMALS, str(DECIMALS))


def open_cell(asked: Json) -> Json:
    return open_link(find(field(asked, "cell", "")), parse_qsl(field(asked, "query", ""), keep_blank_values=True))


def edit_cell(asked: Json) -> Json:
    return cell_view(edited(asked_cell(asked), texts(asked, "edit")), field(asked, "focus", ""))


def slider_frames(asked: Json) -> Json:
    cell = asked_cell(asked)
    control = find_control(cell, field(asked, "control", ""))
    if not control.travel:
        raise InputError("control", f"{control.key} is not a slider.")
    return frames(cell, control, field(asked, "pictures", False))


def examples_file(examples: list[Example], name: str, asked: Json) -> Response:
    chosen = field(asked, "format", "")
    if chosen not in FORMATS:
        raise InputError("format", f"{quoted(chosen)} is not a format; use {', '.join(FORMATS)}.")
    spec = FORMATS[chosen]
    return attachment(render(examples, chosen), f"{name}.{spec.extension.lstrip('.')}", spec.mime)


def export_cell(asked: Json) -> Response:
    decimals = asked_decimals(asked)
    if field(asked, "all", False):
        return examples_file([kind.read({}, decimals).example() for kind in CELLS.values()], "all-cells", asked)
    cell = asked_cell(asked, decimals)
    return examples_file([cell.example()], cell.id, asked)
