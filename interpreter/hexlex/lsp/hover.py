"""What to say of a name, in Markdown: its declaration, its section's prose, its amendments."""

from __future__ import annotations

import re
from collections.abc import Iterator

from hexlex.analysis.references import relations
from hexlex.checker.builtins import BUILTINS
from hexlex.core.source import Span
from hexlex.formatter.comments import between
from hexlex.lsp.snapshot import Snapshot
from hexlex.lsp.symbols import ROUTINES, VALUES, Amending, Declaration, Symbol
from hexlex.render.safety import printable
from hexlex.syntax import tree

_MOST_LINES = 14
_MOST_CHANGES = 30
_LONGEST_SUMMARY = 200
# Some editors show the escapes, so a citation's brackets and a name's underscores get none.
_MARKUP = re.compile(r"[\\`*<>&#|~]|(?<=\])[(:]|(?<![^\W_])_|_(?![^\W_])")


def _plain(text: str) -> str:
    """An author's text can make no image, hidden link or markup."""
    escaped = _MARKUP.sub(r"\\\g<0>", printable(text))
    return re.sub(r"^(\s*\d*)([-+.)=])", r"\1\\\2", escaped)


def _code(text: str) -> str:
    lines = [printable(line) for line in text.split("\n")]
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES - 1 :] = ["    ..."]
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return "\n".join([f"{fence}hexlex", *lines, fence])


def label(heading: tree.Heading) -> str:
    return f"[{', '.join(word.text for word in heading.citations)}] {heading.title}".rstrip()


def header(node: tree.Node) -> str:
    """A declaration on one line, up to its value or its block."""
    span = node.span
    inner = getattr(node, "value", None) if isinstance(node, tree.Rule) else None
    body = inner or next(iter(getattr(node, "body", None) or getattr(node, "fields", ())), None)
    if isinstance(node, tree.Table) and node.rows:
        span = Span(span.source, span.start, node.rows[0].start)
    elif body:
        span = Span(span.source, span.start, body.span.start)
    elif isinstance(node, tree.Unreadable):
        span = span.source.line_span(span.line)
    text = " ".join(re.sub(r"(?<!\S)#.*", "", span.text).split())
    text = re.sub(r",? \)", ")", text.replace("( ", "("))
    return text.rstrip(" (" if inner else " ").rstrip(" :=")[:_LONGEST_SUMMARY]


def summary(declared: Declaration) -> str:
    node = declared.node
    if isinstance(node, tree.Heading):
        return node.title
    if declared.category in ("member", "field"):
        return str(declared.symbol.owner)
    return "" if declared.category == "period" else header(node)


def builtin_signature(name: str) -> str:
    return f"{name}({', '.join(BUILTINS[name][0].replace('=', '=...').split())})"


def describe(snapshot: Snapshot, symbols: list[Symbol]) -> str:
    blocks = ("\n\n".join(_paragraphs(snapshot, symbol)) for symbol in symbols)
    return "\n\n---\n\n".join(filter(None, blocks))


def _paragraphs(snapshot: Snapshot, symbol: Symbol) -> Iterator[str]:
    index, name = snapshot.index, symbol.name
    declarations = index.declared(symbol)
    if symbol.space == "global" and not declarations and name in BUILTINS:
        yield from (_code(builtin_signature(name)), "Built in.")
    if symbol.space == "option" and snapshot.loaded and name in snapshot.loaded.files.options:
        yield f"**Option {_plain(name)}**: {_plain(snapshot.loaded.files.options[name])}"
    for declared in declarations[: 1 if symbol.space == "period" else None]:
        node = declared.node
        if symbol.space == "section":
            yield from _section(declared.part, declared.file)
            yield from _relations(snapshot, name)
        elif symbol.space == "local":
            written = node.type.span.one_line if isinstance(node, tree.Parameter) else None
            type_ = written or index.local_types.get(symbol)
            yield _code(f"{name}: {type_}" if type_ else name)
        elif symbol.space == "period":
            yield _code(header(node))
        else:
            yield _code(f"{symbol.owner}.{name}" if symbol.space == "member" else node.span.text)
            if symbol.space == "field":
                yield f"A field of {_plain(str(symbol.owner))}."
            yield from _comments(node.span) if symbol.space != "member" else ()
            if declared.category in (*ROUTINES, *VALUES):
                yield from _section(declared.part, declared.file)
    if symbol.space == "global" and (changes := index.changes.get(name)):
        yield from ("---", "**Amended by**")
        for change in changes[:_MOST_CHANGES]:
            yield from _change(change)
        if len(changes) > _MOST_CHANGES:
            yield f"And {len(changes) - _MOST_CHANGES:,} more."


def _comments(span: Span) -> Iterator[str]:
    """Those right above a declaration, and the one that ends its line."""
    source, found = span.source, list[str]()
    for line in range(span.line - 1, 0, -1):
        if not (text := source.line_span(line).text.strip()).startswith("#"):
            break
        found.insert(0, text)
    end = source.line_span(source.locate(span.end)[0]).end
    found.append(between(source, span.end, end)[0])
    if text := " ".join(each[1:].strip() for each in found).strip():
        yield _plain(text)


def _marks(part: tree.Part, file: tree.File) -> Iterator[tree.Mark]:
    """A file's own marks hold for all its sections, unless a section gives another status."""
    has_status = any(mark.key in ("assumed", "inferred") for mark in part.marks)
    for mark in file.preamble.marks if part is not file.preamble else ():
        if not (has_status and mark.key in ("assumed", "inferred")):
            yield mark
    yield from part.marks


def _said_in(mark: tree.Mark) -> str:
    setting = f" = {mark.setting.span.one_line}" if mark.setting else ""
    return ", ".join(word.text for word in mark.values) + setting


def _section(part: tree.Part, file: tree.File) -> Iterator[str]:
    if not part.heading:
        return
    yield f"**{_plain(label(part.heading))}**"
    for paragraph in "\n".join(line.text for line in part.prose).split("\n\n"):
        if paragraph.strip():
            yield _plain(" ".join(paragraph.split()))
    for mark in _marks(part, file):
        words = _said_in(mark)
        said = f"[{words}]" if mark.key == "replaces" else "not " * mark.negated + words
        yield f"*{mark.key.capitalize()}:* {_plain(said)}"
    for guard in (each for each in part.declarations if isinstance(each, tree.Guard)):
        yield f"*When:* {_plain(guard.condition.span.one_line)}"


def _relations(snapshot: Snapshot, citation: str) -> Iterator[str]:
    rulebook = snapshot.loaded.rulebook if snapshot.loaded else None
    if not rulebook or not (section := rulebook.by_citation.get(citation)):
        return
    found = [each for each in dict.fromkeys(relations(rulebook)) if each.source is not each.target]
    for title, others in (
        ("Amends", [(each.target, each.how) for each in found if each.source is section]),
        ("Amended by", [(each.source, each.how) for each in found if each.target is section]),
    ):
        if others:
            yield f"**{title}**"
            yield "\n".join(f"- {_plain(f'{other.label}: {how}')}" for other, how in others)


def _change(change: Amending) -> Iterator[str]:
    notes = [
        f"{'without' if mark.negated else 'with'} the option {_said_in(mark)}"
        if mark.key == "option"
        else mark.key
        for mark in _marks(change.part, change.file)
        if mark.key in ("option", "assumed", "inferred")
    ]
    title = label(change.part.heading) if change.part.heading else ""
    yield _plain(f"{title} ({', '.join(notes)})" if notes else title)
    node = change.node
    yield _code(header(node) if isinstance(node, tree.Trigger) else node.span.text)
