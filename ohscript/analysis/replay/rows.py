"""What a replay is asked for, and what it says of one turn."""

from collections.abc import Mapping
from decimal import Decimal
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

from ohscript.analysis.replay.filters import Filters
from ohscript.analysis.replay.search import Search
from ohscript.game.hand import Hand, Turn
from ohscript.game.moves import Play
from ohscript.play.driver import Heroes
from ohscript.play.records import TurnRecord
from ohscript.runtime.decision import DefaultPlay
from ohscript.runtime.rules import Rule

VIEWS_BY_RULE = 5


def short_place_of(file: str, line: int) -> str:
    """Tells hands apart where ids are missing or repeat."""
    return f"{PurePath(file).name}:{line}"


class ReplayOptions(NamedTuple):
    heroes: Heroes = Heroes()
    show: tuple[str, ...] = ()  # symbols or expressions
    filters: Filters = Filters()  # only what matches is returned and counted
    # What is wanted. Rows cost time, so a run for the report alone leaves them out.
    rows: Literal["all", "disagreements", "none"] = "all"
    tests: Literal["decision", "played"] | None = None  # what each row's spot test expects
    examples: int = 10  # of disagreements, and of turns that no rule answered
    views: int = 0  # hands for the viewer
    views_by_rule: int = 0  # and so many more for each rule, so that each leads to some
    search: Search = Search()  # among which hands those are picked
    counts_names: bool = False  # for a list to pick hero from


class Row(NamedTuple):
    hand: str
    player: str
    street: str
    position: str
    action_index: int
    spot: str
    cards: str
    board: str
    pot: Decimal
    big_blind: Decimal
    played: Play
    decision: Play | None  # None if the formula failed or played nothing
    rule: Rule | None
    after_disagreement: bool  # the strategy would not have come to this turn
    symbols: Mapping[str, float | None]  # None where reading one failed
    adjustments: tuple[str, ...]
    log: tuple[str, ...]
    error: str | None
    file: str
    line: int
    test: str | None
    default_bot: DefaultPlay | None

    @property
    def agrees(self) -> bool:
        """The same action, whatever its size."""
        return self.decision is not None and self.decision.action is self.played.action

    @property
    def hand_label(self) -> str:
        place = short_place_of(self.file, self.line)
        return f"{self.hand} ({place})" if self.hand else place

    @property
    def pot_bb(self) -> float:
        return round(float(self.pot / self.big_blind), 2)

    def fields(self) -> dict[str, Any]:
        """As JSON has it."""
        played, decision = self.played, self.decision
        action, amount = decision or (None, None)
        return {
            "hand": self.hand,
            "player": self.player,
            "street": self.street,
            "action_index": self.action_index,
            "spot": self.spot,
            "played": {"action": played.action, "amount": played.amount},
            "decision": {"action": action, "amount": amount},
            "rule": self.rule and self.rule._asdict(),
            "symbols": self.symbols,
            "position": self.position,
            "cards": self.cards,
            "board": self.board,
            "pot": self.pot,
            "big_blind": self.big_blind,
            "agrees": self.agrees,
            "after_disagreement": self.after_disagreement,
            "adjustments": self.adjustments,
            "log": self.log,
            "error": self.error,
            "file": self.file,
            "line": self.line,
            "default_bot": self.default_bot and self.default_bot.to_dict(),
        } | ({"test": self.test} if self.test else {})


class ReplayedHand(NamedTuple):
    hand: Hand
    rows: dict[int, Row]  # by the turn's place in the hand's log


def make_row(
    hand: Hand,
    position: str,
    turn: Turn,
    record: TurnRecord,
    after_disagreement: bool,
    symbols: Mapping[str, float | None],
    tests: str | None,
) -> Row:
    """`tests` says what the row's spot test expects, as in `ReplayOptions`."""
    state, decision, test = record.state, record.decision, None
    play = Play(decision.action, decision.amount) if decision and decision.action else None
    if tests and (decision or tests == "played"):
        from ohscript.authoring.spot_tests.run import spot_test_line

        test = spot_test_line(state, turn.played if tests == "played" else play)
    who = hand.id, turn.player, state.street, position, turn.action_index
    spot = str(state), state.cards, state.board, state.pot, state.table.money(state.table.big_blind)
    answer = turn.played, play, decision.rule if decision else None, after_disagreement, symbols
    notes = (decision.adjustments, decision.log) if decision else ((), ())
    default_bot = decision.default_bot if decision else None
    return Row(*who, *spot, *answer, *notes, record.error, hand.file, hand.line, test, default_bot)
