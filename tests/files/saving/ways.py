"""The ways in which people, editors and spreadsheets save a file. None uses hexlex."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from files.saving.sample import JAPANESE, WESTERN

ANY, RULES, YAML, CSV = (".rules", ".yaml", ".csv"), (".rules",), (".yaml",), (".csv",)
TYPED = RULES + YAML


@dataclass(frozen=True)
class Way:
    change: Callable[[str], str] = str
    suffixes: tuple[str, ...] = ANY
    encoding: str = "utf-8"
    prose: str = JAPANESE

    def save(self, text):
        return self.change(text).replace("§", self.prose).encode(self.encoding)


def sub(pattern, new):
    return lambda text: re.sub(pattern, new, text, flags=re.MULTILINE)


def then(*changes):
    def all_of_them(text):
        for change in changes:
            text = change(text)
        return text

    return all_of_them


def in_code(change):
    """Spares titles, prose, comments, paths, quoted texts and text cells."""
    kept = (
        r'("[^"\n]*(?:§|\.csv|Nothing)"|\w+/\w+\.csv|\w+ §|A comment §|Second: .*|Spa|Play|sample)'
    )

    def changed(text):
        parts = re.split(kept, text)
        return "".join(part if at % 2 else change(part) for at, part in enumerate(parts))

    return changed


def wide(characters):
    return in_code(sub(characters, lambda found: chr(ord(found[0]) + 0xFEE0)))


def margins(width, unit):
    return sub(f"^(?: {{{width}}})+", lambda found: unit * (len(found[0]) // width))


def cells(change, delimiter=","):
    return lambda text: "".join(
        delimiter.join(change(line.split(","))) + "\n" for line in text.splitlines()
    )


def each_cell(change):
    return cells(lambda row: map(change, row))


def _reversed_columns(text):
    return text if "#" in text else cells(reversed)(text)


def _twelve_hours(odds):
    hours = int(odds[1])
    return f"{hours % 12}:0{odds[2]}:00 {'PM' if hours > 12 else 'AM'}"


_SEMICOLONS, _CRLF = cells(list, ";"), sub("\n", "\r\n")
_DECIMAL_COMMAS = sub(r"(?<![\[\d.])(?<!1\.1, )(\d)\.5", r"\1,5")
_LOST_ZEROS = sub(r"(?<!\d)0(?=\d{3})", "")
_ODDS = r"(\d+):(\d)"
_TIMES = sub(_ODDS, lambda odds: f"{odds[1]:0>2}:0{odds[2]}")
_TITLE = sub(r"\A", "Chart 1,,\n,,\n")
_CAPITALS = in_code(lambda text: text.title().replace("_", " "))
_FULL_WIDTH = then(sub("^\\[(.*?)\\]", "【\\1】"), wide("[!-~]"), in_code(sub(" ", "\u3000")))

WAYS = {
    "byte-order mark": Way(encoding="utf-8-sig"),
    "UTF-16": Way(_CRLF, encoding="utf-16"),
    "UTF-16, big-endian": Way(sub(r"\A", "\ufeff"), encoding="utf-16-be"),
    "UTF-16 without a mark": Way(encoding="utf-16-le"),
    "Shift-JIS": Way(encoding="cp932", prose=JAPANESE.replace("\u2212", "\uff0d")),
    "Windows-1252": Way(encoding="cp1252", prose=WESTERN),
    "declared EUC-JP": Way(sub(r"\A", "# encoding: euc-jp\n"), encoding="euc_jp"),
    "CRLF": Way(_CRLF),
    "CR": Way(sub("\n", "\r")),
    "trailing spaces": Way(sub("$", " \t\xa0")),
    "no final newline": Way(str.rstrip),
    "tabs of two": Way(margins(2, "\t"), YAML),
    "tabs of four": Way(margins(4, "\t"), TYPED),
    "no-break spaces": Way(in_code(sub(" ", "\xa0"))),
    "full-width margins": Way(margins(2, "\u3000"), TYPED),
    "full-width spaces": Way(in_code(sub(" ", "\u3000"))),
    "full-width digits": Way(wide("[0-9]")),
    "full-width brackets": Way(wide(r"[][(){}]")),
    "full-width colons and commas": Way(in_code(then(wide("[:,]"), sub("(?<=[：，]) +", "")))),  # noqa: RUF001
    "all in full width": Way(_FULL_WIDTH),
    "minus signs": Way(in_code(sub(r"-(?=[\d ])", "\u2212"))),
    "dashes": Way(in_code(sub("-", "\u2013"))),
    "curly quotes": Way(sub('"(.*?)"', "“\\1”")),
    "fractions": Way(sub(r"0?(?<!\.)\.5", "½")),
    "mathematical signs": Way(
        then(sub("<=", "≤"), sub(">=", "≧"), sub("!=", "≠"), sub("->", "→"), sub(r"\*", "\xd7"))
    ),
    "semicolons": Way(_SEMICOLONS, CSV),
    "tab-separated": Way(cells(list, "\t"), CSV),
    "a sep= line": Way(then(_SEMICOLONS, sub(r"\A", "sep=;\n")), CSV),
    "every cell quoted": Way(each_cell(lambda cell: f' "{cell}" '), CSV),
    "decimal commas": Way(then(_SEMICOLONS, _DECIMAL_COMMAS), CSV),
    "decimal commas in YAML": Way(_DECIMAL_COMMAS, YAML),
    "a title": Way(_TITLE, CSV),
    "empty rows": Way(sub("\n", "\n,,\n\n"), CSV),
    "empty columns": Way(cells(lambda row: ["", row[0], "", *row[1:], ""]), CSV),
    "columns in another order": Way(_reversed_columns, CSV),
    "capitals": Way(_CAPITALS, CSV),
    "upper case": Way(in_code(str.upper), CSV),
    "lost zeros": Way(_LOST_ZEROS, CSV),
    "odds as times": Way(_TIMES, CSV),
    "odds as times of day": Way(sub(_ODDS, _twelve_hours), CSV),
    "a German spreadsheet": Way(
        then(_TITLE, _SEMICOLONS, _DECIMAL_COMMAS, _LOST_ZEROS, _TIMES, _CRLF),
        CSV,
        "cp1252",
        WESTERN,
    ),
}
