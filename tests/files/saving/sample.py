"""A small ruleset with a file of every format. `§` stands where an author's own prose goes."""

import re

import hexlex
from hexlex.analysis.checkup import check_ruleset
from hexlex.loading.ruleset import LoadedRuleset
from support import tidy

# Each is full of what would be folded in code.
JAPANESE = "「突撃」は３：１（最低）、　以上−２とする。"  # noqa: RUF001
WESTERN = "Côte d’Azur – “1½”\xa0× größer"  # noqa: RUF001

FILES = {
    "ruleset.yaml": """
        language: 1
        name: sample
        title: Sample §
        players: Side
        options:
          mud: Rain §
    """,
    "rules/main.rules": """
        enum Side = blue, red
        enum Terrain = clear, dark_woods
        kind Place:
            terrain: Terrain = clear
            toll: number = 0
            name: text = ""
        kind Edge:
            river: bool = false
        kind Unit:
            strength: number
            shift: int = 0
            motto: text = ""
            var at: Place? = none
        record Town:
            points: int
            toll: number
            side: Side?
            name: text

        [1.1] Combat §
        > Prose §
        # A comment §
        table crt(die: 1..6, odds: number) -> number:
            | die \\ odds | 1:2  | 1.5:1 | 3:1 |
            |------------|------|-------|-----|
            | 1..2       | -1   | 0.5   | 2?  | # Why §
            | 3, 4..6    | -0.5 | 1.5   | 3   |
        table loss(die: 1..6, odds: number) -> number from "tables/loss.csv"
        table town(hex: Place) -> Town from "tables/towns.csv"

        [1.2, 1.3] Play
        assumed: Because §
        rule cost(p: Place) -> number = 1.5 * count({n for n in 1..3 if n <= 2}) - p.toll
        modify cost(p) by -0.5 when p == @0202 and p.terrain != clear [1.1]
        procedure play():
            roll die = d6
            if die >= 4:
                choose to from {@0101, @0202} by blue "Where §"
                note "{to} §"
            else:
                note "Nothing"
            choose unit from Unit by red
            roll last = 2d6
    """,
    "counters.yaml": """
        foot: {kind: Unit, strength: 1.5, shift: -1}  # A comment §
        guard:
          counter: foot
          strength: "2?"
          motto: Onward §
    """,
    "maps/field.yaml": """
        title: Field §
        grid: {columns: 3, rows: 3, tops: flat, low: even}
        places:
          - {terrain: dark_woods, toll: 0.5, at: [0202, 0302]}
          - maps/terrain.csv
        edges:
          - river: true
            between: [0101/0201,
                      0102/0202]
          - maps/rivers.csv
    """,
    "scenarios/start.yaml": """
        about: |
          First §
          Second: [a, b]
        map: field
        options: [mud]
        pieces:
          a1: {counter: guard, at: 0101}
          b: {counter: horse, count: 2, shift: -2}
          c1:
            counter: gun
            at: "0303"
    """,
    "examples/one.yaml": """
        title: Example §
        scenario: start
        steps:
          - expect:
              crt(3, 3:2): 1.5
              "cost(@0202)": {is: 2, printed: 3, because: "Slip §"}
            cites: [1.1, 1.2]
          - do: play()
            dice: [4, 1, 2]
            choices: [to: 0202, a1]
    """,
    "tables/loss.csv": """
        die \\ odds,1:2,1:1,3:1,13:1,# Why §
        1..2,-1,0.5,2?,3
        3..6,-0.5,1.5,3,4
    """,
    "tables/towns.csv": """
        hex,points,toll,side,name
        0101,-2,1.5,blue,Town §
        0303,12,0.5,none,Spa
    """,
    "counters.csv": """
        id,kind,counter,strength,shift,motto
        horse,Unit,,2.5,-1,Charge §
        gun,,horse,0.5?,,
    """,
    "maps/terrain.csv": """
        hex,terrain,toll,name
        0103,dark_woods,-1.5,Wood §
        0303,,2,
    """,
    "maps/rivers.csv": """
        between,river,# A comment §
        0301/0302,true
    """,
}
FILES = {name: tidy(text) for name, text in FILES.items()}

_QUESTIONS = [
    "{crt(d, x) for d in {1, 6} for x in {1:2, 3:2, 3}}",
    "{loss(d, x) for d in {1, 6} for x in {1:2, 1, 3, 13}}",
    "{town(@0101), town(@0303)}",
    "{{u.strength, u.shift} for u in Unit}",
    "{u.motto for u in Unit}",
    "{u.at for u in Unit}",
    "{cost(p) for p in Place}",
    "{p for p in Place if p.terrain == dark_woods}",
    "@0103.name",
    "count({1 for p in Place for q in neighbours(p) if edge(p, q).river})",
]


def meaning(folder):
    """All that the files say."""
    loaded = LoadedRuleset(folder).require_sound()
    ruleset, files = hexlex.Ruleset(loaded), loaded.files
    example = files.examples["one"].document("example")
    played = ruleset.explain("play()", position="start", dice=[4, 1, 2], choices=["0202", "a1"])
    return {
        "values": [ruleset.explain(each, position="start").value for each in _QUESTIONS],
        "examples": (ruleset.test().passed, example.text("title")),
        "prose": [
            files.title,
            files.options["mud"],
            loaded.atlas["field"].title,
            files.scenarios["start"].document("position").text("about").split(),
            [
                (each.citation, each.title, each.prose, each.why)
                for each in loaded.rulebook.sections
            ],
            [each.why for each in loaded.rulebook.doubts],
            re.findall("“(0202 .*)”", str(played)),
        ],
        "warnings": [str(each) for each in check_ruleset(loaded).diagnostics],
    }
