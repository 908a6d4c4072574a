"""Which request goes to which feature, and when files are checked again."""

import asyncio
import sys
from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from ohscript.errors import Error
from ohscript.lsp import completion, highlighting, hover, navigation, problems
from ohscript.lsp.document import OpenFormula
from ohscript.lsp.open_files import OpenFiles
from ohscript.lsp.protocol import Protocol, log_briefly
from ohscript.version import VERSION

# Seconds without a keystroke before a file is checked.
PAUSE = 0.2
REQUEST_FAILED = -32803

Cursor = (
    types.HoverParams
    | types.CompletionParams
    | types.DefinitionParams
    | types.ReferenceParams
    | types.PrepareRenameParams
    | types.RenameParams
)


class FormulaServer(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, since pygls would apply partial changes by another count of lines.
        super().__init__(
            "ohscript", VERSION, types.TextDocumentSyncKind.Full, protocol_cls=Protocol
        )
        self.libraries: list[str] = []
        self.was_shut_down = False
        self._documents: dict[str, OpenFormula] = {}
        self._unread: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    def document(self, uri: str) -> OpenFormula:
        """Reads the libraries again each time, since another program may have saved one."""
        text = self.workspace.get_text_document(uri)
        if text.version is None:
            raise JsonRpcException(f"{uri} is not open", REQUEST_FAILED)
        files = OpenFiles(self.workspace, self._warn_once)
        layers = files.layers(text, self.libraries)
        if uri in self._documents and self._documents[uri].program.files != tuple(layers):
            self.changed()
        if uri not in self._documents:
            opened = {file.file: each for file in layers if (each := files.editing(file.file))}
            opened[layers[-1].file] = text
            self._documents[uri] = OpenFormula(uri, layers, self.workspace.position_codec, opened)
        return self._documents[uri]

    def _warn_once(self, message: str) -> None:
        if message not in self._unread:
            self._unread.add(message)
            self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))

    def at(self, params: Cursor) -> tuple[OpenFormula, int]:
        document = self.document(params.text_document.uri)
        return document, document.offset(params.position)

    def changed(self) -> None:
        """Any file may be another's library, so all are checked again."""
        self._documents.clear()
        self.stop_checking()
        self._timer = asyncio.get_running_loop().call_later(PAUSE, self._publish)

    def stop_checking(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _publish(self) -> None:
        for text in list(self.workspace.text_documents.values()):
            found = problems.diagnostics(self.document(text.uri))
            report = types.PublishDiagnosticsParams(text.uri, found, version=text.version)
            self.text_document_publish_diagnostics(report)


server = FormulaServer()


def serve(libraries: Sequence[str]) -> bool:
    """False if the editor said `exit` without `shutdown`, which the protocol calls a failure."""
    server.libraries = list(libraries)
    log_briefly()
    # pygls closes its output when it exits, so it gets a file object of its own.
    with open(sys.stdout.fileno(), "wb", closefd=False) as output:
        server.start_io(stdout=output)
        return server.was_shut_down or not output.closed


@server.feature(types.SHUTDOWN)
def _shut_down(params: None) -> None:
    server.was_shut_down = True
    server.stop_checking()


@server.feature(types.INITIALIZE)
def _initialize(params: types.InitializeParams) -> None:
    options = params.initialization_options
    named = options.get("libraries") if isinstance(options, dict) else None
    root = Path(server.workspace.root_path or "")
    names = named if isinstance(named, list) else [named]
    server.libraries += [str(root / str(name)) for name in names if name]


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _open(params: types.DidOpenTextDocumentParams) -> None:
    server.changed()


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _change(params: types.DidChangeTextDocumentParams) -> None:
    server.changed()


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def _save(params: types.DidSaveTextDocumentParams) -> None:
    server.changed()


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _close(params: types.DidCloseTextDocumentParams) -> None:
    cleared = types.PublishDiagnosticsParams(params.text_document.uri, [])
    server.text_document_publish_diagnostics(cleared)
    server.changed()


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    return hover.hover(*server.at(params))


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(["$", "#", "_"]))
def _complete(params: types.CompletionParams) -> types.CompletionList:
    return completion.complete(*server.at(params))


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _definition(params: types.DefinitionParams) -> list[types.Location]:
    return navigation.definitions(*server.at(params))


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
def _references(params: types.ReferenceParams) -> list[types.Location]:
    everything = params.context.include_declaration
    return navigation.references(*server.at(params), with_definitions=everything)


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: types.PrepareRenameParams) -> types.Range:
    document, offset = server.at(params)
    try:
        here = navigation.renamable(document, offset)[0]
    except Error as error:
        raise JsonRpcException(str(error), REQUEST_FAILED) from None
    return document.range(here.start, here.end)


@server.feature(types.TEXT_DOCUMENT_RENAME)
def _rename(params: types.RenameParams) -> types.WorkspaceEdit:
    try:
        return navigation.rename(*server.at(params), params.new_name)
    except Error as error:
        raise JsonRpcException(str(error), REQUEST_FAILED) from None


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    return navigation.outline(server.document(params.text_document.uri))


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
def _quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    return problems.quick_fixes(server.document(params.text_document.uri), params.range)


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, highlighting.LEGEND)
def _semantic_tokens(params: types.SemanticTokensParams) -> types.SemanticTokens:
    return highlighting.semantic_tokens(server.document(params.text_document.uri))
