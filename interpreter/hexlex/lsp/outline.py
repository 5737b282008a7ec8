"""A file's sections, each with its declarations."""

from __future__ import annotations

from lsprotocol import types as lsp

from hexlex.core.source import Span
from hexlex.lsp import unfinished
from hexlex.lsp.hover import header, label
from hexlex.lsp.positions import Columns
from hexlex.syntax import tree

_KINDS = {
    "enum": lsp.SymbolKind.Enum,
    "record": lsp.SymbolKind.Struct,
    "kind": lsp.SymbolKind.Class,
    "var": lsp.SymbolKind.Variable,
    "option": lsp.SymbolKind.Constant,
    "piece": lsp.SymbolKind.Object,
    "rule": lsp.SymbolKind.Function,
    "search": lsp.SymbolKind.Function,
    "table": lsp.SymbolKind.Array,
    "procedure": lsp.SymbolKind.Method,
    "action": lsp.SymbolKind.Method,
    "always": lsp.SymbolKind.Boolean,
    **dict.fromkeys(unfinished.AMENDING, lsp.SymbolKind.Operator),
    **dict.fromkeys(unfinished.TRIGGERING, lsp.SymbolKind.Event),
}


def outline(file: tree.File, columns: Columns) -> list[lsp.DocumentSymbol]:
    def symbol(
        name: str, kind: lsp.SymbolKind, whole: Span, selected: Span, detail: str = ""
    ) -> lsp.DocumentSymbol:
        ranges = columns.range(whole), columns.range(selected)
        return lsp.DocumentSymbol(name, kind, *ranges, detail=detail or None, children=[])

    def declarations(part: tree.Part) -> list[lsp.DocumentSymbol]:
        found = []
        for node in part.declarations:
            keyword, name = unfinished.opening(node.span)
            if keyword not in _KINDS:
                continue
            if keyword == "always" or not name:
                text, selected = keyword, node.span.part(0, len(keyword))
            elif keyword in (*unfinished.AMENDING, *unfinished.TRIGGERING):
                text, selected = node.span.to(name.span).one_line, name.span
            else:
                text, selected = name.text, name.span
            found.append(symbol(text, _KINDS[keyword], node.span, selected, header(node)))
            found[-1].children = [
                symbol(each.name.text, lsp.SymbolKind.Field, each.span, each.name.span)
                for each in (node.fields if isinstance(node, tree.Record | tree.Kind) else ())
            ]
        return found

    symbols = declarations(file.preamble)
    for part in file.sections:
        assert part.heading
        nodes = [part.heading, *part.prose, *part.marks, *part.declarations, *part.phrases]
        heading, last = part.heading.span, max(nodes, key=lambda node: node.span.end).span
        section = symbol(label(part.heading), lsp.SymbolKind.Namespace, heading.to(last), heading)
        section.children = declarations(part)
        symbols.append(section)
    return symbols
