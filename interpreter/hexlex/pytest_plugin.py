"""`pytest --hexlex` collects worked examples as tests.

Every run of pytest imports this module, so the interpreter is imported only when an example runs.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import pytest

if TYPE_CHECKING:
    from collections.abc import Iterable

    from rich.text import Text

    from hexlex.loading.ruleset import LoadedRuleset

_MISPRINT = "misprint"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("hexlex").addoption(
        "--hexlex", action="store_true", help="collect the worked examples of hexlex rulesets"
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("hexlex"):
        config.addinivalue_line("markers", "hexlex: a worked example of a hexlex ruleset")
        config.pluginmanager.register(_Examples(), "hexlex-examples")


class _Examples:
    """The hooks that only `--hexlex` turns on."""

    def __init__(self) -> None:
        self._loaded: dict[Path, LoadedRuleset | None] = {}  # None for one with errors.
        self._misprints: list[str] = []

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.File | None:
        folder = file_path.parent
        if (
            folder.name == "examples"
            and file_path.suffix.lower() in (".yaml", ".yml")
            and not file_path.name.startswith((".", "#"))
            and (folder.parent / "ruleset.yaml").is_file()
        ):
            return ExampleFile.from_parent(parent, path=file_path)
        return None

    def ruleset(self, root: Path) -> LoadedRuleset:
        """Errors in the rules are shown with the first example that they stop."""
        from hexlex.core.diagnostics import Diagnostic, HexlexError
        from hexlex.loading.ruleset import LoadedRuleset
        from hexlex.render.text.diagnostics import diagnostics_lines

        if root not in self._loaded:
            errors: tuple[Diagnostic, ...] = ()
            try:
                self._loaded[root] = LoadedRuleset(root).require_sound()
            except HexlexError as failure:
                self._loaded[root], errors = None, failure.diagnostics
            if errors:
                _fail(diagnostics_lines(errors))
        return self._loaded[root] or pytest.fail("the rules have errors: see above", pytrace=False)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """They travel with the reports, so that pytest-xdist brings them home too."""
        if report.when == "call":
            found = (text for key, text in report.user_properties if key == _MISPRINT)
            self._misprints += (f"{report.nodeid}: {text}" for text in found)

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self._misprints:
            terminalreporter.section("misprints in the source")
            for line in sorted(self._misprints):
                terminalreporter.line(line)


class ExampleFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        example = WorkedExample.from_parent(self, name=self.path.stem)
        example.add_marker("hexlex")
        yield example


class WorkedExample(pytest.Item):
    def runtest(self) -> None:
        from rich.text import Text

        from hexlex.analysis.examples.running import try_example
        from hexlex.core.values import as_text
        from hexlex.render.outline import Display
        from hexlex.render.safety import plain_text
        from hexlex.render.text.explanations import failure_lines

        examples = self.config.pluginmanager.get_plugin("hexlex-examples")
        assert isinstance(examples, _Examples)
        ruleset = examples.ruleset(self.path.parents[1])
        result = try_example(ruleset, self.name)
        if result.unconfirmed:
            pytest.skip("the example is unconfirmed")
        for each in result.misprints:
            text = f"{each.text} is {as_text(each.value)}, printed as {each.printed}"
            self.user_properties.append((_MISPRINT, plain_text([Text(text)])))
        if not result.passed:
            _fail(failure_lines(result.failures, Display()))

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.parents[1].name}: {self.name}"


def _fail(lines: Iterable[Text]) -> NoReturn:
    from hexlex.render.safety import plain_text

    pytest.fail(plain_text(lines), pytrace=False)
