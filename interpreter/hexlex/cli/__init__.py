"""The `hexlex` command."""

import atexit
import gc
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    # Loading makes many objects and frees few, so frequent collections only cost time.
    gc.set_threshold(100_000, 20, 20)
    atexit.register(gc.freeze)
    from hexlex.cli.group import run

    return run(arguments)
