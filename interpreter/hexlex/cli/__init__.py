"""The `hexlex` command."""

from hexlex.cli.main import main

__all__ = ["main"]
