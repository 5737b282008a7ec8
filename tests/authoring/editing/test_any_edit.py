"""Random edits of maps in random layouts change what they should, and nothing else.

The oracle is a dictionary. It is filled as the map is made up, and changed as each edit says.
"""

import os
import re
from itertools import combinations, count, pairwise
from random import Random

import pytest

from authoring.editing.drawing_board import Desk
from hexlex.game.snapshots import field_value

VALUES = {
    "terrain": ["clear", "woods", "town"],
    "name": ["Ypres", "St. Omer, south", "関ヶ原", "a: #1", 'the "Hill"', "none", "=1+1"],
    "height": ["0", "2", "-1"],
    "river": ["false", "true"],
    "road": ["false", "true"],
}
DEFAULTS = {"terrain": "clear", "name": "", "height": "0", "river": "false", "road": "false"}
AREAS = ["a", "b", "c", "new york", "e"]
CELLS = [f"0{column}0{row}" for column in (1, 2, 3) for row in (1, 2, 3)]


def touch(shape, a, b):
    """Even columns sit lower."""
    (x, y), (u, v) = ((int(each[:2]), int(each[2:])) for each in (a, b))
    if shape == "square":
        return abs(x - u) + abs(y - v) == 1
    return (abs(x - u), abs(2 * y - x % 2 - 2 * v + u % 2)) in [(0, 2), (1, 1)]


class MadeUpMap:
    def __init__(self, random, shape):
        self.random, self.shape, self.serial = random, shape, count()
        self.places = AREAS if shape == "areas" else CELLS
        pairs = combinations(self.places, 2)
        self.pairs = [it for it in pairs if shape == "areas" or touch(shape, *it)]
        self.values, self.links, self.regions, self.files = {}, set(), {}, {}
        head = f"areas: [{', '.join(AREAS)}]"
        if shape != "areas":
            head = f"grid: {{columns: 3, rows: 3, shape: {shape}}}"
        parts = [self.part("places"), self.part("edges"), self.region_lines()]
        random.shuffle(parts)
        self.text = "\n".join([head + self.remark(), *(line for it in parts for line in it)])
        self.text += random.choice(["\n", ""])

    def remark(self):
        return f"  # note {next(self.serial)}, [x] - y" if self.random.random() < 0.3 else ""

    def listed(self, labels, margin, may_be_block=True):
        style = self.random.choice(["line", "line", "tall", "block" if may_be_block else "line"])
        if style == "block":
            return "".join(f"\n{margin}- {each}{self.remark()}" for each in labels)
        if style == "tall":
            lines = "".join(f"\n{margin}    {each},{self.remark()}" for each in labels)
            return f" [{lines}\n{margin}  ]"
        return f" [{', '.join(labels)}]"

    def walk(self):
        way = [self.random.choice(self.places)]
        for _ in range(self.random.randint(1, 4)):
            onwards = [it for it in self.places if {it, way[-1]} in map(set, self.pairs)]
            way += self.random.sample(fresh, 1) if (fresh := sorted({*onwards} - {*way})) else []
        return way

    def entry(self, part):
        """Its fields, the key of its list, the labels there, and what they stand for."""
        random = self.random
        if part == "places":
            key, labels = "at", random.sample(self.places, random.randint(1, 3))
            spots = [frozenset([each]) for each in labels]
            if self.shape != "areas" and random.random() < 0.3:
                labels, spots = ["0101..0302"], [frozenset([it]) for it in CELLS if it[3] < "3"]
        elif random.random() < 0.5:
            key, labels = "along", self.walk()
            spots = list(map(frozenset, pairwise(labels)))
        else:
            pairs = random.sample(self.pairs, random.randint(1, 3))
            key, labels, spots = "between", list(map("/".join, pairs)), list(map(frozenset, pairs))
        names = ["terrain", "name", "height"] if part == "places" else ["river", "road"]
        free = [it for it in names if not any((spot, it) in self.values for spot in spots)]
        chosen = random.sample(free, min(len(free), random.randint(1, 2)))
        fields = {each: random.choice(VALUES[each][:3]) for each in chosen}
        self.values |= {(spot, name): it for spot in spots for name, it in fields.items()}
        self.links.update(spots if part == "edges" else [])
        return fields, key, labels, spots

    def sheet(self, part):
        names = ["terrain", "name", "height"] if part == "places" else ["river", "road"]
        between = self.random.choice([",", ";", ", ", "\t"])
        lines = [between.join(["hex" if part == "places" else "between", *names])]
        for _ in range(self.random.randint(1, 4)):
            fields, _, _, spots = self.entry(part)
            cells = [", ".join("/".join(sorted(each)) for each in spots)]
            cells += [fields.get(each, "") for each in names]
            cells = [f'"{each}"' if "," in each else each for each in cells]
            cells += [remark.split(",")[0].strip()] if (remark := self.remark()) else []
            lines.append(between.join(cells).rstrip(between))
        self.files[f"maps/{part}.csv"] = "\n".join(lines) + "\n"
        return f"maps/{part}.csv"

    def part(self, part):
        random, lines = self.random, []
        margin = random.choice(["", "  ", "    "])
        for _ in range(random.randint(0, 4)):
            if random.random() < 0.2 and f"maps/{part}.csv" not in self.files:
                lines.append(f"{margin}- {self.sheet(part)}")
                continue
            fields, key, labels, _ = self.entry(part)
            is_flow, inner = random.random() < 0.5, margin + "  "
            items = [f'{it}: "{to}"' if "," in to else f"{it}: {to}" for it, to in fields.items()]
            named = self.listed(labels, inner, not is_flow)
            items.append(f"{key}: {labels[0]}" if not labels[1:] else f"{key}:{named}")
            random.shuffle(items)
            body = f"\n{inner}".join(it if "#" in it else it + self.remark() for it in items)
            lines.append(f"{margin}- " + ("{" + ", ".join(items) + "}" if is_flow else body))
            lines[-1] += self.remark() if is_flow else ""
        return [f"{part}:{self.remark()}", *lines] if lines else []

    def region_lines(self):
        for name in self.random.sample(["west", "east"], self.random.randint(0, 2)):
            self.regions[name] = {*self.random.sample(self.places, 2)}
        lines = [f"  {it}:{self.listed(sorted(at), '  ')}" for it, at in self.regions.items()]
        return ["regions:", *lines] if lines else []

    def edit(self):
        """Makes one here, and gives it for the editor to make."""
        random = self.random
        what = random.choice(["paint", "paint", "draw", "draw", "mark", "join"])
        places, is_on = random.sample(self.places, random.randint(1, 4)), random.random() < 0.6
        pairs = random.choice([random.sample(self.pairs, 3), list(pairwise(self.walk()))])
        edges = list(map("/".join, pairs))
        if what == "join" and self.shape == "areas":
            spots = set(map(frozenset, pairs))
            self.links = self.links | spots if is_on else self.links - spots
            self.values = {k: it for k, it in self.values.items() if is_on or k[0] not in spots}
            return "join", edges, is_on
        if what in ("mark", "join"):
            old = self.regions.pop(name := random.choice(["west", "east", "hill 60"]), set())
            if new := old | {*places} if is_on else old - {*places}:
                self.regions[name] = new
            return "mark", name, places, is_on
        field = random.choice(
            ["terrain", "name", "height"] if what == "paint" else ["river", "road"]
        )
        value = random.choice([*VALUES[field], None])
        for spot in map(frozenset, zip(places) if what == "paint" else pairs):
            self.values[spot, field] = value or DEFAULTS[field]
            self.links.update([spot] if what == "draw" and value == "true" else [])
        return what, field, value, places if what == "paint" else edges

    def expected(self):
        values = {key: it for key, it in self.values.items() if it != DEFAULTS[key[1]]}
        links = self.links if self.shape == "areas" else set(map(frozenset, self.pairs))
        return values, links, self.regions


def loaded(edited):
    """What the rules would see."""
    world, state, values = edited.position.world, edited.position.state, {}
    for things, kind in (world.places, world.rulebook.place), (world.edges, world.rulebook.edge):
        for thing in things:
            for name, field in kind.fields.items():
                value = field_value(state, thing, field)
                text = value if isinstance(value, str) else str(value).lower()
                if text != DEFAULTS[name]:
                    values[frozenset(thing.name.split("/")), name] = text
    labels, regions = world.board.labels, world.board.regions
    links = {frozenset(each.name.split("/")) for each in world.edges}
    return values, links, {name: {labels[each] for each in at} for name, at in regions.items()}


@pytest.mark.parametrize("seed", range(12 * int(os.environ.get("HEXLEX_WIDER", "1"))))
def test_an_edit_changes_what_it_should_and_nothing_else(tmp_path, seed):
    random = Random(seed)
    made = MadeUpMap(random, ["hex", "square", "areas"][seed % 3])
    encoding = random.choice(["utf-8", "utf-8-sig", "utf-16", "cp932"])
    line_end = random.choice(["\n", "\r\n"])
    texts = made.files | {"maps/m.yaml": made.text}
    files = {name: it.replace("\n", line_end).encode(encoding) for name, it in texts.items()}
    desk = Desk(tmp_path, "", files, manifest="encoding: shift_jis\n")
    history, edited = [desk.contents()], desk.map
    assert loaded(edited) == made.expected()
    for _ in range(8):
        name, *arguments = edit = made.edit()
        before = desk.contents()
        written = desk.editor.make(edited.ruleset, getattr(edited, name)(*arguments))
        edited, after = desk.map, desk.contents()
        assert loaded(edited) == made.expected(), (edit, before)
        changed = {path for path in after if after[path] != before[path]}
        assert changed == {tmp_path / each for each in (written.names if written else [])}
        for path in changed:
            old, new = (text_of(each[path], encoding) for each in (before, after))
            remarks = [sorted(re.findall(r"# note[^\r\n]*", each)) for each in (old, new)]
            assert remarks[0] == remarks[1], (edit, old, new)
            assert set(re.findall(r"\r?\n", new)) <= {line_end if "\n" in old else "\n"}
            assert [it for it in untouched(old, edit, path) if it not in new.splitlines()] == []
        history += [after] if written else []
    for contents in reversed(history[:-1]):
        desk.editor.undo()
        assert desk.contents() == contents
    while desk.editor.redo():
        pass
    assert desk.contents() == history[-1]


def text_of(data, encoding):
    """A file of plain ASCII is no more in Shift-JIS than in UTF-8."""
    try:
        return data.decode("utf-8" if encoding == "cp932" else encoding)
    except UnicodeDecodeError:
        return data.decode("cp932")


def untouched(text, edit, path):
    """The whole entries and rows that have nothing to do with an edit."""
    name = edit[0]
    spots = next(each for each in edit if isinstance(each, list))
    labels = [label for spot in spots for label in spot.split("/")]
    lines = re.findall(r"(?m)^ *- \{.*\}.*?(?=\r?$)|^grid.*?(?=\r?$)", text)
    if path.suffix == ".csv":
        lines = text.splitlines()
    is_named = re.compile("|".join(rf"\b{each}\b" for each in [*labels, "0101..0302"])).search
    # An entry with one list may be given more of its kind, by the edit or by an entry that splits.
    may_grow = path.suffix != ".csv" and name != "mark"
    return [
        it for it in lines if not (is_named(it) or (may_grow and re.search("at:|between:", it)))
    ]
