"""What is done with each sort of block. One that nothing would check fails."""

import re
import tempfile
from dataclasses import replace
from pathlib import Path

import hexlex
from hexlex.core.diagnostics import Report
from hexlex.core.source import Source
from hexlex.files.documents import read_document
from hexlex.files.ruleset import locate
from hexlex.syntax.parser import parse_file
from manual.blocks import ELLIPSIS, blocks_of, fits, is_excerpt
from manual.shell import execute, found
from support import ROOT, write_ruleset

_FILE_NAME = re.compile(r"# ([\w./-]+\.\w+)(, continued)?\n")
_TYPED = re.compile(r"[\w-]+>(?: (.*))?")


def follow(page):
    """Works in the current folder."""
    reader = Reader()
    for block in blocks_of(page):
        try:
            reader.take(block)
        except Exception as failure:
            failure.add_note(f"in the block at {block}")
            raise
    assert not reader.unused, f"no command uses what is written at {reader.unused}"


class Reader:
    def __init__(self):
        self._names = {}
        self.unused = {}  # The files that are written, and that no command has been given since.

    def take(self, block):
        marked = {
            "file": self._write,
            "append": self._append,
            "from": _excerpt,
            "in": _added_rules,
            "schema": _document,
            "by": _checked_elsewhere,
        }
        plain = {"console": self._console, "sh": self._sh, "python": self._python, "rules": _rules}
        assert block.text.strip(), "the block is empty"
        assert {*block.marks} <= {*marked}, f"the marks are {', '.join(marked)}"
        for mark, value in block.marks.items():
            marked[mark](block, value)
        if block.marks:
            return
        if named := _FILE_NAME.match(block.text):
            rest = replace(block, text=block.text[named.end() :])
            (self._append if named[2] else self._write)(rest, named[1])
        else:
            assert block.language in plain, "nothing checks this block: see CONTRIBUTING.md"
            plain[block.language](block)

    def _write(self, block, name):
        path = Path(name).resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(block.text, "utf-8")
        self.unused[path] = str(block)

    def _append(self, block, name):
        gap = "\n" if block.language == "rules" else ""
        self._write(replace(block, text=Path(name).read_text("utf-8") + gap + block.text), name)

    def _use(self, code):
        """A file is used by code that names it, or a folder that it is in."""
        given = {Path(word).resolve() for word in re.findall(r"[\w./-]+", code)}
        for path in [each for each in self.unused if given & {each, *each.parents}]:
            del self.unused[path]

    def _run(self, line, typed=()):
        if not line.startswith("cd "):
            self._use(line)
        return execute(line, typed)

    def _console(self, block):
        before, *sessions = re.split(r"^\$ ", block.text, flags=re.M)
        assert not before, "a console block starts with `$ `"
        for session in sessions:
            line, *shown = (each.rstrip() for each in session.splitlines())
            is_asked = re.match(r"hexlex (repl|play|replay) ", line)
            typed = [each[1] or "" for each in map(_TYPED.fullmatch, shown) if each and is_asked]
            status, printed = self._run(line, typed)
            assert status is not None, f"`{line}` is not run, so put it in a `sh` block"
            real = [each.rstrip() for each in printed.splitlines()]
            assert fits(shown, real), f"`{line}` prints:\n{printed}"
            assert status == 0 or {*shown} - {ELLIPSIS}, f"`{line}` fails:\n{printed}"

    def _sh(self, block):
        for line in block.text.replace("\\\n", " ").splitlines():
            if line.strip() and not line.startswith("#"):
                status, printed = self._run(line)
                wanted = re.search(r"#.*exits with (\d)", line)
                assert (status or 0) == (int(wanted[1]) if wanted else 0), (
                    f"`{line}` gives {status}:\n{printed}"
                )

    def _python(self, block):
        self._use(block.text)
        exec(compile(block.text, str(block), "exec"), self._names)


def _excerpt(block, name):
    assert is_excerpt(block.text, found(name).read_text("utf-8")), f"this is not in {name}"


def _rules(block):
    report = Report()
    parse_file(Source(str(block), block.text), hexlex.Limits(), report)
    report.raise_errors()


def _added_rules(block, ruleset):
    with tempfile.TemporaryDirectory() as folder:
        base = locate(ruleset).resolve().as_posix()
        write_ruleset(Path(folder), block.text, manifest=f"extends: '{base}'")
        errors = [str(each) for each in hexlex.check(folder) if each.severity == "error"]
    assert not errors, "\n".join(errors)


def _document(block, schema):
    read_document(Source(str(block), block.text), schema, hexlex.Limits())


def _checked_elsewhere(block, test):
    code = (ROOT / test).read_text("utf-8")
    assert Path(test).name.startswith("test_"), f"{test} is no test"
    assert f'{block.page.name}"' in code, f"{test} does not read {block.page.name}"
