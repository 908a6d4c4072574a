import pytest

from ohscript.language import parse_formula
from ohscript.language.dialects.names import old_name
from ohscript.language.dialects.shanky import library_name
from ohscript.language.lists import list_text
from tests.language.shapes import findings, shapes

LAYOUT_2012 = """CUSTOM
Lists
  New List 010 // strong
    AA KA aks
  End List
SYMBOLS
NEW SYMBOL IP
  WHEN Position = Last RETURN 1 FORCE
END SYMBOL
PREFLOP
WHEN islist10 AND call > 2 AND BotsLastAction = call RAISE 7% FORCE
FLOP
WHEN ip User_Bet
"""


@pytest.mark.parametrize(
    ("text", "dialect"),
    [
        ("// ===\n/* a = b\ncustom\n*/\n=====\n##f$a##\n", "current"),
        ("##f$a##\nflop\n##notes##\ncustom\na = b\n", "current"),
        ("Custom\npreflop\n", "shanky"),
        ("Option = 3\ncustom\nPREFLOP\n", "shanky"),
        ("CUSTOM\nPREFLOP\nFLOP\n", "2012"),
        ("NEW SYMBOL x\nEND SYMBOL\npreflop\n", "2012"),
        ("##f$rais##\n", "winholdem"),
        ("##NIT##\n10\n", "winholdem"),
    ],
)
def test_the_dialect_is_told_from_the_text_and_noted_once(text, dialect):
    assert parse_formula(text).dialect == dialect
    codes = [found.code for found in parse_formula(text).diagnostics]
    assert codes == ["old-dialect"] * (dialect != "current")


def test_a_shanky_profile():
    text = (
        "custom\nPreflop\nwhen a = 2 and random < 5 RAISE 3 force delay 4\nwhen b userx\n"
        "/*\nturn is a word here\n*/\n"
        "flop // next\nwhen hand = AK check force\nwhen call < 0 bet (a)% force\n"
        "##f$mine##\n1\nriver\nwhen others sitout force"
    )
    assert shapes(text) == {
        "f$preflop": "WHEN ((a ~~ 2) && (Random < 5)) raise_by 3; WHEN b set userx",
        "f$flop": "WHEN hand$AK fixed Check; WHEN (Call < 0) raise_by_percent [a]",
        "f$mine": "1",
        "f$river": "WHEN others fixed Fold",
    }


def test_what_a_shanky_profile_loses_is_warned_of():
    text = "Option = 1\npreflop when others call force\n"
    assert [(found.line, found.code) for found in findings(text, "warning")] == [
        (1, "no-custom"),
        (2, "bad-header"),
    ]


def test_the_2012_layout():
    assert shapes(LAYOUT_2012) == {
        "list010": "",
        "IP": "WHEN (Position == Last) return 1",
        "f$preflop": "WHEN (islist10 && (call > 2) && (BotsLastAction == Call)) raise_by_percent 7",
        "f$flop": "WHEN ip set User_Bet",
    }
    assert list_text(parse_formula(LAYOUT_2012).sections[0]).split() == ["AA", "KA", "aks"]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("  End List\n", "", 3, "no END LIST"),
        ("SYMBOLS\n", "WHEN a Call FORCE\n", 6, "in no block"),
        ("SYMBOLS\n", "/* open\n", 6, "never closed"),
        ("SYMBOLS\n", "END SYMBOL\n", 6, "ends no block"),
    ],
)
def test_a_broken_2012_block(old, new, line, words):
    [found] = findings(LAYOUT_2012.replace(old, new))
    assert (found.line, words in found.message) == (line, True)


def test_old_sections_take_their_present_names():
    text = (
        "##nit##\n50\n##rake##\n0.1\n##f$alli##\n1\n##f$P##\n2\n##f$play##\n+ junk\n##what##\n(\n"
    )
    assert shapes(text) == {
        "f$prwin_number_of_iterations": "50",
        "rake": "0.1",
        "f$allin": "1",
        "f$prwin_number_of_opponents": "2",
        "f$play": "",
    }
    assert [found.line for found in findings(text, "warning")] == [11]


def test_helpers_of_an_old_file_take_no_part_in_decisions():
    text = "##f$swag##\n##f$betsize##\n##f$flop##\n##f$rais##\n##f$raise##\n##f$call##\n"
    assert {section.name: section.role for section in parse_formula(text).sections} == {
        "f$swag": "f$swag",
        "f$betsize": "",
        "f$flop": "",
        "f$rais": "f$raise",
        "f$raise": "",
        "f$call": "f$call",
        "f$betsize_from_swag": "f$betsize",
    }


def test_an_old_list_is_never_a_range():
    text = "##f$rais##\n##list1##\nAK 2as OJS TT+ 77o // QQ\n"
    assert list_text(parse_formula(text).sections[1]) == "AK 2as         77o      \n"
    skipped = findings(text, "warning")
    assert [(found.column, found.code) for found in skipped] == [(8, "bad-hand"), (12, "bad-hand")]
    assert "QJs" in skipped[0].help


@pytest.mark.parametrize(
    ("name", "expression"),
    [
        ("br", "betround"),
        ("f$rais", "f$raise"),
        ("nopponents", "f$prwin_number_of_opponents"),
        ("islistalli", "list7"),
        ("islist7", "list7"),
        ("islist8", "0"),
        ("islist90", "list090"),
        ("isemptylistalli", "0"),
        ("isemptylistcall", "1"),
        ("isemptylistrais", "1"),
        ("didswaground2", "didbetsizeround2"),
        ("vs$7$prwin", "vs$list7$prwin"),
        ("ptt_vpip3", "pt_vpip3"),
        ("pt_icon3", "-1"),
        ("pl_anything", "0"),
        ("evrais", "f$evrais"),
        ("evcall", None),
        ("handrank", None),
    ],
)
def test_old_names(name, expression):
    text = "##f$evrais##\n##list7##\nAA\n##list0##\n// none\n##list090##\n"
    known = {"didbetsizeround2", "vs$list7$prwin", "pt_vpip3"}
    found = old_name(name, "winholdem", parse_formula(text).definitions, known.__contains__)
    assert (found and found.expression) == expression
    assert bool(found and found.warning) == name.startswith(("pt_", "pl_"))


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("have2ndtoppair", "HaveSecondTopPair"),
        ("CALLEDONFLOP", "BotCalledOnFlop"),
        ("doublesuited", "Double_Suited"),
        ("threecardswith1gapinhand", "ThreeCardsWithOneGapInHand"),
        ("morethanonestraightpossibleonturn", "MoreThanOneStraightPossibleOnTurn"),
    ],
)
def test_shanky_names(written, name):
    assert library_name(written, {name.lower(): name}) == name
    assert library_name(written, {}) is None
