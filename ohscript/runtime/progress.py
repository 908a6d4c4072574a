"""How far a player has got in a hand. These are values: a turn reads them, and makes new ones."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ohscript.errors import Diagnostic
from ohscript.game.state import GameState
from ohscript.runtime.rules import Firing
from ohscript.runtime.setup import Setup
from ohscript.symbols.session_history import SessionHistory


class HandStart(NamedTuple):
    """What a player brings to a hand. Every turn of the hand shares it."""

    setup: Setup
    history: SessionHistory
    number: int  # of the hand in its session, from 0
    memory: Mapping[str, float]
    events: frozenset[str]  # the `f$ini_…` functions that are due at the first turn
    warnings: tuple[Diagnostic, ...] = ()


class TurnEnd(NamedTuple):
    """What a turn leaves to the later ones."""

    state: GameState
    given: Mapping[str, float]
    values: Mapping[str, float]  # of the names that it read
    memory: Mapping[str, float]
    variables: frozenset[str]
    requested_formula: str
    has_stored: bool  # whether this turn itself wrote memory or asked for a formula
    draws: int
    trail: Sequence[Firing]


Turns = tuple[TurnEnd, ...]  # hero's so far in a hand, the first first
