"""Streamlit's own page and scripts, compressed once and served from memory.

Streamlit reads them from disk for each visitor and sends them uncompressed, which is slow on a classroom's network.
"""

import re
from functools import cache
from pathlib import Path

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from objectives.web.assets import FOR_GOOD, MEDIA_TYPES, packed_response

_FOLDER = Path(st.__file__).parent / "static"
_PAGE = re.compile(r"[a-z-]*")
# On a deep link, Streamlit's script first looks for the server under the page's own path.
_MISSED_PROBE = re.compile(r"[a-z-]+/_stcore/(health|host-config)")


@cache
def _files() -> dict[str, Path]:
    paths = (path for path in (_FOLDER / "static").rglob("*") if path.suffix in MEDIA_TYPES)
    return {path.relative_to(_FOLDER).as_posix(): path for path in paths}


class _Frontend:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.root = "/".join(["", *filter(None, [st.get_option("server.baseUrlPath").strip("/")]), ""])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (await self._stored(scope) or self.app)(scope, receive, send)

    async def _stored(self, scope: Scope) -> Response | None:
        if scope.get("method") != "GET" or not scope["path"].startswith(self.root):
            return None
        name = scope["path"].removeprefix(self.root)
        if _MISSED_PROBE.fullmatch(name):
            return PlainTextResponse("Not Found", 404)
        if "gzip" not in Headers(scope=scope).get("accept-encoding", ""):
            return None
        if _PAGE.fullmatch(name):
            return await packed_response(_FOLDER / "index.html", "no-cache")
        return await packed_response(_files()[name], FOR_GOOD) if name in _files() else None


FRONTEND = Middleware(_Frontend)
