"""The situations that players were in before the flop, and what they did in each."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ohscript.game.betting import Betting
from ohscript.game.log_replay import turns_in
from ohscript.game.moves import CALL, FOLD, PREFLOP, RAISE, Action, Post
from ohscript.game.table import Limit

# Chair, situation, action. Where a situation only happens or not, the action is `YES` or `NO`.
Event = tuple[int, str, Action]
YES, NO = CALL, FOLD
DEALT = ("dealt", YES)

# From the button backwards.
SIX_MAX_SEATS = ("btn", "co", "mp", "ep")
FULL_RING_SEATS = ("btn", "co", "mp2", "mp1", "mp", "ep1", "ep")

_FIXED_LIMIT = Limit.FIXED_LIMIT

# Chair, action, and whether a raise was possible.
PreflopStep = tuple[int, Action, bool]


def read_preflop(betting: Betting) -> "Preflop":
    return preflop_of(betting, preflop_steps(betting))


def preflop_of(betting: Betting, steps: Iterable[PreflopStep]) -> "Preflop":
    """What would be counted if the hand at that table went by `steps`."""
    blinds = (betting.small_blind_chair, betting.big_blind_chair)
    return _shared(betting.order, blinds, len(betting.table.seats) == 6, tuple(steps))


def preflop_steps(betting: Betting) -> list[PreflopStep]:
    """One for each action before the flop."""
    steps: list[PreflopStep] = []
    may_be_barred = betting.table.limit is _FIXED_LIMIT  # only a cap or an all-in bars a raise
    for kind, street, chair, _, total, faced, balance, _, _, _ in betting.log:
        if street != PREFLOP:
            break
        if not balance:
            may_be_barred = True
        if type(kind) is Action:
            steps.append((chair, kind, kind is RAISE or total + balance > faced))
    if may_be_barred:
        first = sum([type(move.kind) is Post for move in betting.log])
        for turn in turns_in(betting, betting.order):
            if turn.street != PREFLOP:
                break
            chair, action, _ = steps[place := len(turn.log) - first]
            if action is not RAISE and not turn.options(chair).max_raise:
                steps[place] = chair, action, False
    return steps


class Preflop:
    """One way for the preflop betting to go. Hands that go the same way share one."""

    def __init__(
        self,
        order: tuple[int, ...],
        blinds: tuple[int, int],
        six_max: bool,
        steps: Iterable[PreflopStep],
    ) -> None:
        self._order, self._six_max = order, six_max
        self._small_blind, self._big_blind = blinds
        self._callers = 0  # since the last raise
        self._stolen = self._squeezed = False
        self.raisers: list[int] = []  # the opener, the 3-bettor, and so on
        self.faced_reraise: set[int] = set()
        self.lines: dict[int, tuple[Action, ...]] = {}  # each chair's actions
        self.counted = {chair: [DEALT] for chair in order}
        for chair, situation, action in self._events(steps):
            self.counted[chair].append((situation, action))

    def _events(self, steps: Iterable[PreflopStep]) -> Iterator[Event]:
        raisers, lines = self.raisers, self.lines
        could_raise: set[int] = set()
        called_raise: dict[int, bool] = {}
        for chair, action, can_raise in steps:
            line = lines.get(chair, ())
            lines[chair] = (*line, action)
            if can_raise:
                could_raise.add(chair)
            if raisers:
                limp_call = len(raisers) == 1 and CALL in line
                if not called_raise.get(chair):
                    called_raise[chair] = action is CALL and not limp_call
                found = self._facing_raise(chair, can_raise)
            else:
                found = self._unopened(chair) if can_raise and not self._callers else []
            for situation in found:
                yield chair, situation, action
            if action is RAISE:
                self._stolen |= "steal" in found
                self._squeezed |= "squeeze" in found
                self._callers = 0
                raisers.append(chair)
            elif action is CALL:
                self._callers += 1
        for chair, line in lines.items():
            boldest = RAISE if RAISE in line else CALL if CALL in line else FOLD
            yield chair, "preflop", boldest
            if chair in could_raise:
                yield chair, "could raise", boldest
        for chair, called in called_raise.items():
            yield chair, "called raise", YES if called else NO

    def _unopened(self, chair: int) -> list[str]:
        found = ["unopened"]
        if chair == self._big_blind:
            return found
        names, size = (SIX_MAX_SEATS, "6max") if self._six_max else (FULL_RING_SEATS, "9max")
        places = len(self._order) - 1 - self._order.index(chair)
        small_blind = chair == self._small_blind
        if small_blind:
            found.append(f"unopened sb_{size}")
        if places < len(names) and (places == 0 or not small_blind):
            found.append(f"unopened {names[places]}_{size}")
        if small_blind or places <= 1:
            found.append("steal")
        return found

    def _facing_raise(self, chair: int, can_raise: bool) -> list[str]:
        raises = len(self.raisers)
        if raises == 1:
            found = (["3bet", "squeeze"] if self._callers else ["3bet"]) if can_raise else []
            blinds = {self._small_blind: "sb", self._big_blind: "bb"}
            if self._stolen and not self._callers and chair in blinds:
                found.append(f"{blinds[chair]} faces steal")
                found += [f"{blinds[chair]} resteal", "resteal"] * can_raise
            return found
        self.faced_reraise.add(chair)
        opener = chair == self.raisers[0]
        found = ["faces 3bet" if raises == 2 else "faces 4bet"]
        if can_raise:
            found += ["4bet", "opener 4bet"] if opener else ["4bet"]
        if raises == 2 and opener:
            found += ["opener faces 3bet"] + ["faces resteal"] * self._stolen
        if raises == 2 and self._squeezed:
            found += ["faces squeeze", f"{'opener' if opener else 'caller'} faces squeeze"]
        return found


_shared = lru_cache(maxsize=2048)(Preflop)
