import pytest

from ohscript.analysis.match import api


def test_json_has_a_row_for_each_strategy(cli):
    rows = cli("match", "fold", "raise", "--hands", 20, "--format", "json").rows
    assert [[row[key] for key in ("name", "hands", "bb_per_100", "ci95")] for row in rows] == [
        ["always-fold", 20, -75, 0],
        ["always-raise", 20, 75, 0],
    ]


def test_a_close_match_says_so(cli):
    outcome = cli("match", "random", "random", "--hands", 100)
    assert "random #2" in outcome.out
    assert "too close to call" in outcome.out.splitlines()[-1]
    assert "hands would settle it" in outcome.out


@pytest.mark.parametrize(
    ("length", "number"), [(("--hands", 330), "200"), (("--tournaments", 9), '"8-2"')]
)
def test_one_hand_can_be_had_again(cli, tmp_path, length, number):
    words = ("match", "starter", "random", "--seats", 3, "--seed", 5, *length)
    cli(*words, "--log", tmp_path / "log.phhs")
    again = cli(*words, "--hand", number.strip('"')).out
    assert f"hand = {number}\n" in again
    assert again in (tmp_path / "log.phhs").read_text()


def test_ctrl_c_prints_the_result_so_far(cli, tmp_path, monkeypatch):
    play_block = api.play_block

    def interrupted(plan, order):
        if order.number:
            raise KeyboardInterrupt
        return play_block(plan, order)

    monkeypatch.setattr(api, "play_block", interrupted)
    outcome = cli("match", "fold", "raise", "--format", "json", "--log", tmp_path / "log.phhs")
    assert (outcome.status, outcome.rows[0]["hands"]) == (130, 100)
    assert (tmp_path / "log.phhs").read_text().count("variant") == 100


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["six-max"], "needs an opponent"),
        (["six-max", "alwayscall"], "did you mean `always-call`"),
        (["call", "call", "--seats", "11"], "2 to 10"),
        (["call", "call", "--hands", "0"], "above 0"),
        (["call", "call", "--stack", "nan"], "a stack is"),
        (["call", "call", "--sng", "--prizes", "50/30/20"], "at most 2 prizes"),
        (["call", "call", "--sng", "--hands", "9"], "--tournaments"),
        (["call", "call", "--hand", "0"], "not a hand's number"),
    ],
)
def test_a_match_that_cannot_be_played_is_refused(cli, words, cause):
    outcome = cli("match", *words)
    assert outcome.status == 2
    assert cause in outcome.err


def test_a_library_goes_under_the_users_file_alone(cli, write):
    library = write("library.ohf", "##f$allin_on_betsize_balance_ratio##\n0.001\n##f$mine##\n1")
    bot = write("bot.ohf", "##f$preflop##\nWHEN f$mine Call FORCE")
    plain = write("plain.ohf", "##f$preflop##\nCall")
    words = "always-raise", "starter", "--hands", 90, "--format", "json"
    with_library, without = (
        cli("match", bot, *words, "--library", library),
        cli("match", plain, *words),
    )
    assert with_library.rows[1:] == without.rows[1:] != []


def test_failed_decisions_stand_beside_the_verdict_and_fail_the_command(cli, write):
    bot = write("bot.ohf", "##f$preflop##\nf$loop\n##f$loop##\nf$loop")
    outcome = cli("match", bot, "always-raise", "--hands", 20)
    assert outcome.status == 1
    assert "20 of bot's decisions failed" in outcome.out.splitlines()[-1]
    assert "against always-raise (seat 2)" in outcome.out


def test_turns_that_no_rule_answers_are_counted(cli, write):
    bot = write("bot.ohf", "##f$preflop##\nWHEN InButton Fold FORCE")
    words = "always-raise", "--hands", 20, "--stack", 2, "--format", "json"  # one turn a hand
    rows = cli("match", bot, *words).rows
    assert [row["no_rule"] for row in rows] == [10, 0]


def test_diff_ends_with_the_verdict_against_opponents(cli, write):
    versions = write("old.ohf", "##f$preflop##\nFold"), write("new.ohf", "##f$preflop##\nRaise")
    words = "diff", *versions, "--hands", 5, "--against", "always-fold", "--until-ci", 50
    assert "new is better than old: +75.0" in cli(*words).out.splitlines()[-1]
    assert cli(*words, "--format", "json").rows[-1]["bb_per_100"] == 75
    assert "3 seats, 40bb" in cli(*words, "--table", "3max 40bb").out
    assert "--seats needs opponents" in cli("diff", *versions, "--seats", 6).err


def test_no_output_replaces_a_formula(cli, tmp_path):
    bot = tmp_path / "bot.ohf"
    bot.write_text("##f$preflop##\nCall")
    assert cli("match", bot, "call", "--html", bot).status == 2
    assert bot.read_text() == "##f$preflop##\nCall"
