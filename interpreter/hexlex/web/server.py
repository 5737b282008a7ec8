"""The workbench over HTTP: its own files, and private routes under /api that only its page uses."""

from __future__ import annotations

import errno
import json
import logging
import os
import socket
import traceback
from asyncio import CancelledError, wrap_future
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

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
_FILES = {path.name: path for path in _STATIC.iterdir() if path.suffix in _MEDIA_TYPES}
_FILES |= {"": _FILES["index.html"], "section.css": STYLESHEET}


def application(workbench: Workbench, most_bytes: int) -> OriginGuard:
    # Compiled rules and their caches are shared, so one thread does all the work, in order.
    worker = ThreadPoolExecutor(1)

    async def file(request: Request) -> Response:
        return page_file(request.path_params["name"])

    async def api(request: Request) -> Response:
        handle = workbench.requests.get(request.path_params["name"])
        if handle is None:
            return PlainTextResponse("There is no such request.", 404)
        body = await read_body(request, most_bytes)
        if isinstance(body, Response):
            return body
        return json_response(*await wrap_future(worker.submit(respond, handle, body)))

    routes = [Route("/api/{name:path}", api, methods=["POST"]), Route("/{name:path}", file)]
    return OriginGuard(Starlette(routes=routes))


def page_file(name: str) -> Response:
    if name not in _FILES:
        return PlainTextResponse("There is no such page.", 404)
    return FileResponse(_FILES[name], media_type=_MEDIA_TYPES[_FILES[name].suffix])


async def read_body(request: Request, most_bytes: int) -> bytearray | Response:
    """The body, or else the response that turns the request down."""
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most_bytes:
                return PlainTextResponse("The request is too large.", 413)
    except ClientDisconnect:  # A tab was closed or reloaded.
        return PlainTextResponse("The request was cut short.", 400)
    return body


def json_response(status: int, answer: Json) -> Response:
    return Response(json.dumps(answer), status, media_type="application/json")


def problems_of(failure: Exception) -> list[Json]:
    if isinstance(failure, HexlexError):
        return problems_json(failure.diagnostics)
    return problems_json([internal_fault(failure, "please report it; HEXLEX_DEBUG=1 shows where")])


def respond(
    handle: Callable[[Form], Json],
    body: bytearray,
    wording: Callable[[Exception], list[Json]] = problems_of,
) -> tuple[int, Json]:
    """The status and the answer. `wording` tells of a failure."""
    try:
        return 200, handle(_form(body))
    except HexlexError as failure:
        return 409 if isinstance(failure, StaleError) else 422, {"problems": wording(failure)}
    except Exception as failure:
        if os.environ.get("HEXLEX_DEBUG"):
            traceback.print_exc()
        return 500, {"problems": wording(failure)}


def _form(body: bytearray) -> Form:
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise error("bad-request", "the request is not a JSON object", None, "reload the page")
    return Form(data)


def listen(port: int, host: str = _LOOPBACK) -> socket.socket:
    """Connections wait there until `server` runs. Port 0 is any that is free."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listening = socket.create_server((host, port), family=family)
    except OSError as failure:
        if host != _LOOPBACK and failure.errno not in (errno.EADDRINUSE, errno.EACCES):
            message = f"cannot listen on `{host}`: it is no address of this computer"
            raise error("address", message, None, "0.0.0.0 stands for all of them") from None
        message = f"cannot listen on port {port}: {os.strerror(failure.errno or 0)}"
        raise error("port", message, None, "give another with `--port N`") from None
    # Otherwise each answer's body waits 40 ms behind its headers.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def address(listening: socket.socket) -> str:
    """One that listens on every address goes by the computer's name."""
    host, port, *_ = listening.getsockname()
    host = socket.gethostname() if host in ("0.0.0.0", "::") else host
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def server(app: ASGIApp) -> uvicorn.Server:
    async def until_stopped(scope: Scope, receive: Receive, send: Send) -> None:
        """uvicorn cancels the requests that it gives up on, and would log each as a crash."""
        try:
            await app(scope, receive, send)
        except CancelledError:
            with suppress(RuntimeError):  # The answer had been begun.
                await PlainTextResponse("The server has stopped.", 503)(scope, receive, send)

    logging.getLogger("uvicorn.error").addFilter(_is_news)
    return uvicorn.Server(
        uvicorn.Config(
            until_stopped,
            lifespan="off",
            ws="none",
            log_level="error",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
    )


def _is_news(record: logging.LogRecord) -> bool:
    return "graceful shutdown" not in str(record.msg)
