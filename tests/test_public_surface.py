"""What programs may rely on. `public_surface.txt` is a pinned signature: lines may be added to it,
and to a line's end, but nothing may be taken away."""

import inspect
import io
from enum import Enum

import ohscript
from ohscript.cli import command_names, command_parser
from tests.support import ROOT

SPOT = ("--spot", "6max; BTN AhKh; UTG raise 3")
HISTORY = ROOT / "examples/session.txt"
CONSTRUCTED = ("HotReload", "Range")
REPORTS = {
    "chart": ("starter", *SPOT),
    "check": (ROOT / "examples/session.txt",),
    "decide": ("starter", *SPOT, "--why"),
    "diff": ("starter", "six-max", "--hands", 20),
    "equity": ("AhKh", "QQ"),
    "eval": ("pot", *SPOT),
    "find": ("starter", "--tries", 20),
    "exploit": ("fold", "--hands", 1),
    "hands": (HISTORY,),
    "match": ("fold", "call", "--hands", 4),
    "range": ("AA",),
    "replay": ("starter", HISTORY),
    "serve": ("starter",),
    "symbols": ("nouts",),
    "tablemap": ("6max",),
    "test": ("starter",),
    "upgrade": ("old.txt",),
}


def parameters(function):
    return [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]


def samples():
    """For the attributes that a class sets only on its instances."""
    session = ohscript.load("starter").session()
    made = (
        *(session, session.decide(ohscript.GameState.parse("AhKh")), ohscript.Range("AA")),
        *(
            next(ohscript.read_hands(HISTORY)),
            ohscript.FormulaError([]),
            ohscript.RangeError("", ""),
        ),
    )
    return {type(sample): dir(sample) for sample in made}


def exported():
    attributes = samples()
    for name in ohscript.__all__:
        value = getattr(ohscript, name)
        if inspect.isfunction(value):
            yield f"{name}()", parameters(value)
        elif inspect.isclass(value) and issubclass(value, Enum):
            yield name, [member.value for member in value]
        elif inspect.isclass(value):
            own = {key: member for key, member in vars(value).items() if key[0] != "_"}
            yield name, [*own, *attributes.get(value, ())]
            if name in CONSTRUCTED:
                yield f"{name}()", parameters(value)
            for key in own:
                if inspect.isfunction(method := getattr(value, key)):
                    yield f"{name}.{key}()", parameters(method)


def options():
    for name in command_names():
        parser = command_parser(name)
        flags = (flag for action in parser._actions[1:] for flag in action.option_strings)
        yield f"ohscript {name}", list(flags)


def surface(cli):
    fields = {
        f"json {name}": list(cli(name, *words, "--format", "json").rows[0])
        for name, words in REPORTS.items()
    }
    return {**dict(exported()), **dict(options()), **fields}


def test_the_public_surface_is_as_pinned(cli, write, monkeypatch):
    write("old.txt", "custom\npreflop\nwhen others call force\n")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"AhKh")))
    lines = (ROOT / "tests/public_surface.txt").read_text(encoding="utf-8").splitlines()
    pinned = {key: set(words.split()) for key, _, words in (line.partition(":") for line in lines)}
    found = {key: set(words) for key, words in surface(cli).items()}
    assert {key: words - found[key] for key, words in pinned.items() if words - found[key]} == {}
    # Classes also have members for ohscript's own use. All else is public, and so must be pinned.
    assert {key for key in found if "." not in key} <= pinned.keys()
    assert {key: found[key] for key in found if " " in key}.items() <= pinned.items()


def test_a_rule_is_the_same_object_in_every_command(cli):
    for name in ("chart", "decide", "diff", "find", "replay", "test"):
        rules = [row["rule"] for row in cli(name, *REPORTS[name], "--format", "json").rows]
        assert {tuple(rule) for rule in rules if rule} == {("file", "line", "function", "text")}
