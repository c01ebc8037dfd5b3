"""The requests that a cell's page makes. Each carries the whole example."""

from urllib.parse import parse_qsl

from objectives.cells import find
from objectives.web.asked import Json, asked_cell, field, texts
from objectives.web.cell_view import cell_view, edited, find_control, open_link
from objectives.web.scene import frames
from objectives.worked.reading import InputError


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
