"""Hosted games over HTTP. A link's key is the first part of every address, and its password."""

from __future__ import annotations

import asyncio
from math import ceil
from time import thread_time

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from hexlex.web.form import Json
from hexlex.web.guard import OriginGuard
from hexlex.web.hosting.allowance import GuestAllowance, GuestBounds
from hexlex.web.hosting.lobby import Link, Lobby
from hexlex.web.server import json_response, page_file, read_body, respond

_NO_LINK = "This link leads to no game. If the host has replaced it, ask them for the new one."


def hosting_application(lobby: Lobby, bounds: GuestBounds) -> ASGIApp:
    def link_of(request: Request) -> Link | None:
        return lobby.link(request.path_params["key"], request.path_params.get("game"))

    async def lost(request: Request) -> Response:
        return PlainTextResponse(_NO_LINK, 404)

    async def without_slash(request: Request) -> Response:
        """The address is relative, since a proxy may serve all this under a path of its own."""
        key = request.path_params["key"]
        return RedirectResponse(f"{key}/") if link_of(request) else await lost(request)

    async def file(request: Request) -> Response:
        return page_file(request.path_params["name"]) if link_of(request) else await lost(request)

    async def api(request: Request) -> Response:
        link, name = link_of(request), request.path_params["name"]
        if link is None:
            return await lost(request)
        if name == "pulse" and link.pulse:
            return json_response(200, link.pulse())
        if name not in link.requests:
            return PlainTextResponse("There is no such request.", 404)
        if link.allowance:
            return await _as_a_guest(link, link.allowance, name, request, bounds)
        body = await read_body(request, lobby.most_bytes)
        if isinstance(body, Response):
            return body
        work = link.worker.submit(respond, link.requests[name], body)
        return json_response(*await asyncio.wrap_future(work))

    routes = [
        Route("/{key}/games/{game:int}/api/{name:path}", api, methods=["POST"]),
        Route("/{key}/games/{game:int}/{name:path}", file),
        Route("/{key}/api/{name:path}", api, methods=["POST"]),
        Route("/{key}/{name:path}", file),
        Route("/{key}", without_slash),
        Route("/", lost),
    ]
    return OriginGuard(Starlette(routes=routes), any_origin=True)


def _later(seconds: float) -> Response:
    headers = {"Retry-After": str(ceil(seconds))}
    return PlainTextResponse("This link is asking too much. Wait a moment.", 429, headers)


async def _as_a_guest(
    link: Link, allowance: GuestAllowance, name: str, request: Request, bounds: GuestBounds
) -> Response:
    def timed(body: bytearray) -> tuple[int, Json, float]:
        started = thread_time()
        return *respond(link.requests[name], body, link.wording), thread_time() - started

    if allowance.waiting >= bounds.waiting:
        return _later(1)
    allowance.waiting += 1
    try:
        body = await asyncio.wait_for(
            read_body(request, bounds.request_bytes), bounds.seconds_to_send
        )
        if isinstance(body, Response):
            return body
        async with allowance.turn:
            if seconds := allowance.seconds_to_wait():
                return _later(seconds)
            status, answer, seconds = await asyncio.wrap_future(link.worker.submit(timed, body))
            allowance.charge(seconds)
        return json_response(status, answer)
    except TimeoutError:
        return PlainTextResponse("The request took too long to arrive.", 408)
    finally:
        allowance.waiting -= 1
