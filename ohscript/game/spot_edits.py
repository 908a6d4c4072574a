"""Checks and variations of a spot that the tools need."""

import re

from ohscript.cards import DECK, cards_text, parse_cards
from ohscript.errors import StateError
from ohscript.game.spot_words import POSITION
from ohscript.game.state import GameState

_ANY = r"(?:xx|any|\*|\?+)"
_SEAT_ALONE = re.compile(rf"({POSITION})(?: {_ANY})?", re.IGNORECASE)
_HAS_CARDS = re.compile(rf"(?:{POSITION} (?:with |has )?)?(?:10|[2-9tjqka])[shdc♥♦♣♠]", re.I)
_BOARD_ALONE = re.compile(rf"(?:{_ANY} )?on ((.+?)(?:,? (?:checked to|facing .+))?)", re.I)


def check_turn(state: GameState) -> None:
    if not state.is_heros_turn:
        raise StateError("it is not hero's turn in this state")


def in_hand(state: GameState, hand_id: str) -> GameState:
    """The same state under another hand's id, which gives it other random draws."""
    betting = state.betting.copy()
    betting.table = betting.table._replace(hand_id=hand_id)
    return GameState(betting, state.hero, state.hole, state.host)


def with_any_cards(text: str) -> str:
    """Spot text that parses, from text that leaves hero's cards out: `6max; BTN`, `on Qh7h2c`."""
    parts = [" ".join(part.split()) for part in text.split(";")]
    if len(parts) == 1 and (found := _BOARD_ALONE.fullmatch(parts[0])):
        board = parse_cards(found[2])
        return f"{cards_text([card for card in DECK if card not in board][:2])} on {found[1]}"
    if any(_HAS_CARDS.match(part) for part in parts[:2] if ":" not in part):
        return text
    # A word such as `hu` in first place is the table, if a seat follows it.
    for index in reversed(range(min(2, len(parts)))):
        if found := _SEAT_ALONE.fullmatch(parts[index]):
            return "; ".join([*parts[:index], f"{found[1]} ????", *parts[index + 1 :]])
    return text
