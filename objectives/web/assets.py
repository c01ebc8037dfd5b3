"""Our scripts, styles and font, and plotly.js from the installed package: compressed once, cached for good."""

import gzip
import hashlib
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from threading import Lock

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

STATIC = Path(__file__).parent / "static"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
_compressing = Lock()


@cache
def _files() -> dict[str, Path]:
    plotly = find_spec("plotly")
    assert plotly and plotly.origin
    ours = {path.name: path for path in sorted(STATIC.iterdir()) if path.suffix in _TYPES}
    return ours | {"plotly.js": Path(plotly.origin).parent / "package_data" / "plotly.min.js"}


@cache
def assets_path() -> str:
    """Where a page finds the files. It changes with their content, so browsers need never ask twice."""
    digest = hashlib.sha256(version("plotly").encode())
    for path in _files().values():
        if path.parent == STATIC:
            digest.update(path.read_bytes())
    return f"lab/assets/{digest.hexdigest()[:12]}/"


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_files()[name].read_bytes(), compresslevel=6)


def prepare_assets() -> None:
    with _compressing:
        for name in _files():
            _compressed(name)


def asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _files():
        return PlainTextResponse("No such file.", 404)
    current = assets_path().endswith(f"/{request.path_params['digest']}/")
    headers = {
        "Cache-Control": "public, max-age=31536000, immutable" if current else "no-store",
        "Vary": "Accept-Encoding",
    }
    media_type = _TYPES[Path(name).suffix]
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(_files()[name].read_bytes(), headers=headers, media_type=media_type)
    with _compressing:
        body = _compressed(name)
    return Response(body, headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type)
