"""The server's life from `initialize` to `exit`, where pygls departs from the specification."""

from __future__ import annotations

from typing import Any

from lsprotocol import types as lsp
from pygls.protocol import LanguageServerProtocol


class Lifecycle(LanguageServerProtocol):
    """Before `initialize` and after `shutdown`, a request gets an error and a notification is
    dropped. `exit` is obeyed at any time."""

    is_initialized = False

    @property
    def exit_status(self) -> int:
        return 0 if self._shutdown else 1

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)  # A response has none.
        if method in (None, lsp.EXIT) or not (refusal := self._refusal(method)):
            self.is_initialized |= method == lsp.INITIALIZE
            super().handle_message(message)
        elif hasattr(message, "id"):
            self._send_response(message.id, None, refusal)

    def _refusal(self, method: str) -> lsp.ResponseError | None:
        if self._shutdown:
            return lsp.ResponseError(lsp.ErrorCodes.InvalidRequest, "the server has shut down")
        if not self.is_initialized and method != lsp.INITIALIZE:
            return lsp.ResponseError(lsp.ErrorCodes.ServerNotInitialized, "send `initialize` first")
        if self.is_initialized and method == lsp.INITIALIZE:
            return lsp.ResponseError(lsp.ErrorCodes.InvalidRequest, "`initialize` is sent once")
        return None
