"""Importing a file as a map, in whichever format it is."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from hexlex.authoring.maps.drawing import MapImport
from hexlex.authoring.maps.elements import is_markup, read_elements
from hexlex.authoring.maps.lists import lists_links, read_lists
from hexlex.authoring.maps.map_text import Imported, read_grid_keys, write_map
from hexlex.authoring.maps.names import Renamings
from hexlex.authoring.maps.plan import Pixel, write_plan
from hexlex.authoring.maps.spreadsheet import read_spreadsheet
from hexlex.authoring.maps.tiled import read_tiled
from hexlex.authoring.maps.triplea import read_triplea
from hexlex.authoring.maps.vassal import BUILD_FILES, BoardChoice, read_vassal
from hexlex.authoring.reading import read_named_bytes, read_named_sheet
from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.limits import Limits
from hexlex.core.source import Source
from hexlex.core.wording import quoted
from hexlex.files.archives import unpack
from hexlex.files.encodings import decode

_MARKUP = (".tmx", ".tmj", ".json", ".xml")
_VASSAL_ROOTS = ("VASSAL.build.GameModule", "VASSAL.launch.BasicModule")


class WrongFlagError(HexlexError):
    """A flag was given that is for another format."""


@dataclass(frozen=True)
class ImportFlags:
    """Each field is named as its flag is."""

    legend: tuple[str, ...] = ()
    grid: str = ""
    layer: tuple[str, ...] = ()
    property: str | None = None
    links: Path | None = None
    board: str | None = None
    size: Pixel | None = None

    def allow(self, what: str, *flags: str) -> None:
        if idle := [
            f"--{name}" for name, given in vars(self).items() if given and name not in flags
        ]:
            message = f"{what} takes no {quoted(idle, 'or')}"
            raise WrongFlagError(*error("bad-value", message, None, "leave it out").diagnostics)


def import_file(
    file: Path, name: str, flags: ImportFlags, limits: Limits
) -> tuple[Imported, MapImport]:
    """`name` is what the map will be called."""
    source, module = _read(file, limits)
    job, legend = MapImport(source, limits), Renamings()
    for given in flags.legend:
        legend.read(given, limits)
    keys = read_grid_keys(flags.grid, limits)
    if is_markup(source) or module or file.suffix.lower() in _MARKUP:
        top = read_elements(source, limits)
        if top.tag == "game":
            flags.allow("a TripleA game")
            return write_plan(read_triplea(job, top), job, name), job
        if top.tag in _VASSAL_ROOTS:
            labels = keys.pop("labels", None)
            replace(flags, grid=", ".join(keys)).allow("a VASSAL module", "board", "size")
            choice = BoardChoice(flags.board, flags.size, labels, module)
            return write_plan(read_vassal(job, top, choice), job, name), job
        flags.allow("a Tiled map", "legend", "grid", "layer", "property")
        drawing = read_tiled(job, top, legend, flags.layer, flags.property)
    elif flags.links or lists_links(job):
        flags.allow("a list of areas or links", "links")
        lists = (source, read_named_sheet(flags.links, limits)) if flags.links else (None, source)
        return write_plan(read_lists(job, *lists), job, name), job
    else:
        flags.allow("a spreadsheet", "legend", "grid")
        drawing = read_spreadsheet(job, legend, keys)
    return write_map(drawing, keys, job), job


def _read(file: Path, limits: Limits) -> tuple[Source, bytes | None]:
    """The text to import and, if that came out of a VASSAL module, the module."""
    if file.suffix.lower() not in (".vmod", ".zip"):
        return read_named_sheet(file, limits), None
    name, module = str(file), read_named_bytes(file, limits)
    top = Source(name, "").whole()
    members = unpack(module, BUILD_FILES.__contains__, limits, top)
    if not (data := next(filter(None, map(members.get, BUILD_FILES)), None)):
        message = "this archive has no `buildFile.xml`, and so is no VASSAL module"
        raise error("not-a-map", message, top, "unpack it, and give the map's own file")
    return Source(name, decode(data, name).warn().text), module
