"""The customary signs of maps and counters, by the everyday words for what they show.

They only give a ruleset with no style a head start: a name that is not here still gets a sign of
its own. An English word must match a whole word of the name, and a Japanese one any part of it.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import TypeVar

from hexlex.render.svg.looks import Stroke, Terrain

T = TypeVar("T")

TERRAINS = {
    "wood forest jungle orchard grove tree 森 林": Terrain("#a9c285", "trees"),
    "mountain alpine peak 山": Terrain("#c2a888", "peaks"),
    "hill highland ridge 丘 高地": Terrain("#dcc592", "hills"),
    "swamp marsh bog fen wetland 湿 沼": Terrain("#c5d8bb", "marsh"),
    "sea ocean lake water pond 海 湖 池": Terrain("#9cc5de", "waves"),
    "town city village building urban 町 市 村 建物": Terrain("#dcd0bb", "buildings"),
    "grain crop wheat farm paddy 畑 田": Terrain("#ecd681", "crops"),
    "rough broken rubble rock rocky 荒": Terrain("#cfc4ac", "rocks"),
    "desert sand beach dune 砂": Terrain("#f3dfab", "dots"),
    "clear open plain land 平": Terrain(),
}
OTHER_TERRAINS = (
    Terrain("#d9b38c", "hatch"),
    Terrain("#b4c9a1", "dots"),
    Terrain("#c3b5d0", "crosshatch"),
    Terrain("#a9c6c9", "stripes"),
    Terrain("#dfb0a6", "rocks"),
    Terrain("#d6d08a", "crops"),
    Terrain("#b9b9b9", "hills"),
)

STROKES = {
    "rail railway railroad 鉄道": Stroke("across", "ticked", "#33302b", 2),
    "channel strait ferry sealane 海峡 航路": Stroke("across", "dashed", "#23608a", 4),
    "sand causeway 浅瀬": Stroke("across", "dotted", "#96701c", 5),
    "trail track path 小道": Stroke("across", "dashed", "#7a5630", 2.5),
    "bridge ford 橋": Stroke("across", "cased", "#b9b4aa", 8),
    "road highway lane street 道": Stroke("across", "cased", "#f6dc9c", 5),
    "stream creek brook 小川": Stroke("along", "solid", "#4d8fc0", 3),
    "river canal 川 河": Stroke("along", "cased", "#5599cc", 8),
    "water lake sea 湖 海": Stroke("along", "cased", "#9cc5de", 14),
    "border frontier boundary 国境": Stroke("along", "dashed", "#9b2d30", 3.5),
    "cliff slope ridge escarpment mountain 崖 山": Stroke("along", "ticked", "#6b4a2a", 3.5),
    "hedge bocage 垣": Stroke("along", "dotted", "#3f6b34", 6),
    "wall 壁": Stroke("along", "solid", "#5d5a55", 5),
}
OTHER_LINES = (
    ("solid", "#7b3f8c"),
    ("dashed", "#a33a2a"),
    ("dotted", "#1f5f5b"),
    ("ticked", "#5b4326"),
    ("cased", "#d58fb0"),
)

SYMBOLS = {
    "hq headquarters 司令部": "headquarters",
    "general leader commander 将 指揮官": "star",
    "mechanized mechanised armouredinfantry armoredinfantry 機械化": "mechanized",
    "motorized motorised 自動車": "motorized",
    "antitank 対戦車": "anti_tank",
    "airborne paratroop 空挺": "airborne",
    "engineer sapper 工兵": "engineers",
    "cavalry mounted reconnaissance recon 騎兵 偵察": "cavalry",
    "artillery gun 砲兵 大砲": "artillery",
    "infantry foot rifle 歩兵": "infantry",
    "armour armor armoured armored tank 戦車 機甲": "armour",
    "vehicle 車両": "tank",
    "supply depot 補給": "supply",
    "horse 馬": "horse",
    "boat sail 舟 帆": "sail",
    "ship fleet 艦": "ship",
    "aircraft plane 航空": "aircraft",
}

# Light and dark in turn, so that two sides differ in grey as well.
SIDES = ("#a9c6e8", "#a8322a", "#e8cf6a", "#33603f", "#f4f1e8", "#4d3b70", "#eba972", "#33363b")
NAMED_SIDES = {
    "blue 青": "#a9c6e8",
    "red 赤": "#a8322a",
    "yellow 黄": "#e8cf6a",
    "green 緑": "#33603f",
    "white 白": "#f4f1e8",
    "black 黒": "#33363b",
    "grey gray 灰": "#b4b7b9",
}

FACINGS = {"turret 砲塔": "aim", "facing heading 向": "facing"}
COMPASS = {
    name: 1.5 * index
    for index, names in enumerate(
        (
            *("n north 北", "ne northeast 北東", "e east 東", "se southeast 南東"),
            *("s south 南", "sw southwest 南西", "w west 西", "nw northwest 北西"),
        )
    )
    for name in names.split()
}


def customary(table: Mapping[str, T], name: str) -> T | None:
    words = re.split(r"[_ ]", name.casefold().replace("-", ""))
    words += [each.removesuffix("s") for each in words] + ["".join(words)]
    for keys, sign in table.items():
        if any(key in words if key.isascii() else key in name for key in keys.split()):
            return sign
    return None
