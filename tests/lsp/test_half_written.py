"""Every feature answers at every stage of typing, in each dialect."""

from contextlib import suppress

import pytest
from lsprotocol import types
from pygls.workspace import PositionCodec

from ohscript.errors import Error
from ohscript.language import parse_formula
from ohscript.lsp import completion, highlighting, hover, navigation, problems
from ohscript.lsp.document import OpenFormula
from tests.lsp.test_server import BOT
from tests.upgrade.test_upgrade import LAYOUT_2012, SHANKY, WINHOLDEM


@pytest.mark.parametrize("whole", [BOT, WINHOLDEM, SHANKY, LAYOUT_2012], ids=range(4))
def test_no_prefix_of_a_file_breaks_a_feature(whole):
    for end in range(0, len(whole), 3):
        text = whole[:end]
        document = OpenFormula("file:///a.ohf", [parse_formula(text)], PositionCodec(), {})
        everything = types.Range(types.Position(0, 0), document.position(end))
        assert document.offset(everything.end) == end
        for found in problems.diagnostics(document):
            assert found.range.start <= found.range.end <= everything.end
        for entry in navigation.outline(document):
            assert entry.range.start <= entry.selection_range.start
            assert entry.selection_range.end <= entry.range.end <= everything.end
        assert min(highlighting.semantic_tokens(document).data, default=0) >= 0
        problems.quick_fixes(document, everything)
        completion.complete(document, end)
        hover.hover(document, end)
        navigation.definitions(document, end)
        with suppress(Error):
            navigation.rename(document, end, "f$new")
