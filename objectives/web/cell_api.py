"""The requests that a cell's page makes. Each carries the whole example."""

from urllib.parse import parse_qsl

from starlette.responses import Response

from objectives.cells import find
from objectives.web.asked import Json, asked_cell, field, texts
from objectives.web.cell_view import cell_view, edited, open_link
from objectives.web.endpoint import json_reply
from objectives.web.frame_pool import POOL


def open_cell(asked: Json) -> Json:
    return open_link(find(field(asked, "cell", "")), parse_qsl(field(asked, "query", ""), keep_blank_values=True))


def edit_cell(asked: Json) -> Json:
    return cell_view(edited(asked_cell(asked), texts(asked, "edit")), field(asked, "focus", ""))


def slider_frames(asked: Json) -> Response:
    return json_reply(POOL.frames(asked))
