import pytest

import ohscript

STATE = ohscript.GameState.parse("3max; BB AhKh; BTN raise 3")


def value(text, expression, state=STATE):
    return ohscript.loads(text).session().evaluate(expression, state)


def test_every_error_comes_in_one_run_with_its_place():
    with pytest.raises(ohscript.FormulaError) as caught:
        ohscript.loads(
            "##f$a##\n1 +\n##f$b##\n  pokervall + f$A\n##listx##\nAA zz9\n##f$c##\nme_st_x"
        )
    found = caught.value.diagnostics
    assert [finding.line for finding in found] == [2, 4, 4, 6, 8]
    assert (found[1].column, found[1].source_line) == (3, "  pokervall + f$A")
    assert [finding.help for finding in found[1:3]] == [
        "did you mean `pokerval`?",
        "did you mean `f$a`?",
    ]


@pytest.mark.parametrize(
    ("typed", "meant"), [("True", "true"), ("Hand$AA", "hand$AA"), ("odds", "f$odds")]
)
def test_the_right_spelling_is_suggested(typed, meant):
    with pytest.raises(ohscript.FormulaError) as caught:
        value("##f$odds##\n1", typed)
    assert caught.value.diagnostics[0].help == f"did you mean `{meant}`?"


def test_lenient_loading_reads_broken_functions_as_zero():
    strategy = ohscript.loads(
        "##f$a##\n1 +\n##f$b##\n1 + nosuch\n##f$c##\nf$a + f$b + 5", lenient=True
    )
    assert [(found.severity, found.line) for found in strategy.diagnostics] == [
        ("warning", 2),
        ("warning", 4),
    ]
    assert strategy.session().evaluate("f$c", STATE) == 5


def test_later_layers_win_also_for_callers_in_earlier_ones(tmp_path):
    for name, text in {
        "library.ohf": "##f$a##\n1\n##f$b##\n1\n##f$c##\n1\n##f$all##\nf$a * 100 + f$b * 10 + f$c",
        "custom_function_library.ohf": "##f$b##\n2\n##f$c##\n2",
        "bot.ohf": "##f$c##\n3",
    }.items():
        (tmp_path / name).write_text(text)
    strategy = ohscript.load(tmp_path / "bot.ohf", libraries=[tmp_path / "library.ohf"])
    assert strategy.session().evaluate("f$all", STATE) == 123


def test_a_partial_profile_sits_on_a_folder_of_default_bots(tmp_path):
    (tmp_path / "a.ohf").write_text("##DefaultPreflop##\nPlan\n##Plan##\n")
    (tmp_path / "b.ohf").write_text("##Plan##\nWHEN Others Call FORCE")
    session = ohscript.loads("##f$preflop##\nWHEN ispair Raise FORCE", [tmp_path]).session()
    assert session.decide(STATE.replace(cards="2h2d")).action == "raise"
    assert str(session.decide(STATE).rule) == f"{tmp_path / 'b.ohf'}:2"


def test_a_library_may_be_text():
    strategy = ohscript.loads("##f$a##\nf$b + 1", ["##f$b##\n2"])
    assert strategy.session().evaluate("f$a", STATE) == 3


def test_a_missing_file_suggests_its_neighbour(tmp_path):
    (tmp_path / "tight.ohf").write_text("##f$a##\n1")
    with pytest.raises(ohscript.FileError, match=r"did you mean `tight\.ohf`"):
        ohscript.load(tmp_path / "tihgt.ohf")


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("me_st_c_raischair + me_re_c", 2),
        ("me_st_c__raischair + me_re_c", 2),
        ("me_st_c_7 + me_st_c__ep1chair + me_re_c", 7),
        ("me_st_c_ep1chair + me_re_c", -1),
        ("me_st_c_currentbet_raischair + me_re_c", 6),
        ("me_st_c_f$plan_flop + me_re_c", 9),
        ("me_st_c2_5 + me_re_c_raischair", 5),
        ("f$$X * 100 + f$$xx * 10 + f$$XXx", 120),
    ],
)
def test_multiplexed_names(expression, expected):
    text = "##f$plan_flop##\n9\n##f$A##\n1\n##f$AK##\n2\n##f$AKo##\n3"
    assert value(text, expression) == expected


def test_two_modes_in_one_file_draw_a_warning():
    strategy = ohscript.loads("##f$preflop##\nWHEN 1 Call FORCE\n##f$call##\n// later")
    assert [(found.code, found.line) for found in strategy.diagnostics] == [("two-modes", 3)]


def switching_bot(folder, target):
    folder.mkdir(exist_ok=True)
    (folder / "bot.ohf").write_text(
        f"##f$select_formula_file##\nloadformula${target}\n##f$preflop##\nFold"
    )
    warnings = []
    decision = ohscript.load(folder / "bot.ohf").session(on_warning=warnings.append).decide(STATE)
    return decision.action, [found.code for found in warnings]


def test_loadformula_switches_to_a_formula_of_the_same_folder(tmp_path):
    for name in ("other.ohf", "other.cfg"):
        (tmp_path / name).write_text("##f$preflop##\nCall")
    assert switching_bot(tmp_path, "other$ohf") == ("call", [])
    assert switching_bot(tmp_path, "other$cfg") == ("fold", ["loadformula"])
    assert switching_bot(tmp_path, "missing$ohf") == ("fold", ["loadformula"])


def test_loadformula_follows_no_link_out_of_the_folder(tmp_path):
    (tmp_path / "outside.ohf").write_text("##f$preflop##\nCall")
    (tmp_path / "bots").mkdir()
    try:
        (tmp_path / "bots/link.ohf").symlink_to(tmp_path / "outside.ohf")
    except OSError:
        pytest.skip("this account may not make links")
    assert switching_bot(tmp_path / "bots", "link$ohf") == ("fold", ["loadformula"])


def test_lists_that_differ_only_in_case_are_two_lists():
    assert value("##listA##\nAKs\n##lista##\n72o", "listA * 10 + lista") == 10


def test_a_list_of_another_game_warns_and_reads_zero():
    with pytest.warns(ohscript.FormulaWarning, match="formula:2.*`listx` is not valid.*reads 0"):
        assert value("##listx##\nAKQJ", "listx") == 0
