"""Slips at the command line get an error that names them, and cost no file."""

import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from ohscript import FileError, GameState
from ohscript.files import replacing
from tests.limits.process import finish, needs_linux, start
from tests.support import ROOT

READERS = (
    *("check {}", "check bot.ohf --library {}", "decide {} --spot AhKh", "chart {} --spot AhKh"),
    *("eval 1 --spot AhKh --formula {}", "eval 1 --spot AhKh --stats-from {}", "serve {}"),
    *("hands {}", "replay {} hands.txt", "replay bot.ohf {}", "diff bot.ohf {}", "test {}"),
    *("test bot.ohf {}.spots", "tablemap {}", "range --file {}", "upgrade {}", "match starter {}"),
    *("find {}", "find bot.ohf --library {}"),
    *("leaks {} starter", "leaks starter {}", "tune {} starter --vary f$x=0..1"),
    *("watch {}", "watch bot.ohf {}", "watch bot.ohf --library {}", "serve bot.ohf --library {}"),
    "exploit {}",
)
REPLAY = "replay bot.ohf hands.txt --jobs 1 --tablemap site.tm --stats-from old --html {}"
MATCH = "match bot.ohf starter --hands 2 --jobs 1 --tablemap site.tm --stats-from old"
WRITERS = {
    "hands hands.txt old --to phh -o {}": ("hands.txt", "old/hands.txt"),
    "tablemap site.tm --set nchairs=9 -o {}": ("site.tm",),
    REPLAY: ("bot.ohf", "hands.txt", "site.tm", "old/hands.txt"),
    f"{MATCH} --log {{}}": ("bot.ohf", "site.tm", "old/hands.txt"),
    f"{MATCH} --html {{}}": ("bot.ohf", "site.tm", "old/hands.txt"),
    "exploit bot.ohf --hands 1 --tablemap site.tm --html {}": ("bot.ohf", "site.tm"),
}
LONG_NAME = "x" * 300


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("old", "empty"):
        Path(name).mkdir()
    Path("bot.ohf").write_text("##f$preflop##\nWHEN Others Call FORCE\n")
    shutil.copy(ROOT / "tablemaps" / "6max.tm", "site.tm")
    first_hand = (ROOT / "examples" / "session.txt").read_text("utf-8").partition("\n\n")[0]
    for name in ("hands.txt", "old/hands.txt"):
        Path(name).write_text(first_hand, "utf-8")


def words(command, name):
    return [word.replace("{}", name) for word in command.split()]


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", READERS)
def test_a_file_that_cannot_be_read_is_named(cli, command):
    for name in ("bto.ohf", "empty", "bot.ohf/inside.ohf", "a**b", LONG_NAME):
        outcome = cli(*words(command, name))
        assert outcome.status == 2, name
        assert name == "empty" or Path(name).name in outcome.err


@pytest.mark.parametrize("command", ["decide {} --spot AhKh", "replay {} hands.txt"])
def test_an_empty_name_is_not_a_formula_that_folds_everything(cli, command):
    assert cli(*words(command, "")) == (2, "", "error: the formula's file name is empty\n")


@pytest.mark.parametrize("command", ["check", "test", "upgrade"])
def test_wildcards_work_where_the_shell_leaves_them(cli, command):
    Path("bot.ohf").write_text("##f$preflop##\nWHEN Others Call FORCE // spot: AhKh => call\n")
    shutil.copy("bot.ohf", "other.ohf")
    assert cli(command, "*.ohf") == cli(command, "bot.ohf", "other.ohf")
    assert cli(command, "*.ohf").status == 0


def test_a_json_file_is_never_read_as_spot_text(cli):
    Path("state.json").write_text("// exported\n{}")
    assert "not valid JSON" in cli("decide", "bot.ohf", "--spot", "state.json").err


def test_whole_numbers_of_a_json_state_may_have_a_point():
    state = GameState.parse("3max; BB AhKh; BTN raise 3")
    pointed = json.dumps(json.loads(state.to_json(), parse_int=float))
    assert '"version": 1.0' in pointed
    assert GameState.from_json(pointed) == state


def test_the_function_of_a_list_multiplexer_is_checked_at_load(cli):
    Path("bot.ohf").write_text("##f$preflop##\nvs$multiplex$f$rnage$prwin")
    outcome = cli("check", "bot.ohf")
    assert (outcome.status, "`f$rnage`, which gives" in outcome.out) == (1, True)


@pytest.mark.parametrize("command", WRITERS)
def test_no_output_takes_the_place_of_an_input(cli, command):
    before = contents()
    for name in WRITERS[command]:
        outcome = cli(*words(command, f"empty/../{name}"))
        assert (outcome.status, contents()) == (2, before), name
        assert "also an input" in outcome.err


@pytest.mark.parametrize("command", [command for command in WRITERS if command[:8] != "tablemap"])
def test_no_output_takes_the_place_of_a_formula_that_may_be_loaded(cli, command):
    shutil.copy("bot.ohf", "other.ohf")
    before = contents()
    assert (cli(*words(command, "other.ohf")).status, contents()) == (2, before)


@needs_linux
def test_no_output_takes_the_place_of_standard_input():
    before = contents()
    with Path("hands.txt").open("rb") as typed:
        status, _, err = finish(start("hands", "-", "--to", "phh", "-o", "hands.txt", stdin=typed))
    assert (status, contents(), "also an input" in err) == (2, before, True)


def test_converting_no_hands_does_not_empty_the_output(cli):
    before = contents()
    assert cli("hands", "bot.ohf", "--to", "phh", "-o", "hands.txt").status == 2
    assert contents() == before


def test_an_upgrade_that_cannot_be_written_leaves_no_backup(cli):
    Path("old.txt").write_text("custom\npreflop\nwhen others call force\n")
    Path("old.txt").chmod(stat.S_IRUSR)
    before = contents()
    assert "read-only" in cli("upgrade", "old.txt", "--write").err
    assert contents() == before


def test_files_may_follow_options(cli):
    usual = cli("diff", "bot.ohf", "starter", "hands.txt", "--seed", 1)
    assert cli("diff", "bot.ohf", "starter", "--seed", 1, "hands.txt") == usual
    assert usual.status == 0


def test_a_misspelt_option_and_missing_quotes_are_named(cli):
    assert "did you mean `--why-not`" in cli("decide", "bot.ohf", "--spot=AhKh", "--whynot=2").err
    assert "double quotes" in cli("decide", "bot.ohf", "--spot", "AhKh", "on", "Qh7h2c").err


def test_a_name_without_its_hidden_ending_is_completed(cli):
    assert "did you mean `bot.ohf`?" in cli("check", "bot").err


def test_help_is_given_however_it_is_asked_for(cli):
    assert cli("help") == cli("/?") == cli("--help")
    assert cli("help", "check").out.startswith("usage: ohscript check")


def test_source_that_hides_the_installed_package_is_named():
    script = "import sys; sys.modules['ohscript._core'] = None; import ohscript.cli as c; c.main()"
    command = [sys.executable, "-c", script, "equity", "AA", "KK"]
    told = subprocess.run(command, capture_output=True, text=True).stderr
    assert told.startswith("error: this is ohscript's source")


def test_every_stats_from_counts(cli):
    words = "eval", "1", "--spot", "AhKh", "--stats-from", "absent.txt", "--stats-from", "old"
    assert "absent.txt" in cli(*words).err


def test_spot_tests_that_notepad_saved_as_text_are_pointed_out(cli):
    Path("bot.spots.txt").write_text("AhKh => call")
    assert "rename it to bot.spots" in cli("test", "bot.ohf").err


@pytest.mark.parametrize("command", WRITERS)
def test_an_output_that_cannot_be_written_is_named(cli, command):
    for name in ("empty", "nowhere/out", "bot.ohf/out", LONG_NAME):
        outcome = cli(*words(command, name))
        assert outcome.status == 2
        assert f"{name}: cannot be written" in outcome.err


def test_a_match_does_not_write_two_outputs_to_one_file(cli):
    outcome = cli(*MATCH.split(), "--log", "out", "--html", "./out")
    assert (outcome.status, Path("out").exists()) == (2, False)


def test_an_interrupted_write_leaves_everything_as_it_was():
    before = contents()
    with pytest.raises(KeyboardInterrupt), replacing("bot.ohf") as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert contents() == before


def test_a_read_only_file_is_not_replaced():
    Path("bot.ohf").chmod(stat.S_IRUSR)
    with pytest.raises(FileError, match="read-only"), replacing("bot.ohf"):
        pass


@needs_linux
def test_a_pipe_is_written_to_and_not_replaced():
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:  # noqa: PTH123
        with replacing("pipe") as file:
            file.write(b"hand")
        assert (reader.read(), Path("pipe").is_fifo()) == (b"hand", True)


@needs_linux
def test_a_link_to_itself_is_named(cli):
    Path("loop").symlink_to("loop")
    for command in (*READERS, *WRITERS):
        outcome = cli(*words(command, "loop"))
        assert (outcome.status, "loop" in outcome.err) == (2, True), command
