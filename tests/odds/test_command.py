import os
import signal
import subprocess
import sys

import pytest

RIVER = ("equity", "AhKh", "AKo,QQ", "--board", "As7d4c2s9h")


def test_the_table_says_how_it_was_worked_out(cli):
    assert cli(*RIVER).out.splitlines() == [
        "hold'em on As7d4c2s9h: exact",
        "range   equity     win     tie  dialect",
        "AhKh    80.00%  60.00%  40.00%  generic",
        "AKo,QQ  20.00%   0.00%  40.00%  common",
    ]
    assert "sampled, 1,000 deals, standard error 0.7" in cli(*RIVER, "--trials", 1000).out


def test_json_has_a_row_for_each_player_with_scoops_in_hi_lo(cli):
    hands = ("As2d9c9h", "Ah2cKsKd")
    rows = cli("equity", *hands, "--game=plo8", "--board=3s4h8dKcQd", "--format=json").rows
    assert rows[0] == {
        "range": "As2d9c9h",
        "dialect": "generic",
        "equity": 0.25,
        "scoop": 0,
        "win": 0,
        "tie": 0,
        "low_win": 0,
        "low_tie": 1,
        "exact": True,
        "trials": 0,
        "standard_error": 0,
    }
    assert (rows[1]["equity"], rows[1]["win"]) == (0.75, 1)


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["KK", "KK", "--board", "Kc7d2h"], "no possible deal"),
        (["AhKd", "*", "--board", "Ah7c2s"], "Ah appears twice"),
        (["AKs, zz, QQ", "*"], "zz"),
        (["AA", "KK", "--game", "holdm"], "did you mean `holdem`"),
        (["AA"], "2 to 10"),
    ],
)
def test_bad_input(cli, words, reason):
    outcome = cli("equity", *words)
    assert (outcome.status, outcome.out) == (2, "")
    assert reason in outcome.err


def python(code, **options):
    return subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, **options)


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
@pytest.mark.parametrize("method", ["exact=True", "trials=10**12, exact=False"])
def test_ctrl_c_stops_a_job_of_hours(method):
    code = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from ohscript.odds.equity import equity\n"
        f"equity(['AhAdKhKd', '*'], 'plo4', {method}, progress=lambda _: print(flush=True))"
    )
    with python(code, stderr=subprocess.PIPE) as job:
        try:
            job.stdout.readline()
            job.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in job.communicate(timeout=60)[1]
        finally:
            job.kill()


def test_plain_cards_need_neither_numpy_nor_lark_and_avx2_can_be_refused():
    code = (
        "import sys; from ohscript import native; from ohscript.odds.equity import equity\n"
        "equity(['AhKh', '*'], board='Qh7h2c')\n"
        "print(native.path_name(), {'numpy', 'lark'} & set(sys.modules))"
    )
    with python(code, env=os.environ | {"OHSCRIPT_PORTABLE": "1"}, text=True) as job:
        assert job.communicate()[0] == "portable set()\n"


def test_reading_a_symbol_loads_no_default_bot_and_so_starts_quickly():
    code = (
        "import sys; from ohscript import cli\n"
        "cli.main(['eval', 'nouts', '--spot', 'AhKh on Qh7h2c'])\n"
        "print({'numpy', 'lark'} & set(sys.modules))"
    )
    with python(code, text=True) as job:
        assert job.communicate()[0].endswith("set()\n")
