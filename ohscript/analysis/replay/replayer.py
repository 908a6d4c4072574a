"""One hand after another through a strategy, into rows and a tally."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from ohscript.analysis.replay.asked import Asked
from ohscript.analysis.replay.rows import Options, Row, short_place_of
from ohscript.analysis.replay.sessions import Sessions
from ohscript.analysis.replay.style import style_chances
from ohscript.analysis.replay.tally import CARDS_UNKNOWN, FAILED, NO_HERO, NOT_DEALT_IN, Tally, note
from ohscript.errors import Diagnostic, Error
from ohscript.game.hand import Hand
from ohscript.game.positions import position_spellings, positions
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR, new_tuple
from ohscript.histories import Skip
from ohscript.runtime.rules import Firing
from ohscript.runtime.session import Session
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy
from ohscript.web.table_view import View, hand_view


class Job(NamedTuple):
    strategy: Strategy
    setup: Setup
    options: Options


class Replayer:
    def __init__(self, job: Job, tally: Tally, *, remembering: bool) -> None:
        self._setup, self._options = job.setup, job.options
        self._program = job.strategy.program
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
        self._sessions.begin(item)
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

    def _ask(self, hand: Hand, players: Sequence[str], *, counting: bool) -> list[Asked]:
        """Every turn is decided, since later ones build on it. Those that pass are given."""
        if not players:
            return []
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
            disagrees = decision is not None and decision.action is not played.action
            if passes:
                symbols = self._read(session, state) if options.show else {}
                position, after = names[state.hero], player in parted
                fields = turn, state, position, decision, disagrees, after, symbols, error
                asked.append(new_tuple(Asked, fields))
            if disagrees:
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

    def _record(self, hand: Hand, turns: Sequence[Asked], number: int) -> list[Row]:
        tally, options = self._tally, self._options
        firings: list[Firing] = []
        largest_dispute, decided = 0.0, False
        for asked in turns:
            turn, state, position, decision, disagrees, after, _, error = asked
            if decision is None:
                tally.passed_over[FAILED] += 1
                note(tally.failures, error or "", self._place)
                continue
            decided, by_rule = True, bool(decision.rules)
            street = state.street
            tally.outcomes[
                street, position, turn.played.action, decision.action, by_rule, after
            ] += 1
            # After `loadformula$` the rules are another file's.
            if decision.program is self._program:
                firings += decision.turn.trail
            if disagrees or not by_rule:
                rank = state.betting.pot / hand.table.big_blind, -number, -turn.action_index
                if disagrees:
                    largest_dispute = max(largest_dispute, rank[0])
                if disagrees and rank > tally.disagreements.floor:
                    tally.disagreements.add(rank, asked.row(hand, options.tests))
                if not by_rule and rank > tally.unanswered.floor:
                    tally.unanswered.add(rank, asked.row(hand, options.tests))
        tally.hands_decided += decided
        tally.firings.update(firings)
        tally.style.update(style_chances(turns))
        if turns and tally.views.limit:
            hand_rank = largest_dispute, hand.betting.pot / hand.table.big_blind, -number
            if hand_rank > tally.views.floor:
                tally.views.add(hand_rank, self._view(hand, turns))
        if options.rows == "none":
            return []
        shown = turns if options.rows == "all" else [asked for asked in turns if asked.disagrees]
        return [asked.row(hand, options.tests) for asked in shown]

    def _view(self, hand: Hand, turns: Sequence[Asked]) -> View:
        tests = self._options.tests
        views = {len(asked.state.betting.log): asked.view(hand, tests) for asked in turns}
        return hand_view(hand, {asked.state.hero for asked in turns}, views)


def _reason(failure: Exception) -> str:
    return str(failure) if isinstance(failure, Error) else f"a fault in ohscript: {failure!r}"
