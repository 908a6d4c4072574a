import pytest

from tests.support import OPENHOLDEM, ROOT, needs_openholdem


@pytest.fixture
def bot(tmp_path):
    path = tmp_path / "bot.ohf"
    path.write_text("##f$a##\nWHEN NOT Raises > 1 Call FORCE\n")
    return path


def test_a_warning_is_shown_and_fails_only_when_strict(cli, bot):
    status, out, err = cli("check", bot)
    assert (status, err) == (0, "1 file: 0 errors, 1 warning, 0 notes\n")
    assert out.startswith(f"{bot}:2:6: warning[not-precedence]")
    assert cli("check", bot, "--strict").status == 1
    assert cli("check", bot, "--strict", "--ignore", "unused,not-precedence")[:2] == (0, "")


def test_an_error_fails_and_cannot_be_silenced(cli, bot):
    bot.write_text("##f$a##\nRaisse // ohscript: ignore undefined-name\n")
    outcome = cli("check", bot, "--ignore", "undefined-name", "--format", "json")
    [row] = outcome.rows
    assert (outcome.status, row["line"], row["column"], row["severity"]) == (1, 2, 1, "error")
    assert cli("check", bot, "--lenient").status == 0


def test_a_missing_file_does_not_keep_the_others_from_being_checked(cli, bot):
    status, out, err = cli("check", bot.with_name("bto.ohf"), bot)
    assert (status, "not-precedence" in out, "did you mean `bot.ohf`" in err) == (2, True, True)


def test_a_flood_of_notes_is_summed_up(cli, bot):
    bot.write_text("##f$call##\n1\n" + "".join(f"##f$idle{n}##\n1\n" for n in range(8)))
    assert "note[unused]: 3 more" in cli("check", bot).out
    assert cli("check", bot, "--full").out.count("note[unused]") == 8


def test_the_rules_are_listed(cli):
    assert "shadowed-rule" in {row["code"] for row in cli("check", "--codes", "--format=json").rows}


@pytest.mark.parametrize("path", sorted(ROOT.glob("formulas/*.ohf")), ids=lambda path: path.stem)
def test_the_shipped_strategies_lint_clean(cli, path):
    assert cli("check", path)[:2] == (0, "")


@needs_openholdem
@pytest.mark.parametrize(
    ("name", "known"),
    [
        ("Gecko_NL_6Max_FR_BSS.ohf", {737: "misleading-indent", 271: "duplicate-operand"}),
        ("Termita_SNG.ohf", {181: "shadowed-rule", 345: "not-precedence", 1482: "duplicate-hand"}),
        ("DefaultBot/Winngy_PT_Limit.ohf", {1309: "duplicate-definition"}),
        ("FL_6MAX_OpenPPL_v_7_by_Ares.oppl", {262: "shadowed-rule"}),
        ("RockBot v1.0.ohf", {94: "not-precedence"}),
        ("drawchaser.ohf", {117: "not-precedence"}),
        ("Solid_Converted_OPI_Profile.ohf", {3056: "bitwise-precedence"}),
        ("Bot1.ohf", {151: "or-of-numbers"}),
        ("POB.ohf", {400: "chained-comparison", 607: "or-of-numbers"}),
        ("snowman ring.sng.mtt.ohf", {904: "repeated-condition"}),
        ("Zulu_FooFighter-NL_version_5.5.ohf", {1916: "contradiction", 3085: "bad-hand"}),
        ("leejones.ohf", {62: "out-of-range", 287: "syntax"}),
        ("junkbot_by_kasparov.ohf", {170: "bad-hand"}),
        ("smokin.ohf", {411: "undefined-name"}),
        ("Gecko_NL_6Max.ohf", {4617: "never-set", 3296: "undefined-name"}),
    ],
)
def test_known_faults_of_real_bots_are_found(cli, name, known):
    [path] = OPENHOLDEM.rglob(name)
    rows = cli("check", path, "--format", "json").rows
    assert {(row["line"], row["code"]) for row in rows} >= set(known.items())
