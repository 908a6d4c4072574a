"""Pipes, signals and code pages."""

import os
import signal
import subprocess
import sys
import time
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


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_or_sigterm_ends_the_command_quietly(stop):
    process = start(*ENDLESS)
    process.stdout.readline()
    process.send_signal(stop)
    status, _, err = finish(process)
    assert status == 130
    assert "Interrupt" not in err


@pytest.mark.parametrize(
    "words",
    [
        ("match", "starter", "starter", "--hands", 10**8, "--jobs", 2, "--log", "out.phhs"),
        ("hands", "-", "--to", "phh", "--output", "out.phhs"),
    ],
    ids=lambda words: words[0],
)
def test_sigterm_leaves_no_temporary_file(words, tmp_path):
    process = start(*words, cwd=tmp_path, start_new_session=True, megabytes=4096)
    deadline = time.monotonic() + 60
    while not (drafts := list(tmp_path.glob(".*.tmp"))) and time.monotonic() < deadline:
        time.sleep(0.02)
    # As `timeout` does: to the command, then to it and its workers.
    process.terminate()
    os.killpg(process.pid, signal.SIGTERM)
    status, _, _ = finish(process)
    assert drafts
    assert status == 130
    assert not list(tmp_path.glob(".*.tmp"))


def test_a_name_that_the_code_page_lacks_is_piped_as_utf8(tmp_path):
    history = tmp_path / "mes mains d'été.txt"
    history.write_text(SESSION.read_text("utf-8").replace("Hero", "Иé"), "utf-8")
    process = start("hands", history, environment={"PYTHONIOENCODING": "cp1252"})
    status, out, _ = finish(process)
    assert status == 0
    assert "Иé".encode() in out


def test_csv_is_marked_as_utf8_where_excel_may_open_it(tmp_path):
    command = [sys.executable, "-m", "ohscript", "hands", "-", "--format", "csv"]
    plain = SESSION.read_bytes()
    with (tmp_path / "hands.csv").open("ab") as file:
        for _ in range(2):
            subprocess.run(command, input=plain, stdout=file, check=True)
    saved = (tmp_path / "hands.csv").read_text("utf-8")
    assert (saved[:4], saved.count("\ufeff")) == ("\ufeffid,", 1)
    piped = subprocess.check_output(command, input=plain.replace(b"Hero", "Ж".encode()))
    assert piped.decode().startswith("\ufeffid,")


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig", "cp1252"])
def test_a_state_on_standard_input_is_read_in_any_encoding(encoding):
    state = GameState.parse("AhKh on Qh7h2c").replace(title="café").to_json()
    process = start("eval", "nsuited", "--spot", "-", environment={"PYTHONIOENCODING": "ascii"})
    status, out, _ = finish(process, state.encode(encoding))
    assert (status, out.split()[-1]) == (0, b"4")
