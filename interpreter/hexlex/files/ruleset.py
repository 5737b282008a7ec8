"""A ruleset's folder: its manifest, and the files that it holds or inherits."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from hexlex.core.data import RULESETS
from hexlex.core.diagnostics import Diagnostic, NothingToReadError, Report, error
from hexlex.core.folding import folded
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span, composed
from hexlex.core.wording import joined, nearest, suggest
from hexlex.files.columns import read_columns
from hexlex.files.documents import read_document
from hexlex.files.encodings import encoding_named
from hexlex.files.folder import MANIFEST as MANIFEST
from hexlex.files.folder import Folder
from hexlex.files.listings import read_rosters
from hexlex.files.yaml_nodes import Mapping, Scalar

ADVICE = "advice.rules"
_YAML = (".yaml", ".yml")
_COUNTERS = ("counters.yaml", "counters.csv")
_SUBFOLDERS = {"rules": (".rules",), "maps": _YAML, "scenarios": _YAML, "examples": _YAML}


@dataclass(frozen=True)
class File:
    folder: Folder
    relative: str
    is_sheet: bool = False

    def read(self) -> Source:
        return (self.folder.read_sheet if self.is_sheet else self.folder.read)(self.relative)

    def document(self, format_name: str) -> Mapping:
        return read_document(self.read(), format_name, self.folder.limits)


class FilesByName(dict[str, File]):
    """A name is also found in full-width letters, and with its accents stored as macOS does."""

    def _key(self, name: object) -> object:
        if super().__contains__(name) or not isinstance(name, str):
            return name
        plain = folded(composed(name))
        return next((each for each in self if folded(composed(each)) == plain), name)

    def __contains__(self, name: object) -> bool:
        return super().__contains__(self._key(name))

    def __getitem__(self, name: str) -> File:
        return super().__getitem__(str(self._key(name)))


@dataclass
class RulesetFiles:
    """An extended ruleset's files come first. Its worked examples are not inherited."""

    limits: Limits
    name: str = ""
    title: str = ""
    players: Scalar | None = None
    sources: dict[str, str] = field(default_factory=dict)
    options: dict[str, str] = field(default_factory=dict)
    first_sources: dict[Folder, str | None] = field(default_factory=dict)
    rules: list[File] = field(default_factory=list)
    counters: list[File] = field(default_factory=list)
    styles: list[File] = field(default_factory=list)
    advice: list[File] = field(default_factory=list)
    maps: dict[str, File] = field(default_factory=FilesByName)
    scenarios: dict[str, File] = field(default_factory=FilesByName)
    examples: dict[str, File] = field(default_factory=dict)

    @property
    def folders(self) -> list[Folder]:
        return list(self.first_sources)

    @cached_property
    def rosters(self) -> dict[File, Mapping]:
        """The counters of each sheet. Repeated names are numbered through a folder's sheets."""
        found: dict[File, Mapping] = {}
        for folder in self.folders:
            sheets = [each for each in self.counters if each.is_sheet and each.folder is folder]
            documents = read_rosters([each.read() for each in sheets], self.limits)
            found.update(zip(sheets, documents, strict=True))
        return found

    @property
    def encoding_warnings(self) -> list[Diagnostic]:
        """For the files that have been read so far."""
        return [guess for folder in self.folders for guess in folder.guesses.values()]


def bundled_names() -> list[str]:
    return sorted(path.parent.name for path in RULESETS.glob(f"*/{MANIFEST}"))


def locate(ruleset: str | os.PathLike[str]) -> Path:
    """A folder that holds a manifest, else the bundled ruleset of that name."""
    path, name = Path(ruleset), os.fspath(ruleset)
    if path.name == MANIFEST and os.path.isfile(path):  # noqa: PTH113 (never raises)
        return path.parent
    if _is_ruleset(path):
        return path
    if name in bundled_names():
        return RULESETS / name
    if os.path.isdir(path):  # noqa: PTH112 (never raises)
        message = f"the folder `{name}` has no {MANIFEST}"
        for misnamed in (f"{MANIFEST}.txt", "ruleset.yml"):  # Windows hides what Notepad adds.
            if os.path.lexists(path / misnamed):
                suggestion = f"rename `{misnamed}` to `{MANIFEST}`"
                raise NothingToReadError(Diagnostic("no-ruleset", message, None, suggestion))
    else:
        message = f"there is no folder or bundled ruleset called `{name}`"
    otherwise = f"give a ruleset's folder, or {joined(bundled_names(), 'or')}"
    suggestion = suggest(name, bundled_names(), otherwise)
    raise NothingToReadError(Diagnostic("no-ruleset", message, None, suggestion))


def _is_ruleset(path: Path) -> bool:
    return os.path.lexists(path / MANIFEST)


def read_files(
    root: Path,
    limits: Limits,
    report: Report,
    unsaved: dict[Path, str] | None = None,
    edition: Path | None = None,
) -> RulesetFiles:
    """A bundled ruleset, also one that is extended, is read from `edition` if that has it."""
    files, root = RulesetFiles(limits), _in_edition(root, edition)
    lineage = _lineage(Folder(root, limits, unsaved=unsaved or {}), edition)
    for folder, manifest in reversed(lineage):
        files.name, files.title = manifest.text("name"), manifest.text("title")
        files.players = manifest.scalar("players") or files.players
        sources = manifest.mapping("sources")
        files.sources |= {key: _describe_source(sources, key) for key in sources.keys}
        files.first_sources[folder] = next(iter(sources.keys or files.sources), None)
        options = manifest.mapping("options")
        files.options |= {name: options.text(name).strip() for name in options.keys}
        _declare_sheets(folder, manifest.mapping("sheets"))
        files.counters += _counter_files(folder, manifest.scalars("rosters"))
        if folder.has("style.yaml"):
            files.styles.append(File(folder, "style.yaml"))
        if folder.has(ADVICE):
            files.advice.append(File(folder, ADVICE))
        _warn_of_strays(folder, report)
        files.rules += _listed(folder, "rules", report).values()
        files.maps |= _listed(folder, "maps", report)
        files.scenarios |= _listed(folder, "scenarios", report)
        if folder.root == root:
            files.examples = FilesByName(_listed(folder, "examples", report))
    return files


def _declare_sheets(folder: Folder, sheets: Mapping) -> None:
    for name, path in sheets.keys.items():
        folder.columns[name.replace("\\", "/")] = read_columns(sheets.mapping(name))
        folder.read_sheet(name, path.span)  # A misspelt path must not pass in silence.


def _counter_files(folder: Folder, rosters: list[Scalar]) -> list[File]:
    for path in rosters:
        folder.read_sheet(path.text, path.span)
    usual = [File(folder, it, it.endswith(".csv")) for it in _COUNTERS if folder.has(it)]
    return list(dict.fromkeys([*usual, *(File(folder, it.text, is_sheet=True) for it in rosters)]))


def _describe_source(sources: Mapping, key: str) -> str:
    details = sources.mapping(key)
    return sources.text(key).strip() or ", ".join(details.text(name) for name in details.keys)


def _in_edition(root: Path, edition: Path | None) -> Path:
    if edition and (real := root.resolve()).parent == RULESETS and _is_ruleset(edition / real.name):
        return edition / real.name
    return root


def _lineage(folder: Folder, edition: Path | None) -> list[tuple[Folder, Mapping]]:
    """The ruleset, then the one that it extends, and so on."""
    lineage: list[tuple[Folder, Mapping]] = []
    root, limits = folder.root, folder.limits
    while True:
        manifest = read_document(folder.read(MANIFEST), "ruleset", limits)
        if encoding := manifest.scalar("encoding"):
            encoding_named(encoding.text, encoding.span)
        lineage.append((folder, manifest))
        extends = manifest.scalar("extends")
        if extends is None:
            return lineage
        if len(lineage) > limits.nesting:
            raise limits.exceeded("nesting", "too many rulesets extend each other", extends.span)
        base = _in_edition(_extended(extends, folder.root.resolve()), edition)
        if any(base == each.root.resolve() for each, _ in lineage):
            names = " extends ".join(f"`{each.text('name')}`" for _, each in lineage)
            message = f"a ruleset extends itself: {names} extends `{extends.text}`"
            raise error("extends-cycle", message, extends.span, "remove one `extends`")
        bundled = base.parent in (RULESETS, edition)
        prefix = base.name if bundled else Path(os.path.relpath(base, root.resolve())).as_posix()
        folder = Folder(base, limits, prefix + "/", folder.unsaved)


def _extended(extends: Scalar, root: Path) -> Path:
    name = extends.text
    candidates = [root / name]
    if name == Path(name).name:
        sibling = [root.parent / name]
        bundled = [RULESETS / name]
        candidates += bundled + sibling if name == root.name else sibling + bundled
    for candidate in candidates:
        if _is_ruleset(candidate):
            return candidate.resolve()
    suggestion = suggest(
        name, bundled_names(), "name a bundled ruleset, or a path from this folder"
    )
    raise error("no-ruleset", f"there is no ruleset `{name}` to extend", extends.span, suggestion)


def _top_of(folder: Folder, relative: str) -> Span:
    return Source(folder.prefix + relative, "").whole()


def _listed(folder: Folder, subfolder: str, report: Report) -> dict[str, File]:
    suffixes = _SUBFOLDERS[subfolder]
    found: dict[str, File] = {}
    for relative in folder.names_in(subfolder):
        path = Path(relative)
        if path.suffix.lower() not in suffixes:
            is_folder = os.path.isdir(folder.root / path)  # noqa: PTH112 (never raises)
            if is_folder or _looks_meant(path, suffixes):
                suggestion = f"hexlex reads `{subfolder}/*{suffixes[0]}`: rename or move it"
                message = f"`{relative}` is not read"
                report.warning("stray-file", message, _top_of(folder, relative), suggestion)
        elif path.stem in found:
            message = f"`{relative}` and `{found[path.stem].relative}` have the same name"
            report.error("duplicate-name", message, _top_of(folder, relative), "rename one")
        else:
            found[path.stem] = File(folder, relative)
    return found


def _looks_meant(path: Path, suffixes: tuple[str, ...]) -> bool:
    wanted = (*suffixes, *_YAML, ".rules")
    return any(each in wanted or nearest(each, wanted) for each in path.suffixes)


def _warn_of_strays(folder: Folder, report: Report) -> None:
    expected = [*_SUBFOLDERS, *_COUNTERS, "style.yaml"]
    for name in folder.names_in("."):
        if any(read.partition("#")[0] == name for read in folder.sources):
            continue
        meant = "rules/" + name if name.endswith(".rules") else nearest(name, expected)
        if (
            meant
            and not folder.has(name if name in expected else meant)
            and name not in (MANIFEST, ADVICE)
        ):
            message = f"`{name}` is not read"
            report.warning("stray-file", message, _top_of(folder, name), f"did you mean `{meant}`?")
