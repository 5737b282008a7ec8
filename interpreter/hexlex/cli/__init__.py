"""The `hexlex` command.

`main` hands the arguments to the group in `group.py`, which imports only the one module of
`commands/` that is named. A command parses its flags, calls a service and renders the result. A
failure becomes a diagnostic and an exit status, never a traceback.
"""

import atexit
import gc
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    # Whatever takes time to import is imported here, where Ctrl-C is caught.
    try:
        # Loading makes many objects and frees few, so frequent collections only cost time.
        gc.set_threshold(250_000, 8, 20)
        atexit.register(gc.freeze)
        from hexlex.cli.group import run

        return run(arguments)
    except BaseException as failure:
        if not is_interrupt(failure):
            raise
        return 130  # `options.INTERRUPTED`, which may not have been imported yet.


def is_interrupt(failure: BaseException) -> bool:
    """Python 3.11 wraps a Ctrl-C that comes while a class is being made in another error."""
    return any(isinstance(each, KeyboardInterrupt) for each in (failure, failure.__cause__))
