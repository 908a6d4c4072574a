"""The decisions that an edit changes, grouped by the rule responsible."""

from collections import Counter
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from ohscript.analysis.diff.blame import Blame
from ohscript.analysis.diff.comparison import (
    Change,
    Compared,
    Comparer,
    Job,
    attempt,
    ignore,
    side_of,
)
from ohscript.analysis.diff.random_hands import TABLES, random_hand, table_of
from ohscript.errors import HistoryError, StateError
from ohscript.files import StrPath
from ohscript.game.state import GameState
from ohscript.histories import RawHand, Reading, Skip, fingerprint, parse
from ohscript.play.workers.blocks import THIS_PROCESS, Workers, batches, run_blocks
from ohscript.runtime.session import Session
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy

HANDS = 1000
HANDS_PER_BLOCK = 100
_CANDIDATES = 20

# A history's hand, or the number of one to deal.
_Source = RawHand | int


class Group(NamedTuple):
    blame: Blame
    turns: int
    moves: tuple[tuple[str, str, int], ...]  # the old kind of action, the new, and how often
    example: Change
    spot_suffices: bool  # whether the example's spot text alone shows the change


class Report(NamedTuple):
    hands: int
    skipped: int
    turns: int
    groups: list[Group]  # the largest first
    edited: list[str]  # the functions and lists whose code differs
    untried: list[str]  # those of them that no turn consulted

    @property
    def changed(self) -> int:
        return sum(group.turns for group in self.groups)


@dataclass
class _Tally:
    moves: Counter[tuple[str, str]] = field(default_factory=Counter)
    candidates: list[Change] = field(default_factory=list)


class Diff:
    """Go through `run()`, and then ask for the `report()`. Workers never change a result.

    Without `histories` it deals `hands` hands at `tables`, and compares every seat's turns.
    `players` picks whose turns in the histories: None is everybody, and by default it is hero.
    """

    def __init__(
        self,
        old: Strategy,
        new: Strategy,
        histories: Iterable[StrPath] = (),
        setup: Setup | None = None,
        *,
        hands: int = HANDS,
        tables: Sequence[str] = (),
        players: Sequence[str] | None = (),
        workers: Workers = THIS_PROCESS,
    ) -> None:
        paths, setup = list(histories), setup or Setup()
        chosen = None if players is None else tuple(players)
        self._job = Job(old, new, setup, chosen, tuple(tables or TABLES))
        for table in self._job.tables:
            table_of(table)
        for strategy in (old, new):
            for name in setup.given or ():
                strategy.program.pin_key(name)
        # If there are any, it is one run.
        self.remembered = sorted({*old.program.remembers(), *new.program.remembers()})
        self.reading = Reading(paths) if paths else None
        self._count, self._workers = hands, workers
        self._comparer = Comparer(self._job, remembering=bool(self.remembered))
        self.hands = self._skipped = self._turns = 0
        self._consulted: set[str] = set()
        self._tallies: dict[Blame, _Tally] = {}

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        if self.reading is None:
            return self.hands / max(1, self._count)
        return self.reading.bytes_read / max(1, self.reading.total_bytes, self.reading.bytes_read)

    def run(self) -> Generator[Skip | None, None, None]:
        """One item for each hand: why it was skipped, or None."""
        with closing(self._compared()) as results:
            for compared in results:
                self.hands += compared.skip is None
                self._skipped += compared.skip is not None
                self._turns += compared.turns
                self._consulted |= compared.consulted
                for change in compared.changes:
                    self._count_change(change)
                yield compared.skip
        if not self._turns:
            whose = ", ".join(self._job.players or ()) or "a player"
            lack = f"no turn of {whose} with known cards" if self.hands else "no playable hand"
            files = self.reading.sources.files if self.reading else []
            where = files[0] if len(files) == 1 else "the histories"
            raise HistoryError(f"there is nothing to compare: {lack} in {where}")

    def check(self) -> None:
        """In place of `run`: raises if it would find no turn, and reads no further than to one."""
        if self.reading:
            with closing(self.run()) as hands:
                any(self._turns for _ in hands)

    def report(self) -> Report:
        groups = [self._group(blame, tally) for blame, tally in self._tallies.items()]
        groups.sort(key=lambda group: -group.turns)
        edited = self._comparer.blamer.edited
        untried = [name for name in edited if name not in self._consulted]
        return Report(self.hands, self._skipped, self._turns, groups, edited, untried)

    def _compared(self) -> Generator[Compared, None, None]:
        reading = self.reading
        if self._workers.parallel and not self.remembered:
            sources: Iterable[_Source] = reading.raw_hands() if reading else range(self._count)
            blocks = batches(sources, HANDS_PER_BLOCK)
            with closing(run_blocks(_compare_block, self._job, blocks, self._workers)) as done:
                for block in done:
                    yield from (c for c in block if not reading or reading.is_new(c.fingerprint))
            return
        if reading and self.remembered:
            job = self._job._replace(setup=self._job.setup.before(reading.preview()))
            self._comparer = Comparer(job, remembering=True)
        dealt = (random_hand(self._job.tables, self._job.setup.seed, n) for n in range(self._count))
        for item in reading or dealt:
            yield Compared(skip=item) if isinstance(item, Skip) else self._comparer.compare(item)

    def _count_change(self, change: Change) -> None:
        tally = self._tallies.setdefault(change.blame, _Tally())
        tally.moves[change.old.kind, change.new.kind] += 1
        tally.candidates.append(change)
        tally.candidates.sort(key=lambda found: (not found.on_its_line, len(found.spot)))
        del tally.candidates[_CANDIDATES:]

    def _group(self, blame: Blame, tally: _Tally) -> Group:
        moves = tuple((*move, count) for move, count in tally.moves.most_common())
        example = next(filter(self._shows_in_its_spot, tally.candidates), None)
        return Group(
            blame, tally.moves.total(), moves, example or tally.candidates[0], bool(example)
        )

    def _shows_in_its_spot(self, change: Change) -> bool:
        """A typed spot has other random draws, and no earlier hands."""
        old, new, setup, _, _ = self._job
        try:
            state = GameState.parse(change.spot)
        except StateError:
            return False
        sessions = (Session(strategy, setup, on_warning=ignore) for strategy in (old, new))
        sides = [side_of(attempt(session, state, setup)) for session in sessions]
        return sides == [change.old, change.new]


def _compare_block(job: Job, sources: list[_Source]) -> list[Compared]:
    comparer = Comparer(job, remembering=False)
    return [_compare(comparer, job, source) for source in sources]


def _compare(comparer: Comparer, job: Job, source: _Source) -> Compared:
    if isinstance(source, int):
        return comparer.compare(random_hand(job.tables, job.setup.seed, source))
    item = parse(source)
    compared = Compared(skip=item) if isinstance(item, Skip) else comparer.compare(item)
    return compared._replace(fingerprint=fingerprint(item))
