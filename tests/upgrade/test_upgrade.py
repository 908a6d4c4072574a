from functools import cache
from random import Random

import pytest

import ohscript
from ohscript.authoring.upgrade import upgrade
from ohscript.errors import LimitError
from tests.game.random_hands import random_states
from tests.language.test_real_files import listed_files
from tests.limits.process import needs_linux
from tests.support import needs_openholdem, needs_shared

WINHOLDEM = """\
##nit##
500
##defcon##
0.5
##f$alli##
br==1 && islistalli   // the best
##f$swag##
f$flop * defcon + nopponents
##f$flop##
islist3 || pl_loose || pt_icon2 > 0 || me_st_x_br || ptt_vpip_raischair > 0
##f$play##
-1 // sit
##f$call##
f$alli || f$play
##list7##
AA KA AKs OJS
"""
WINHOLDEM_UPGRADED = """\
##f$prwin_number_of_iterations##
500
##f$defcon##
0.5
##f$allin##
betround==1 && list7   // the best
##f$betsize##
f$amount_above_call > 0 ? currentbet + call + f$amount_above_call : 0

##f$amount_above_call##
f$flop_helper * f$defcon + f$prwin_number_of_opponents
##f$flop_helper##
0 /* islist3 */ || 0 /* pl_loose */ || (-1) /* pt_icon2 */ > 0 || me_st_x_betround \
|| pt_vpip_raischair > 0
##f$play_unused##
// -1 // sit
##f$call##
f$allin || 0 /* f$play */
##list7##
AA AKo AKs /* OJS */
"""
SHANKY = """\
MaxSessionHands = 100
custom
preflop // first
when hand = A K suited and raises = 1 raise 50% force delay 2
when stacksize = 10 and in button userlate
flop
when have2ndtoppair and random < 9 and botslastaction = call BETPOT force
"""
SHANKY_UPGRADED = """\
// MaxSessionHands = 100
// custom
##f$preflop##
// first
when hand$AKsuited and Raises = 1 RaiseBy 50% force // delay 2
when StackSize ~~ 10 and InButton SET userlate
##f$flop##
when HaveSecondTopPair and Random < 9 and BotsLastAction = Call BetPot force
"""
LAYOUT_2012 = """\
CUSTOM
LISTS
  NEW LIST 010 // strong
    AA AK
  END LIST
NEW SYMBOL late
  WHEN InCutoff RETURN 1 FORCE
END SYMBOL
PREFLOP
WHEN islist10 AND LATE RAISE 3 FORCE"""
LAYOUT_2012_UPGRADED = """\
// CUSTOM
// LISTS
##list010##
// strong
    AA AKo
##f$late##
  WHEN InCutOff RETURN 1 FORCE
##f$preflop##
WHEN list010 AND f$late RaiseBy 3 FORCE"""


@cache
def states():
    return list(random_states(Random(5), 12))


def outcome(session, state):
    try:
        decision = session.decide(state, {"f$prwin_number_of_iterations": 500})
    except LimitError:  # one public bot calls itself without end in some spots
        return None
    return decision.action, decision.amount


def assert_alike(old_path, new_path, **options):
    sessions = [
        ohscript.load(path, **options).session(on_warning=lambda _: None)
        for path in (old_path, new_path)
    ]
    for state in states():
        old, new = (outcome(session, state) for session in sessions)
        assert old == new, str(state)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (WINHOLDEM, WINHOLDEM_UPGRADED),
        (SHANKY, SHANKY_UPGRADED),
        (LAYOUT_2012, LAYOUT_2012_UPGRADED),
        ("##f$call##\nbr == 1 && hand = A", "##f$call##\nbetround == 1 && hand = A"),
        (
            "##f$rais##\nf$raise\n##f$raise##\nispair\n##odd##\n/*\n",
            "##f$raise##\nf$raise_helper\n##f$raise_helper##\nispair\n##f$unused_odd##\n// /*\n",
        ),
    ],
    ids=["winholdem", "shanky", "2012", "old names", "clash"],
)
def test_each_dialect_becomes_todays(cli, tmp_path, old, new):
    path = tmp_path / "bot.ohf"
    path.write_bytes(old.encode())
    assert cli("upgrade", path, "--write").status == 0
    assert path.read_bytes().decode() == new
    assert ohscript.load(path).diagnostics == ()
    assert_alike(tmp_path / "bot.ohf.bak", path)
    assert "nothing to upgrade" in cli("upgrade", path).err


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encoding_and_line_ends_are_kept(tmp_path, encoding, line_end):
    def saved(text):
        return text.replace("first", "prémier").replace("\n", line_end).encode(encoding)

    path = tmp_path / "bot.txt"
    path.write_bytes(saved(SHANKY))
    assert upgrade(path).after == saved(SHANKY_UPGRADED)


def test_bytes_of_an_unknown_code_page_are_kept(cli, tmp_path):
    path = tmp_path / "bot.ohf"
    path.write_bytes(b"##f$rais##\r\nbr // \x81\xe9\n")
    assert cli("upgrade", path, "--write").status == 0
    assert path.read_bytes() == b"##f$raise##\r\nbetround // \x81\xe9\n"


def test_the_diff_changes_nothing_and_no_backup_is_overwritten(cli, tmp_path):
    path = tmp_path / "bot.ohf"
    path.write_text("##f$rais##\n1\n")
    path.with_name("bot.ohf.bak").write_text("older")
    assert "-##f$rais##\n+##f$raise##\n 1\n" in cli("upgrade", path).out
    assert cli("upgrade", path, "--format", "json").rows[0]["new"] == "f$raise"
    assert path.read_text() == "##f$rais##\n1\n"
    cli("upgrade", path, "--write")
    assert path.with_name("bot.ohf.bak").read_text() == "older"
    assert path.with_name("bot.ohf.bak2").read_text() == "##f$rais##\n1\n"


def test_a_typo_stays_and_is_reported(cli, tmp_path):
    path = tmp_path / "bot.ohf"
    path.write_text("##f$rais##\nbr && && nflopc\n")
    status, out, err = cli("upgrade", path)
    assert (status, "1 error" in err) == (1, True)
    assert "+betround && && ncommoncardsknown" in out


@needs_shared
@needs_openholdem
@pytest.mark.parametrize(
    ("path", "verdict"), [file for file in listed_files() if "no section" not in file.values[1]]
)
def test_an_upgraded_bot_decides_as_its_original(tmp_path, path, verdict):
    old, new = tmp_path / "old.ohf", tmp_path / "new.ohf"
    old.write_bytes(path.read_bytes())
    result = upgrade(old)
    new.write_bytes(result.after)
    again = upgrade(new)
    assert (again.old.dialect, again.edits) == ("current", ())
    assert len(again.errors) == len(result.errors)
    if result.edits:
        assert_alike(old, new, lenient=True)


@needs_linux
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_the_backup_has_the_permissions_of_the_original(cli, tmp_path, mode):
    path = tmp_path / "bot.ohf"
    path.write_text("##f$rais##\n1\n")
    path.chmod(mode)
    cli("upgrade", path, "--write")
    assert [file.stat().st_mode & 0o777 for file in tmp_path.iterdir()] == [mode, mode]
