"""What to say about a token that the parser cannot take."""

from __future__ import annotations

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.wording import joined, nearest
from hexlex.syntax.grammar import Token, spellings
from hexlex.syntax.indexing import inside_of, item_advice
from hexlex.syntax.tokens import RESERVED

_DESCRIPTIONS = {
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "a text in quotes",
    "DICE": "dice such as `d6` or `2d6`",
    "CITATION": "a citation such as [3.2]",
    "ROW": "a row that starts with `|`",
    "_NL": "the end of the line",
    "_INDENT": "an indented block",
    "_DEDENT": "the end of the block",
    "$END": "nothing more",
}
# When the word on the left is acceptable, the phrase stands for the words on the right as well.
_GROUPS = [
    ("enum", "a declaration such as `rule` or `table`, a heading, or prose after `>`", ""),
    ("let", "a statement such as `let`, `set`, `do`, `if` or `return`", ""),
    ("true", "a value", "false none it _ ( { + - not NAME NUMBER STRING PLACE do offer"),
    ("*", "an operator", "+ - / // % ** . .. ( == != < <= > >= in not at and or if supposing"),
    ("list", "a type", "NAME NUMBER ( - .."),
]
_OPENERS = ("if", "for", "while", "match", "during", "together")


def unexpected(seen: list[Token], accepted: set[str]) -> HexlexError:
    """`seen` is the item's tokens up to and including the one at fault."""
    token = seen[-1]
    text = token.span.text
    found = f"`{text}`" if text and token.type != "ROW" else _DESCRIPTIONS[token.type]
    wanted = joined(_phrases(accepted), "or")
    keywords = [word for word, name in spellings().items() if name in accepted and word.isalpha()]
    suggestion = _advice(seen, accepted)
    if not suggestion and token.type == "NAME" and (close := nearest(text, keywords)):
        suggestion = f"did you mean `{close}`?"
    message = f"expected {wanted}, but found {found}"
    return error("syntax", message, token.span, suggestion or f"write {wanted} here")


def _phrases(accepted: set[str]) -> list[str]:
    spelled = {name: text for text, name in spellings().items()}
    words = {spelled.get(name, name) for name in accepted}
    phrases = []
    for sign, phrase, covered in _GROUPS:
        if sign in words:
            if not covered:
                return [phrase]
            words -= {sign, *covered.split()}
            phrases.append(phrase)
    if "_NL" in words and "CITATION" in words:
        words.remove("CITATION")
    return phrases + sorted((_DESCRIPTIONS.get(word, f"`{word}`") for word in words), key=str.lower)


def _advice(seen: list[Token], accepted: set[str]) -> str:
    token = seen[-1]
    text = token.text
    previous = seen[-2] if len(seen) > 1 else token

    def accepts(word: str) -> bool:
        return spellings()[word] in accepted

    if text in RESERVED and "NAME" in accepted and not accepts("true"):
        return f"`{text}` is a reserved word: choose another name"
    if text == "do" and accepts("true"):
        return "`do` stands alone, or straight after `let x =`, `set x =` or `return`"
    for each in (token, previous):
        if each.type == "CITATION" and (advice := item_advice(inside_of(each))):
            return f"square brackets always mean a citation; {advice}"
    is_supposing = any(each.type == spellings()["supposing"] for each in seen)
    if text == "supposing" or (text == "}" and is_supposing and accepts("for")):
        return "put brackets round the whole of it: `(VALUE supposing x = 1)`"
    if text in (")", ",") and accepts("+=") and is_supposing:
        return "`supposing` takes all the commas after it: put brackets round the whole of it"
    if token.type == "CITATION" and accepts("true"):
        return "square brackets always mean a citation; a list is written `{a, b}`"
    if text == "=" and accepts("=="):
        return "compare with `==`"
    if text == "if" and previous.text == "else":
        return "write `elif`"
    if text == "->" and seen[0].text == "action":
        return "the result's type goes before `by`: `action a(...) -> TYPE by PLAYER:`"
    if "_INDENT" in accepted:
        return "indent the lines that belong to this `:`"
    if text in _OPENERS and previous.text == ":" and accepts("let"):
        return f"`{text}` opens a block of its own, so start it on a new line"
    if text in ("break", "continue") and accepts("let"):
        return f"there is no `{text}`: use `return`, `while`, or `for x in xs if CONDITION:`"
    if token.type == "NAME" and accepts("let"):
        close = nearest(text, [word for word in spellings() if word.isalpha() and accepts(word)])
        return (
            f"did you mean `{close}`?"
            if close
            else f"write `set {text} = ...` to change it, or `do {text}(...)` to call it"
        )
    if accepts("->") and not accepts(":"):
        return "state the result's type, as in `-> int`"
    if previous.type == "DICE" and text in ("+", "-"):
        return "a roll is the bare dice; add modifiers on the next line, with `let`"
    if accepts(":") and accepts("*") and (not text or token.span.line > previous.span.line):
        return "end the line that opens a block with `:`"
    if text and token.span.line > previous.span.line and "_NL" in accepted:
        return "a line indented deeper continues the one above; line it up, or end that one in `:`"
    if text == ">" and previous.type in ("_NL", "_INDENT"):
        return "prose starts in column one"
    return ""
