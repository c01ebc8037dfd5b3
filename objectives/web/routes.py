"""The routes that the pages use beside Streamlit's own."""

from functools import partial

from starlette.routing import Route

from objectives.web import cell_api, model_api, practice_api, sheet_api
from objectives.web.assets import asset
from objectives.web.endpoint import endpoint
from objectives.web.job_queue import in_worker
from objectives.web.joining import join
from objectives.web.lecture import slides

_ACTIONS = {
    "open": endpoint(cell_api.open_cell),
    "edit": endpoint(cell_api.edit_cell),
    "frames": endpoint(cell_api.slider_frames),
    "export": in_worker,
    "scores": in_worker,
    "sheet": endpoint(sheet_api.preview),
    "problem": endpoint(practice_api.problem),
    "check": endpoint(practice_api.check),
    "model": model_api.score_sentences,
    "lecture": endpoint(slides),
    "anki": endpoint(practice_api.anki),
}


def routes(base_path: str = "", listening_on: str = "localhost") -> list[Route]:
    root = "/" + "/".join(filter(None, [base_path.strip("/"), "lab"]))
    every = _ACTIONS | {"join": endpoint(partial(join, listening_on=listening_on))}
    actions = [Route(f"{root}/{name}", action, methods=["POST"]) for name, action in every.items()]
    return [Route(root + "/assets/{digest}/{name}", asset), *actions]
