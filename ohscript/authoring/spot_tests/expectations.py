"""What a spot test expects: the part after `=>`."""

import re
from functools import lru_cache
from typing import NamedTuple

from ohscript.errors import Error, FormulaError, did_you_mean
from ohscript.game.moves import RAISE
from ohscript.game.spot_words import AMOUNT, NUMBER, read_amount
from ohscript.game.state import GameState
from ohscript.language import words
from ohscript.runtime.decision import Decision
from ohscript.runtime.operators import EPSILON
from ohscript.runtime.standard import STREET_FUNCTIONS
from ohscript.runtime.strategy import Strategy, loads
from ohscript.runtime.wording import ALL_IN, NOTHING

_ACTIONS = "fold, check, call, raise, `raise 3`, all-in"
_FORMS = f"{_ACTIONS}, or `EXPRESSION = VALUE`"
_PLAIN = {
    **{word: word for word in ("fold", "check", "call", "raise", NOTHING)},
    "bet": "raise",
    **dict.fromkeys((ALL_IN, "allin", "all in"), ALL_IN),
}
_SIZED = re.compile(rf"(?:raise|bet) (?:to )?({AMOUNT})", re.IGNORECASE)
_OPENPPL_SIZED = re.compile(rf"(raiseto|raiseby) ({NUMBER} ?%?)", re.IGNORECASE)
_COMPARISON = re.compile(r"[<>=]|~~")
_EQUATION = re.compile(
    rf"(.*[^<>=!])==? ?([-+]?{NUMBER}(?:e[-+]?\d+)?|[\w$]+)(?: ?(?:\+-|\+/-|±) ?({NUMBER}))?"
)
_BRACKETS = re.compile(r"[(\[{].*[)\]}]")
_LONE_EQUALS = re.compile(r"(?<![<>=!])=(?!=)")


class ExpectedAction(NamedTuple):
    action: str
    chips: int | None = None  # a raise's total; None is any size

    def is_met_by(self, decision: Decision) -> bool:
        if self.action == ALL_IN:
            return decision.all_in
        played = decision.action or NOTHING
        return played == self.action and self.chips in (None, decision.chips)


class ExpectedActions(NamedTuple):
    """`call`, `call or raise`, `not fold`."""

    choices: tuple[ExpectedAction, ...]
    negated: bool

    def is_met_by(self, decision: Decision) -> bool:
        return any(choice.is_met_by(decision) for choice in self.choices) != self.negated


class ExpectedValue(NamedTuple):
    expression: str
    value: str  # a number or a name
    tolerance: float = 0

    def is_met_by(self, found: float, wanted: float) -> bool:
        return found == wanted or abs(found - wanted) < self.tolerance + EPSILON


Expectation = ExpectedActions | ExpectedValue


def read_expectation(text: str, state: GameState) -> Expectation:
    text = " ".join(text.split())
    if not text:
        raise Error(f"nothing follows `=>`: write {_FORMS}")
    if _COMPARISON.search(text):
        return _read_value(text)
    if not state.is_heros_turn:
        raise Error("it is not hero's turn in this spot, so there is no action to test")
    return read_actions(text, state, _FORMS)


def read_actions(text: str, state: GameState, forms: str = _ACTIONS) -> ExpectedActions:
    """`forms` are what an error offers instead."""
    text = " ".join(text.split())
    negated = text.lower().startswith("not ")
    choices = re.split(" or ", text[4:] if negated else text, flags=re.IGNORECASE)
    return ExpectedActions(tuple(_read_action(choice, state, forms) for choice in choices), negated)


def _read_value(text: str) -> ExpectedValue:
    found = _EQUATION.fullmatch(text)
    if not found:
        return ExpectedValue(f"!!({text})", "true")
    expression = found[1].strip()
    if _LONE_EQUALS.search(_BRACKETS.sub("", expression)):
        raise Error(f"with more than one `=` this could be misread: write `({text}) = true`")
    return ExpectedValue(expression, found[2].removeprefix("+"), float(found[3] or 0))


def _read_action(text: str, state: GameState, forms: str) -> ExpectedAction:
    if text.lower() in _PLAIN:
        return ExpectedAction(_PLAIN[text.lower()])
    if found := _SIZED.fullmatch(text):
        return ExpectedAction(RAISE, read_amount(found[1], state.table))
    if found := _OPENPPL_SIZED.fullmatch(text):
        return _as_played(f"{words.ACTION_SPELLINGS[found[1].lower()]} {found[2]}", state)
    if (word := words.ACTION_SPELLINGS.get(text.lower())) in words.FIXED_ACTIONS:
        return _as_played(str(word), state)
    hint = did_you_mean(text[:60], [*_PLAIN, *words.FIXED_ACTIONS]) or f": write {forms}"
    raise Error(f"`{text[:60]}` is not an action{hint}")


def _as_played(action: str, state: GameState) -> ExpectedAction:
    """What an OpenPPL action such as `RaisePot` comes to in this spot."""
    decision = _always(action).session().decide(state)
    return ExpectedAction(decision.action or NOTHING, decision.chips)


@lru_cache(maxsize=64)
def _always(action: str) -> Strategy:
    rule = f"WHEN Others {action} FORCE"
    try:
        return loads("".join(f"##{name}##\n{rule}\n" for name in STREET_FUNCTIONS.values()))
    except FormulaError:
        raise Error(f"`{action}` is not an action: write {_ACTIONS}") from None
