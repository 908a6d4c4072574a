"""Logging, plug-ins and switching formulas."""

from ohscript.errors import Error
from ohscript.symbols.context import Context
from ohscript.symbols.depends import EARLIER_HANDS, EFFECT, EXACT_CARDS, NAMES, SESSION
from ohscript.symbols.registry import Symbol, Unit, family
from ohscript.symbols.table.host import text_after_prefix

# In this order, so that `_UB` gives `_B` and not a blank.
_ESCAPES = (("_B", " "), ("_C", ","), ("_D", "."), ("_N", "\n"), ("_U", "_"))
# A plug-in sees the whole state, and may keep one of its own.
_ANYTHING = EFFECT | SESSION | EXACT_CARDS | NAMES


def _logs(name: str, text: str, value: int) -> Symbol:
    def read(spot: Context) -> int:
        spot.log(text)
        return value

    return Symbol(name, read, "", Unit.NUMBER, (value, value), EFFECT)


@family("log$", "log$<text>", lambda: ["log$Bluffing"])
def log(name: str) -> Symbol:
    """Adds the text to the decision's trace. It is 1, so it can end a chain of `AND`."""
    return _logs(name, text_after_prefix(name, "Bluffing"), 1)


@family("msgbox$", "msgbox$<text>", lambda: ["msgbox$Hello_Bworld"])
def message(name: str) -> Symbol:
    """Adds the text to the decision's trace, and is 0.

    `_B` stands for a blank, `_C` a comma, `_D` a dot, `_N` a new line and `_U` an underscore.
    """
    text = text_after_prefix(name, "Hello_Bworld")
    for escape, character in _ESCAPES:
        text = text.replace(escape, character)
    return _logs(name, text, 0)


@family("loadformula$", "loadformula$<file>", lambda: ["loadformula$headsup$ohf"])
def load_formula(name: str) -> Symbol:
    """Switches to a formula in this one's folder when a hand starts, and is 0.

    Write `$` for the dot, and read it in `f$select_formula_file`.
    """
    file_name = text_after_prefix(name, "headsup$ohf").replace("$", ".")

    def read(spot: Context) -> int:
        spot.request_formula(file_name)
        return 0

    return Symbol(name, read, "", Unit.NUMBER, (0, 0), EFFECT | EARLIER_HANDS)


@family("dll$", "dll$<name>", lambda: ["dll$query"])
def plugin(name: str) -> Symbol:
    """What the host's Python function of that name returns for the game state.

    If the host registered none, it is 0 with a warning.
    """
    key = text_after_prefix(name, "query")

    def read(spot: Context) -> float:
        function = spot.plugins.get(key)
        if function is None:
            spot.warn("no-plugin", f"`{name}` reads 0: the host has no plug-in named `{key}`")
            return 0
        answer = function(spot.state)
        try:
            return float(answer)
        except (TypeError, ValueError, OverflowError):
            raise Error(f"the plug-in for `{name}` returned {answer!r:.60}, not a number") from None

    return Symbol(name, read, "", Unit.NUMBER, depends=_ANYTHING)
