"""OpenPPL: the helpers of OpenHoldem's library.

That library is a formula, so a bot can call any function in it. The twins of public symbols work
here too. The other helpers are listed by topic in `library_helpers.tsv`, only to explain the error.
"""

from functools import cache
from pathlib import Path

from ohscript.symbols.registry import BadName, Symbol, family, named


def _twin(name: str) -> Symbol | None:
    """The built-in itself, so that a formula's own `HaveSet` may build on `HoldEm_HaveSet`."""
    public = named(name.partition("_")[2])
    if public and public.is_library:
        return public._replace(name=name, doc="", series="")
    return refuse_helper(name)


@family("HoldEm_", "HoldEm_<name>", lambda: ("HoldEm_HaveSet", "HoldEm_MyKicker"))
def holdem_twin(name: str) -> Symbol | None:
    """The OpenPPL symbol of that name: `HoldEm_HaveSet` is `HaveSet`."""
    return _twin(name)


@family("Omaha_", "Omaha_<name>", lambda: ("Omaha_HaveSet", "Omaha_MyKicker"))
def omaha_twin(name: str) -> Symbol | None:
    """The OpenPPL symbol of that name: `Omaha_HaveSet` is `HaveSet`."""
    return _twin(name)


@cache
def _topics_by_helper() -> dict[str, str]:
    text = Path(__file__).with_name("library_helpers.tsv").read_text(encoding="ascii")
    rows = (line.split("\t") for line in text.splitlines()[1:])
    return {name: topic for topic, names in rows for name in names.split()}


@family("", "<helper>", lambda: ())
def refuse_helper(name: str) -> Symbol | None:
    """The library's other inner functions, such as `RankBitsCommonFlop`, are refused. A bot that
    needs them can be given OpenHoldem's own library with `--library`."""
    if name[:1].isupper() and (topic := _topics_by_helper().get(name)):
        raise BadName(
            f"`{name}` is an inner helper of OpenHoldem's OpenPPL library ({topic}), which is not "
            "built in here: use a public symbol, or give that library's folder as a `--library`"
        )
    return None
