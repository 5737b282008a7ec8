"""An editor for the tests: pygls's own client, talking to `hexlex lsp` over stdio."""

import asyncio
import sys
from urllib.parse import quote

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

CURSOR = "‸"
_PATIENCE_SECONDS = 120


class Editor:
    """Its methods wait for their answers. In a text, `‸` marks the cursor."""

    def __init__(self, folder, capabilities=None, arguments=()):
        self.diagnostics, self.texts, self.registered = {}, {}, []
        self._versions = {}
        self._loop = asyncio.new_event_loop()
        self._news = asyncio.Event()
        self.client = client = LanguageClient("test editor", "1")

        @client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            if params.version in (None, self._versions.get(params.uri)):
                self.diagnostics[params.uri] = params.diagnostics
                self._news.set()

        @client.feature(lsp.CLIENT_REGISTER_CAPABILITY)
        def registered(params):
            self.registered += params.registrations
            self._news.set()

        client.feature(lsp.WINDOW_LOG_MESSAGE)(lambda params: None)
        self._run(client.start_io(sys.executable, "-m", "hexlex", "lsp", *arguments, cwd=folder))
        greeting = lsp.InitializeParams(capabilities or lsp.ClientCapabilities())
        self.capabilities = self._ask("initialize", greeting).capabilities
        self._tell("initialized", lsp.InitializedParams())

    def _run(self, awaitable):
        return self._loop.run_until_complete(asyncio.wait_for(awaitable, _PATIENCE_SECONDS))

    def _ask(self, method, params):
        return self._run(getattr(self.client, f"{method}_async")(params))

    def _tell(self, method, params):
        async def tell():
            getattr(self.client, method)(params)

        self._run(tell())

    def quit(self):
        """The server's exit status, and what it wrote to its error stream."""
        self._ask("shutdown", None)
        self._tell("exit", None)
        process = self.client._server
        self._run(process.wait())
        complaints = self._run(process.stderr.read()).decode()
        self._run(self.client.stop())
        self._loop.close()
        return process.returncode, complaints

    def until(self, condition):
        async def wait():
            while not (found := condition()):
                self._news.clear()
                await self._news.wait()
            return found

        return self._run(wait())

    def codes(self, uri):
        found = self.diagnostics.get(uri)
        return None if found is None else [each.code for each in found]

    def sees(self, uri, *codes):
        """Waits until these are the file's diagnostics, and gives them."""
        self.until(lambda: self.codes(uri) == list(codes))
        return self.diagnostics[uri]

    def write(self, uri, marked, language="hexlex"):
        """Opens or changes a document."""
        text, version = marked.replace(CURSOR, ""), self._versions.get(uri, 0) + 1
        self._versions[uri] = version
        self.diagnostics.pop(uri, None)
        if uri in self.texts:
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            document = lsp.VersionedTextDocumentIdentifier(version, uri)
            self._tell(
                "text_document_did_change", lsp.DidChangeTextDocumentParams(document, [change])
            )
        else:
            item = lsp.TextDocumentItem(uri, language, version, text)
            self._tell("text_document_did_open", lsp.DidOpenTextDocumentParams(item))
        self.texts[uri] = text

    def close(self, *uris):
        for uri in uris or list(self.texts):
            del self.texts[uri]
            params = lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri))
            self._tell("text_document_did_close", params)

    def at(self, uri, marked):
        if self.texts.get(uri) != marked.replace(CURSOR, ""):
            self.write(uri, marked)
        lines = marked.partition(CURSOR)[0].split("\n")
        position = lsp.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)
        return {"text_document": lsp.TextDocumentIdentifier(uri), "position": position}

    def hover(self, uri, marked):
        found = self._ask("text_document_hover", lsp.HoverParams(**self.at(uri, marked)))
        return found and found.contents.value

    def definition(self, uri, marked):
        return self._ask("text_document_definition", lsp.DefinitionParams(**self.at(uri, marked)))

    def references(self, uri, marked, declaration=True):
        params = lsp.ReferenceParams(lsp.ReferenceContext(declaration), **self.at(uri, marked))
        return self._ask("text_document_references", params)

    def completion(self, uri, marked):
        found = self._ask("text_document_completion", lsp.CompletionParams(**self.at(uri, marked)))
        return {each.label: each for each in found.items} if found else {}

    def outline(self, uri, text):
        params = lsp.DocumentSymbolParams(self.at(uri, text)["text_document"])
        return self._ask("text_document_document_symbol", params)

    def formatting(self, uri, text):
        document, options = self.at(uri, text)["text_document"], lsp.FormattingOptions(2, False)
        return self._ask(
            "text_document_formatting", lsp.DocumentFormattingParams(document, options)
        )


def uri_of(path):
    return "file://" + quote(path.as_posix())
