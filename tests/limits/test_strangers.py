"""A formula from a stranger cannot reach Python, write, read outside its folder or run for ever."""

import dis
import sys
from contextlib import suppress
from pathlib import Path
from types import CodeType

import pytest

import ohscript
from ohscript.authoring.reload import snapshot
from ohscript.files import read_bytes
from ohscript.runtime import frame
from ohscript.runtime.layers import neighbour_path, shipped_strategies
from ohscript.runtime.operators import CALLABLE
from tests.limits.process import finish, needs_linux, start
from tests.support import NO_DEFAULT_BOT

RIVER = "2max; BTN AhKh; BTN call; Qh7h2c: BTN check; 3d: BTN check; 9s: BB check"
RAISER = "##f$preflop##\nWHEN Others RaiseMax FORCE\n"


@pytest.mark.parametrize("name", shipped_strategies())
def test_compiled_code_can_name_only_the_operators(name):
    program = ohscript.load(name).program
    functions = [key for key, section in program.definitions.items() if section.kind == "function"]
    for traced in (False, True):
        for function, _, _ in (program.bind(key, traced=traced) for key in functions):
            assert function.__globals__["__builtins__"] == {}
            assert not any(isinstance(value, CodeType) for value in function.__code__.co_consts)
            names = {name.rstrip("0123456789") for name in function.__code__.co_names}
            assert names <= {*CALLABLE, "trail", "append", "part"}
            assert not any("IMPORT" in step.opname for step in dis.get_instructions(function))


@pytest.mark.parametrize(
    "text",
    ["__import__('os')", "pot.__class__", "f.trail", "__builtins__", "pot[0]", "1; import os"],
)
def test_python_is_no_formula(text):
    with pytest.raises(ohscript.FormulaError):
        ohscript.loads(f"##f$preflop##\n{text}")


@pytest.fixture
def gift(tmp_path):
    """The stranger's folder, with a file of the user's above it."""
    (tmp_path / "secret.ohf").write_text(f"{RAISER}// password")
    (tmp_path / "gift").mkdir()
    (tmp_path / "gift" / "notes.txt").write_text(RAISER)
    (tmp_path / "gift" / "bot.ohf").write_text(
        "##f$preflop##\nWHEN Others Call FORCE // spot: AhKh => call"
    )
    return tmp_path / "gift"


REFUSAL = "is not an .ohf or .oppl file in the formula's folder"


@pytest.mark.parametrize("name", ["$$", "notes$txt", "starter", "x" * 300 + "$ohf"])
def test_loadformula_loads_nothing_else(cli, gift, name):
    with (gift / "bot.ohf").open("a") as file:
        file.write(f"\n##f$select_formula_file##\nloadformula${name}\n")
    outcome = cli("decide", gift / "bot.ohf", "--spot", "AhKh")
    assert outcome.out.startswith("call")
    assert REFUSAL in outcome.err


@pytest.mark.parametrize("name", ["../secret.ohf", "..\\secret.ohf", "{}/secret.ohf", "six-max"])
def test_loadformula_would_refuse_a_path_if_a_name_could_spell_one(gift, name):
    """A name in a formula cannot hold `/`, `\\` or `-`, so these are put to the guard directly."""
    with pytest.raises(ohscript.FileError, match=REFUSAL):
        neighbour_path(gift / "bot.ohf", name.format(gift.parent))


@needs_linux
@pytest.mark.parametrize(
    ("link", "status"),
    [("custom_function_library.ohf", 2), ("part.ohf", 1), ("bot.spots", 0), ("other.ohf", 0)],
)
def test_no_link_leads_out_of_the_folder(cli, gift, link, status):
    name_other_files(gift, link)
    outcome = cli("test", gift / "bot.ohf")
    assert outcome.status == status
    assert "RaiseMax" not in outcome.out + outcome.err


@needs_linux
@pytest.mark.parametrize(
    "link", ["custom_function_library.ohf", "part.ohf", "bot.spots", "other.ohf"]
)
def test_hot_reload_follows_no_link_either(gift, link, monkeypatch):
    read = []
    monkeypatch.setattr(
        snapshot, "read_bytes", lambda file, limit: read.append(file) or read_bytes(file, limit)
    )
    name_other_files(gift, link)
    with suppress(ohscript.Error):
        ohscript.HotReload(gift / "bot.ohf", also=[gift / "bot.spots"]).close()
    assert gift / link not in read
    ohscript.HotReload(gift.parent / "secret.ohf").close()
    assert gift.parent / "secret.ohf" in read


def name_other_files(gift, link):
    """The bot names `part.ohf` and `other.ohf`, and `link` leads to the user's file."""
    (gift / link).symlink_to(gift.parent / "secret.ohf")
    if link != "part.ohf":
        (gift / "part.ohf").write_text("##f$part##\n1")
    with (gift / "bot.ohf").open("a") as file:
        file.write("\n// ohscript: library part.ohf")
        file.write("\n##f$select_formula_file##\nloadformula$other$ohf\n")


@needs_linux
def test_loadformula_survives_a_link_to_itself(cli, gift):
    (gift / "loop.ohf").symlink_to("loop.ohf")
    (gift / "bot.ohf").write_text(f"{RAISER}##f$select_formula_file##\nloadformula$loop$ohf\n")
    assert "not loaded" in cli("decide", gift / "bot.ohf", "--spot", "AhKh").err


def test_a_decision_opens_no_file(gift):
    effects = "log$a + msgbox$b + dll$c + me_st_d_1 + vs$listA$prwin + prwin + hi_prwin1 + listA"
    (gift / "bot.ohf").write_text(f"##listA##\nAA\n##f$river##\n{effects}")
    strategy, opened = ohscript.load(gift / "bot.ohf"), []

    def decide():
        return strategy.session(on_warning=str).decide(ohscript.GameState.parse(RIVER))

    decide()  # imports what it needs
    watching = [True]
    sys.addaudithook(lambda event, what: watching and event == "open" and opened.append(what[0]))
    try:
        assert decide().log == ("a", "b")
        Path(__file__).read_bytes()
    finally:
        watching.clear()
    assert list(map(str, opened)) == [__file__]


def test_looking_back_at_earlier_streets_counts_towards_the_limit_on_trials(monkeypatch):
    monkeypatch.setattr(frame, "MAX_TRIALS", 250)

    def decide(body):
        text = f"##f$prwin_number_of_iterations##\n100\n##f$river##\n{body}"
        strategy = ohscript.loads(text, [NO_DEFAULT_BOT])
        return strategy.session().decide(ohscript.GameState.parse(RIVER))

    assert decide("0 * (hi_prwin1 + hi_prwin2)").action == "check"
    with pytest.raises(ohscript.LimitError, match="asks for 300"):
        decide("hi_prwin1 + hi_prwin2 + hi_prwin3")


def test_calls_that_double_are_each_computed_once():
    doubling = "".join(f"##f$n{n + 1}##\nf$n{n} + f$n{n}\n" for n in range(90))
    session = ohscript.loads(f"##f$n0##\n1\n{doubling}").session()
    assert session.evaluate("f$n90", ohscript.GameState.parse("AhKh")) == 2**90


def test_a_flood_of_warnings_is_cut_short():
    warnings = []
    strategy = ohscript.loads("##f$preflop##\n" + " + ".join(["1 / (pot - pot)"] * 300))
    strategy.session(on_warning=warnings.append).decide(ohscript.GameState.parse("AhKh"))
    assert len(warnings) == frame.MAX_WARNINGS


def test_escape_codes_in_a_formula_do_not_reach_the_terminal(cli, gift):
    (gift / "bot.ohf").write_text("##f$preflop##\nWHEN \x1b[2J Call FORCE // \x1b]0;title\x07")
    for command in (("check",), ("upgrade",), ("decide", "--spot=AhKh", "--lenient", "--why")):
        outcome = cli(*command, gift / "bot.ohf")
        assert "\x1b" not in outcome.out + outcome.err


@needs_linux
def test_processes_share_a_cache(gift, tmp_path):
    command = ("decide", gift / "bot.ohf", "--spot", "AhKh")
    cache = {"OHSCRIPT_CACHE_DIR": str(tmp_path / "cache")}
    together = [start(*command, environment=cache) for _ in range(3)]
    outcomes = [*map(finish, together), finish(start(*command, environment=cache))]
    assert {(status, out.split()[0], err) for status, out, err in outcomes} == {(0, b"call", "")}
    assert [entry.suffix for entry in tmp_path.glob("cache/formulas/*")] == [".sections"]
    assert sorted(entry.name for entry in gift.iterdir()) == ["bot.ohf", "notes.txt"]
