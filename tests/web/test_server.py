"""What the server lets in and gives out, and the command that starts it."""

import json
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

import hexlex.web
from hexlex.web.server import listen
from support import FORD, run
from web.serving import edit, serving

STATIC = Path(hexlex.web.__file__).parent / "static"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(FORD, tmp_path_factory.mktemp("games")) as site:
        yield site


@pytest.mark.parametrize(
    ("host", "status"),
    [("localhost:9", 200), ("example.test", 403), ("localhost.example.test", 403), ("", 403)],
)
def test_only_a_loopback_name_is_answered(site, host, status):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert site.http.get("", headers=headers).status_code == status
    assert site.http.post("api/pulse", json={}, headers=headers).status_code == status


@pytest.mark.parametrize("origin", ["http://example.test", "http://127.0.0.1:9", "null", None])
def test_another_page_cannot_play(site, origin):
    request = site.http.build_request(
        "POST", "api/game/answer", json={"revision": site.revision, "answer": "pass"}
    )
    del request.headers["Origin"]
    request.headers.update({"Origin": origin} if origin else {})
    assert site.http.send(request).status_code == 403
    assert site.records == []


@pytest.mark.parametrize(
    "path", ["ruleset.yaml", "server.py", "..%2Fserver.py", "static/main.js", "api/pulse"]
)
def test_only_its_own_files_are_served(site, path):
    assert site.http.get(path).status_code == 404


def test_a_position_or_a_record_is_a_name_and_never_a_path(site, tmp_path):
    (outside := tmp_path / "outside.yaml").write_text("map: valley\n")
    for name in ("game/start", "sandbox/scene"):
        assert site.objection(name, position=str(outside))["code"] == "no-position"
    assert site.objection("examples/open", example=str(outside))["code"] == "unknown-name"
    assert site.objection("game/load", record=str(outside))["code"] == "unknown-name"


def test_the_page_has_a_strict_policy_and_keeps_text_as_text(site):
    policy = site.http.get("").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r"(?<= )[^ ;]+(?=;|$)", policy)) == {"'none'", "'self'", "data:"}
    for path in STATIC.iterdir():
        text = site.http.get(path.name).text.replace("http://www.w3.org/2000/svg", "")
        assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|https?://", text), path


def test_a_malformed_request_is_an_objection_and_never_a_crash(serve):
    site = serve(FORD)
    keys = "position answer act step before scene trace line example call moved seed file question"
    for value in (None, -1, 1.5, "\ud800", [[]], {"b1": {}}):
        for name in site.requests:
            body = json.dumps(
                dict.fromkeys(keys.split(), value) | {"revision": site.revision, "name": "x"}
            )
            response = site.http.post(f"api/{name}", content=body)
            assert response.status_code in (200, 422), (name, value, response.text)
    assert site.http.post("api/pulse", content=b"[").status_code == 422


def _half_a_request(url):
    host = f"{url.host}:{url.port}"
    head = f"POST /api/pulse HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
    line = socket.create_connection((url.host, url.port))
    line.sendall(f"{head}Expect: 100-continue\r\nContent-Length: 9\r\n\r\n".encode())
    assert b"100 Continue" in line.recv(99)
    return line


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_the_command_serves_until_it_is_interrupted(tmp_path):
    command = [sys.executable, "-m", "hexlex", "serve", FORD, "--port", "0", "--no-open"]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            url = re.fullmatch(
                r"The Ford.* is at (http://127.0.0.1:\d+/)\n", process.stdout.readline()
            )
            _half_a_request(httpx.URL(url[1])).close()
            in_flight = _half_a_request(httpx.URL(url[1]))
            page = httpx.get(url[1], trust_env=False, timeout=60)
        finally:
            process.send_signal(signal.SIGINT)
        with in_flight:
            assert (process.communicate()[1], process.returncode) == ("", 0)
            assert b"503" in in_flight.recv(99)
    assert "<title>hexlex</title>" in page.text
    assert list(tmp_path.iterdir()) == []


def test_the_command_says_why_it_cannot_start(ford, monkeypatch):
    with listen(0) as taken:
        assert run("serve", ford, "--port", taken.getsockname()[1], "--json").codes == ["port"]
    edit(ford / "scenarios" / "crossing.yaml", "at: 0103", "at: 9999")
    assert run("serve", ford, "--json").codes == ["unknown-place"]
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    done = run("serve", ford)
    assert done.status == 1
    assert "pip install '.[web]'" in done.err
