"""`initialize`, `shutdown` and `exit`, as the Language Server Protocol 3.17 lays them down."""

import io
import json
import re
import sys

import pytest

from hexlex.core.limits import Limits
from hexlex.lsp.server import serve

INVALID_REQUEST, NOT_INITIALIZED = -32600, -32002
DOCUMENT = {"uri": "untitled:1", "languageId": "hexlex", "version": 1, "text": "[1] One"}
MESSAGES = {
    "initialize": {"id": 0, "method": "initialize", "params": {"capabilities": {}}},
    "open": {"method": "textDocument/didOpen", "params": {"textDocument": DOCUMENT}},
    "outline": {
        "id": 0,
        "method": "textDocument/documentSymbol",
        "params": {"textDocument": {"uri": "untitled:1"}},
    },
    "shutdown": {"id": 0, "method": "shutdown"},
    "exit": {"method": "exit"},
}


class Output(io.BytesIO):
    def close(self):
        pass


@pytest.mark.parametrize(
    ("sent", "errors", "status"),
    [
        ("initialize open shutdown exit", [None, None], 0),
        ("initialize exit", [None], 1),
        ("exit", [], 1),
        ("initialize", [None], 1),
        ("initialize shutdown", [None, None], 0),
        ("initialize shutdown open outline shutdown exit", [None, None] + [INVALID_REQUEST] * 2, 0),
        ("open outline shutdown initialize exit", [NOT_INITIALIZED] * 2 + [None], 1),
        ("initialize initialize shutdown exit outline", [None, INVALID_REQUEST, None], 0),
    ],
)
def test_each_request_is_answered_and_the_status_tells_of_shutdown(
    monkeypatch, caplog, sent, errors, status
):
    bodies = [json.dumps({"jsonrpc": "2.0"} | MESSAGES[name]) for name in sent.split()]
    stream = "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stream.encode())))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output := Output()))
    assert serve(Limits()) == status
    _, *bodies = re.split(rb"Content-Length.*?\r\n\r\n", output.getvalue(), flags=re.DOTALL)
    replies = [each for each in map(json.loads, bodies) if "id" in each]
    assert [each.get("error", {}).get("code") for each in replies] == errors
    assert all(("result" in each) != ("error" in each) for each in replies)
    assert not caplog.records
