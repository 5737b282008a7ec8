"""Reading a drawing back, by its shapes and words alone."""

import re
from math import dist
from xml.etree.ElementTree import fromstring

from support import run

RULES = """
enum Side = north, south
enum Terrain = clear, woods, lake
enum Mood = calm, angry, afraid
kind Place:
    terrain: Terrain = clear
    name: text? = none
    var flag: Side? = none
kind Edge:
    river: bool = false
    road: bool = false
kind Unit:
    side: Side
    attack: int = 3
    defence: int = 2
    var at: Place? = none
    var tired: bool = false
    var mood: Mood = calm
    var facing: 0..11? = none
[1] Tiredness
rule attack(u: Unit) -> int = u.attack - (1 if u.tired else 0)
"""
GRID = "grid: {columns: 5, rows: 4}\n"
AREAS = "areas: [a, b, c]\nedges: [{along: [a, b, c]}]\n"


def sample(make_ruleset, board=GRID, pieces="", style=None, rules=RULES, files=()):
    """`pieces` are the entries of a flow mapping."""
    written = {"maps/m.yaml": board, "scenarios/demo.yaml": f"map: m\npieces: {{{pieces}}}\n"}
    styles = {} if style is None else {"style.yaml": style}
    return make_ruleset(rules, written | styles | dict(files))


def unit(name, at, **fields):
    more = "".join(f", {key}: {value}" for key, value in {"side": "north", **fields}.items())
    return f"{name}: {{kind: Unit, at: {at}{more}}}, "


def drawn(*arguments):
    done = run("map", *arguments)
    assert done.status == 0, done.err
    return Drawing(done.out)


def points_of(text):
    return [(float(x), float(y)) for x, y in re.findall(r"(-?[\d.]+),(-?[\d.]+)", text)]


def middle(points):
    return tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))


def words(element):
    return [each.text for each in element.iter("text")]


def origin(element):
    return tuple(
        map(float, re.match(r"translate\((\S+) (\S+)\)", element.get("transform")).groups())
    )


def lightness(colour):
    """As a black-and-white printer renders it, from 0 to 255."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue


def encloses(path, point):
    """By the even-odd rule, taking a curve's control points as its corners."""
    x, y = point
    crossings = 0
    for ring in map(points_of, path.split("M")):
        for (x1, y1), (x2, y2) in zip(ring, ring[1:] + ring[:1], strict=True):
            crossings += (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
    return crossings % 2 == 1


class Drawing:
    def __init__(self, text):
        self.text = text
        self.root = fromstring(text)
        for each in self.root.iter():
            each.tag = each.tag.removeprefix("{http://www.w3.org/2000/svg}")
        self.places = {each.get("data-place"): each for each in self.all("place")}
        self.pieces = {each.get("data-piece"): each for each in self.all("piece")}

    def all(self, name, within=None):
        return (self.root if within is None else within).findall(f".//*[@class='hx-{name}']")

    def layer(self, name):
        [found] = self.all(name)
        return found

    @property
    def legend(self):
        return words(self.layer("legend"))

    def corners(self, place):
        shape = self.places[place]
        if shape.tag == "polygon":
            return points_of(shape.get("points"))
        x, y, width, height = (float(shape.get(key)) for key in ("x", "y", "width", "height"))
        return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]

    def centre(self, place):
        return middle(self.corners(place))

    def place_at(self, point):
        return min(self.places, key=lambda place: dist(self.centre(place), point))

    def places_in(self, path):
        return {place for place in self.places if encloses(path, self.centre(place))}

    def ground_colour(self, place):
        fills = self.layer("ground").findall("path[@fill-rule]")
        return [it.get("fill") for it in fills if encloses(it.get("d"), self.centre(place))][-1]

    def line(self, colour, layer="ground"):
        """The points of the lines of one colour."""
        groups = self.layer(layer).findall(f".//g[@stroke='{colour}']")
        return [point for each in groups for point in points_of(each[-1].get("d"))]

    def face(self, piece):
        return self.all("face", self.pieces[piece])[0].get("fill")

    def markers(self, piece):
        return [words(each)[0] for each in self.all("marker", self.pieces[piece])]

    def meaning(self, sign):
        """What the legend says next to a sign."""
        return self.legend[self.legend.index(sign) + 1]
