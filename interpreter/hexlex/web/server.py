"""The workbench over HTTP: its own files, and private routes under /api that only its page uses."""

from __future__ import annotations

import json
import os
import socket
import traceback
from asyncio import get_running_loop
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route

from hexlex.core.diagnostics import HexlexError, error, internal_fault
from hexlex.render.html.sections import STYLESHEET
from hexlex.web.form import Form, Json
from hexlex.web.guard import OriginGuard
from hexlex.web.play import StaleError
from hexlex.web.problems import problems_json
from hexlex.web.workbench import Workbench

_STATIC = Path(__file__).parent / "static"
# Not the system's table, which on Windows often calls a script plain text.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_LOOPBACK = "127.0.0.1"


def application(workbench: Workbench, most_bytes: int) -> OriginGuard:
    files = {path.name: path for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES}
    files |= {"": files["index.html"], "section.css": STYLESHEET}
    # Compiled rules and their caches are shared, so one thread does all the work, in order.
    worker = ThreadPoolExecutor(1)

    async def file(request: Request) -> Response:
        path = files.get(request.path_params["name"])
        if path is None:
            return PlainTextResponse("There is no such page.", 404)
        return FileResponse(path, media_type=_MEDIA_TYPES[path.suffix])

    async def api(request: Request) -> Response:
        handle = workbench.requests.get(request.path_params["name"])
        if handle is None:
            return PlainTextResponse("There is no such request.", 404)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > most_bytes:
                    return PlainTextResponse("The request is too large.", 413)
        except ClientDisconnect:  # A tab was closed or reloaded.
            return PlainTextResponse("The request was cut short.", 400)
        status, answer = await get_running_loop().run_in_executor(worker, _answer, handle, body)
        return Response(json.dumps(answer), status, media_type="application/json")

    routes = [Route("/api/{name:path}", api, methods=["POST"]), Route("/{name:path}", file)]
    return OriginGuard(Starlette(routes=routes))


def _answer(handle: Callable[[Form], Json], body: bytearray) -> tuple[int, Json]:
    try:
        return 200, handle(_form(body))
    except HexlexError as failure:
        status = 409 if isinstance(failure, StaleError) else 422
        return status, {"problems": problems_json(failure.diagnostics)}
    except Exception as failure:
        if os.environ.get("HEXLEX_DEBUG"):
            traceback.print_exc()
        advice = "please report it; HEXLEX_DEBUG=1 shows where"
        return 500, {"problems": problems_json([internal_fault(failure, advice)])}


def _form(body: bytearray) -> Form:
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise error("bad-request", "the request is not a JSON object", None, "reload the page")
    return Form(data)


def listen(port: int) -> socket.socket:
    """Connections wait there until `server` runs. Port 0 is any that is free."""
    try:
        listening = socket.create_server((_LOOPBACK, port))
    except OSError as failure:
        message = f"cannot listen on port {port}: {os.strerror(failure.errno or 0)}"
        raise error("port", message, None, "give another with `--port N`") from None
    # Otherwise each answer's body waits 40 ms behind its headers.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def address(listening: socket.socket) -> str:
    return f"http://{_LOOPBACK}:{listening.getsockname()[1]}/"


def server(app: OriginGuard) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
    )
