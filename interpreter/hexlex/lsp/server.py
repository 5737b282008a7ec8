"""The Language Server Protocol's requests, and who answers each."""

from __future__ import annotations

import re
from collections.abc import Callable
from difflib import SequenceMatcher
from importlib.metadata import version
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer

from hexlex.core.diagnostics import HexlexError
from hexlex.core.limits import Limits
from hexlex.core.source import Source, Span
from hexlex.files.rows import pipe_rows
from hexlex.formatter.layout import formatted
from hexlex.lsp.completion import complete
from hexlex.lsp.hover import describe
from hexlex.lsp.lifecycle import Lifecycle
from hexlex.lsp.outline import outline
from hexlex.lsp.positions import Columns
from hexlex.lsp.publishing import Publisher
from hexlex.lsp.snapshot import Snapshot
from hexlex.lsp.symbols import Mention
from hexlex.lsp.workspace import Workspace

_Kind = lsp.CompletionItemKind
# In the order in which they are listed.
_COMPLETION_KINDS = {
    "local": _Kind.Variable,
    "field": _Kind.Field,
    "var": _Kind.Variable,
    "rule": _Kind.Function,
    "search": _Kind.Function,
    "table": _Kind.Function,
    "procedure": _Kind.Method,
    "action": _Kind.Method,
    "member": _Kind.EnumMember,
    "kind": _Kind.Class,
    "record": _Kind.Struct,
    "enum": _Kind.Enum,
    "builtin": _Kind.Function,
    "keyword": _Kind.Keyword,
    "section": _Kind.Reference,
    "period": _Kind.Event,
    "option": _Kind.Constant,
    "piece": _Kind.Constant,
    "place": _Kind.Constant,
}
_DATA_FILES = "**/*.{yaml,yml,csv,tsv}"


def serve(limits: Limits) -> int:
    """Answers on standard input and output until the editor says to stop, or goes away.

    Gives the exit status, which is 1 unless the editor asked for `shutdown` first.
    """
    # pygls would apply a partial change by lines that it also splits at form feeds and the like.
    server = LanguageServer(
        "hexlex", version("hexlex"), lsp.TextDocumentSyncKind.Full, protocol_cls=Lifecycle
    )
    session = _Session(server, limits)

    def register(method: str, handler: Callable[[Any], Any], options: object = None) -> None:
        server.feature(method, options)(lambda params: handler(params))

    register(lsp.INITIALIZED, session.initialized)
    register(lsp.TEXT_DOCUMENT_DID_OPEN, session.opened)
    register(lsp.TEXT_DOCUMENT_DID_CHANGE, session.changed)
    register(lsp.TEXT_DOCUMENT_DID_SAVE, lambda params: session.publisher.wake())
    register(lsp.TEXT_DOCUMENT_DID_CLOSE, session.closed)
    register(lsp.TEXT_DOCUMENT_HOVER, session.hover)
    register(lsp.TEXT_DOCUMENT_DEFINITION, session.definition)
    register(lsp.TEXT_DOCUMENT_REFERENCES, session.references)
    register(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, session.outline)
    register(lsp.TEXT_DOCUMENT_FORMATTING, session.formatting)
    triggers = lsp.CompletionOptions(trigger_characters=[".", "[", "@"])
    register(lsp.TEXT_DOCUMENT_COMPLETION, session.completion, triggers)
    register(lsp.SHUTDOWN, lambda params: session.publisher.stop())
    server.start_io()
    assert isinstance(server.protocol, Lifecycle)
    return server.protocol.exit_status


class _Session:
    def __init__(self, server: LanguageServer, limits: Limits) -> None:
        self._server = server
        self._workspace = Workspace(limits)
        self._columns = Columns()
        self.publisher = Publisher(self._workspace, server.text_document_publish_diagnostics)

    def initialized(self, params: lsp.InitializedParams) -> None:
        encoding = self._server.workspace.position_encoding or "utf-16"
        self._columns = self.publisher.columns = Columns(getattr(encoding, "value", encoding))
        documents = self._server.client_capabilities.text_document
        if (
            documents
            and documents.synchronization
            and documents.synchronization.dynamic_registration
        ):
            self._ask_for_data_files()

    def _ask_for_data_files(self) -> None:
        """Only for their text: as the server of their language, we would have to format them."""
        selector = {"documentSelector": [{"scheme": "file", "pattern": _DATA_FILES}]}
        wanted = {
            lsp.TEXT_DOCUMENT_DID_OPEN: selector,
            lsp.TEXT_DOCUMENT_DID_CHANGE: selector | {"syncKind": lsp.TextDocumentSyncKind.Full},
            lsp.TEXT_DOCUMENT_DID_CLOSE: selector,
        }
        registrations = [lsp.Registration(method, method, each) for method, each in wanted.items()]
        self._server.client_register_capability(lsp.RegistrationParams(registrations))

    def opened(self, params: lsp.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        self._workspace.open(document.uri, document.language_id, document.text, document.version)
        self.publisher.wake()

    def changed(self, params: lsp.DidChangeTextDocumentParams) -> None:
        uri = params.text_document.uri
        text = self._server.workspace.get_text_document(uri).source
        self._workspace.change(uri, text, params.text_document.version)
        self.publisher.wake()

    def closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        self._workspace.close(params.text_document.uri)
        self.publisher.wake()

    def _rules(self, uri: str) -> tuple[Snapshot, Source] | None:
        document = self._workspace.documents.get(uri)
        if not (document and document.is_rules):
            return None
        self._workspace.notice_saved_files()
        snapshot = self._workspace.snapshot(document.home)
        return snapshot, snapshot.sources[document.path]

    def _cursor(self, params: Any) -> tuple[Snapshot, Span] | None:
        if not (found := self._rules(params.text_document.uri)):
            return None
        snapshot, source = found
        offset = self._columns.offset(source, params.position)
        return snapshot, Span(source, offset, offset)

    def _locations(self, snapshot: Snapshot, spans: list[Span]) -> list[lsp.Location]:
        return [
            lsp.Location(self._workspace.uri_of(path), self._columns.range(span))
            for span in sorted(set(spans), key=lambda span: (span.source.name, span.start))
            if (path := snapshot.path_of(span.source.name))
        ]

    def hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        if not (found := self._cursor(params)):
            return None
        snapshot, mentions = found[0], _mentions(*found)
        if not (text := describe(snapshot, [each.symbol for each in mentions])):
            return None
        content = lsp.MarkupContent(lsp.MarkupKind.Markdown, text)
        return lsp.Hover(content, self._columns.range(mentions[0].span))

    def definition(self, params: lsp.DefinitionParams) -> list[lsp.Location]:
        if not (found := self._cursor(params)):
            return []
        snapshot, cursor = found
        index = snapshot.index
        spans = [
            each.name for mention in _mentions(*found) for each in index.declared(mention.symbol)
        ]
        return self._locations(snapshot, spans or _table_file(snapshot, cursor))

    def references(self, params: lsp.ReferenceParams) -> list[lsp.Location]:
        """In this ruleset, and in the open ones that extend it."""
        if not (found := self._cursor(params)):
            return []
        path = self._workspace.documents[params.text_document.uri].path
        locations: list[lsp.Location] = []
        for snapshot in self._workspace.readers_of(path):
            index = snapshot.index
            symbols = {each.symbol for each in index.at(snapshot.sources[path], found[1].start)}
            spans = [
                each.span
                for each in index.mentions
                if each.symbol in symbols
                and (params.context.include_declaration or not each.declares)
            ]
            locations += self._locations(snapshot, spans)
        distinct = {(each.uri, repr(each.range)): each for each in locations}
        return list(distinct.values())

    def completion(self, params: lsp.CompletionParams) -> lsp.CompletionList | None:
        if not (found := self._cursor(params)):
            return None
        completion, ranks = complete(*found), list(_COMPLETION_KINDS)
        replaced = self._columns.range(completion.replaces)
        items = [
            lsp.CompletionItem(
                offer.label,
                kind=_COMPLETION_KINDS[offer.category],
                detail=offer.detail or None,
                sort_text=f"{ranks.index(offer.category):02} {offer.label}",
                text_edit=lsp.TextEdit(replaced, offer.insert or offer.label),
            )
            for offer in completion.offers
        ]
        return lsp.CompletionList(completion.is_partial, items)

    def outline(self, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
        if not (found := self._rules(params.text_document.uri)):
            return []
        return outline(found[0].index.file_of(found[1]), self._columns)

    def formatting(self, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
        """Only the lines that differ, so that the cursor and the folds stay where they are."""
        document = self._workspace.documents.get(params.text_document.uri)
        if not (document and document.is_rules):
            return None
        source = Source(document.path.name, document.text)
        try:
            text = formatted(source, self._workspace.limits, pipe_rows)
        except HexlexError as failure:
            message = f"Not formatted: {failure.diagnostics[0]}"
            self._server.window_log_message(lsp.LogMessageParams(lsp.MessageType.Info, message))
            return None
        is_windows = "\r\n" in self._server.workspace.get_text_document(document.uri).source
        old, new = (re.findall(r"[^\n]*\n|[^\n]+", each) for each in (source.text, text))
        return [
            lsp.TextEdit(
                self._columns.range(Span(source, source.offset(start + 1), source.offset(end + 1))),
                "".join(new[first:last]).replace("\n", "\r\n" if is_windows else "\n"),
            )
            for how, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes()
            if how != "equal"
        ]


def _mentions(snapshot: Snapshot, cursor: Span) -> list[Mention]:
    return snapshot.index.at(cursor.source, cursor.start)


def _table_file(snapshot: Snapshot, cursor: Span) -> list[Span]:
    """The top of the CSV file whose path is under the cursor."""
    return [
        csv.part(0, 0)
        for path, csv in snapshot.index.table_files.items()
        if path.source is cursor.source and path.start <= cursor.start < path.end
    ]
