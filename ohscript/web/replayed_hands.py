"""A replayed hand as plain data, for `viewer.js` to draw and `replay --step` to print."""

from math import isfinite

from ohscript.analysis.replay.games import GameKind
from ohscript.analysis.replay.rows import ReplayedHand, Row
from ohscript.game.table import Table
from ohscript.web.table_view import View, hand_view


def replayed_view(replayed: ReplayedHand) -> View:
    hand, rows = replayed
    heroes = {hand.betting.log[place].chair for place in rows}
    turns = {place: _turn(row, hand.table) for place, row in rows.items()}
    return hand_view(hand, heroes, turns) | {"game": str(GameKind.of(hand))}


def _turn(row: Row, table: Table) -> View:
    action, amount = row.decision or (None, None)
    return {
        "action_index": row.action_index,
        "action": action,
        "chips": table.nearest_chips(amount) if amount else 0,
        "agrees": row.agrees,
        "after_disagreement": row.after_disagreement,
        "rule": row.rule and row.rule._asdict(),
        "default_bot": row.default_bot and str(row.default_bot),
        "notes": [*row.adjustments, *row.log],
        "error": row.error,
        "symbols": [
            (text, value if value is not None and isfinite(value) else None)
            for text, value in row.symbols.items()
        ],
        "spot": row.spot,
        "test": row.test,
    }
