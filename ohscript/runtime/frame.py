"""One look at the table: the values computed so far, and what the formula did meanwhile."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import cache
from typing import Any

from ohscript.errors import Diagnostic, LimitError
from ohscript.game.state import GameState
from ohscript.language import tree
from ohscript.ranges.lists import HandList
from ohscript.runtime.operators import Place
from ohscript.runtime.outset import Outset
from ohscript.runtime.rules import Firing
from ohscript.symbols.context import Draw, Plugin
from ohscript.symbols.past import Past
from ohscript.symbols.statistics.tally import Statistics

MAX_CALL_DEPTH = 100
MAX_TRIALS = 10**8
MAX_WARNINGS = 100

# How a value is stored: not at all, for the decision, or for the decision as a nested call's.
VOLATILE, KEPT, CALLED = range(3)
_HAND, _STREET, _READ = Draw.HAND, Draw.STREET, Draw.READ


@cache
def _empty_digest() -> Any:
    from hashlib import blake2b  # slow to import, and most expressions draw nothing

    return blake2b(digest_size=8)


class Frame(dict[str, float]):
    """The `Context` that symbols read. Compiled formulas index it, and a miss computes a value."""

    __slots__ = (
        *("outset", "previous", "program", "bindings", "given", "state", "betting", "table"),
        *("host", "hero", "street", "hole", "board", "hole_mask", "board_mask", "omaha"),
        *("per_money", "deciding", "facts", "memory", "variables", "trail", "trace", "targets"),
        *("notes", "warnings", "depth", "trials", "payer", "draws", "requested_formula"),
    )
    memory: dict[str, float]
    variables: set[str]
    requested_formula: str

    def __init__(
        self,
        outset: Outset,
        previous: "Frame | None",
        state: GameState,
        given: Mapping[str, float],
        deciding: bool = True,
        traced: bool = False,
    ) -> None:
        """`previous` is hero's turn before this one in the hand. It is only ever read."""
        if given:
            self.update(given)
        self.given = given
        self.outset = outset
        self.previous = previous
        self.program = program = outset.strategy.program
        self.bindings = program.traced_bindings if traced else program.bindings
        self.state = state
        self.betting = betting = state.betting
        self.table = betting.table
        self.host = state.host
        self.hero = state.hero
        self.street = betting.street
        self.hole = state.hole
        self.board = betting.board
        self.hole_mask = outset.hole_mask
        self.board_mask = betting.board_mask
        self.omaha = outset.omaha
        self.per_money = outset.per_money
        self.deciding = deciding
        if previous is None:
            self.memory = outset.memory.copy()
            self.variables = set()
            self.requested_formula = ""
        else:
            self.memory = previous.memory.copy()
            self.variables = previous.variables.copy()
            self.requested_formula = previous.requested_formula
        self.facts: dict[object, Any] = {}
        self.trail: list[Firing] = []
        self.trace: dict[Place, float] = {}  # every expression's value, if traced
        self.targets: dict[str, str] = {}  # what each multiplexed name became
        self.notes: list[str] = []
        self.warnings: list[Diagnostic] = []
        self.depth = self.trials = self.draws = 0
        self.payer: Frame | None = None  # the later turn that looks back at this one

    def __missing__(self, name: str) -> float:
        try:
            read, storage = self.bindings[name]
        except KeyError:
            traced = self.bindings is self.program.traced_bindings
            read, storage = self.bindings[name] = self.program.bind(name, traced=traced)
        if storage == KEPT:
            value = self[name] = float(read(self))
        elif storage == CALLED:
            depth = self.depth
            if depth == MAX_CALL_DEPTH:
                raise self._too_deep(name)
            self.depth = depth + 1
            value = self[name] = read(self)
            self.depth = depth
        else:
            value = float(read(self))
        return value

    def fork(self, given: Mapping[str, float], *, traced: bool = False) -> "Frame":
        """The same turn as it now stands, to read from without changing this one."""
        twin = Frame(self.outset, self.previous, self.state, given, deciding=False, traced=traced)
        twin.memory, twin.variables = self.memory.copy(), self.variables.copy()
        if given == self.given and not traced:
            twin.update(self)
            twin.facts.update(self.facts)
            twin.draws = self.draws
        return twin

    def earlier_turns(self) -> Iterator["Frame"]:
        """Hero's in this hand, the latest first."""
        turn = self.previous
        while turn is not None:
            yield turn
            turn = turn.previous

    def _too_deep(self, name: str) -> LimitError:
        self.depth = 0
        section = self.program.definitions.get(name)
        place = f"{section.file}:{section.line}: " if section else ""
        return LimitError(
            f"{place}calls nest more than {MAX_CALL_DEPTH} deep at `{name}`: "
            "a function probably calls itself, directly or through others"
        )

    @property
    def past(self) -> Past:
        return self.outset.past

    @property
    def statistics(self) -> Statistics:
        return self.outset.setting.statistics

    @property
    def opponent_ranges(self) -> Mapping[int, Any]:
        return self.outset.setting.opponent_ranges

    @property
    def plugins(self) -> Mapping[str, Plugin]:
        return self.outset.setting.plugins

    @property
    def turn_times(self) -> tuple[datetime, ...]:
        return tuple([turn.host.time for turn in self.earlier_turns() if turn.host.time][::-1])

    def defines(self, name: str) -> bool:
        return name in self.program.definitions

    def mentions(self, name: str) -> bool:
        return name in self.program.mentioned

    def hand_list(self, name: str) -> HandList | None:
        return self.program.lists.get(name)

    def last_turn(self, street: int) -> "Frame | None":
        if street == self.street:
            return self
        if (Frame, street) not in self.facts:
            twin = next((turn for turn in self.earlier_turns() if turn.street == street), None)
            if twin is not None:
                twin = twin.fork(twin.given)
                twin.warnings, twin.payer = self.warnings, self
            self.facts[Frame, street] = twin
        found: Frame | None = self.facts[Frame, street]
        return found

    def seed(self, stream: str, draw: Draw = Draw.TURN) -> int:
        if draw is _READ:
            self.draws += 1
            moment = f", {len(self.betting.log)}, {self.draws}"
        elif draw is _HAND:
            moment = ""
        else:
            moment = f", {self.street if draw is _STREET else len(self.betting.log)}"
        outset, digest = self.outset, _empty_digest().copy()
        key = f"[{outset.setting.seed!a}, {outset.key!a}, {self.hero}, {stream!a}{moment}]"
        digest.update(key.encode())
        return int.from_bytes(digest.digest())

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
