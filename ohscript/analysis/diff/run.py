"""The decisions that an edit changes, grouped by the rule responsible."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from ohscript.analysis.diff.blame import Blame, blamer_of
from ohscript.analysis.diff.random_hands import TABLES, random_hand, table_of
from ohscript.errors import Error, HistoryError
from ohscript.files import StrPath
from ohscript.game.hand import Hand
from ohscript.game.state import GameState
from ohscript.histories import Reading, Skip
from ohscript.json_value import json_value
from ohscript.play.driver import Driver, Heroes, attempt
from ohscript.play.hand_run import HandRun, MadeUpHands, Numbered
from ohscript.play.records import TurnRecord
from ohscript.play.workers.blocks import THIS_PROCESS, Workers
from ohscript.runtime.rules import Rule
from ohscript.runtime.setup import Setup
from ohscript.runtime.step import PlayerState
from ohscript.runtime.strategy import Strategy
from ohscript.runtime.wording import kind_of, short_action, short_place

HANDS = 1000
FAILURE = "error"
_CANDIDATES = 20


class Side(NamedTuple):
    """What one version does. If it fails, `kind` is "error" and `action` says why."""

    kind: str
    action: str
    rule: Rule | None

    @classmethod
    def of(cls, record: TurnRecord) -> "Side":
        if (decision := record.decision) is None:
            return cls(FAILURE, f"{FAILURE}: {record.error}", None)
        return cls(str(kind_of(decision)), short_action(decision), decision.rule)


class Change(NamedTuple):
    old: Side
    new: Side
    spot: str
    hand: str
    player: str
    on_its_line: bool  # one of the versions would itself have played hero's earlier actions


class ChangeGroup(NamedTuple):
    blame: Blame
    turns: int
    moves: tuple[tuple[str, str, int], ...]  # the old kind of action, the new, and how often
    example: Change
    spot_suffices: bool  # whether the example's spot text alone shows the change

    def fields(self) -> dict[str, object]:
        (effect, rule, through), example = self.blame, self.example
        return {
            "turns": self.turns,
            "effect": effect,
            "rule": rule,
            "through": through,
            "moves": [{"old": old, "new": new, "turns": turns} for old, new, turns in self.moves],
            "spot": example.spot,
            "old": example.old.action,
            "new": example.new.action,
            "old_rule": example.old.rule,
            "new_rule": example.new.rule,
            "hand": example.hand,
            "player": example.player,
            "spot_suffices": self.spot_suffices,
        }


class DiffReport(NamedTuple):
    hands: int
    skipped: int
    turns: int
    groups: list[ChangeGroup]  # the largest first
    edited: list[str]  # the functions and lists whose code differs
    untried: list[str]  # those of them that no turn consulted
    default_bot: tuple[int, int]  # the turns that it played, behind the old and the new

    @property
    def changed(self) -> int:
        return sum(group.turns for group in self.groups)

    def rows(self) -> list[dict[str, Any]]:
        """A row for each group, as `diff --format json` prints it."""
        return [json_value(group.fields()) for group in self.groups]

    def __repr__(self) -> str:
        groups = "".join(
            f"\n  {group.turns:,} by {short_place(group.blame.rule)}, such as "
            f"{group.example.old.action} -> {group.example.new.action} at {group.example.spot}"
            for group in self.groups
        )
        return f"<Diff: {self.changed:,} of {self.turns:,} decisions changed{groups}>"


class DiffTally:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()  # of hands, skipped hands and turns
        self.consulted: set[str] = set()  # of the edited names
        self.moves: dict[Blame, Counter[tuple[str, str]]] = defaultdict(Counter)
        self.examples: dict[Blame, list[Change]] = defaultdict(list)

    def empty(self) -> "DiffTally":
        return DiffTally()

    def offer(self, blame: Blame, examples: list[Change]) -> None:
        found = self.examples[blame] + examples
        found.sort(key=lambda change: (not change.on_its_line, len(change.spot)))
        self.examples[blame] = found[:_CANDIDATES]

    def merge(self, later: "DiffTally") -> None:
        self.counts.update(later.counts)
        self.consulted |= later.consulted
        for blame, moves in later.moves.items():
            self.moves[blame].update(moves)
            self.offer(blame, later.examples[blame])


class Comparer(NamedTuple):
    """Both versions have one seed, and so the same random draws."""

    strategies: tuple[Strategy, Strategy]
    setup: Setup
    heroes: Heroes

    def take(self, hands: Numbered, drivers: Sequence[Driver], tally: DiffTally) -> Sequence[Skip]:
        for _, item in hands:
            tally.counts["skipped" if isinstance(item, Skip) else "hands"] += 1
            if isinstance(item, Hand):
                self._compare(item, drivers, tally)
        return [item for _, item in hands if isinstance(item, Skip)]

    def _compare(self, item: Hand, drivers: Sequence[Driver], tally: DiffTally) -> None:
        blamer, players, parted = blamer_of(*self.strategies), self.heroes.of(item), set[str]()
        pairs = zip(drivers, self.strategies, strict=True)
        sides = [driver.follow(item, strategy, players) for driver, strategy in pairs]
        for (turn, old, _), (_, new, _) in zip(*sides, strict=True):
            if old is None or new is None:
                continue
            tally.counts["turns"] += 1
            decisions = [side.decision for side in (old, new) if side.decision]
            for name, side in (("old default", old), ("new default", new)):
                tally.counts[name] += bool(side.decision and side.decision.default_bot)
            for decision in decisions:
                tally.consulted.update(decision.turn.values.keys() & blamer.edited)
            ways = {(decision.action, decision.chips) for decision in decisions}
            if len(ways) > 1 or len(decisions) == 1:
                blame = blamer.blame(*decisions) if len(ways) > 1 else Blame("differs", None, ())
                place = str(turn.state), item.id, turn.player, turn.player not in parted
                change = Change(Side.of(old), Side.of(new), *place)
                tally.moves[blame][change.old.kind, change.new.kind] += 1
                tally.offer(blame, [change])
            if all(decision.action != turn.played.action for decision in decisions):
                parted.add(turn.player)


class Diff(HandRun[DiffTally, Skip]):
    """Go through `run()`, and then ask for the `report()`.

    Without `histories` it deals `hands` hands at `tables`, and compares every seat's turns.
    """

    def __init__(
        self,
        old: Strategy,
        new: Strategy,
        histories: Iterable[StrPath] = (),
        setup: Setup | None = None,
        *,
        heroes: Heroes | None = None,
        hands: int = HANDS,
        tables: Sequence[str] = (),
        workers: Workers = THIS_PROCESS,
    ) -> None:
        paths, setup, tables = list(histories), setup or Setup(), tuple(tables or TABLES)
        for table in tables:
            table_of(table)
        self._heroes = (heroes or Heroes())._replace(everybody_without_hero=True)
        self.reading = Reading(paths) if paths else None
        source = self.reading or MadeUpHands(hands, partial(random_hand, tables, setup.seed))
        super().__init__(Comparer((old, new), setup, self._heroes), DiffTally(), source, workers)

    def run(self) -> Generator[Sequence[Skip], None, None]:
        yield from super().run()
        if not self.tally.counts["turns"]:
            whose = ", ".join(self._heroes.names) or "a player"
            lack = f"no turn of {whose} with known cards"
            files = self.reading.sources.files if self.reading else []
            where = files[0] if len(files) == 1 else "the histories"
            lack = lack if self.tally.counts["hands"] else "no playable hand"
            raise HistoryError(f"there is nothing to compare: {lack} in {where}")

    def check(self) -> None:
        """In place of `run`: raises if it would find no turn, and reads no further than to one."""
        if self.reading:
            with closing(self.run()) as hands:
                any(self.tally.counts["turns"] for _ in hands)

    def report(self) -> DiffReport:
        groups = sorted(map(self._group, self.tally.moves), key=lambda group: -group.turns)
        edited, counts = blamer_of(*self.study.strategies).edited, self.tally.counts
        untried = [name for name in edited if name not in self.tally.consulted]
        totals = counts["hands"], counts["skipped"], counts["turns"]
        left_open = counts["old default"], counts["new default"]
        return DiffReport(*totals, groups, edited, untried, left_open)

    def _group(self, blame: Blame) -> ChangeGroup:
        counts, examples = self.tally.moves[blame], self.tally.examples[blame]
        moves = tuple((*move, count) for move, count in counts.most_common())
        example = next(filter(self._shows_in_its_spot, examples), None)
        return ChangeGroup(blame, counts.total(), moves, example or examples[0], bool(example))

    def _shows_in_its_spot(self, change: Change) -> bool:
        """A typed spot has other random draws, and no earlier hands."""
        try:
            state = GameState.parse(change.spot)
        except Error:
            return False
        players = map(PlayerState.new, self.study.strategies)
        sides = [Side.of(attempt(self.study.setup, player, state)[0]) for player in players]
        return sides == [change.old, change.new]
