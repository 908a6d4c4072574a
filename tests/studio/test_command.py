import signal
import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import pytest

from ohscript.cli.commands import studio


@pytest.mark.skipif(sys.platform == "win32", reason="sends Ctrl-C as a POSIX signal")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_serves_until_ctrl_c(bot, stop):
    words = ["studio", bot, "--port", "0", "--no-browser", "--spot", "7h2c", "--set", "listBig=1"]
    with (
        subprocess.Popen(
            [sys.executable, "-m", "ohscript", *words],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A test run in the background inherits a deaf ear for it.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as process,
        httpx.Client(trust_env=False, verify=False, timeout=60) as client,
    ):
        try:
            api = f"{process.stdout.readline().strip()}api"
            formula = client.post(f"{api}/formula", json={"seen": ""}).json()
            decision = client.post(f"{api}/decision", json={"spot": formula["first_spot"]}).json()
        finally:
            process.send_signal(stop)
        _, told = process.communicate(timeout=60)
    assert decision["test"] == "7h2c => raise 9"
    assert process.returncode == 130
    assert "Traceback" not in told


def test_the_missing_extra_is_named(cli, monkeypatch):
    monkeypatch.setattr(studio, "find_spec", lambda name: None)
    outcome = cli("studio", "six-max")
    assert outcome.status == 2
    assert 'pip install ".[studio]"' in outcome.err


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["missing.ohf"], "missing.ohf"),
        (["starter", "missing.txt"], "missing.txt"),
        (["starter", "-"], "must be files"),
        (["starter", "--spot", "AhAh"], "twice"),
        (["starter", "--port", "70000"], "to 65535"),
        (["starter", "--port", "http"], "to 65535"),
        (["starter", "--library", "missing.ohf"], "missing.ohf"),
        (["starter", "--hero", "Ann"], "no history"),
        (["starter", "--set", "prwn=1"], "did you mean `prwin`"),
    ],
)
def test_bad_arguments_are_told_before_it_starts(cli, words, reason):
    outcome = cli("studio", "--port", 0, *words, "--no-browser")
    assert (outcome.status, outcome.out) == (2, "")
    assert reason in outcome.err


def test_a_port_that_is_taken(cli, address):
    port = urlsplit(address).port
    outcome = cli("studio", "starter", "--port", port, "--no-browser")
    assert outcome.status == 2
    assert f"port {port} cannot be used" in outcome.err
