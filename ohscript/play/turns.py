"""A formula's turn at a table that cannot wait for it."""

from ohscript.errors import Diagnostic, LimitError
from ohscript.game.moves import CHECK, FOLD, Action
from ohscript.game.state import GameState
from ohscript.runtime.decision import Decision
from ohscript.runtime.session import Session, WarningHandler
from ohscript.runtime.setup import Setup


def play_turn(
    session: Session, state: GameState, setup: Setup, on_warning: WarningHandler
) -> tuple[Action, int, Decision | None]:
    """The action and its total in chips. A formula that fails or plays nothing times out."""
    decision = None
    try:
        decision = session.decide(state, setup.given)
        if decision.action:
            return decision.action, decision.chips, decision
    except LimitError as error:
        on_warning(Diagnostic("failed-decision", f"{error}; it checks or folds there", "warning"))
    return FOLD if state.betting.to_call(state.hero) else CHECK, 0, decision
