"""One sentence of a story, before it is cited and set beside the others."""

from __future__ import annotations

from dataclasses import dataclass

from hexlex.checker.model import Section
from hexlex.runtime.trace import Node

# Where in a sentence its own section is cited, if not at the end: before its amendments' sections.
OWN_CITATION = "\x01"


@dataclass(eq=False)
class Sentence:
    """`section` is cited at its end. When there are too many, those of a high `rank` go first."""

    text: str
    node: Node | None = None
    section: Section | None = None
    rank: int = 0
    opens_paragraph: bool = False
    has_a_reason: bool = False
    is_verbatim: bool = False  # A note is not capitalised, since it may start with a piece's name.
