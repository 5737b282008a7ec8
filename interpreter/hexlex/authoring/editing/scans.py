"""Putting a scan behind a map: the picture goes in the folder, and its pins in the style."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from hexlex.authoring.editing.edits import Edit
from hexlex.authoring.editing.maps import EditableMap
from hexlex.authoring.editing.saving import own_folder, require_own
from hexlex.authoring.editing.yaml_drafts import Spelled, YamlDraft, scalar
from hexlex.core.diagnostics import Report, error
from hexlex.core.source import Source
from hexlex.files.documents import read_document
from hexlex.files.folder import Folder, resolved
from hexlex.files.writing import create_file
from hexlex.files.yaml_nodes import Scalar
from hexlex.style.maps import media_type_of, read_map_style

_STYLE = "style.yaml"
_SUFFIXES = {"image/png": "png", "image/jpeg": "jpg", "image/webp": "webp", "image/svg+xml": "svg"}
Pixel = tuple[int, int]


def pin_scan(edited: EditableMap, picture: bytes, size: Pixel, points: dict[str, Pixel]) -> Edit:
    """`points` are the centres of some places, in the picture's pixels.

    On a grid or among outlines they are three, and the picture is fitted to the map. Other areas
    have no shape to fit, so they move to where the picture has them.
    """
    ruleset, name = edited.ruleset, edited.name
    folder, source = own_folder(ruleset.files), _own_style(edited)
    draft = YamlDraft(source, ruleset.limits)
    old = draft.root.mapping("maps").mapping(name)
    image, is_new = _picture_path(folder, name, picture, old.mapping("background").text("image"))
    in_order = sorted(points, key=lambda label: edited.position.world.place(label, None).index)
    spots: Spelled = {scalar(label): list(map(str, points[label])) for label in in_order}
    background: dict[str, Spelled] = {"image": scalar(image), "size": list(map(str, size))}
    are_pins = edited.board.is_grid or "outlines" in old
    data: Spelled = {"background": background | {"pins": spots}}
    if not are_pins:
        data = {"background": background, "positions": spots}
    if "pins" in old.mapping("background"):
        draft.drop_keys(old.mapping("background"), "pins")
    # Two cells' positions place the boxes beside a grid. Without boxes they only pinned a picture.
    placed = (edited.board.names.get(each, 0) for each in old.mapping("positions").keys)
    has_boxes = "outlines" in old or any(each in edited.board.areas for each in placed)
    if are_pins and "positions" in old and not has_boxes:
        draft.drop_keys(old, "positions")
    draft.settle()
    draft.merge(draft.root, {"maps": {scalar(name): data}})
    draft.settle()
    _require_sound(edited, draft.source, image, picture)
    told, files = "Pin a scan behind the map", {image: picture} if is_new else {}
    if folder.has(_STYLE):
        return Edit(told, {source: draft.text}, files)
    return Edit(told, files=files | {_STYLE: draft.text.encode()})


def _own_style(edited: EditableMap) -> Source:
    """What a style says of a map replaces all that an earlier one says, so that must be copied."""
    ruleset, files = edited.ruleset, edited.ruleset.files
    order, folder = files.folders.index, own_folder(files)
    documents = {each.folder: ruleset.document(each, "style") for each in files.styles}
    telling = [
        each
        for each, document in documents.items()
        if edited.name in document.mapping("maps") and order(each) >= order(edited.file.folder)
    ]
    require_own(files, telling[-1] if telling else folder, _STYLE)
    return documents[folder].span.source if folder in documents else Source(_STYLE, "")


def _picture_path(folder: Folder, name: str, picture: bytes, old: str) -> tuple[str, bool]:
    """A free one, or one that has this very picture, and whether it is free."""
    span = Source("<scan>", "").whole()
    if len(picture) > folder.limits.file_bytes:
        message = f"this picture is over the limit of {folder.limits.file_bytes:,} bytes"
        advice = "save it smaller or as a JPEG, or raise the limit `file_bytes`"
        raise error("limit", message, None, advice)
    if old and folder.has(old) and folder.read_bytes(old, span) == picture:
        return resolved(folder.root / old).relative_to(resolved(folder.root)).as_posix(), False
    suffix = _SUFFIXES[media_type_of(picture, Scalar("the scan", span))]
    paths = (f"maps/{name}-scan{f'-{n}' * (n > 1)}.{suffix}" for n in count(1))
    path = next(it for it in paths if not folder.has(it) or folder.read_bytes(it, span) == picture)
    return path, not folder.has(path)


def _require_sound(edited: EditableMap, style: Source, image: str, picture: bytes) -> None:
    """The picture is not in the ruleset yet, so it is read from a folder of its own."""
    limits, report = edited.ruleset.limits, Report()
    written = read_document(style, "style", limits).mapping("maps").mapping(edited.name)
    with TemporaryDirectory() as spare:
        Path(spare, image).parent.mkdir(parents=True, exist_ok=True)
        create_file(Path(spare, image), picture)
        read_map_style(written, edited.board, Folder(Path(spare), limits), report)
    report.raise_errors()
