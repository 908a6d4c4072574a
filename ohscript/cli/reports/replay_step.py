"""One hand, action by action. On a terminal it waits after each of the strategy's turns."""

import sys
from collections.abc import Iterator

from ohscript.cli.output import cell_text, show
from ohscript.cli.reports.replay import rule_text
from ohscript.cli.reports.replay_turns import AFTER_MARK
from ohscript.runtime.rules import Rule
from ohscript.runtime.wording import NOTHING, value_text
from ohscript.web.table_view import View

_VERBS = {"fold": "folds", "check": "checks", "call": "calls", "bet": "bets", "raise": "raises to"}


def walk_through(hand: View) -> None:
    table, (*steps, result) = hand["table"], hand["steps"]
    waits = sys.stdin.isatty() and sys.stdout.isatty()
    show(f"Hand {hand['id']}: {table['game']} ({hand['place']})")
    start = steps[0]
    for chair, seat in enumerate(table["seats"]):
        if seat and seat["position"]:
            stack = _blinds(start["stacks"][chair] + start["bets"][chair], table)
            cards = " ".join(seat["cards"]) * seat["hero"]
            show(f"  {_who(table, chair):<24} {stack:>9}  {cards}".rstrip())
    street = None
    for step in steps:
        if street != (street := step["street"]):
            show(_street(step, table))
        move = step["move"]
        amount = f" {_blinds(move['chips'], table)}" * bool(move["chips"])
        all_in = ", all in" * move["all_in"]
        show(f"  {_who(table, step['actor'])} {_VERBS[move['action']]}{amount}{all_in}")
        if "turn" in step:
            show("\n".join(f"      {line}" for line in _turn(step, table)))
            waits = waits and _wants_next()
    show("\n".join(_result(result, table)))


def _wants_next() -> bool:
    print("[Enter: next turn; a: all the rest] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline() == "\n"


def _blinds(chips: int, table: View) -> str:
    return f"{round(chips / table['big_blind'], 2):.10g}bb"


def _who(table: View, chair: int) -> str:
    seat = table["seats"][chair]
    return f"{seat['position']} {cell_text(seat['name'])}".strip()


def _street(step: View, table: View, title: str = "") -> str:
    words = (title or step["street"].title(), *step["board"])
    return f"\n{' '.join(words)}, pot {_blinds(step['pot'], table)}"


def _turn(step: View, table: View) -> Iterator[str]:
    turn = step["turn"]
    if turn["error"]:
        yield f"the formula failed: {turn['error']}"
    else:
        action = turn["action"] or NOTHING
        if turn["chips"]:
            action = f"{'raise to' if any(step['bets']) else 'bet'} {_blinds(turn['chips'], table)}"
        verdict = "agrees" if turn["agrees"] else "DISAGREES"
        after = f" {AFTER_MARK}" * turn["after_disagreement"]
        yield f"strategy {verdict}: {action}{after}"
        yield turn["default_bot"] or rule_text(turn["rule"] and Rule(**turn["rule"]))
    yield from turn["notes"]
    for text, value in turn["symbols"]:
        yield f"{text} = {'?' if value is None else value_text(value, 4)}"
    yield f"turn {turn['action_index']}: {turn['spot']}"


def _result(result: View, table: View) -> Iterator[str]:
    yield _street(result, table, "Result")
    yield from (f"  run again: {' '.join(board)}" for board in result["other_boards"])
    for chair, seat in enumerate(table["seats"]):
        if seat and result["playing"] >> chair & 1:
            won = result["won"][chair]
            words = [f"has {' '.join(seat['cards'])}"] * bool(seat["cards"])
            if names := result["hand_names"][chair]:
                words[0] += f" ({'; '.join(names)})"
            words += [f"wins {_blinds(won, table)}"] * bool(won)
            yield f"  {_who(table, chair)} {' and '.join(words)}".rstrip()
