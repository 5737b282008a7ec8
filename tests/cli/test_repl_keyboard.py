"""Completion and history, through the real line editor."""

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from hexlex.cli.repl.dialogue import COMMANDS, Dialogue
from hexlex.cli.repl.keyboard import Completions, keyboard
from hexlex.cli.repl.moments import Opening
from hexlex.loading.ruleset import LoadedRuleset
from support import FORD, ROOT


@pytest.fixture(scope="module")
def ford():
    return LoadedRuleset(FORD).require_sound()


@pytest.fixture
def session(ford):
    return Dialogue(ford, Opening("assault", (), None))


@pytest.mark.parametrize(
    ("before", "line", "wanted"),
    [
        ([], "re", "reach red region reload results retreat reverse"),
        ([], "1 + re", "reach red region results retreat reverse"),
        ([], "column({b", "b1 b2 b3 bearing blue"),
        ([], "b1.mo", "mounted moved movement"),
        ([], "count(b1.at.", "owner terrain"),
        ([], "edge(@0101, @0102).", "river road"),
        ([], "terrain(woods).", "cost shift"),
        ([], "{u for u in Unit if u.ri", "river"),
        ([], "Side.", "blue red"),
        ([], "1..b", "b1 b2 b3 bearing blue"),
        ([], "move(b1, @070", "@0701 @0702 @0703 @0704 @0705"),
        ([], "cite 1.", "1.1 1.2 1.3 1.4"),
        ([], "position ", "assault crossing garrison marching zones"),
        ([], "show r", "r1 r2"),
        ([], "why b1.at --s", "--seed --skipped"),
        (["attack(r1)"], "b", "b1 b2"),
        (["attack(r1)"], "b1 ", "b2"),
        (["attack(r1)"], "? r1.red", "reduced"),
        (["attack(r1)"], "/ca", "cancel"),
        (["play()"], "p", "pass position"),
        (["play()"], "move ", "b1 b2 b3"),
        (["play()"], "move b3 010", "0101 0102 0103 0105"),
        (["play()"], "move r1 ", ""),
    ],
)
def test_completion(session, before, line, wanted):
    for each in before:
        session.obey(each)
    found = list(Completions(session).get_completions(Document(line), CompleteEvent()))
    assert sorted(each.text for each in found) == wanted.split()
    assert all(each.text.startswith(line[len(line) + each.start_position :]) for each in found)


def typed_in(session, keys):
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        read = keyboard(session)
        pipe.send_text(keys)
        return read("> ")


def test_the_history_outlasts_a_sitting(session, monkeypatch, tmp_path):
    monkeypatch.setattr("click.get_app_dir", lambda name: tmp_path / "new" / name)
    assert typed_in(session, "戦車.at\r") == "戦車.at"
    stored = FileHistory(tmp_path / "new" / "hexlex" / "history").load_history_strings()
    assert list(stored) == ["戦車.at"]


def test_a_history_that_cannot_be_kept_stops_nothing(session, monkeypatch, tmp_path):
    (tmp_path / "hexlex" / "history").mkdir(parents=True)
    monkeypatch.setattr("click.get_app_dir", lambda name: tmp_path / name)
    assert typed_in(session, "b1.at\r") == "b1.at"


def test_the_manual_has_every_command():
    page = (ROOT / "docs" / "trying.md").read_text("utf-8")
    assert [name for name in COMMANDS if f"`{name}" not in page] == []
