"""Semantic tokens: all the colouring that an editor needs, with no grammar of its own."""

from lsprotocol import types

from ohscript.authoring.highlighting import HighlightKind, highlights
from ohscript.lsp.document import OpenFormula

# The protocol's standard types, which every editor's theme has a colour for.
_TOKEN_TYPES: dict[HighlightKind, str] = {
    "comment": "comment",
    "keyword": "keyword",
    "operator": "operator",
    "number": "number",
    "hand": "string",
    "function": "function",
    "function header": "function",
    "list": "type",
    "list header": "type",
    "variable": "variable",
    "symbol": "property",
    "constant": "enumMember",
    "action": "macro",
}
LEGEND = types.SemanticTokensLegend([*dict.fromkeys(_TOKEN_TYPES.values())], token_modifiers=[])


def semantic_tokens(document: OpenFormula) -> types.SemanticTokens:
    """Five numbers a token, with each place counted from the token before."""
    data: list[int] = []
    last = types.Position(0, 0)
    for start, end, kind in highlights(document.program, document.file):
        span = document.range(start, end)
        first, length = span.start, span.end.character - span.start.character
        shift = first.character - (last.character if first.line == last.line else 0)
        token_type = LEGEND.token_types.index(_TOKEN_TYPES[kind])
        data += (first.line - last.line, shift, length, token_type, 0)
        last = first
    return types.SemanticTokens(data)
