"""The Python API. Only what `hexlex/__init__.py` exports is public."""
