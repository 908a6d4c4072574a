"""One look at the table: the values computed so far, and what the formula did meanwhile.

A frame is a dictionary from names to values. Compiled code reads `f["name"]`, a miss computes the
value, and to pin a name is to fill it in first.
"""

from collections.abc import Mapping, Set
from datetime import datetime
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from ohscript.cards import mask_of
from ohscript.errors import Diagnostic, LimitError
from ohscript.game.state import GameState
from ohscript.game.table import new_tuple
from ohscript.language import tree
from ohscript.ranges.lists import HandList
from ohscript.runtime.operators import Place
from ohscript.runtime.program import CALLED, KEPT, Binding, Program
from ohscript.runtime.progress import HandStart, TurnEnd, Turns
from ohscript.runtime.rules import Firing
from ohscript.symbols.context import Draw, Plugin
from ohscript.symbols.depends import CHANCE
from ohscript.symbols.session_history import SessionHistory
from ohscript.symbols.statistics.tally import Statistics

MAX_CALL_DEPTH = 100
MAX_TRIALS = 10**8
MAX_WARNINGS = 100
LIST_STREAM = "weighted lists"

# OpenHoldem draws 15 bits and divides by the largest, so both 0 and 1 can come up.
_LARGEST_DRAW = 0x7FFF
_WEIGHT_DIGITS = 12
_NO_VARIABLES: frozenset[str] = frozenset()
_NO_STATISTICS = Statistics()


@cache
def _empty_digest() -> Any:
    from hashlib import blake2b  # slow to import, and most expressions draw nothing

    return blake2b(digest_size=8)


@lru_cache(maxsize=16)
def _chips_per_unit(unit: Decimal) -> float:
    return float(1 / unit)


class Frame(dict[str, float]):
    """The `Context` that symbols read."""

    __slots__ = (
        *("start", "earlier", "program", "bindings", "given", "state", "betting", "table"),
        *("host", "hero", "street", "hole", "board", "hole_mask", "board_mask", "omaha"),
        *(
            "chips_per_unit",
            "deciding",
            "facts",
            "memory",
            "variables",
            "trail",
            "trace",
            "targets",
        ),
        *("notes", "warnings", "depth", "trials", "later", "draws", "requested_formula"),
        *("passing", "stored", "has_sampled", "hand_id"),
    )
    memory: Mapping[str, float]
    variables: Set[str]
    requested_formula: str

    def __init__(
        self,
        program: Program,
        start: HandStart,
        earlier: Turns,
        state: GameState,
        given: Mapping[str, float],
        deciding: bool = True,
        traced: bool = False,
    ) -> None:
        """`given` is keyed as `Program.pins` gives it."""
        if given:
            self.update(given)
        self.given = given
        self.program = program
        self.bindings = program.traced_bindings if traced else program.bindings
        self.start = start
        self.earlier = earlier
        self.state = state
        self.betting = betting = state.betting
        self.table = table = betting.table
        self.hand_id = table.hand_id
        self.host = state.host
        self.hero = state.hero
        self.street = betting.street
        self.hole = state.hole
        self.board = betting.board
        self.hole_mask = mask_of(state.hole)
        self.board_mask = betting.board_mask
        self.omaha = table.variant != "holdem"
        self.chips_per_unit = _chips_per_unit(table.unit)
        self.deciding = deciding
        if earlier:
            _, _, _, self.memory, self.variables, self.requested_formula, _, _, _ = earlier[-1]
            self.warnings: list[Diagnostic] = []
        else:
            self.memory, self.variables, self.requested_formula = start.memory, _NO_VARIABLES, ""
            self.warnings = [*start.warnings]
        self.stored: dict[str, float] | None = None  # this turn's own memory, once it has written
        self.facts: dict[object, Any] = {}
        self.trail: list[Firing] = []
        self.trace: dict[Place, float] = {}  # every expression's value, if traced
        self.targets: dict[str, str] = {}  # what each multiplexed name became
        self.notes: list[str] = []
        self.passing = 0  # the `Depends` of the reads whose values were not kept
        self.has_sampled = False
        self.depth = self.trials = self.draws = 0
        self.later: Frame | None = None  # the turn that looks back at this one

    def __missing__(self, name: str) -> float:
        try:
            read, storage, depends = self.bindings[name]
        except KeyError:
            read, storage, depends = self.binding(name)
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
            self.passing |= depends
            value = read(self) * 1.0
        return value

    def binding(self, name: str) -> Binding:
        if name not in self.bindings:
            self.bindings[name] = self.program.bind(name, traced=self.is_traced)
        return self.bindings[name]

    @property
    def is_traced(self) -> bool:
        return self.bindings is self.program.traced_bindings

    def for_other_program(
        self,
        program: Program,
        start: HandStart,
        earlier: Turns,
        state: GameState,
        given: Mapping[str, float],
    ) -> "Frame":
        """A frame of this kind, with the same hole cards, for this turn or an earlier one."""
        return Frame(program, start, earlier, state, given, self.deciding, self.is_traced)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)  # what outlives a turn is its values

    def end(self, is_shared: bool = False) -> TurnEnd:
        """One that `is_shared` by many hands keeps only the values that later turns need."""
        fields = (
            self.state,
            self.given,
            self.program.recalled(self) if is_shared else self,
            self.memory,
            frozenset(self.variables),
            self.requested_formula,
            self.stored is not None,
            self.draws,
            self.trail,
        )
        return new_tuple(TurnEnd, fields)

    def resume(self, turn: TurnEnd) -> None:
        """Go on from what this same turn stored when it was decided."""
        self.memory, self.variables = turn.memory, turn.variables

    def store(self, name: str, value: float) -> None:
        self._own_memory()[name] = float(value)

    def _own_memory(self) -> dict[str, float]:
        if self.stored is None:
            self.memory = self.stored = dict(self.memory)
        return self.stored

    def switch_on(self, variable: str) -> None:
        if not isinstance(self.variables, set):
            self.variables = set(self.variables)
        self.variables.add(variable)

    def _too_deep(self, name: str) -> LimitError:
        self.depth = 0
        section = self.program.definitions.get(name)
        place = f"{section.file}:{section.line}: " if section else ""
        return LimitError(
            f"{place}calls nest more than {MAX_CALL_DEPTH} deep at `{name}`: "
            "a function probably calls itself, directly or through others"
        )

    @property
    def history(self) -> SessionHistory:
        return self.start.history

    @property
    def seed(self) -> int:
        return self.start.setup.seed

    @property
    def statistics(self) -> Statistics:
        return self.start.setup.statistics or _NO_STATISTICS

    @property
    def opponent_ranges(self) -> Mapping[int, Any]:
        return self.start.setup.opponent_ranges

    @property
    def plugins(self) -> Mapping[str, Plugin]:
        return self.start.setup.plugins

    @property
    def turn_times(self) -> tuple[datetime, ...]:
        return tuple([turn.state.host.time for turn in self.earlier if turn.state.host.time])

    @property
    def turn_before(self) -> "Frame | None":
        values = self.earlier[-1].values if self.earlier else None
        return values if type(values) is Frame else None

    @property
    def has_formula(self) -> bool:
        return bool(self.program.files)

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
            turns = enumerate(self.earlier)
            places = [place for place, turn in turns if turn.state.betting.street == street]
            self.facts[Frame, street] = self._look_back(places[-1]) if places else None
        found: Frame | None = self.facts[Frame, street]
        return found

    def _look_back(self, place: int) -> "Frame":
        turn = self.earlier[place]
        # An earlier turn may stand for several hole cards that were played alike.
        state = GameState(turn.state.betting, self.hero, self.hole, turn.state.host)
        frame = Frame(self.program, self.start, self.earlier[:place], state, turn.given, False)
        frame.update(self.program.recalled(turn.values))
        frame.resume(turn)
        frame.warnings, frame.later = self.warnings, self
        return frame

    def draw(self, stream: str, lasts: Draw) -> float:
        # A typed spot has no id, and two of them should still draw different numbers.
        start, hand = self.start, (self if self.later is None else self.later).hand_id
        place = start.setup.table, self.host.title, hand or start.number, self.hero, self.hole_mask
        digest = _empty_digest().copy()
        digest.update(ascii((start.setup.seed, place, stream, self.moment(lasts))).encode())
        return (int.from_bytes(digest.digest()) & _LARGEST_DRAW) / _LARGEST_DRAW

    def draw_for_list(self, name: str, share: float) -> bool:
        """Whether the turn's draw is in its next `share`, which that list hereby takes."""
        if self.later is not None:
            return self.later.draw_for_list(name, share)
        parts = self.list_parts
        start = next(reversed(parts.values()))[1] % 1 if parts else 0.0
        end = round(start + share, _WEIGHT_DIGITS)  # so that 0.1, 0.2 and 0.7 leave no gap
        parts[name] = start, end
        self.passing |= int(CHANCE)
        if self.is_list_draw_below(start):
            return self.is_list_draw_below(round(end - 1, _WEIGHT_DIGITS))
        return self.is_list_draw_below(end)

    @property
    def list_parts(self) -> dict[str, tuple[float, float]]:
        """Where each list's part of the draw starts and ends. An end above 1 has wrapped round."""
        parts: dict[str, tuple[float, float]] = self.facts.setdefault(LIST_STREAM, {})
        return parts

    def list_draw(self) -> float:
        return self.draw(LIST_STREAM, Draw.TURN) % 1

    def is_list_draw_below(self, limit: float) -> bool:
        return self.list_draw() < limit

    def moment(self, lasts: Draw) -> tuple[int, ...]:
        """Equal for two reads in one hand that get the same draw."""
        if lasts is Draw.READ:
            self.draws += 1
            return len(self.betting.log), self.draws
        if lasts is Draw.HAND:
            return ()
        return (self.street if lasts is Draw.STREET else len(self.betting.log),)

    def spend_trials(self, trials: int) -> None:
        if self.has_sampled:  # `prwin`, `prtie` and `prlos` share their trials
            return
        self.has_sampled = True
        turn = self if self.later is None else self.later
        turn.trials += trials
        if turn.trials > MAX_TRIALS:
            raise LimitError(
                f"one decision may sample {MAX_TRIALS:,} deals, and this one asks for "
                f"{turn.trials:,}: lower `f$prwin_number_of_iterations`"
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
        self._own_memory()  # which marks the turn as one that has stored something
        self.requested_formula = file_name
