"""Decisions, values and errors in a player's words."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from ohscript.errors import Error, FormulaError
from ohscript.game.moves import CALL, RAISE
from ohscript.game.spot_words import amount_text
from ohscript.runtime.chooser import chosen_by
from ohscript.runtime.decision import Decision, DefaultPlay, decision_fields
from ohscript.runtime.rules import Rule
from ohscript.symbols.actions import ACTION_NAMES

NOTHING = "nothing"
ALL_IN = "all-in"
NO_RULE = "no rule"

_LONGEST_RULE = 200


def kind_of(decision: Decision) -> str:
    """fold, check, call, raise, all-in or nothing. A call of the whole stack is a call."""
    if decision.action is RAISE and decision.all_in:
        return ALL_IN
    return decision.action or NOTHING


def short_action(decision: Decision) -> str:
    """As spot text and spot tests write it: `raise 3` is in big blinds."""
    kind = kind_of(decision)
    if kind != RAISE:
        return str(kind)
    return f"raise {amount_text(decision.chips, decision.state.table)}"


def long_action(decision: Decision) -> str:
    """With the amount both in money and in big blinds: `raise to 6 (3bb)`."""
    if decision.action is CALL and decision.all_in:
        return f"{decision} (all in)"
    if decision.action is not RAISE:
        return str(decision)
    blinds = round(decision.chips / decision.state.table.big_blind, 2)
    return f"{decision} ({blinds:.10g}bb{', all in' if decision.all_in else ''})"


def decision_lines(decision: Decision) -> Iterator[str]:
    """The action, and under it the rule and what else there is to say."""
    yield long_action(decision)
    rule = decision.rule
    if chooser := chosen_by(decision):
        yield f"  {chooser}: {shortened(chooser.text, _LONGEST_RULE)}"
    text = rule and f"{rule}: {shortened(rule.text, _LONGEST_RULE)}"
    yield f"  {'sized by ' if chooser else ''}{text or no_rule_text(decision.default_bot)}"
    yield from (f"  adjusted: {adjustment}" for adjustment in decision.adjustments)
    yield from (f"  log: {note}" for note in decision.log)


def spot_decision_fields(decision: Decision) -> dict[str, object]:
    """The same in JSON, with the spot."""
    chooser = chosen_by(decision)
    fields = {"spot": str(decision.state), **decision_fields(decision)}
    return fields | {"chosen_by": chooser and chooser._asdict()}


def value_text(value: float, digits: int = 10) -> str:
    """A number, or the action that it stands for. 0 stays a number, though it is also `Check`."""
    if value and value in ACTION_NAMES:
        return ACTION_NAMES[value]
    return f"{value + 0.0:.{digits if abs(value) < 1000 else 10}g}"


def error_line(error: Error) -> str:
    """For an expression that stands in no file, so that no place or excerpt is worth showing."""
    if not isinstance(error, FormulaError):
        return str(error)
    faults = (found for found in error.diagnostics if found.severity == "error")
    return "; ".join(text for fault in faults for text in (fault.message, fault.help) if text)


def short_place(rule: Rule | None) -> str:
    """The file without its folder, and the line."""
    return f"{PurePath(rule.file).name}:{rule.line}" if rule else NO_RULE


def no_rule_text(default_bot: DefaultPlay | None) -> str:
    """What stands in the place of a deciding rule."""
    return str(default_bot or "no rule answered")


def shortened(text: str, width: int) -> str:
    """Cuts the middle, since a rule's action is at its end."""
    if len(text) <= width:
        return text
    tail = width // 3
    return f"{text[: width - tail - 5].rstrip()} ... {text[-tail:].lstrip()}"


def listed(words: Sequence[str], joiner: str = "and") -> str:
    return f" {joiner} ".join(filter(None, (", ".join(words[:-1]), words[-1])))
