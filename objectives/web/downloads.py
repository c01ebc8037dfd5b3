"""Runs `files` in another process and passes on what it writes, so that a large export stalls nobody.

Progress and the file come in one response. No job is remembered, so any replica can serve any request.
"""

import json
import os
import subprocess
from collections.abc import AsyncIterator

import anyio
from starlette.requests import Request
from starlette.responses import Response

from objectives.web.endpoint import read_json, refusal, streamed
from objectives.web.processes import start_module
from objectives.worked.reading import InputError

_workers = anyio.Semaphore(2)


def _start(asked: bytes) -> "subprocess.Popen[bytes]":
    worker = start_module("objectives.web.files")
    assert worker.stdin
    with worker.stdin:
        worker.stdin.write(asked)
    return worker


async def _output(asked: bytes) -> AsyncIterator[bytes]:
    yield b"{}\n"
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
    return streamed(_output(json.dumps(asked).encode()))
