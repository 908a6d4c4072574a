"""Pipes, signals and code pages."""

import os
import signal
from pathlib import Path

import pytest

from ohscript import GameState
from tests.limits.process import finish, needs_linux, start
from tests.support import ROOT

pytestmark = needs_linux

SESSION = ROOT / "examples" / "session.txt"
ENDLESS = ("range", "*", "--game", "plo6", "--stream")


@pytest.mark.parametrize(
    "words",
    [ENDLESS, ("hands", SESSION, "--to", "phh"), ("replay", "starter", SESSION)],
)
def test_a_closed_pipe_ends_the_command_quietly(words):
    reading, writing = os.pipe()
    os.close(reading)
    process = start(*words, stdout=writing)
    os.close(writing)
    status, _, err = finish(process)
    assert status == 141
    assert "rror" not in err


def test_a_full_disk_is_named():
    with Path("/dev/full").open("wb") as full:
        status, _, err = finish(start("symbols", "pot", stdout=full))
    assert (status, err) == (2, "error: No space left on device\n")


def test_ctrl_c_ends_the_command_quietly():
    process = start(*ENDLESS)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    status, _, err = finish(process)
    assert status == 130
    assert "Interrupt" not in err


def test_a_name_that_the_code_page_lacks_is_written_out(tmp_path):
    history = tmp_path / "mes mains d'été.txt"
    history.write_text(SESSION.read_text("utf-8").replace("Hero", "Иé"), "utf-8")
    process = start("hands", history, environment={"PYTHONIOENCODING": "cp1252"})
    status, out, _ = finish(process)
    assert status == 0
    assert b"\\u0418\xe9" in out


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_a_state_on_standard_input_is_read_in_any_encoding(encoding):
    state = GameState.parse("AhKh on Qh7h2c").replace(title="café").to_json()
    process = start("eval", "nsuited", "--spot", "-", environment={"PYTHONIOENCODING": "ascii"})
    status, out, _ = finish(process, state.encode(encoding))
    assert (status, out.split()[-1]) == (0, b"4")
