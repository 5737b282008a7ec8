"""Pins a release: `python tests/released/pin.py`, with that release installed.

1. Add to `uses.py`, to `GAMES` below and to `user/` whatever the release brings. Change nothing
   that is there, since the earlier releases' pins stand on it.
2. Run this. It copies the bundled games to `editions/N`, and writes `tests/released/N`.
3. Read what it wrote. A wrong answer must not be promised: mend the code, or put "<any>" for it.
4. Commit both folders.
"""

import json
import shutil
from contextlib import chdir
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
EDITIONS = HERE.parent.parent / "editions"

_ATTACK = "1;rally;move g1 0102;undo;pass;attack s1;n1 g1;6;rewind 5;3;0303;feint;quit"
# Each record's name, the command that plays it, and what is typed.
GAMES = [
    ("aslsk3", "play aslsk3 --random all --seed 1", ""),
    ("aslsk3-rulebook", "play aslsk3 --random all --seed 2 --option rulebook", ""),
    ("napoleon", "play napoleon --random all --seed 1", ""),
    ("patton", "play patton --random all --seed 1 --option patton", ""),
    ("house", "play house --random all --seed 2", ""),
    ("ford", "play ford --random red --seed 3 --option mud", "b1 0203;undo;b1 0203;pass;quit"),
    ("ford", "replay --resume --random all", ""),
    ("spring_tide", "play spring_tide --random all --seed 1", ""),
    ("saltmarsh", "play saltmarsh --own-dice", _ATTACK),
    ("saltmarsh-fault", "play saltmarsh --option careless --random all --seed 1", ""),
]


def digest(folder):
    """Of all a folder's files, whatever line ends a checkout has given them."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.*")}
    texts = {name: files[name].read_text("utf-8") for name in sorted(files)}
    return sha256(json.dumps(texts).encode()).hexdigest()[:16]


def user_folder(scratch):
    """A copy of `user/` to work in, with its drafts at the top and the records beside it."""
    shutil.copytree(HERE, scratch, dirs_exist_ok=True)
    return shutil.copytree(HERE / "user" / "drafts", scratch / "user", dirs_exist_ok=True)


def _write(path, entries):
    lines = (
        f"{json.dumps(key)}: {json.dumps(entries[key], ensure_ascii=False)}" for key in entries
    )
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


def main():
    import uses
    from patterns import pattern_of, shape_of

    def shaped(answer):
        return answer | {"json": shape_of(answer["json"])}

    number = str(len(list(HERE.glob("[0-9]*"))) + 1)
    for each in uses.as_json("list")["json"]["rulesets"]:
        unwanted = shutil.ignore_patterns("README.md")
        shutil.copytree(each["path"], EDITIONS / number / each["name"], ignore=unwanted)
    with TemporaryDirectory() as scratch, chdir(user_folder(Path(scratch))):
        out = Path("..", number)
        (out / "records").mkdir(parents=True)
        for name, line, typed in GAMES:
            record = (out / "records" / f"{name}.jsonl").as_posix()
            uses.command(f"{line} {'--record' * line.startswith('play')} {record}", typed)
        ends = {
            path.name: uses.as_json(f"replay {path.as_posix()}")
            for path in sorted(out.glob("records/*"))
        }
        commands = {line: pattern_of(uses.as_json(line)) for line in uses.EXACT}
        commands |= {line: shaped(uses.as_json(line)) for line in uses.BY_CHANCE}
        scripts = (uses.plain_output, uses.python_questions, uses.python_game)
        flags = uses.flags()
        flags["lsp"].append("--stdio")  # Editors pass it, and the help leaves it out.
        _write(out / "edition.json", {"digest": digest(EDITIONS / number)})
        _write(out / "records.json", pattern_of(ends))
        _write(out / "commands.json", commands)
        _write(out / "flags.json", flags)
        _write(out / "signatures.json", uses.signatures())
        _write(out / "scripts.json", {each.__name__: pattern_of(each()) for each in scripts})
        _write(out / "workbench.json", {k: shaped(v) for k, v in uses.workbench().items()})
        shutil.copytree(out, HERE / number)


if __name__ == "__main__":
    main()
