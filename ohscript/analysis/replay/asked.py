"""A turn that was put to the strategy, and the row or view that is made of it if wanted."""

from math import isfinite
from typing import NamedTuple

from ohscript.analysis.replay.rows import Row
from ohscript.game.hand import Hand, Turn
from ohscript.game.moves import Play
from ohscript.game.state import GameState
from ohscript.runtime.decision import Decision
from ohscript.web.table_view import View


class Asked(NamedTuple):
    turn: Turn
    state: GameState  # the turn's, with the run's flags and table map
    position: str
    decision: Decision | None
    disagrees: bool
    after_disagreement: bool
    symbols: dict[str, float | None]
    error: str | None

    def row(self, hand: Hand, tests: str | None) -> Row:
        """`tests` says what the row's spot test expects, as in `Options`."""
        turn, state, position, decision, _, after, symbols, error = self
        table, test = state.table, None
        play = Play(decision.action, decision.amount) if decision and decision.action else None
        if tests and (decision or tests == "played"):
            from ohscript.authoring.spot_tests.run import spot_test_line

            test = spot_test_line(state, turn.played if tests == "played" else play)
        return Row(
            hand.id,
            turn.player,
            state.street,
            position,
            turn.action_index,
            str(state),
            state.cards,
            state.board,
            state.pot,
            table.money(table.big_blind),
            turn.played,
            play,
            decision.rule if decision else None,
            after,
            symbols,
            decision.adjustments if decision else (),
            decision.log if decision else (),
            error,
            hand.file,
            hand.line,
            test,
        )

    def view(self, hand: Hand, tests: str | None) -> View:
        row = self.row(hand, tests or "decision")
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
