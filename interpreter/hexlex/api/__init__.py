"""The Python API. Only what `hexlex/__init__.py` exports is public.

A method of `Ruleset` checks its arguments (`arguments`), calls the service that the command of the
same name calls, and wraps what comes back in a frozen result. A result's fields are plain data. It
keeps the service's own answer in private, so that `str()` and `json()` go through the command's
renderers and cannot differ from the command.
"""
