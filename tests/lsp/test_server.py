from pathlib import Path

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

BOT = """\
##listTop##
common=QQ+, AKs, AhQh
##f$cheap##
// Worth a call.
AmountToCall < 3 AND f$shared
##f$preflop##
WHEN listTop SET user_strong
WHEN User_Strong AND f$cheap RaiseTo 3 FORCE
WHEN me_st_last_f$cheap + me_re_Last Call FORCE
WHEN Others Fold FORCE
"""


def starts(locations):
    return [(found.range.start.line, found.range.start.character) for found in locations]


def test_diagnostics_follow_the_typing_of_a_half_written_file(editor):
    editor.open(BOT)
    assert list(editor.diagnostics()) == []
    editor.type("##f$a##\r\nNOT Raises > 1\r\n##f$b##\r\n/* 🂡 */ Raisse AND (")
    found = {d.code: (d.severity, *starts([d])[0]) for d in editor.diagnostics()}
    assert found == {"not-precedence": (2, 1, 0), "undefined-name": (1, 3, 9), "syntax": (1, 3, 20)}


@pytest.mark.parametrize(
    ("before", "title", "after"),
    [
        ("##f$a##\nPotSise > 1", "Write `PotSize`", "##f$a##\nPotSize > 1"),
        ("##f$a##\nNOT Raises > 1", "Write `NOT (", "##f$a##\nNOT (Raises > 1)"),
        ("##f$a##\nWHEN ispair call FORCE", "Write `Call`", "##f$a##\nWHEN ispair Call FORCE"),
        ("##f$a##\nWHEN ispair Call", "Write `Call FORCE`", "##f$a##\nWHEN ispair Call FORCE"),
        ("##f$a##\nf$new", "Define", "##f$a##\nf$new\n\n##f$new##\n"),
        ("##f$rais##\nbr == 1", "Upgrade", "##f$raise##\nbetround == 1"),
        ("##f$a##\n Bets < 0", "Silence", "##f$a##\n // ohscript: ignore out-of-range\n Bets < 0"),
        ("##f$a##\nf$a", "Silence", "##f$a##\n// ohscript: ignore-section recursion\nf$a"),
    ],
)
def test_a_quick_fix_leaves_no_finding(editor, before, title, after):
    editor.open(before)
    everything = types.Range(types.Position(0, 0), types.Position(1, 0))
    actions = editor.ask("codeAction", range=everything, context=types.CodeActionContext([]))
    [action] = [action for action in actions if action.title.startswith(title)]
    assert editor.applied(action.edit) == after
    editor.type(after)
    assert list(editor.diagnostics()) == []


@pytest.mark.parametrize(
    ("typed", "offered", "left_out"),
    [
        ("WHEN HaveTop", "HaveTopPair", "Raises"),
        ("WHEN (f$ch", "f$cheap", "listTop"),
        ("WHEN ispair AND user", "user_strong", "Raises"),
        ("WHEN ispair Rai", "RaiseTo", "Raises"),
        ("WHEN ispair Call ", "FORCE", "AND"),
        ("WHEN f$later Call FORCE\n##", "f$later##", "f$preflop##"),
        ("// Rai", None, "Raises"),
    ],
)
def test_completion(editor, typed, offered, left_out):
    editor.open(f"{BOT}##f$flop##\n{typed}")
    items = editor.ask("completion", position=editor.after(editor.text)).items
    labels = [item.label for item in items]
    assert offered in labels if offered else labels == []
    assert left_out not in labels


def test_a_completion_replaces_the_whole_word_and_is_described(editor):
    editor.open("##f$a##\n1 + f$sha")
    [item] = editor.ask("completion", position=editor.after("f$sha")).items
    assert (item.text_edit.range.start.character, item.text_edit.new_text) == (4, "f$shared")
    assert "line 1" in item.documentation.value


@pytest.mark.parametrize(
    ("place", "words"),
    [
        ("AmountTo", "big blinds"),
        ("AND f$ch", "// Worth a call."),
        ("SET user", "user variable"),
        ("RaiseT", "3 big blinds in all"),
        ("Others Fo", "Fold, or check"),
        ("WHEN listT", "23 combos, 1.7% of hands\n\n```text\nAA   AKs  AQs* .    ."),
        ("QQ+", ".    .    QQ   ."),
    ],
)
def test_hover(editor, place, words):
    editor.open(BOT)
    assert words in editor.ask("hover", position=editor.after(place)).contents.value


def test_definitions_and_references(editor):
    editor.open(BOT)
    assert starts(editor.ask("definition", position=editor.after("last_f$ch"))) == [(2, 2)]
    assert starts(editor.ask("definition", position=editor.after("User_Str"))) == [(6, 17)]
    [shared] = editor.ask("definition", position=editor.after("f$sha"))
    assert Path(to_fs_path(shared.uri)) == editor.folder / "base.ohf"
    context = types.ReferenceContext(include_declaration=False)
    uses = editor.ask("references", position=editor.after("##f$ch"), context=context)
    assert starts(uses) == [(7, 21), (8, 16)]


@pytest.mark.parametrize(
    ("place", "name", "old_spellings"),
    [
        ("##f$ch", "f$good_price", ["f$cheap"]),
        ("WHEN listT", "listBest", ["listTop"]),
        ("SET user", "user_big", ["user_strong", "User_Strong"]),
        ("me_re_L", "before", ["last", "Last"]),
    ],
)
def test_rename(editor, place, name, old_spellings):
    editor.open(BOT)
    expected = BOT
    for spelling in old_spellings:
        expected = expected.replace(spelling, name)
    edit = editor.ask("rename", position=editor.after(place), new_name=name)
    assert editor.applied(edit) == expected


@pytest.mark.parametrize(
    ("place", "name", "reason"),
    [
        ("##f$ch", "f$shared", "already in use"),
        ("##f$ch", "cheap", "starts with"),
        ("##f$pre", "f$other", "works by its name"),
        ("AmountTo", "Price", "only the formula's own"),
        ("##f$v", "f$other", "f\\$v_flop"),
    ],
)
def test_a_rename_that_would_break_the_bot_is_refused(editor, place, name, reason):
    editor.open(BOT + "##f$v2##\n##f$w##\nf$v_flop")
    with pytest.raises(JsonRpcException, match=reason):
        editor.ask("rename", position=editor.after(place), new_name=name)


def test_outline(editor):
    editor.open(BOT)
    found = [(s.name, s.range.start.line, s.range.end.line) for s in editor.ask("documentSymbol")]
    assert found == [("listTop", 0, 1), ("f$cheap", 2, 4), ("f$preflop", 5, 9)]


def test_highlighting(editor):
    editor.open("##f$a##\nWHEN Raises > 1 /* two\nlines */ Call FORCE")
    legend = editor.capabilities.semantic_tokens_provider.legend.token_types
    data, lines = editor.ask("semanticTokens/full").data, editor.text.split("\n")
    coloured, line, column = [], 0, 0
    for down, right, length, kind in (data[at : at + 4] for at in range(0, len(data), 5)):
        line, column = line + down, right + (0 if down else column)
        coloured.append(f"{lines[line][column : column + length]}={legend[kind]}")
    assert ";".join(coloured) == (
        "##f$a##=function;WHEN=keyword;Raises=property;>=operator;1=number;"
        "/* two=comment;lines */=comment;Call=macro;FORCE=keyword"
    )


def test_rename_reads_a_library_again_that_another_program_has_saved(editor):
    part = editor.folder / "part.ohf"
    part.write_text("##f$old##\n1\n")
    editor.open("// ohscript: library part.ohf\n##f$a##\nf$old")
    assert list(editor.diagnostics()) == []
    part.write_text("// two lines\n// on top\n##f$old##\n1\n")
    changes = editor.ask("rename", position=editor.after("f$ol"), new_name="f$new").changes
    [edit] = changes[part.resolve().as_uri()]
    assert edit.range == types.Range(types.Position(2, 2), types.Position(2, 7))


def test_a_library_that_is_named_twice_is_edited_once(editor):
    editor.open("// ohscript: library base.ohf\n##f$a##\nf$shared")
    changes = editor.ask("rename", position=editor.after("f$sh"), new_name="f$new").changes
    assert [len(edits) for edits in changes.values()] == [1, 1]
