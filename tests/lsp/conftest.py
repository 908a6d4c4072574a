"""pygls's own client, driving `ohscript lsp` in another process."""

import asyncio
import sys
from itertools import count

import pytest
from lsprotocol import types
from pygls.lsp.client import LanguageClient

PATIENCE = 60


class Editor:
    def __init__(self, folder):
        self.folder = folder
        self.uri = self.text = ""
        self._versions = count(1)
        self._version = 0
        self._published = {}
        self._loop = asyncio.new_event_loop()
        self._client = client = self._wait(self._start())
        self.capabilities = self._wait(
            client.initialize_async(
                types.InitializeParams(
                    types.ClientCapabilities(),
                    root_uri=folder.as_uri(),
                    initialization_options={"libraries": ["base.ohf"]},
                ),
            )
        ).capabilities
        client.initialized(types.InitializedParams())

    async def _start(self):
        asyncio.set_event_loop(self._loop)
        client = LanguageClient("tests", "1")

        @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self._published[params.uri, params.version] = params.diagnostics

        await client.start_io(sys.executable, "-m", "ohscript", "lsp")
        return client

    def _wait(self, awaitable):
        return self._loop.run_until_complete(asyncio.wait_for(awaitable, PATIENCE))

    def stop(self):
        self._wait(self._client.shutdown_async(None))
        self._client.exit(None)
        self._wait(self._client.stop())
        self._loop.close()

    def open(self, text):
        if self.uri:
            self._client.text_document_did_close(types.DidCloseTextDocumentParams(self._file))
        self._version, self.text = next(self._versions), text
        self.uri = (self.folder / f"my bot {self._version}.ohf").as_uri()
        item = types.TextDocumentItem(self.uri, "ohscript", self._version, text)
        self._client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def type(self, text):
        self._version, self.text = next(self._versions), text
        file = types.VersionedTextDocumentIdentifier(self._version, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self._client.text_document_did_change(types.DidChangeTextDocumentParams(file, [change]))

    def diagnostics(self):
        async def arrived():
            while (self.uri, self._version) not in self._published:
                await asyncio.sleep(0.01)

        self._wait(arrived())
        return self._published[self.uri, self._version]

    @property
    def _file(self):
        return types.TextDocumentIdentifier(self.uri)

    def after(self, words):
        """The position just after the first occurrence of some text, in UTF-16 units."""
        lines = self.text[: self.text.index(words) + len(words)].split("\n")
        return types.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)

    def ask(self, request, **fields):
        method = f"textDocument/{request}"
        params = types.METHOD_TO_TYPES[method][2](text_document=self._file, **fields)
        return self._wait(self._client.protocol.send_request_async(method, params))

    def applied(self, workspace_edit):
        lines = self.text.split("\n")
        edits = list(enumerate(workspace_edit.changes[self.uri]))
        edits.sort(key=lambda pair: (pair[1].range.start, pair[0]), reverse=True)
        for _, edit in edits:
            start, end = edit.range.start, edit.range.end
            head, tail = lines[start.line][: start.character], lines[end.line][end.character :]
            lines[start.line : end.line + 1] = (head + edit.new_text + tail).split("\n")
        return "\n".join(lines)


@pytest.fixture(scope="package")
def editor(tmp_path_factory, private_cache):
    folder = tmp_path_factory.mktemp("bots")
    (folder / "base.ohf").write_text("##f$shared##\n1\n")
    session = Editor(folder)
    yield session
    session.stop()
