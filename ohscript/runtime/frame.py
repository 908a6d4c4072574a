"""One look at the table: the values computed so far, and what the formula did meanwhile."""

from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ohscript.cards import mask_of
from ohscript.errors import Diagnostic, LimitError
from ohscript.game.state import GameState
from ohscript.language import tree
from ohscript.ranges.lists import HandList
from ohscript.runtime.operators import Place
from ohscript.runtime.rules import Firing
from ohscript.symbols.context import Draw, Plugin
from ohscript.symbols.past import Past, Statistics

if TYPE_CHECKING:
    from ohscript.runtime.program import Program

MAX_CALL_DEPTH = 100
MAX_TRIALS = 10**8
MAX_WARNINGS = 100

# How a value is stored: not at all, for the decision, or for the decision as a nested call's.
VOLATILE, KEPT, CALLED = range(3)


class Setting(NamedTuple):
    """What a session fixes for all its hands."""

    seed: int
    statistics: Statistics
    opponent_ranges: Mapping[int, Any]
    plugins: Mapping[str, Plugin]


class Arrival(NamedTuple):
    """What a turn inherits. Nothing in it is changed, so a turn can be taken again from it."""

    program: "Program"
    setting: Setting
    past: Past
    hand_key: str
    memory: Mapping[str, float]
    variables: frozenset[str] | set[str]
    turns: Mapping[int, "Frame"]  # hero's last on each street so far
    events: frozenset[str]  # the `f$ini_…` functions that are due
    requested_formula: str = ""
    turn_times: tuple[datetime, ...] = ()


@lru_cache(maxsize=16)
def _chips_per_money(unit: Decimal) -> float:
    return float(1 / unit)


@cache
def _blake2b() -> Any:
    from hashlib import blake2b  # slow to import, and most expressions draw nothing

    return blake2b


class Frame(dict[str, float]):
    """The `Context` that symbols read. Compiled formulas index it, and a miss computes a value."""

    __slots__ = (
        *("arrival", "program", "bindings", "given", "state", "betting", "table", "host", "hero"),
        *("street", "hole", "board", "hole_mask", "board_mask", "omaha", "per_money", "deciding"),
        *("facts", "past", "memory", "variables", "trail", "trace", "targets", "notes"),
        *("warnings", "depth", "trials", "payer", "draws", "requested_formula"),
    )

    def __init__(
        self,
        arrival: Arrival,
        state: GameState,
        given: Mapping[str, float],
        *,
        deciding: bool,
        traced: bool = False,
    ) -> None:
        self.update(given)
        self.given = given
        self.arrival = arrival
        self.program = arrival.program
        self.bindings = self.program.traced_bindings if traced else self.program.bindings
        self.state = state
        self.betting = betting = state.betting
        self.table = betting.table
        self.host = state.host
        self.hero = state.hero
        self.street = betting.street
        self.hole = state.hole
        self.board = betting.board
        self.hole_mask = mask_of(state.hole)
        self.board_mask = mask_of(betting.board)
        self.omaha = self.table.variant != "holdem"
        self.per_money = _chips_per_money(self.table.unit)
        self.deciding = deciding
        self.facts: dict[object, Any] = {}
        self.past = arrival.past
        self.memory = dict(arrival.memory)
        self.variables = set(arrival.variables)
        self.requested_formula = arrival.requested_formula
        self.trail: list[Firing] = []
        self.trace: dict[Place, float] = {}  # every expression's value, if traced
        self.targets: dict[str, str] = {}  # what each multiplexed name became
        self.notes: list[str] = []
        self.warnings: list[Diagnostic] = []
        self.depth = self.trials = self.draws = 0
        self.payer: Frame | None = None  # the later turn that looks back at this one

    def __missing__(self, name: str) -> float:
        read, storage = self.bindings[name]
        if storage == KEPT:
            value = self[name] = float(read(self))
        elif storage == CALLED:
            self.depth += 1
            if self.depth > MAX_CALL_DEPTH:
                raise self._too_deep(name)
            value = self[name] = read(self)
            self.depth -= 1
        else:
            value = float(read(self))
        return value

    def fork(self, given: Mapping[str, float], *, traced: bool = False) -> "Frame":
        """The same turn as it now stands, to read from without changing this one."""
        twin = Frame(self.arrival, self.state, given, deciding=False, traced=traced)
        twin.memory, twin.variables = dict(self.memory), set(self.variables)
        if given == self.given and not traced:
            twin.update(self)
            twin.facts.update(self.facts)
            twin.draws = self.draws
        return twin

    def _too_deep(self, name: str) -> LimitError:
        self.depth = 0
        section = self.program.definitions.get(name)
        place = f"{section.file}:{section.line}: " if section else ""
        return LimitError(
            f"{place}calls nest more than {MAX_CALL_DEPTH} deep at `{name}`: "
            "a function probably calls itself, directly or through others"
        )

    def read_for(self, name: str, target: str) -> float:
        self.targets[name] = target
        return self[target]

    @property
    def statistics(self) -> Statistics:
        return self.arrival.setting.statistics

    @property
    def opponent_ranges(self) -> Mapping[int, Any]:
        return self.arrival.setting.opponent_ranges

    @property
    def plugins(self) -> Mapping[str, Plugin]:
        return self.arrival.setting.plugins

    @property
    def turn_times(self) -> tuple[datetime, ...]:
        return self.arrival.turn_times

    def defines(self, name: str) -> bool:
        return name in self.program.definitions

    def mentions(self, name: str) -> bool:
        return name in self.program.mentioned

    def hand_list(self, name: str) -> HandList | None:
        return self.program.lists.get(name)

    def last_turn(self, street: int) -> "Frame | None":
        if street == self.street:
            return self
        earlier = self.arrival.turns.get(street)
        if earlier is not None and (Frame, street) not in self.facts:
            twin = self.facts[Frame, street] = earlier.fork(earlier.given)
            twin.warnings, twin.payer = self.warnings, self
        return self.facts.get((Frame, street))

    def seed(self, stream: str, draw: Draw = Draw.TURN) -> int:
        key = [self.arrival.setting.seed, self.arrival.hand_key, self.hero, stream]
        if draw is Draw.STREET:
            key.append(self.street)
        elif draw is not Draw.HAND:
            key.append(len(self.betting.log))
        if draw is Draw.READ:
            self.draws += 1
            key.append(self.draws)
        return int.from_bytes(_blake2b()(ascii(key).encode(), digest_size=8).digest())

    def spend_trials(self, trials: int) -> None:
        if self.payer is not None:
            self.payer.spend_trials(trials)
        self.trials += trials
        if self.trials > MAX_TRIALS:
            raise LimitError(
                f"one decision may sample {MAX_TRIALS:,} deals, and this one asks for "
                f"{self.trials:,}: lower `f$prwin_number_of_iterations`"
            )

    def warn(self, code: str, message: str) -> None:
        self.report(Diagnostic(code, message, "warning"))

    def warn_at(self, place: Place, code: str, message: str) -> None:
        name, start, end = place
        section = self.program.section_named(name)
        self.report(section.diagnostic(tree.Number(0, start, end), code, message, "warning"))

    def warn_holdem_only(self, name: str) -> None:
        self.warn("holdem-only", f"`{name}` is for hold'em only, and reads 0 in Omaha")

    def report(self, warning: Diagnostic) -> None:
        if len(self.warnings) < MAX_WARNINGS and warning not in self.warnings:
            self.warnings.append(warning)

    def log(self, text: str) -> None:
        self.notes.append(text)

    def request_formula(self, file_name: str) -> None:
        self.requested_formula = file_name
