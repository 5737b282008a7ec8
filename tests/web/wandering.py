"""Playing a game at random with only what the page is sent, and opening all that it could."""

from __future__ import annotations

import json
from pathlib import Path
from random import Random
from typing import Any

from hexlex.loading.ruleset import LoadedRuleset
from hexlex.web.form import Form
from hexlex.web.workbench import Workbench


class Wanderer:
    def __init__(self, ruleset: Path, folder: Path, seed: int) -> None:
        self.workbench = Workbench(LoadedRuleset(ruleset), folder)
        self.random = Random(seed)
        self.view = self.ask("game/view")

    def ask(self, name: str, /, **form: Any) -> Any:
        return json.loads(json.dumps(self.workbench.requests[name](Form(form))))

    def game(self, name: str, /, **form: Any) -> Any:
        return self.ask(f"game/{name}", revision=self.view["revision"], **form)

    def step(self) -> None:
        if self.view["screen"] and self.view["screen"]["due"]:
            self.view = self.game("take")
        if self.view["waiting"]:
            self.view = self.game("advance")
            return
        answer, is_risky = self._answer(self.view["question"])
        if is_risky:
            odds = self.game("odds", answer=answer)
            worst, best = (sum(each[key] for each in odds["outcomes"]) for key in ("worst", "best"))
            assert worst - 1e-9 < 1 < best + 1e-9, odds
            self.read(odds["trace"])
        self.view = self.game("answer", answer=answer)

    def _answer(self, question: Any) -> tuple[Any, bool]:
        random, kind = self.random, question["kind"]
        if kind == "roll":
            return [random.randint(1, question["sides"]) for _ in range(question["count"])], False
        if kind == "offer":
            if question["may_pass"] and random.random() < 0.3:
                return "pass", question["pass_is_risky"]
            found = action = random.choice(question["actions"])
            while True:
                act = [action["name"], *(each["value"] for each in found["chosen"])]
                if not found["parameter"]:
                    return act, self.game("consider", act=act)["risky"]
                option = random.choice(found["parameter"]["options"])
                found = self.game("consider", act=[*act, option["value"]])
        values = [each["value"] for each in question["options"]]
        while True:
            some = random.sample(values, random.randint(0, len(values)))
            answer = some if kind == "subset" else random.choice(values)
            if "refusal" not in (found := self.game("consider", answer=answer)):
                return answer, found["risky"]
            assert kind == "subset"

    def read(self, trace: Any) -> None:
        """Goes down one branch, and looks at each line of it on the map."""
        line = trace and trace["root"]
        while line:
            asked = {"trace": trace["number"], "line": line["number"]}
            scene = self.ask("trace/moment", **asked)["scene"]
            assert set(scene["lit"]["pieces"]) <= set(scene["pieces"])
            children = self.ask("trace/children", first=0, **asked)["children"]
            assert bool(children) == bool(line["count"])
            line = children and self.random.choice(children)
