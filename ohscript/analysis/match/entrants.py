"""Who can take a seat: formulas, the baselines and Python functions."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ohscript.errors import Error, FileError, did_you_mean
from ohscript.files import StrPath
from ohscript.game.moves import RAISE, Action
from ohscript.game.state import GameState
from ohscript.runtime.layers import shipped_strategies
from ohscript.runtime.players import require_player
from ohscript.runtime.program import Program
from ohscript.runtime.strategy import Strategy, load, loads

Function = Callable[[GameState], Any]
Player = Strategy | StrPath | Function

BASELINES = {
    "always-call": "Call",
    "always-fold": "Fold",
    "always-raise": "Raise",
    "random": "f$draw < 1 / 3 ? Fold : f$draw < 2 / 3 ? Call : RaisePot\n##f$draw##\nrandom",
}


class Entrant(NamedTuple):
    name: str
    plays: Strategy | Function
    is_baseline: bool = False
    remembers: bool = False  # whether earlier hands reach its play

    @property
    def program(self) -> Program | None:
        return self.plays.program if isinstance(self.plays, Strategy) else None


def enter(players: Iterable[Player], loader: Callable[[str], Strategy] = load) -> list[Entrant]:
    """Entrants with names that tell them apart. `loader` reads formula files."""
    players = list(players)
    entrants = [_entrant(player, loader) for player in players]
    names = Counter(entrant.name for entrant in entrants)
    seen, first_copies = Counter[str](), dict[object, Strategy]()
    for index, (player, entrant) in enumerate(zip(players, entrants, strict=True)):
        name = entrant.name
        if names[name] > 1 and isinstance(player, str | os.PathLike) and players.count(player) == 1:
            name = os.fspath(player)
        seen[name] += 1
        plays, remembers = entrant.plays, False
        if isinstance(plays, Strategy):
            # Two copies of a formula share their decisions in the betting tree.
            plays = first_copies.setdefault(plays.__reduce__()[1], plays)
            remembers = bool(plays.program.remembers())
        name = name if seen[name] == 1 else f"{name} #{seen[name]}"
        entrants[index] = Entrant(name, plays, entrant.is_baseline, remembers)
    return entrants


def _entrant(player: Player, loader: Callable[[str], Strategy]) -> Entrant:
    if isinstance(player, Strategy):
        require_player(player.program)
        return Entrant(player.name, player)
    if callable(player):
        return Entrant(getattr(player, "__name__", type(player).__name__), player)
    name = os.fspath(player)
    if not Path(name).is_file():
        for baseline in BASELINES:
            if name in (baseline, baseline.removeprefix("always-")):
                return Entrant(baseline, _baseline(baseline), is_baseline=True)
        known = (*shipped_strategies(), *BASELINES)
        if name not in known and not Path(name).suffix:
            hint = did_you_mean(name, known) or f", and not one of {', '.join(known)}"
            raise FileError(f"`{name}` is not a formula file{hint}")
    return _entrant(loader(name), loader)


@cache
def _baseline(name: str) -> Strategy:
    streets = "".join(f"##f${street}##\nf$any\n" for street in ("preflop", "flop", "turn", "river"))
    return loads(f"{streets}##f$any##\n{BASELINES[name]}")


def ask(entrant: Entrant, state: GameState) -> tuple[Action, int]:
    """A function's answer: `"call"`, `("raise", amount)`, or anything with `action` and `amount`.

    A raise without an amount is the minimum. Where checking is free, a fold or call is a check.
    """
    assert not isinstance(entrant.plays, Strategy)
    answer = entrant.plays(state)
    word, amount = getattr(answer, "action", answer), getattr(answer, "amount", None)
    if isinstance(answer, Sequence) and not isinstance(answer, str) and len(answer) == 2:
        word, amount = answer
    to_call, smallest, _ = state.betting.options(state.hero)
    try:
        action = Action(word or "fold")
        if action is RAISE:
            chips = None if amount is None else state.table.nearest_chips(Decimal(str(amount)))
            return (action, chips or smallest) if smallest or chips else _passive(to_call)
    except (ValueError, ArithmeticError):
        raise Error(
            f"{entrant.name} answered {answer!r:.60} in `{state}`: "
            'return "fold", "check", "call" or ("raise", amount)'
        ) from None
    return _passive(to_call) if action is Action.CALL or not to_call else (action, 0)


def _passive(to_call: int) -> tuple[Action, int]:
    return Action.CALL if to_call else Action.CHECK, 0
