"""What a replay does with each hand: its rows, and its part in the tally."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ohscript.analysis.replay.games import BlindLevel, GameKind
from ohscript.analysis.replay.money import (
    Dispute,
    HandResult,
    PlayerResult,
    effective_stack,
    won_by,
)
from ohscript.analysis.replay.rows import ReplayedHand, ReplayOptions, Row, make_row, short_place_of
from ohscript.analysis.replay.tally import (
    CARDS_UNKNOWN,
    FILTERED_OUT,
    NO_DATE,
    NO_HERO,
    NOT_DEALT_IN,
    ReplayTally,
)
from ohscript.game.hand import Hand, Turn
from ohscript.game.moves import FOLD, PREFLOP, RAISE, Action
from ohscript.game.positions import positions
from ohscript.game.showdown import stakes
from ohscript.game.table import new_tuple
from ohscript.histories import Skip
from ohscript.play.driver import Driver
from ohscript.play.hand_run import Numbered
from ohscript.play.records import TurnRecord, failure_text, note
from ohscript.runtime import step
from ohscript.runtime.setup import Setup
from ohscript.runtime.step import PlayerState
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.statistics.preflop import preflop_of, preflop_steps
from ohscript.symbols.statistics.style import style_chances

_Values = dict[str, float | None]  # of the expressions to show
# A turn, what the strategy made of it, and whether it had disagreed before.
_Decided = tuple[Turn, TurnRecord, bool, _Values]
# By chair, of the players who had a turn. None for one whose cards the history hides.
_Disputes = dict[int, list[Dispute] | None]


class _Taken:
    """A hand that counts, on its way through the stages of a replay."""

    __slots__ = ("disputes", "game", "hand", "number", "players", "positions", "turns")

    def __init__(self, number: int, hand: Hand, game: GameKind, players: list[str]) -> None:
        self.number, self.hand, self.game, self.players = number, hand, game, players
        self.positions = positions(hand.betting)
        self.turns: list[_Decided] = []  # those that match the filters
        self.disputes: _Disputes = {}


class Replayer(NamedTuple):
    strategies: tuple[Strategy]
    setup: Setup
    options: ReplayOptions

    def take(
        self, hands: Numbered, drivers: Sequence[Driver], tally: ReplayTally
    ) -> Sequence[Row | Skip]:
        """Each stage is done for all the hands before the next."""
        (driver,), (strategy,) = drivers, self.strategies
        admitted = [self._admit(number, item, tally) for number, item in hands]
        unjudged = []
        for (_, item), taken in zip(hands, admitted, strict=True):
            if isinstance(taken, _Taken):
                turns = driver.follow(taken.hand, strategy, taken.players)
                if self.options.show:  # while the statistics are as they were at those turns
                    self._judge(taken, turns, driver, tally)
                else:
                    unjudged.append((taken, list(turns)))
            elif driver.remembering and isinstance(item, Hand):
                list(driver.follow(item, strategy, self.options.heroes.of(item)))
        for taken, decided in unjudged:
            self._judge(taken, decided, driver, tally)
        played = [taken for taken in admitted if isinstance(taken, _Taken)]
        for result in filter(None, map(self._result, played)):
            tally.add_result(result)
        for taken in played:
            _count_style(taken.hand, taken.game, taken.turns, tally)
        events: list[Row | Skip] = []
        for taken in admitted:
            if isinstance(taken, Skip):
                events.append(taken)
            elif taken and taken.turns:
                events += self._count(taken, tally)
        return events

    def _admit(self, number: int, item: Hand | Skip, tally: ReplayTally) -> _Taken | Skip | None:
        """None for what the filters leave out."""
        filters, is_chosen = self.options.filters, True
        if filters.hands:
            found = {item.id, short_place_of(item.file, item.line)}.intersection(filters.hands)
            tally.hands_found |= found
            is_chosen = bool(found)
        if isinstance(item, Skip):
            if is_chosen:
                tally.skips[item.kind] += 1
                note(tally.first_skips, item.kind, f"{_place_of(item)}: {item.message}")
            return item if is_chosen else None
        players, game = self.options.heroes.of(item), GameKind.of(item)
        if is_chosen and not filters.admits(item, game):
            is_undated = (filters.since or filters.until) and not item.host.time
            tally.passed_over[NO_DATE if is_undated else FILTERED_OUT] += 1
            tally.games_left_out[game] += 1
            is_chosen = False
        if not is_chosen:
            return None
        tally.hands += 1
        if players:
            tally.hands_with_player += 1
        else:
            has_hero = self.options.heroes.names or item.hero is not None
            tally.passed_over[NOT_DEALT_IN if has_hero else NO_HERO] += 1
        if not players or self.options.counts_names:
            tally.names.update(item.players)
            tally.names_with_cards.update(map(item.table.name_at, item.holes))
        return _Taken(number, item, game, players)

    def _judge(
        self,
        taken: _Taken,
        decided: Iterable[tuple[Turn, TurnRecord | None, PlayerState]],
        driver: Driver,
        tally: ReplayTally,
    ) -> None:
        """All turns are decided, since later ones need them, but only those that match count."""
        filters, show, place = self.options.filters, self.options.show, _place_of(taken.hand)
        chairs, turns, disputes = filters.chairs(taken.hand.betting), taken.turns, taken.disputes
        parted: set[int] = set()  # the chairs where the formula has differed
        folded: set[int] = set()
        for turn, record, player in decided:
            state, played, index, _ = turn
            chair, decision = state.hero, record and record.decision
            matches = (
                chair in chairs
                and (not filters.streets or state.street in filters.streets)
                and (not filters.action_indexes or index in filters.action_indexes)
            )
            if record is None:
                tally.passed_over[CARDS_UNKNOWN] += matches
                disputes[chair] = None
                continue
            if filters.rules and not (decision and filters.rules.intersection(decision.turn.trail)):
                matches = False
            own = disputes[chair] = disputes.get(chair) or []
            if matches:
                values = self._values(record, player, driver, tally, place) if show else {}
                tally.turns.add(record, self.strategies[0].program, place)
                turns.append((turn, record, chair in parted, values))
            if decision and decision.action is not played.action:
                parted.add(chair)
                put_in = None
                if record.action is FOLD and played.action is not FOLD and chair not in folded:
                    folded.add(chair)
                    put_in = stakes(state.betting)[chair] / state.table.big_blind
                if matches:
                    dispute = decision.rule, played.action, decision.action, put_in
                    own.append(new_tuple(Dispute, dispute))

    def _values(
        self,
        record: TurnRecord,
        player: PlayerState,
        driver: Driver,
        tally: ReplayTally,
        place: str,
    ) -> _Values:
        values: _Values = dict.fromkeys(self.options.show)
        for text in values:
            try:
                frame = step.look(driver.setup, player, record.state, None)
                values[text] = step.read(frame, frame.program.expression(text))
                for warning in frame.warnings:
                    note(tally.turns.warnings, warning, place)
            except Exception as failure:
                note(tally.turns.failures, f"`{text}`: {failure_text(failure)}", place)
        return values

    def _result(self, taken: _Taken) -> HandResult | None:
        hand, game, names, disputes = taken.hand, taken.game, taken.positions, taken.disputes
        table, heroes, players = hand.betting.table, self.options.heroes, []
        chairs = self.options.filters.chairs(hand.betting)
        for name in taken.players:
            if (chair := hand.chairs[name]) not in chairs:
                continue
            own = disputes.get(chair)
            cards_known = own is not None if chair in disputes else None
            money = won_by(hand, chair), effective_stack(hand, chair)
            fields = name, names[chair], *money, cards_known, own or []
            players.append(new_tuple(PlayerResult, fields))
        if not players:
            return None
        at = (
            None
            if game.tournament
            else BlindLevel.of(table.big_blind, table.small_blind, table.unit)
        )
        # By default each seat's copy is replayed for its own hero, and so none repeats another.
        may_repeat = (heroes.names or heroes.everybody) and hand.hero is not None
        return new_tuple(HandResult, (game, at, hand.identity if may_repeat else None, players))

    def _count(self, taken: _Taken, tally: ReplayTally) -> list[Row]:
        number, hand, game = taken.number, taken.hand, taken.game
        names, turns = taken.positions, taken.turns
        options, big_blind = self.options, hand.betting.table.big_blind
        largest_dispute, rows, is_decided = 0.0, [], False

        def row(decided: _Decided, tests: str | None = options.tests) -> Row:
            return make_row(hand, names[decided[0].state.hero], *decided, tests)

        for decided in turns:
            (state, played, index, _), record, after, _ = decided
            decision = record.decision
            disagrees = decision is not None and decision.action is not played.action
            if options.rows == "all" or (disagrees and options.rows == "disagreements"):
                rows.append(row(decided))
            if decision is None:
                continue
            is_decided = True
            by_rule, rank = bool(decision.rules), (state.betting.pot / big_blind, -number, -index)
            outcome = state.street, names[state.hero], played.action, decision.action
            tally.outcomes[(game, *outcome, by_rule, after)] += 1
            if disagrees:
                largest_dispute = max(largest_dispute, rank[0])
                if rank > tally.disagreements.floor:
                    tally.disagreements.add(rank, row(decided))
            if not by_rule and rank > tally.unanswered.floor:
                tally.unanswered.add(rank, row(decided))
        tally.hands_decided += is_decided
        if options.views and options.search.finds(hand, game, names, [d[:2] for d in turns]):
            tally.hands_searched += 1
            hand_rank = largest_dispute, hand.betting.pot / big_blind, -number
            lists = [tally.shown]
            if options.views_by_rule:
                lists += [
                    tally.shown_for(game, rule)
                    for rule in {
                        record.decision.rule
                        for turn, record, _, _ in turns
                        if record.decision and record.decision.action is not turn.played.action
                    }
                ]
            if lists := [largest for largest in lists if hand_rank > largest.floor]:
                tests = options.tests or "decision"
                shown = {len(d[0].state.betting.log): row(d, tests) for d in turns}
                for largest in lists:
                    largest.add(hand_rank, ReplayedHand(hand, shown))
        return rows


def _place_of(item: Hand | Skip) -> str:
    return f"{item.file}:{item.line}" if item.line else item.file


def _count_style(hand: Hand, game: GameKind, turns: list[_Decided], tally: ReplayTally) -> None:
    """The strategy is judged on the hand as far as it would have played it the same way."""
    betting, last_turns = hand.betting, {}
    for turn, record, after, _ in turns:
        if turn.state.betting.street == PREFLOP and record.decision and not after:
            last_turns[turn.state.hero] = turn, record.action
    steps = preflop_steps(betting) if last_turns else []
    for chair, (turn, action) in last_turns.items():
        played = own = style_chances(preflop_of(betting, steps), chair)
        if action is not turn.played.action:
            count = sum([type(move.kind) is Action for move in turn.state.betting.log])
            instead = chair, action, action is RAISE or steps[count][2]
            own = style_chances(preflop_of(betting, (*steps[:count], instead)), chair)
        tally.styles[game, played, own] += 1
