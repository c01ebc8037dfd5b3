"""Runs `files` in another process and passes on what it writes, so that a large export stalls nobody.

Progress and the file come in one response. No job is remembered, so any replica can serve any request.
"""

import json
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from pathlib import Path

import anyio
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from objectives.web.endpoint import read_json, refusal
from objectives.worked.reading import InputError

_workers = anyio.Semaphore(2)
_PACKAGE_HOME = str(Path(__file__).resolve().parents[2])


def _start(asked: bytes) -> "subprocess.Popen[bytes]":
    # -P keeps the working folder off the import path; this very package is put first on it instead.
    path = os.pathsep.join(filter(None, [_PACKAGE_HOME, os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-P", "-m", "objectives.web.files"]
    worker = subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=os.environ | {"PYTHONPATH": path}
    )
    assert worker.stdin
    with worker.stdin:
        worker.stdin.write(asked)
    return worker


async def _output(asked: bytes) -> AsyncIterator[bytes]:
    yield b'{"waiting": true}\n'
    async with _workers:
        worker = await anyio.to_thread.run_sync(_start, asked)
        assert worker.stdout
        try:
            while chunk := await anyio.to_thread.run_sync(
                os.read, worker.stdout.fileno(), 1 << 16, abandon_on_cancel=True
            ):
                yield chunk
        finally:  # also when the visitor has left
            worker.kill()
            worker.wait()
            worker.stdout.close()


async def download(request: Request) -> Response:
    try:
        asked = await read_json(request)
    except InputError as fault:
        return refusal(fault)
    # Neither compression nor a proxy may hold the progress back.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no", "Cache-Control": "no-store"}
    return StreamingResponse(
        _output(json.dumps(asked).encode()), headers=headers, media_type="application/octet-stream"
    )
