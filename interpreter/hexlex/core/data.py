"""Where the grammar, the schemas, the bundled rulesets and their earlier editions lie."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries these folders inside the package; a checkout has them at its top.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent.parent

GRAMMAR = _ROOT / "grammar" / "hexlex.lark"
SCHEMAS = _ROOT / "schemas"
RULESETS = _ROOT / "rulesets"
EDITIONS = _ROOT / "editions"
