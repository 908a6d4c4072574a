"""One hand put to two versions of a formula."""

from collections.abc import Iterator
from typing import NamedTuple

from ohscript.analysis.diff.blame import Blame, Blamer
from ohscript.analysis.replay import Sessions
from ohscript.errors import Error
from ohscript.game.hand import Hand
from ohscript.game.state import GameState
from ohscript.histories import Skip
from ohscript.runtime.decision import Decision
from ohscript.runtime.rules import Rule
from ohscript.runtime.session import Session
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy
from ohscript.runtime.wording import kind_of, short_action

FAILURE = "error"


class Job(NamedTuple):
    old: Strategy
    new: Strategy
    setup: Setup
    players: tuple[str, ...] | None  # None is everybody; empty is the history's hero
    tables: tuple[str, ...]


class Side(NamedTuple):
    """What one version does. If it fails, `kind` is "error" and `action` says why."""

    kind: str
    action: str
    rule: Rule | None


class Change(NamedTuple):
    blame: Blame
    old: Side
    new: Side
    spot: str
    hand: str
    player: str
    on_its_line: bool  # one of the versions would itself have played hero's earlier actions


class Compared(NamedTuple):
    """All that a hand adds to a diff."""

    fingerprint: int | None = None
    turns: int = 0
    changes: tuple[Change, ...] = ()
    consulted: frozenset[str] = frozenset()  # of the edited names
    skip: Skip | None = None


class Comparer:
    """Both versions get sessions with one seed, and so the same random draws."""

    def __init__(self, job: Job, *, remembering: bool) -> None:
        self._job = job
        self.blamer = Blamer(job.old.program, job.new.program)
        self._sides = [
            Sessions(strategy, job.setup, remembering=remembering, on_warning=ignore)
            for strategy in (job.old, job.new)
        ]

    def compare(self, hand: Hand) -> Compared:
        wanted = self._job.players
        if wanted is None or not (wanted or hand.hero):
            players = hand.players
        else:
            players = [name for name in hand.players if name in (wanted or (hand.hero,))]
        turns, changes, consulted = 0, list[Change](), set[str]()
        parted: set[str] = set()
        for sessions in self._sides:
            sessions.begin(hand)
        for player, state, played, old, new in self._turns(hand, players):
            turns += 1
            decisions = [side for side in (old, new) if isinstance(side, Decision)]
            for decision in decisions:
                consulted.update(decision.turn.values.keys() & self.blamer.edited)
            if _outcome(old) != _outcome(new):
                blame = Blame("differs", None, ())
                if len(decisions) == 2:
                    blame = self.blamer.blame(*decisions)
                sides, place = (side_of(old), side_of(new)), (str(state), hand.id, player)
                changes.append(Change(blame, *sides, *place, player not in parted))
            if all(decision.action != played for decision in decisions):
                parted.add(player)
        for sessions in self._sides:
            sessions.observe(hand, players)
        return Compared(None, turns, tuple(changes), frozenset(consulted))

    def _turns(
        self, hand: Hand, players: list[str]
    ) -> Iterator[tuple[str, GameState, str, Decision | Error, Decision | Error]]:
        setup, seats = self._job.setup, dict[str, list[Session]]()
        for state, played, _, player in hand.all_turns():
            if state.hole and player in players:
                if player not in seats:
                    seats[player] = [sessions.of(hand, player) for sessions in self._sides]
                old, new = (attempt(session, state, setup) for session in seats[player])
                yield player, state, played.action, old, new


def attempt(session: Session, state: GameState, setup: Setup) -> Decision | Error:
    try:
        return session.decide(setup.apply(state), setup.given)
    except Error as error:
        return error


def side_of(result: Decision | Error) -> Side:
    if isinstance(result, Error):
        return Side(FAILURE, f"{FAILURE}: {result}", None)
    return Side(str(kind_of(result)), short_action(result), result.rule)


def _outcome(result: Decision | Error) -> object:
    return FAILURE if isinstance(result, Error) else (result.action, result.chips)


def ignore(_: object) -> None:
    """Run-time warnings are for `replay` and `decide` to show."""
