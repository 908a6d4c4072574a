"""How much of a range goes on against a bet, beside how much stops a bluff from profiting."""

from collections.abc import Mapping
from typing import NamedTuple

from ohscript.game.log_replay import replayed
from ohscript.game.moves import CALL, RAISE
from ohscript.game.spot_words import amount_text
from ohscript.game.state import GameState
from ohscript.runtime.wording import ALL_IN


class Defence(NamedTuple):
    continues: float
    needed: float | None  # None once somebody has called, as a bluff has then failed
    text: str


def defence(state: GameState, frequencies: Mapping[str, float]) -> Defence | None:
    """None unless hero faces a bet or a raise. `frequencies` are by kind of action."""
    betting, log = state.betting, state.betting.log
    raises = [
        i for i, move in enumerate(log) if move.kind is RAISE and move.street == betting.street
    ]
    if not raises or not betting.to_call(state.hero):
        return None
    continues = sum(frequencies.get(kind, 0) for kind in (ALL_IN, "raise", "call"))
    said = f"{continues:.1%} continues."
    bet, before = log[raises[-1]], replayed(state.table, log[: raises[-1]])
    others = [c for c in before.order if before.playing >> c & 1 and c != bet.chair]
    is_called = any(move.kind is CALL for move in log[raises[-1] :])
    if is_called or not all(before.balances[chair] for chair in others):
        return Defence(continues, None, said)
    # What nobody can call is not at risk.
    deepest = max(before.bets[chair] + before.balances[chair] for chair in others)
    risk = bet.paid - max(0, bet.total - deepest)
    needed = before.pot / (before.pot + risk)
    who = "continues" if len(others) == 1 else f"continues between {len(others)} players"
    risked, pot = (amount_text(chips, state.table, "bb") for chips in (risk, before.pot))
    bluff = f"A bluff risks {risked} to win {pot}, so it profits unless {needed:.1%} {who}."
    return Defence(continues, needed, f"{said} {bluff}")
