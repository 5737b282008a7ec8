"""The page's requests about the rules, and about the scenes and traces that it has been sent."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict

from hexlex.analysis.finding import find_sections
from hexlex.core.values import Thing
from hexlex.web.form import Form, Json
from hexlex.web.scenes import Scene, Scenes
from hexlex.web.served_ruleset import ServedRuleset
from hexlex.web.traces import Traces, Tree


def lookup_requests(
    version: Callable[[], ServedRuleset], scenes: Scenes, traces: Traces
) -> dict[str, Callable[[Form], Json]]:
    def section(form: Form) -> Json:
        found = form.one_of("section", version().ruleset.rulebook.by_citation)
        options = frozenset(form.texts("options")) if "options" in form else None
        html = version().fragments.section(found, code_open=True, options=options)
        return {"rules": [{"citation": found.citation, "html": str(html)}]}

    def find(form: Form) -> Json:
        matches = find_sections(version().ruleset.rulebook, form.text("text"))
        return {"matches": list(map(asdict, matches))}

    def scene_of(form: Form) -> Scene:
        return scenes.handles.take(form.number("scene"))

    def ground(form: Form) -> Json:
        scene = scene_of(form)
        return scene.stage.ground(scene.view)

    def details(form: Form) -> Json:
        scene = scene_of(form)
        world = scene.view.world
        thing: Thing = (
            form.one_of("piece", world.pieces)
            if "piece" in form
            else world.place(form.text("place"), None)
        )
        return {"lines": scene.details(thing)}

    def line_of(form: Form) -> tuple[Tree, int]:
        tree = traces.handles.take(form.number("trace"))
        return tree, form.number("line", len(tree.lines) - 1)

    def children(form: Form) -> Json:
        tree, line = line_of(form)
        return {"children": tree.children(line, form.number("first"))}

    def moment(form: Form) -> Json:
        tree, line = line_of(form)
        return tree.moment(line, scenes)

    return {
        "section": section,
        "find": find,
        "scene/ground": ground,
        "scene/key": lambda form: scene_of(form).key(),
        "scene/details": details,
        "trace/children": children,
        "trace/moment": moment,
    }
