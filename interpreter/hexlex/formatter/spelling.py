"""How each token is written: in ASCII, if it was typed in full-width or typographic forms."""

from __future__ import annotations

from hexlex.core.folding import folded_in_place
from hexlex.syntax.grammar import Token


def spelled(token: Token) -> str:
    typed = token.span.text
    if token.type in ("CITATION", "HEADING"):
        return _citations(folded_in_place(typed))
    if token.type == "NUMBER":
        return folded_in_place(typed)  # As `1/2`, a half would no longer be one token.
    if token.type in ("STRING", "PLACE") and '"' in typed.lstrip("@\uff20")[1:-1]:
        return typed  # Straight quotes round it would end at the one inside.
    return token.text


def _citations(text: str) -> str:
    listed = (" ".join(each.split()) for each in text.strip("[]").split(","))
    inside = ", ".join(filter(None, listed))
    return f"[{inside}]" if text.startswith("[") else inside
