"""The syntax tree: what the author wrote, with nothing resolved. Name any node as `tree.Node`."""

from hexlex.syntax.tree.declarations import *  # noqa: F403
from hexlex.syntax.tree.expressions import *  # noqa: F403
from hexlex.syntax.tree.statements import *  # noqa: F403
