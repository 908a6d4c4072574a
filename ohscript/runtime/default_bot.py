"""The default bot: a shipped strategy that plays the turns which an OpenPPL formula leaves open.

It is a program of its own, run in a frame of its own, so its functions, lists, variables and random
draws never meet the formula's. It plays what it would if it were asked about the spot by itself:
where its rules build on earlier turns, it first looks at those of hero's turns that it has not
seen. Its variables wait among the formula's, under names that no formula can write, so that
whatever forks or shares a turn takes them along. It remembers nothing from earlier hands.
"""

from collections.abc import Callable, Mapping
from functools import cache, lru_cache

from ohscript.game.moves import RAISE
from ohscript.game.state import GameState
from ohscript.game.table import Limit
from ohscript.language import read_formula
from ohscript.runtime.choice import Choice
from ohscript.runtime.decision import Decision, DefaultPlay
from ohscript.runtime.frame import Frame
from ohscript.runtime.layers import shipped_strategies
from ohscript.runtime.program import Program
from ohscript.runtime.progress import TurnEnd, Turns
from ohscript.runtime.rules import RAN_OFF_THE_END
from ohscript.runtime.standard import DEFAULT_PREFIX, EVENTS
from ohscript.symbols.table.game import is_tournament

# In big blinds. The tournament strategy pushes or folds, which deeper stacks should not.
SHORT_STACK = 20
# Under this, a traced frame's `facts` have the default bot's own decision and frame.
DEFAULT_TURN = "the default bot's turn"

_ITS_VARIABLE = "default bot: "
_HAS_SEEN = "the default bot has seen turn "


def why_left_open(frame: Frame, choice: Choice) -> str:
    """Why the formula has no answer, or nothing if it has one. `Check` is an answer."""
    program = frame.program
    if frame.keys().isdisjoint(program.open_marks):
        return ""
    street_key = program.street_keys[frame.street]
    # With the street's function at 0, only an action function such as `f$allin` can raise.
    if frame[street_key] or choice.action is RAISE:
        return ""
    endings = dict(frame.trail)
    name: str | None = street_key
    # One street's function may hand on to another's, as in `##f$river## f$turn`.
    while name is not None and name not in frame.given:
        if role := program.open_streets.get(name):
            if name not in program.definitions:
                return f"the formula has no {role}"
            if DEFAULT_PREFIX + role in frame:
                return f"no rule of {role} answers"
        index = endings.pop(name, RAN_OFF_THE_END)
        is_rule = index != RAN_OFF_THE_END
        name = program.link(name, index).hands_to if is_rule else frame.targets.get(name)
    return ""


def strategy_for(frame: Frame) -> str:
    table = frame.table
    if frame.omaha:
        return "omaha"
    if table.limit is Limit.FIXED_LIMIT:
        return "fixed-limit"
    if frame.given.get("istournament", is_tournament(frame)):
        stacks = {chair: seat.stack for chair, seat in enumerate(table.seats) if seat}
        if min(stacks.pop(frame.hero), max(stacks.values())) <= SHORT_STACK * table.big_blind:
            return "sit-and-go"
    return "six-max"


@cache
def shipped_program(name: str) -> Program:
    return Program([read_formula(shipped_strategies()[name])])


def play_default(
    frame: Frame, cause: str, play: Callable[[Frame], Choice]
) -> tuple[Choice, DefaultPlay]:
    """`frame` is the formula's. `play` takes one program's turn, with no default bot behind it."""
    name = strategy_for(frame)
    program = shipped_program(name)
    # Another table's name gives it other draws.
    setup = frame.start.setup._replace(table=frame.start.setup.table + _ITS_VARIABLE)
    start = frame.start._replace(setup=setup, memory={}, events=frozenset(EVENTS), warnings=())

    def take(state: GameState, earlier: Turns, pins: Mapping[str, float]) -> tuple[Frame, Choice]:
        own = frame.for_other_program(program, start, earlier, state, pins)
        choice = play(own)
        frame.passing |= own.passing
        for key in own:
            frame.passing |= _depends(program, key)
        return own, choice

    turns: Turns = ()
    if program.builds_on_turns:
        states = frame.state.earlier_turns()
        turns = _turns_seen(frame, states)
        for state in states[len(turns) :]:
            turns = (*turns, take(state, turns, {})[0].end())
    own, choice = take(frame.state, turns, _pinned_symbols(frame))
    if program.builds_on_turns:
        frame.switch_on(f"{_HAS_SEEN}{len(turns) + 1}")
        for variable in own.variables:
            frame.switch_on(_ITS_VARIABLE + variable)
    decision = Decision(own, choice)
    if frame.is_traced:
        frame.facts[DEFAULT_TURN] = decision, own
    return choice._replace(source=None), DefaultPlay(name, cause, decision.rule)


def _turns_seen(frame: Frame, states: list[GameState]) -> Turns:
    """Hero's earlier turns up to the last that the default bot played, as it left them."""
    seen = max(
        (n for n in range(1, len(states) + 1) if f"{_HAS_SEEN}{n}" in frame.variables), default=0
    )
    own = (name for name in frame.variables if name.startswith(_ITS_VARIABLE))
    variables = frozenset(name.removeprefix(_ITS_VARIABLE) for name in own)
    return tuple(TurnEnd(state, {}, {}, {}, variables, "", False, 0, ()) for state in states[:seen])


def _pinned_symbols(frame: Frame) -> Mapping[str, float]:
    """The host's pins that describe the table, and not the formula's own names."""
    return {key: value for key, value in frame.given.items() if frame.program.meaning(key).symbol}


@lru_cache(maxsize=4096)
def _depends(program: Program, key: str) -> int:
    return int(program.own_depends(key))
