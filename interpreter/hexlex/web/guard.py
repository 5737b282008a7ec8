"""Keeping other web sites away from the workbench, and the workbench away from them."""

from __future__ import annotations

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, so that one can be forwarded. A site that points its name here still sends that name.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def _objection(method: str, headers: Headers) -> str | None:
    host, origin = headers.get("host", ""), headers.get("origin")
    if not _LOOPBACK.fullmatch(host):
        return "The workbench answers only as 127.0.0.1 or localhost."
    is_reading = method in ("GET", "HEAD") and origin is None
    if not is_reading and origin != f"http://{host}":
        return "The workbench answers only its own page."
    return None


class OriginGuard:
    """`any_origin` is for an app whose addresses are secret, so that no other site can name one."""

    def __init__(self, app: ASGIApp, *, any_origin: bool = False) -> None:
        self._app, self._any_origin = app, any_origin

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        objection = None if self._any_origin else _objection(scope["method"], Headers(scope=scope))
        app = PlainTextResponse(objection, 403) if objection else self._app
        await app(scope, receive, send_with_headers)
