"""Fuzzes hexlex's readers with atheris. Not part of the test suite: see docs/limits.md.

    python tests/fuzz/fuzz.py TARGET SCRATCH_FOLDER [--seconds 600]

Anything raised but a `HexlexError` is a finding, and so is a hang. Each distinct one is saved in
SCRATCH_FOLDER/TARGET/findings, with its traceback, and the run goes on.
"""

from __future__ import annotations

import argparse
import re
import signal
import sys
import traceback
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["hexlex"]):
    from targets import TARGETS, Target

    import hexlex

_PATIENCE = 20  # Seconds of processor time, with the instruments' cost.
_WORD = re.compile(rb'\w+|"[^"\n]*"|[^\w\s]')
_AWKWARD = [
    *(b"0", b"-1", b"1/0", b"0:0", b"1e9", b"9" * 30, b"9" * 5000, b"1..0", b"0..", b"99999"),
    *(b"none", b"true", b"null", b"it", b"_", b"?", b"*", b"{}", b"[]", b'""', b"[[1]]", b"1.0"),
    *(b'"\\ud800"', b'"\\0"', b"\x1b[2J", "²".encode(), "٣".encode(), "\u2028".encode()),
    *(char.encode() for char in "\t;\xa0\xad½⅓“”「」≤…ー\u2013\u3000、"),
    *(chr(ord(char) + 0xFEE0).encode() for char in "#(),1:?@[]{|}~"),
    *(b"1,5", b"03:01:00", b"\x93", b"\x95\x5c"),
]


class HangError(BaseException):
    """Not an `Exception`, so that nothing on the way can swallow it."""


def _give_up(*_: object) -> None:
    raise HangError


def mutate(data: bytes, most: int, seed: int) -> bytes:
    """Changing whole words and lines gets past the parser far more often than changing bytes."""
    random = Random(seed)
    head, text = data[:1], data[1:]
    words, lines = list(_WORD.finditer(text)), text.split(b"\n")
    way = random.random()
    if way < 0.25 or not words:
        return head + atheris.Mutate(text or b" ", most - 1)
    if way < 0.8:
        old = random.choice(words)
        alike = [word[0] for word in words if word[0][:1].isalpha() == old[0][:1].isalpha()]
        new = random.choice(_AWKWARD if way < 0.4 else [*alike, b""])
        return (head + text[: old.start()] + new + text[old.end() :])[:most]
    at = random.randrange(len(lines))
    lines[at : at + random.randint(0, 1)] = random.sample(lines, random.randint(0, 1))
    return (head + b"\n".join(lines))[:most]


class Campaign:
    def __init__(self, target: Target, findings: Path) -> None:
        self._target = target
        self._findings = findings

    def try_input(self, data: bytes) -> None:
        signal.setitimer(signal.ITIMER_PROF, _PATIENCE)
        try:
            self._target.run(data)
        except hexlex.HexlexError:
            pass
        except (Exception, HangError) as failure:
            self._record(failure, data)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)

    def _record(self, failure: BaseException, data: bytes) -> None:
        """Two findings are the same if they raise the same at the same line of ours."""
        frames = traceback.extract_tb(failure.__traceback__)
        last = next((each for each in reversed(frames) if "hexlex" in each.filename), frames[-1])
        name = f"{type(failure).__name__}-{Path(last.filename).stem}-{last.lineno}"
        saved = self._findings / f"{name}.input"
        if not saved.exists():
            saved.write_bytes(data)
            report = "".join(traceback.format_exception(failure, limit=-12))
            saved.with_suffix(".txt").write_text(report, errors="backslashreplace")
            print(f"FINDING {name}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fuzz one of hexlex's readers.")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("scratch", type=Path, help="a folder for the corpus and the findings")
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--again", type=Path, nargs="+", help="only run these saved inputs")
    asked = parser.parse_args()
    folder = asked.scratch.resolve() / asked.target
    target = TARGETS[asked.target](folder / "work")
    if asked.again:
        for saved in asked.again:
            target.run(saved.read_bytes())
        return
    corpus, findings = folder / "corpus", folder / "findings"
    corpus.mkdir(exist_ok=True)
    findings.mkdir(exist_ok=True)
    for number, seed in enumerate(target.seeds()):
        (corpus / f"seed-{number}").write_bytes(seed)
    signal.signal(signal.SIGPROF, _give_up)
    flags = [
        f"-max_total_time={asked.seconds}",
        f"-artifact_prefix={findings}/",
        "-max_len=12000",
        "-print_final_stats=1",
    ]
    campaign = Campaign(target, findings)
    atheris.Setup([sys.argv[0], str(corpus), *flags], campaign.try_input, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
