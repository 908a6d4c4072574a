"""A bot in several files: library lines, the custom library, libraries' faults, and non-players."""

import pickle
import re
from pathlib import Path

import pytest

import ohscript
from tests.limits.process import needs_linux
from tests.support import OPENHOLDEM, needs_openholdem

SPOT = "2max; BTN AhKh"
STATE = ohscript.GameState.parse(SPOT)
RAISES_TO_SIZE = "##f$preflop##\nWHEN Others RaiseTo f$size FORCE\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Writes files into `bots`, the current folder. `outside.ohf` lies above it."""
    (tmp_path / "outside.ohf").write_text(size(9))
    (tmp_path / "bots").mkdir()
    monkeypatch.chdir(tmp_path / "bots")

    def write_files(files):
        for name, text in files.items():
            Path(name).parent.mkdir(exist_ok=True)
            Path(name).write_text(text)

    return write_files


def size(number):
    return f"##f$size##\n{number}\n"


def uses(*names):
    return "".join(f"// ohscript: library {name}\n" for name in names)


def raised_to(strategy):
    return strategy.session().decide(STATE).amount / 2


def errors_of(*arguments, **options):
    with pytest.raises(ohscript.FormulaError) as caught:
        ohscript.load(*arguments, **options)
    return [found for found in caught.value.diagnostics if found.severity == "error"]


@pytest.mark.parametrize(
    "line",
    [
        "// ohscript: library my parts/sizes.ohf",
        "//OHScript : Library  my parts\\sizes.ohf  // the sizes\r",
        '/* ohscript: library "./my parts/sizes.ohf" */',
        "##notes##\n// ohscript: library: my parts/sizes.ohf",
    ],
)
def test_a_library_line_is_read_as_people_type_it(folder, monkeypatch, line):
    folder({"bot.ohf": f"{line}\n{RAISES_TO_SIZE}", "my parts/sizes.ohf": size(4)})
    monkeypatch.chdir("..")
    assert raised_to(ohscript.load("bots/bot.ohf")) == 4


@pytest.mark.parametrize("line", ["// // ohscript: library a.ohf", f"/* off\n{uses('a.ohf')}*/"])
def test_a_library_line_can_be_commented_out(folder, line):
    folder({"bot.ohf": f"{line}\n{size(3)}"})
    assert ohscript.load("bot.ohf").files == ("bot.ohf",)


def test_each_file_loads_once_and_beneath_the_one_that_names_it(folder):
    folder(
        {
            "bot.ohf": uses("sub/a.ohf", "b.ohf") + RAISES_TO_SIZE,
            "sub/a.ohf": uses("base.ohf") + size(5),
            "b.ohf": uses("sub/base.ohf"),
            "sub/base.ohf": size(4),
            "custom_function_library.ohf": size(6),
            "given.ohf": size(7),
        }
    )
    strategy = ohscript.load("bot.ohf", ["given.ohf"])
    stems = [Path(file).stem for file in strategy.files]
    assert stems == ["given", "custom_function_library", "base", "a", "b", "bot"]
    assert raised_to(strategy) == 5


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("../outside.ohf", "in the formula's folder or below"),
        ("sub\\..\\..\\outside.ohf", "in the formula's folder or below"),
        ("{above}/outside.ohf", "stays inside"),
        ("C:outside.ohf", "stays inside"),
        ("sizes.txt", "one .ohf or .oppl file"),
        ("", "one .ohf or .oppl file"),
        ("size.ohf", "did you mean `sizes.ohf`"),
        ("bot.ohf", "cycle: bot.ohf -> bot.ohf"),
        ("sub/back.ohf", "cycle: bot.ohf -> back.ohf -> bot.ohf"),
    ],
)
def test_a_wrong_library_line_is_an_error_at_its_place(folder, tmp_path, name, cause, lenient):
    folder({"sizes.ohf": size(4), "sizes.txt": size(4), "sub/back.ohf": uses("../bot.ohf")})
    folder({"bot.ohf": uses(name.format(above=tmp_path)) + size(3)})
    [error] = errors_of("bot.ohf", lenient=lenient)
    assert (error.code, error.line, cause in error.message) == ("bad-library", 1, True)


def test_library_lines_nest_only_so_deep(folder):
    folder({f"{number}.ohf": uses(f"{number + 1}.ohf") for number in range(60)})
    assert "limit of 50" in errors_of("0.ohf")[0].message


def test_text_has_no_folder_to_name_a_library_in(folder):
    folder({"sizes.ohf": size(4)})
    with pytest.raises(ohscript.FormulaError, match="loaded from a file"):
        ohscript.loads(uses("sizes.ohf") + RAISES_TO_SIZE)


@pytest.mark.parametrize("sent", [lambda bot: bot, lambda bot: pickle.loads(pickle.dumps(bot))])
def test_a_neighbour_gets_its_own_libraries_and_not_the_bots(folder, sent):
    switch = "##f$select_formula_file##\nloadformula$next$ohf\n"
    folder(
        {
            "bot.ohf": uses("first.ohf") + RAISES_TO_SIZE + switch,
            "first.ohf": size(4),
            "next.ohf": uses("second.ohf") + RAISES_TO_SIZE,
            "second.ohf": "##f$other##\n1",
            "given.ohf": size(7),
        }
    )
    session = sent(ohscript.load("bot.ohf", ["given.ohf"])).session()
    assert session.decide(STATE).amount == 14
    assert [Path(file).stem for file in session.strategy.files] == ["given", "second", "next"]


def test_a_pickled_bot_carries_its_libraries(folder):
    folder({"bot.ohf": uses("sizes.ohf") + RAISES_TO_SIZE, "sizes.ohf": size(4)})
    pickled = pickle.dumps(ohscript.load("bot.ohf"))
    Path("sizes.ohf").unlink()
    assert raised_to(pickle.loads(pickled)) == 4


@needs_linux
def test_a_linked_custom_library_is_followed_only_inside_the_folder(folder):
    folder({"bot.ohf": RAISES_TO_SIZE, "sub/real.ohf": size(4)})
    link = Path("custom_function_library.ohf")
    link.symlink_to("sub/real.ohf")
    assert raised_to(ohscript.load("bot.ohf")) == 4
    for target, cause in (("../outside.ohf", "its own folder"), ("gone.ohf", "no such file")):
        link.unlink()
        link.symlink_to(target)
        with pytest.raises(ohscript.FileError, match=cause):
            ohscript.load("bot.ohf")


@pytest.mark.parametrize(
    "faulty",
    [
        "##f$idle##\nnonsense",
        "##HaveSet##\nnonsense",
        "##f$idle##\n1 + (",
        "##listIdle##\nAA 1Z",
        size("1 +"),
    ],
)
def test_a_library_fault_that_play_never_reaches_only_warns(cli, folder, faulty):
    folder({"bot.ohf": RAISES_TO_SIZE + size(4), "lib.ohf": faulty})
    strategy = ohscript.load("bot.ohf", ["lib.ohf"])
    assert raised_to(strategy) == 4
    assert {(found.file, found.severity) for found in strategy.diagnostics} == {
        ("lib.ohf", "warning")
    }
    outcome = cli("check", "bot.ohf", "--library", "lib.ohf")
    assert (outcome.status, "never reaches" in outcome.out) == (0, True)


@pytest.mark.parametrize(
    "library",
    [
        size("f$far") + "##f$far##\nnonsense",
        size(4) + "##DefaultRiver##\nnonsense",
        size(4) + "##f$ini_function_on_handreset##\nnonsense",
        size("prwin") + "##f$prwin_number_of_opponents##\nnonsense",
        size("f$v_flop") + "##f$v2##\nnonsense",
        size("listA") + "##listA##\n$listB\n##listB##\nAA 1Z",
        size(4) + "##f$Flop##\nCall",
    ],
)
def test_a_library_fault_that_play_can_reach_is_an_error(folder, library):
    folder({"bot.ohf": RAISES_TO_SIZE, "lib.ohf": library})
    assert {error.file for error in errors_of("bot.ohf", ["lib.ohf"])} == {"lib.ohf"}


def test_a_street_function_reaches_its_default():
    program = ohscript.loads("##f$flop##\nWHEN ispair Call FORCE\n##DefaultFlop##\n1").program
    assert "DefaultFlop" in program.reachable(["f$flop"])


def test_an_unreached_fault_is_still_an_error_for_whoever_asks_for_it(folder):
    folder({"bot.ohf": RAISES_TO_SIZE + size(4), "lib.ohf": "##f$idle##\n1 + nonsense"})
    with pytest.raises(ohscript.FormulaError, match=r"lib\.ohf:2:5"):
        ohscript.load("bot.ohf", ["lib.ohf"]).session().evaluate("f$idle", STATE)
    assert (
        ohscript.load("bot.ohf", ["lib.ohf"], lenient=True).session().evaluate("f$idle", STATE) == 0
    )


def test_check_prints_no_lint_for_a_library(cli, folder):
    library = size("br + (NOT Raises > 1)") + "##listA##\nAK AA AA"
    folder({"bot.ohf": RAISES_TO_SIZE, "lib.ohf": library})
    assert cli("check", "bot.ohf", "--library", "lib.ohf", "--strict")[:2] == (0, "")
    assert "bare-hand" in cli("check", "lib.ohf").out


@pytest.mark.parametrize(
    "command",
    [
        ("decide", "--spot", SPOT),
        ("chart", "--spot", "2max; BTN"),
        ("replay", "none.txt"),
        ("diff", "starter"),
        ("match", "always-call"),
        ("serve",),
        ("test",),
    ],
    ids=lambda command: command[0],
)
def test_a_library_is_refused_as_a_player_and_its_caller_is_named(cli, folder, command):
    folder(
        {
            "lib.ohf": f"{size(4)}// spot: {SPOT} => fold",
            "a.ohf": RAISES_TO_SIZE + size(3),
            "main.ohf": RAISES_TO_SIZE,
        }
    )
    status, out, err = cli(command[0], "lib.ohf", *command[1:])
    assert status != 0
    assert re.search('not a player.*"main.ohf" --library "lib.ohf"', out + err)


def test_a_library_still_has_values_and_plays_beneath_its_caller(cli, folder):
    folder({"lib.ohf": f"{size(4)}// spot: {SPOT} => f$size = 4", "main.ohf": RAISES_TO_SIZE})
    assert cli("test", "lib.ohf").status == 0
    assert cli("eval", "f$size", "--formula", "lib.ohf", "--spot", SPOT).out == "f$size = 4\n"
    assert cli("decide", "lib.ohf", "--library", "main.ohf", "--spot", SPOT).status == 0
    with pytest.raises(ohscript.Error, match="not a player"):
        ohscript.match([ohscript.load("lib.ohf"), "always-call"], hands=2)


@needs_openholdem
def test_openholdems_own_libraries(cli, folder):
    folder({"bot.ohf": RAISES_TO_SIZE + size(4)})
    [faulty] = OPENHOLDEM.rglob("OpenPPL_Library_Tournament_Symbols.ohf")
    assert raised_to(ohscript.load("bot.ohf", [faulty])) == 4
    [gecko] = OPENHOLDEM.rglob("DefaultBot/Gecko_NL_6Max_FR_BSS.ohf")
    assert "DefaultBot.ohf beside it calls it" in cli("decide", gecko, "--spot", SPOT).err


@pytest.mark.parametrize("named", ["bot.ohf", "."])
def test_the_spot_tests_of_a_bots_parts_run_once_and_with_the_bot(cli, folder, named):
    part = f"{size('f$in_bot')}// spot: {SPOT} => raise 4"
    folder({"bot.ohf": uses("part.ohf") + RAISES_TO_SIZE + "##f$in_bot##\n4", "part.ohf": part})
    rows = cli("test", named, "--format", "json").rows
    assert [(row["file"], row["status"]) for row in rows] == [("part.ohf", "passed")]
