"""A user's scripts: they use only what is public, so they run on any release.

Each is run in a copy of `user/`, and gives what hexlex answered. Add to them, and change nothing.
"""

import inspect
import io
import json
import re
import shlex
import subprocess
import sys
from base64 import b64encode
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from fractions import Fraction
from pathlib import Path
from random import Random
from unittest.mock import patch

import httpx

import hexlex
from hexlex.cli import main

ATTACK = "saltmarsh 'attack(north, s1)' --position demo"
RECORD = "../1/records/saltmarsh.jsonl"

# What these print with `--json` is pinned, with the values.
EXACT = [
    "list",
    "list saltmarsh",
    "list nowhere",
    "check saltmarsh --verbose",
    "check saltmarsh --option careless",
    "check saltmarsh --limit places=5",
    "test saltmarsh --coverage --junit junit.xml",
    "test ford spring_tide --min-coverage 50",
    f"explain {ATTACK} --dice 3 --choices '{{n1, g1}}, to=0303' --full",
    f"explain {ATTACK} --dice 1 --choices '{{g1}}' --depth 1 --prose",
    "explain saltmarsh 'step_cost(n1, @0101, @0201)' --position demo --set weather=fog --skipped",
    "explain saltmarsh 'destinations(g1)' --position demo --open reach",
    "explain saltmarsh 'going(marsh).shelter' --strict",
    "explain saltmarsh 'shelter(@0202)' --position position.yaml --option errata",
    "explain saltmarsh 'move(s1, @0303)' --position demo --set s1.moved=true",
    "explain saltmarsh 'finish()' --position demo --set 'points(north)+=2'",
    "explain saltmarsh 'tide()'",
    "explain saltmarsh 'nonsense(1)'",
    "explain saltmarsh --example attack",
    "cite saltmarsh 2.4",
    "cite saltmarsh 2.11",
    "odds saltmarsh 'volley(2)'",
    f"odds {ATTACK} --of s1.steps --set weather=fog",
    f"odds {ATTACK} --choices 'attackers={{n1, g1}}' --policy first",
    "odds saltmarsh 'volley(n)' --vary n=1..2",
    "infer saltmarsh hits --values 0..2 --from-source",
    "infer saltmarsh going.shelter --values 0..1 --example attack --keep-known",
    f"replay {RECORD} --list",
    f"replay saltmarsh {RECORD} --step 4 --depth 2",
    f"replay {RECORD} --example 3..6 --out steps.yaml",
    "replay ../1/records/saltmarsh-fault.jsonl",
    "map saltmarsh --position demo --set n1.at=0102 --show 'region(\"shore\")' --label it.terrain"
    " --path '{@0101, @0201}' --crop --no-legend",
    "map saltmarsh --map coast --out coast.svg",
    "book saltmarsh",
    "book saltmarsh --out book.html",
    "fmt untidy.rules --check",
    "new hexes",
    "new areas --areas",
    "new book --from rules.txt",
    "import grid.csv --legend c=clear,w=woods,t=town --grid 'low: odd'",
    "import valley.tmx --layer Ground --property terrain --out valley.yaml",
]
# Of these only the keys and types are: no release promises another's random numbers or mutants.
BY_CHANCE = [
    "explain saltmarsh 'rally_roll()' --seed 1",
    "odds saltmarsh 'volley(2)' --samples 50 --seed 1",
    "simulate saltmarsh --position demo --games 5 --seed 1 --jobs 1 --of 'points(north)'",
    "simulate saltmarsh --games 1 --max-length 2 --save lost",
    "test saltmarsh --mutate --min-caught 1",
]


def command(line, typed=""):
    """The exit status and the output. Each `;` ends a line that is typed."""
    out, keys = io.StringIO(), io.TextIOWrapper(io.BytesIO(typed.replace(";", "\n").encode()))
    with redirect_stdout(out), redirect_stderr(io.StringIO()), patch("sys.stdin", keys):
        status = main(shlex.split(line))
    return status, out.getvalue()


def as_json(line):
    status, out = command(f"{line} --json")
    found = json.loads(out)
    if line.startswith("replay") and "example" in found:
        found["example_text"] = found.pop("example")
    return {"status": status, "json": found}


def flags():
    """Each command's flags, with a `1` after those that take a value."""
    names = re.findall(r"^  (\w+)  ", command("--help")[1].partition("Commands:")[2], re.M)
    row = re.compile(r"(?:^  (?:-\w, )?| / )(--[a-z-]+)( [^ /])?", re.M)
    return {
        name: [flag + " 1" * bool(value) for flag, value in row.findall(help_)]
        for name in names
        for help_ in [command(f"{name} --help")[1].partition("Options:")[2]]
    }


def plain_output():
    """What programs read that is not JSON, and the commands that are typed at."""
    csv = command("odds saltmarsh 'volley(1)' --csv")[1].splitlines()
    typed = "attack(north, s1);n1 g1;3;0303;why;undo;quit"
    return {
        "csv": [row.split(",")[:2] for row in csv],
        "repl": command("repl saltmarsh --position demo --set weather=fog", typed)[0],
        "play": command("play saltmarsh --no-record --random all --seed 1")[0],
        "usage": command("explain --no-such-flag")[0],
        "version": command("--version")[0],
    }


def signatures():
    """The parameters of all that `hexlex` exports: each one's name, kind and default."""
    found = {}
    for name in hexlex.__all__:
        exported = getattr(hexlex, name)
        members = vars(exported).items() if inspect.isclass(exported) else ()
        methods = (key for key, each in members if key[0] != "_" and inspect.isfunction(each))
        found |= {f"{name}.{key}": _parameters(getattr(exported, key)) for key in methods}
        is_called = inspect.isfunction(exported) or name == "Limits"
        found[name] = _parameters(exported) if is_called else []
    return found


def _parameters(function):
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def _read(thing, names):
    return {name: _plain(getattr(thing, name)) for name in names.split()}


def _plain(value):
    """JSON that still tells a `Fraction` from a text, and a `list` from a tuple."""
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return repr(value) if isinstance(value, Fraction | tuple) else value


def _diagnostics(found):
    names = "severity code message suggestion file line column section"
    return {"diagnostics": [_read(each, names) for each in found]}


def _raised(call, *arguments, **more):
    try:
        call(*arguments, **more)
    except hexlex.HexlexError as failure:
        return _diagnostics(failure.diagnostics)
    return None


def _explained(found):
    texts = [str(found), found.text(depth=1, skipped=True, prose=True)]
    return _read(found, "value citations assumed refused winner trace") | {"text": texts}


def python_questions():
    rules = hexlex.load(Path("saltmarsh"), options=["errata"], limits=hexlex.Limits(steps=99_999))
    results, graph = rules.test(), rules.graph("demo")
    choices = [["n1", "g1"], "0303"]
    return {
        "bundled": hexlex.bundled(),
        "ruleset": _read(rules, "name title"),
        "check": _diagnostics(hexlex.check("saltmarsh", options=["careless"])),
        "attack": _explained(
            rules.explain("attack(north, s1)", position="demo", dice=[3], choices=choices)
        ),
        "record": _explained(rules.explain("going(wood)")),
        "refusal": _explained(rules.explain("move(reserve_1, @0101)", position="demo")),
        "victory": _explained(rules.explain("finish()", position="demo", seed=1)),
        "example": _explained(rules.explain_example("coast")),
        "strict": _raised(rules.explain, "going(marsh).shelter", strict=True),
        "missing": _raised(hexlex.load, "nowhere"),
        "test": _read(results, "passed failed diagnostics") | {"text": str(results)},
        "misprints": [
            _read(each, "example expression value printed because") for each in results.misprints
        ],
        "cite": _read(
            rules.cite("2.3"), "citation title status prose code amends amended_by examples"
        ),
        "graph": [len(graph), _plain(graph.nodes["0302"]), _plain(graph.edges["0101", "0201"])],
    }


def python_game():
    rules, asked = hexlex.load("saltmarsh"), []
    game = rules.start("demo")
    moves = [["move", "g1", "0102"], "pass", ["attack", "north", "s1"], ["n1", "g1"], [3], "0303"]
    for answer in [[1], "rally", *moves]:
        request = _read(game.request, "kind name player prompt citation dice")
        asked.append(request | {"options": game.options()})
        game.answer(answer)
    game.save("from-python.jsonl")
    resumed, ahead, random = rules.resume("from-python.jsonl"), game.copy(), Random(1)
    while ahead.request:
        ahead.answer(ahead.random_answer(random))
    game.answer("feint")
    return {
        "asked": asked,
        "words": [game.options("move"), game.options("move", "s1", "0302")],
        "wrong": _raised(game.answer, ["move", "n1", "0101"]),
        "evaluate": _plain(resumed.evaluate("{s1.at, g1.at}")),
        "winner": [game.winner, ahead.winner in ("north", "south", None)],
    }


@contextmanager
def _served(ruleset):
    line = [sys.executable, "-m", "hexlex", "serve", ruleset, "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            printed = ""
            for each in server.stdout:
                printed += each
                if each.rstrip().endswith("}"):
                    break
            url = json.loads(printed)["url"]
            headers = {"Origin": url.rstrip("/")}
            with httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=60) as http:
                yield http
        finally:
            server.terminate()


def workbench():
    """One visit that uses every route. A route's second answer is under `route, what for`."""
    found = {}
    with _served("saltmarsh") as http:

        def ask(label, /, **form):
            form = {"revision": http.post("api/pulse", json={}).json()["revision"]} | form
            response = http.post(f"api/{label.partition(',')[0]}", json=form)
            found[label] = {"status": response.status_code, "json": response.json()}
            return response.json()

        for route in ("pulse", "ruleset", "findings", "examples/list"):
            ask(route)
        ask("section", section="2.4", options=["errata"])
        ask("section, unknown", section="99")
        ask("examples/open", example="attack")
        ask("examples/step", example="attack", step=0)
        set_up = {"position": "demo", "options": [], "moved": {"g1": "0102"}}
        ask("sandbox/scene", **set_up, settings="weather=fog")
        ask("sandbox/run", **set_up, call="volley(2)", dice="5, 6", seed=1, title="A volley")
        ask("sandbox/odds", **set_up, call="volley(2)", of="it > 0")
        ask("game/start", position="demo", options=[], random=[], seed=1, own_dice=True)
        ask("game/answer, by chance", by_chance=True)
        ask("game/answer, a draw", answer="rally")
        ask("game/consider", act=["move", "g1"])
        ask("game/consider, refused", act=["move", "g1", "0402"])
        ask("game/answer", answer=["move", "g1", "0201"])
        ask("game/undo")
        ask("game/answer, stale", answer="pass", revision=-1)
        ask("game/answer, a pass", answer="pass")
        ask("game/answer, an action", answer=["attack", "north", "s1"])
        ask("game/consider, an answer", answer=["n1"])
        ask("game/odds", answer=["n1"])
        ask("game/answer, a subset", answer=["n1"])
        ask("game/answer, a roll", answer=[3])
        ask("game/advance")
        scene = ask("game/view")["scene"]["number"]
        ask("scene/ground", scene=scene)
        ask("scene/key", scene=scene)
        ask("scene/details", scene=scene, piece="n1")
        ask("scene/details, a place", scene=scene, place="0302")
        ask("game/log", before=6)
        trace = ask("game/why", step=6)["trace"]["number"]
        ask("trace/children", trace=trace, line=0, first=0)
        ask("trace/moment", trace=trace, line=0)
        ask("game/ask", question="going(marsh).shelter")
        ask("game/excerpt", step=6)
        ask("game/record")
        saved = ask("game/saved")["records"][0]
        ask("game/rewind", step=2)
        ask(
            "game/load, a file",
            name="old.jsonl",
            file=b64encode(Path(RECORD).read_bytes()).decode(),
        )
        ask("game/load", record=saved)
    return found
