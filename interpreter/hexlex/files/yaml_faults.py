"""What to say about text that is not YAML."""

from __future__ import annotations

from hexlex.core.diagnostics import HexlexError, error
from hexlex.core.source import Span


def tag_error(span: Span) -> HexlexError:
    suggestion = "put quotes round a text that starts with `!`"
    return error("yaml", "YAML tags mean nothing here", span, suggestion)


def tab_error(span: Span) -> HexlexError:
    message = "what this line belongs to depends on how wide a tab is"
    return error("yaml", message, span, "indent with spaces, not tabs")


def syntax_error(span: Span, parsers_words: str | None) -> HexlexError:
    line = span.source.line_span(span.line)
    sign, before = span.code, Span(span.source, line.start, span.start).code
    problem = f"YAML cannot read this: {parsers_words}"
    if sign == "@":
        problem = "YAML needs quotes round an expression where `@` starts a value"
        suggestion = 'put the whole expression in quotes, as in "@0203" or "f(a, @0203)"'
    elif line.text.startswith("```"):
        problem, suggestion = "this line is a Markdown fence, not YAML", "remove both fences"
    elif "?" in before + sign:
        suggestion = 'put quotes round a value with a question mark, as in "?" or "6?"'
    elif "\t" in line.text[: len(line.text) - len(line.text.lstrip())]:
        suggestion = "indent with spaces, not tabs"
    elif "{" in before or sign in ("{", "}"):
        suggestion = "close each bracket, and put quotes round an expression that uses `{`"
    elif sign == ":":
        suggestion = "put quotes round a text that holds `: `, or check the indentation"
    else:
        suggestion = "check the indentation, and that each bracket and quote is closed"
    return error("yaml", problem, span, suggestion)
