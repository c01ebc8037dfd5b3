"""The routes that the pages use beside Streamlit's own."""

from starlette.routing import Route

from objectives.web import cell_api, model_api, practice_api, sheet_api
from objectives.web.assets import asset
from objectives.web.endpoint import endpoint
from objectives.web.job_queue import in_worker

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
    "anki": endpoint(practice_api.anki),
}


def routes(base_path: str = "") -> list[Route]:
    root = "/" + "/".join(filter(None, [base_path.strip("/"), "lab"]))
    actions = [Route(f"{root}/{name}", action, methods=["POST"]) for name, action in _ACTIONS.items()]
    return [Route(root + "/assets/{digest}/{name}", asset), *actions]
