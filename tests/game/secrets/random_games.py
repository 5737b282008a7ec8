"""Random rulesets with secrets, each with a model in Python of who sees what.

Their secrets flow only into other secrets, and into sight only by a `show`.
"""

from random import Random

SIDES = ("blue", "red", "green")
_PREAMBLE = """
enum Side = blue, red, green
enum Card = ace, king, queen, jack
kind Block:
    side: Side
    strength: 1..3
    var at: Place? = none
    var steps: 0..3 = 2
    var lit: bool = false
kind Horse is Block:
    var tired: bool = false
kind Place:
    var mines: 0..2 = 0
var deck: list of Card = {ace, ace, king, king, queen, queen, jack, jack}
var hand(s: Side): list of Card = {}
var gold(s: Side): int = 0
var omen: 0..3 = 0
var truce: bool = false
var marked: list of Block = {}
"""
# Each is a condition, and what it means for a viewer, an owner and the referee's view.
_HIDDEN_FROM = [
    ("", lambda p, owner, state: True),
    ("from p when p != OWNER", lambda p, owner, state: p != owner),
    ("from p when p != OWNER and p != green", lambda p, owner, state: p not in (owner, "green")),
    (
        "from p when p != OWNER and not truce",
        lambda p, owner, state: p != owner and not state["truce"],
    ),
]
_PARTS = [
    ("Block(b).steps", {"steps"}),
    ("Block(b).strength", {"strength"}),
    ("Block(b).at", {"at"}),
    ("Block(b) except side, at", {"", "strength", "steps", "lit", "tired"}),
    ("Block(b) except side, at, lit, steps", {"", "strength", "tired"}),
    ("Block(b) except side", {"", "strength", "at", "steps", "lit", "tired"}),
]
_STEPS = [
    "draw card from deck seen by WHO\nset deck -= {card}\n"
    "set hand(s) += {card}\nset deck += {card}",
    "roll die = d3 seen by WHO\nset omen = die",
    'roll die = d2 seen by WHO\nset gold(s) += die\nnote "You find {die}." seen by s',
    "choose hex from {@0101, @0202} by s seen by s\nset hex.mines = 1",
    "choose some kept from {ace, king} by s seen by WHO\nset hand(s) = kept",
    "offer march to s once finish when false",
    "offer deploy, march to s once",
    "offer strike, march to s once",
    "offer point, withdraw to s once",
    "set truce = not truce",
    "for b in Block: set b.lit = false",
    "for b in Block if b.side == s: set b.steps = max(b.steps - 1, 0)",
    "for b in Horse: set b.tired = omen > 1",
    'during phase "Rest": set marked = {}',
]
_ACTIONS = """
[9] Actions
reveals: Whatever a player names is seen.
rule own(s: Side) -> list of Block = {b for b in Block if b.side == s}
action march(b from Block, to from {@0101, @0102, @0201, @0202}) by b.side:
    set b.at = to
    note "{title(b)} marches."
action deploy(b from Block, to from {@0101, @0202}) by b.side seen by b.side: set b.at = to
action withdraw(b from Block) by b.side: set b.at = none
action point(s from Side, b from Block) by s: set marked = distinct(marked + {b})
action strike(s from Side, b from Block) -> int by s:
    set b.lit = true
    roll die = d2
    if die == 2: set b.steps = max(b.steps - 1, 0)
    set b.lit = STAYS
    return die
"""


class RandomGame:
    def __init__(self, seed, *, hides_identity=False):
        random = Random(seed)
        self._hidden = {}
        lines = ["[1] Hiding"]
        for name, written, owner in (
            ("deck", "deck", None),
            ("omen", "omen", None),
            ("hand", "hand(s)", "s"),
            ("gold", "gold(s)", "s"),
            ("mines", "Place(x).mines", None),
        ):
            clause, self._hidden[name] = random.choice(_HIDDEN_FROM)
            lines.append(f"hide {written} {clause.replace('OWNER', owner or 'red')}")
        written, self._parts = random.choice(_PARTS[3 * hides_identity :])
        clause, self._hidden["Block"] = random.choice(_HIDDEN_FROM[1:])
        lines.append(f"hide {written} {clause.replace('OWNER', 'b.side')}")
        written, self._shown = random.choice(
            [("Block(b)", self._parts), ("Block(b).steps", {"steps"})]
        )
        lines += ["[2] Showing", f"show {written} when b.lit despite [1]", "[3] Play"]
        lines += ["procedure play():", "    for s in Side + {blue}:"]
        for step in random.sample(_STEPS, 4):
            text = step.replace("WHO", random.choice(["s", "{}", "{s, green}"]))
            lines += ["        if true:", *(f"            {each}" for each in text.split("\n"))]
        self.rules = (
            _PREAMBLE
            + "\n".join(lines)
            + _ACTIONS.replace("STAYS", random.choice(["true", "false"]))
        )
        places = ['"0101"', '"0101"', '"0202"', "none"]
        self.pieces = [
            f"  {side}_{n}: {{kind: {random.choice(['Block', 'Horse'])}, side: {side},"
            f" strength: {n}, at: {random.choice(places)}}}"
            for side, count in (("blue", 2), ("red", 3))
            for n in range(1, count + 1)
        ] + ["  green_1: {kind: Block, side: green, strength: 1}"]

    def files(self, pieces=None):
        return {
            "maps/field.yaml": "grid: {columns: 2, rows: 2}",
            "scenarios/demo.yaml": "map: field\npieces:\n" + "\n".join(pieces or self.pieces),
        }

    def hides(self, viewer, name, state, owner="red"):
        """A spectator sees what every player does."""
        return any(self._hidden[name](p, owner, state) for p in ([viewer] if viewer else SIDES))

    def hides_part(self, viewer, piece, part, state):
        is_shown = piece["lit"] and part in self._shown
        is_covered = part in self._parts and not is_shown
        return is_covered and self.hides(viewer, "Block", state, piece["side"])
