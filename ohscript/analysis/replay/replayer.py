"""What a replay does with each hand: its rows, and its part in the tally."""

from collections.abc import Sequence
from typing import NamedTuple

from ohscript.analysis.replay.rows import Options, ReplayedHand, Row, make_row, short_place_of
from ohscript.analysis.replay.tally import CARDS_UNKNOWN, NO_HERO, NOT_DEALT_IN, ReplayTally
from ohscript.game.hand import Hand, Turn
from ohscript.game.moves import PREFLOP, RAISE, Action
from ohscript.game.positions import position_spellings, positions
from ohscript.game.table import NO_CHAIR
from ohscript.histories import Skip
from ohscript.play.driver import Driver
from ohscript.play.records import TurnRecord, failure_text, note
from ohscript.runtime import step
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.statistics.preflop import preflop_of, preflop_steps
from ohscript.symbols.statistics.style import style_chances

# A turn, what the strategy made of it, whether it had disagreed before, and the values to show.
_Decided = tuple[Turn, TurnRecord, bool, dict[str, float | None]]


class Replayer(NamedTuple):
    strategies: tuple[Strategy]
    setup: Setup
    options: Options

    def take(
        self, item: Hand | Skip, number: int, drivers: Sequence[Driver], tally: ReplayTally
    ) -> Sequence[Row | Skip]:
        wanted, is_chosen = self.options.hands, True
        if wanted:
            found = {item.id, short_place_of(item.file, item.line)}.intersection(wanted)
            tally.hands_found |= found
            is_chosen = bool(found)
        place = f"{item.file}:{item.line}" if item.line else item.file
        if isinstance(item, Skip):
            if is_chosen:
                tally.skips[item.kind] += 1
                note(tally.first_skips, item.kind, f"{place}: {item.message}")
            return [item] * is_chosen
        players = self.options.heroes.of(item)
        if not is_chosen:
            if drivers[0].remembering:
                list(drivers[0].follow(item, self.strategies[0], players))
            return ()
        tally.hands += 1
        tally.hands_with_player += bool(players)
        if not players:
            has_hero = self.options.heroes.names or item.hero is not None
            tally.passed_over[NOT_DEALT_IN if has_hero else NO_HERO] += 1
            tally.names.update(item.players)
            tally.names_with_cards.update(map(item.table.name_at, item.holes))
        turns = self._decide(item, players, drivers[0], tally, place)
        return self._count(item, turns, number, tally, place) if turns else ()

    def _decide(
        self, hand: Hand, players: list[str], driver: Driver, tally: ReplayTally, place: str
    ) -> list[_Decided]:
        """Returns only the turns that match the filters, but decides all: later ones need them."""
        options, chairs, parted, turns = self.options, self._chairs(hand), set[str](), []
        for turn, record, player in driver.follow(hand, self.strategies[0], players):
            matches = (
                turn.state.hero in chairs
                and (not options.streets or turn.state.street in options.streets)
                and (not options.action_indexes or turn.action_index in options.action_indexes)
            )
            if record is None:
                tally.passed_over[CARDS_UNKNOWN] += matches
                continue
            if matches:
                values: dict[str, float | None] = dict.fromkeys(options.show)
                for text in values:
                    try:
                        frame = step.look(driver.setup, player, record.state, None)
                        values[text] = step.read(frame, frame.program.expression(text))
                        for warning in frame.warnings:
                            note(tally.turns.warnings, warning, place)
                    except Exception as failure:
                        note(tally.turns.failures, f"`{text}`: {failure_text(failure)}", place)
                turns.append((turn, record, turn.player in parted, values))
            if record.decision and record.decision.action is not turn.played.action:
                parted.add(turn.player)
        return turns

    def _chairs(self, hand: Hand) -> Sequence[int]:
        order, wanted = hand.betting.order, self.options.positions
        if not wanted:
            return order
        small_blind = hand.betting.small_blind_chair != NO_CHAIR
        spellings = position_spellings(len(order), small_blind=small_blind)
        return [order[spellings[name]] for name in wanted if name in spellings]

    def _count(
        self, hand: Hand, turns: list[_Decided], number: int, tally: ReplayTally, place: str
    ) -> list[Row]:
        options, names, big_blind = self.options, positions(hand.betting), hand.table.big_blind
        largest_dispute, rows = 0.0, []

        def row(decided: _Decided, tests: str | None = options.tests) -> Row:
            return make_row(hand, names[decided[0].state.hero], *decided, tests)

        for decided in turns:
            (state, played, index, _), record, after, _ = decided
            tally.turns.add(record, self.strategies[0].program, place)
            decision = record.decision
            disagrees = decision is not None and decision.action is not played.action
            if options.rows == "all" or (disagrees and options.rows == "disagreements"):
                rows.append(row(decided))
            if decision is None:
                continue
            by_rule, rank = bool(decision.rules), (state.betting.pot / big_blind, -number, -index)
            outcome = state.street, names[state.hero], played.action, decision.action
            tally.outcomes[(*outcome, by_rule, after)] += 1
            if disagrees:
                largest_dispute = max(largest_dispute, rank[0])
                if rank > tally.disagreements.floor:
                    tally.disagreements.add(rank, row(decided))
            if not by_rule and rank > tally.unanswered.floor:
                tally.unanswered.add(rank, row(decided))
        tally.hands_decided += any(record.decision for _, record, _, _ in turns)
        _count_style(hand, turns, tally)
        hand_rank = largest_dispute, hand.betting.pot / big_blind, -number
        if hand_rank > tally.shown.floor:
            shown = {
                len(d[0].state.betting.log): row(d, options.tests or "decision") for d in turns
            }
            tally.shown.add(hand_rank, ReplayedHand(hand, shown))
        return rows


def _count_style(hand: Hand, turns: list[_Decided], tally: ReplayTally) -> None:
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
        tally.player_style[played] += 1
        tally.strategy_style[own] += 1
