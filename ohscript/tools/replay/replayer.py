"""One hand after another through a strategy, into rows and a tally."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from math import isfinite
from typing import NamedTuple

from ohscript.errors import Diagnostic, Error
from ohscript.game.hand import Hand, Turn
from ohscript.game.moves import CALL, PREFLOP, RAISE, STREET_NAMES, Action, Play
from ohscript.game.positions import position_spellings, positions
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR
from ohscript.histories import Skip
from ohscript.runtime.decision import Decision, frame_of
from ohscript.runtime.session import Session
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy, program_of
from ohscript.tools.replay.rows import Options, Row, short_place_of
from ohscript.tools.replay.sessions import Sessions
from ohscript.tools.replay.tally import CARDS_UNKNOWN, FAILED, NO_HERO, NOT_DEALT_IN, Tally, note
from ohscript.tools.web.table_view import View, hand_view

PLAYER, STRATEGY = "player", "strategy"
VPIP, PFR, THREE_BET = "vpip", "pfr", "3bet"


class Job(NamedTuple):
    strategy: Strategy
    setup: Setup
    options: Options


class _Asked(NamedTuple):
    """A turn that was put to the strategy. Its row is made only if somebody wants it."""

    turn: Turn
    state: GameState
    position: str
    decision: Decision | None
    after_disagreement: bool
    symbols: dict[str, float | None]
    error: str | None

    @property
    def disagrees(self) -> bool:
        return self.decision is not None and self.decision.action is not self.turn.played.action


class Replayer:
    def __init__(self, job: Job, tally: Tally, *, remembering: bool) -> None:
        self._setup, self._options = job.setup, job.options
        self._program = program_of(job.strategy)
        self._tally = tally
        self._sessions = Sessions(
            job.strategy, job.setup, remembering=remembering, on_warning=self._note_warning
        )
        self._place = ""
        self._clock: tuple[str, datetime | None] = ("", None)

    def replay(self, item: Hand | Skip, number: int) -> Sequence[Row | Skip]:
        """`number` grows from hand to hand: of equal pots, the report gives the earlier first."""
        tally, wanted = self._tally, self._options.hands
        chosen = True
        if wanted:
            found = {item.id, short_place_of(item.file, item.line)}.intersection(wanted)
            tally.hands_found |= found
            chosen = bool(found)
        if isinstance(item, Skip):
            if not chosen:
                return ()
            tally.skips[item.kind] += 1
            place = f"{item.file}:{item.line}" if item.line else item.file
            note(tally.first_skips, item.kind, f"{place}: {item.message}")
            return (item,)
        players, rows = self._players(item), list[Row]()
        self._place = f"{item.file}:{item.line}"
        if chosen:
            self._count_hand(item, players)
            rows = self._record(item, self._ask(item, players, counting=True), number)
        elif self._sessions.remembering:
            self._ask(item, players, counting=False)
        if self._sessions.remembering:
            self._sessions.observe(item, players)
            self._check_clock(item)
        return rows

    def _players(self, hand: Hand) -> list[str]:
        if self._options.all_players:
            return hand.players
        names = self._options.players or (hand.hero,)
        return [name for name in hand.players if name in names]

    def _count_hand(self, hand: Hand, players: Sequence[str]) -> None:
        tally = self._tally
        tally.hands += 1
        if players:
            tally.hands_with_player += 1
            return
        known = self._options.players or hand.hero is not None
        tally.passed_over[NOT_DEALT_IN if known else NO_HERO] += 1
        tally.names.update(hand.players)
        tally.names_with_cards.update(map(hand.table.name_at, hand.holes))

    def _check_clock(self, hand: Hand) -> None:
        (file, before), now = self._clock, hand.host.time
        self._clock = hand.file, now
        if file == hand.file and before and now:
            self._tally.hands_backwards += now.replace(tzinfo=None) < before.replace(tzinfo=None)

    def _ask(self, hand: Hand, players: Sequence[str], *, counting: bool) -> list[_Asked]:
        """Every turn is decided, since later ones build on it. Those that pass are given."""
        options, setup = self._options, self._setup
        streets, indexes = options.streets, options.action_indexes
        names, chairs = positions(hand.betting), self._chosen_chairs(hand)
        sessions: dict[str, Session] = {}
        parted: set[str] = set()
        asked = []
        for turn in hand.turns(players[0]) if len(players) == 1 else hand.all_turns():
            state, played, index, player = turn
            if player not in players:
                continue
            passes = (
                counting
                and state.hero in chairs
                and (not streets or state.street in streets)
                and (not indexes or index in indexes)
            )
            if not state.hole:
                self._tally.passed_over[CARDS_UNKNOWN] += passes
                continue
            session = sessions.get(player) or self._sessions.of(hand, player)
            sessions[player] = session
            decision = error = None
            try:
                state = setup.apply(state)
                decision = session.decide(state, setup.given)
            except Exception as failure:  # Whatever it is, the other turns are still wanted.
                error = _reason(failure)
            if passes:
                symbols = self._read(session, state) if options.show else {}
                position, after = names[state.hero], player in parted
                asked.append(_Asked(turn, state, position, decision, after, symbols, error))
            if decision is not None and decision.action is not played.action:
                parted.add(player)
        return asked

    def _chosen_chairs(self, hand: Hand) -> Sequence[int]:
        order, wanted = hand.betting.order, self._options.positions
        if not wanted:
            return order
        small_blind = hand.betting.small_blind_chair != NO_CHAIR
        spellings = position_spellings(len(order), small_blind=small_blind)
        return [order[spellings[name]] for name in wanted if name in spellings]

    def _read(self, session: Session, state: GameState) -> dict[str, float | None]:
        values: dict[str, float | None] = dict.fromkeys(self._options.show)
        for text in values:
            try:
                values[text] = session.evaluate(text, state, self._setup.given)
            except Exception as failure:
                note(self._tally.failures, f"`{text}`: {_reason(failure)}", self._place)
        return values

    def _note_warning(self, warning: Diagnostic) -> None:
        note(self._tally.warnings, warning, self._place)

    def _record(self, hand: Hand, turns: Sequence[_Asked], number: int) -> list[Row]:
        tally, wanted, big_blind = self._tally, self._options.rows, hand.table.big_blind
        rows, largest_dispute, decided = [], 0.0, False
        for asked in turns:
            turn, state, position, decision, after, _, error = asked
            disagrees = asked.disagrees
            if wanted == "all" or (disagrees and wanted == "disagreements"):
                rows.append(self._row(hand, asked))
            if decision is None:
                tally.passed_over[FAILED] += 1
                note(tally.failures, error or "", self._place)
                continue
            decided, by_rule, frame = True, bool(decision.rules), frame_of(decision)
            street = STREET_NAMES[state.betting.street]
            tally.outcomes[
                street, position, turn.played.action, decision.action, by_rule, after
            ] += 1
            # After `loadformula$` the rules are another file's.
            if frame.program is self._program:
                tally.firings.update(frame.trail)
            if disagrees or not by_rule:
                rank = state.betting.pot / big_blind, -number, -turn.action_index
                if disagrees:
                    largest_dispute = max(largest_dispute, rank[0])
                if disagrees and rank > tally.disagreements.floor:
                    tally.disagreements.add(rank, self._row(hand, asked))
                if not by_rule and rank > tally.unanswered.floor:
                    tally.unanswered.add(rank, self._row(hand, asked))
        tally.hands_decided += decided
        tally.style.update(_style(turns))
        if turns and tally.views.limit:
            hand_rank = largest_dispute, hand.betting.pot / big_blind, -number
            if hand_rank > tally.views.floor:
                tally.views.add(hand_rank, self._view(hand, turns))
        return rows

    def _row(self, hand: Hand, asked: _Asked, tests: str | None = None) -> Row:
        turn, state, position, decision, after, symbols, error = asked
        table, test, tests = state.table, None, tests or self._options.tests
        play = Play(decision.action, decision.amount) if decision and decision.action else None
        if tests and (decision or tests == "played"):
            from ohscript.tools.spot_tests.run import spot_test_line

            test = spot_test_line(state, turn.played if tests == "played" else play)
        return Row(
            *(hand.id, turn.player, state.street, position, turn.action_index),
            *(str(state), state.cards, state.board, state.pot, table.money(table.big_blind)),
            *(turn.played, play, decision.rule if decision else None, after, symbols),
            decision.adjustments if decision else (),
            decision.log if decision else (),
            *(error, hand.file, hand.line, test),
        )

    def _view(self, hand: Hand, turns: Sequence[_Asked]) -> View:
        views = {}
        for asked in turns:
            row = self._row(hand, asked, self._options.tests or "decision")
            views[len(asked.turn.state.betting.log)] = _turn_view(row, hand)
        return hand_view(hand, {asked.turn.state.hero for asked in turns}, views)


def _reason(failure: Exception) -> str:
    return str(failure) if isinstance(failure, Error) else f"a fault in ohscript: {failure!r}"


def _turn_view(row: Row, hand: Hand) -> View:
    action, amount = row.decision or (None, None)
    return {
        "action_index": row.action_index,
        "action": action,
        "chips": hand.table.nearest_chips(amount) if amount else 0,
        "agrees": row.agrees,
        "after_disagreement": row.after_disagreement,
        "rule": row.rule and row.rule._asdict(),
        "notes": [*row.adjustments, *row.log],
        "error": row.error,
        "symbols": [
            (text, value if value is not None and isfinite(value) else None)
            for text, value in row.symbols.items()
        ],
        "spot": row.spot,
        "test": row.test,
    }


def _style(turns: Iterable[_Asked]) -> list[tuple[str, str, bool]]:
    """Each chance in a hand at VPIP, PFR and 3-bet, and whether it was taken.

    The strategy is judged only at the turns that it would have come to.
    """
    chances = []
    lines: dict[tuple[str, int], list[Action | None]] = {}
    for turn, state, _, decision, after, _, _ in turns:
        betting = state.betting
        if betting.street != PREFLOP:
            break
        if decision is None:
            continue
        may_three_bet = betting.raises == 1 and betting.options(state.hero).max_raise
        actions = (PLAYER, turn.played.action), (STRATEGY, decision.action)
        for who, action in actions[:1] if after else actions:
            lines.setdefault((who, state.hero), []).append(action)
            if may_three_bet:
                chances.append((who, THREE_BET, action is RAISE))
    for (who, _), line in lines.items():
        raised = RAISE in line
        chances += (who, VPIP, raised or CALL in line), (who, PFR, raised)
    return chances
