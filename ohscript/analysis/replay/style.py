"""The preflop style of the player and of the strategy in their place."""

from collections.abc import Iterable

from ohscript.analysis.replay.asked import Asked
from ohscript.game.moves import CALL, PREFLOP, RAISE, Action

PLAYER, STRATEGY = "player", "strategy"
VPIP, PFR, THREE_BET = "vpip", "pfr", "3bet"


def style_chances(turns: Iterable[Asked]) -> list[tuple[str, str, bool]]:
    """Each chance in a hand at VPIP, PFR and 3-bet, whose it was, and whether it was taken.

    The strategy is judged only at the turns that it would have come to.
    """
    chances = []
    lines: dict[tuple[str, int], list[Action | None]] = {}
    for turn, state, _, decision, _, after, _, _ in turns:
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
