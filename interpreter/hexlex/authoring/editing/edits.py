"""An edit, and the editor that checks it, writes it and can take it back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

from hexlex.authoring.editing.saving import Rewrite, created, rewritten, write_all
from hexlex.core.diagnostics import Diagnostic, HexlexError, Report, error
from hexlex.core.source import Source
from hexlex.loading.position import find_position
from hexlex.loading.ruleset import LoadedRuleset
from hexlex.style.stylesheet import check_style

_MOST_UNDONE = 200


@dataclass(frozen=True)
class Edit:
    """What is to be written, and the words for it.

    `texts` are those of files that were read, and `files` are new ones by their paths. With
    `is_as_meant`, the ruleset is first read as it would be, and must be sound and pass that test.
    """

    told: str
    texts: dict[Source, str] = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict)
    is_as_meant: Callable[[LoadedRuleset], bool] | None = None


@dataclass(frozen=True)
class Written:
    told: str
    rewrites: list[Rewrite]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.rewrites]


class Editor:
    """`done` and `undone` are the edits that can be undone and redone, the next one last."""

    def __init__(self) -> None:
        self.done: list[Written] = []
        self.undone: list[Written] = []

    def make(self, ruleset: LoadedRuleset, edit: Edit) -> Written | None:
        """None if the files say so already. `ruleset` is the reading that the edit was made for."""
        files = ruleset.files
        texts = {source: text for source, text in edit.texts.items() if text != source.text}
        changes = [rewritten(files, source, text) for source, text in texts.items()]
        rewrites = [*(created(files, *each) for each in edit.files.items()), *changes]
        if not rewrites:
            return None
        if edit.is_as_meant:
            unsaved = {each.path: text for each, text in zip(changes, texts.values(), strict=True)}
            _rehearse(ruleset, edit.is_as_meant, unsaved, changes[0].name)
        write_all(rewrites)
        self.done, self.undone = [*self.done[1 - _MOST_UNDONE :], Written(edit.told, rewrites)], []
        return self.done[-1]

    def undo(self) -> Written | None:
        return _reverse(self.done, self.undone)

    def redo(self) -> Written | None:
        return _reverse(self.undone, self.done)


def _reverse(made: list[Written], reversed_: list[Written]) -> Written | None:
    if not made:
        return None
    backwards = Written(made[-1].told, [each.backwards() for each in reversed(made[-1].rewrites)])
    try:
        write_all(backwards.rewrites)
    except HexlexError as failure:
        if (found := failure.diagnostics[0]).code == "changed-on-disk":
            advice = "take back that change in your editor first, or draw over this one"
            raise HexlexError(replace(found, suggestion=advice)) from None
        raise
    made.pop()
    reversed_.append(backwards)
    return backwards


def _rehearse(
    ruleset: LoadedRuleset,
    is_as_meant: Callable[[LoadedRuleset], bool],
    unsaved: dict[Path, str],
    name: str,
) -> None:
    report = Report()
    with report.collecting():
        after = LoadedRuleset(ruleset.root, ruleset.options, ruleset.limits, unsaved)
        check_style(after.require_sound(), report)
        for scenario in after.files.scenarios:
            with report.collecting():
                find_position(after, scenario)
        if not report.failed and not is_as_meant(after):
            message = f"`{name}` is laid out in a way that hexlex cannot safely change"
            raise error("not-editable", message, None, "make this change in your editor")
    if faults := [each for each in report.diagnostics if each.severity == "error"]:
        advice = "mend that first, or make the change in your editor"
        refusal = Diagnostic(
            "would-break", "nothing was written, as this would follow", None, advice
        )
        raise HexlexError(*([] if faults[0].code == "not-editable" else [refusal]), *faults)
