"""Checks and variations of a spot that the tools need."""

import re

from ohscript.cards import DECK, Card, card_name, cards_text, parse_cards
from ohscript.errors import StateError
from ohscript.game.log_replay import replayed
from ohscript.game.moves import on_board
from ohscript.game.spot_reader import MAX_LENGTH, UNKNOWN_CARDS
from ohscript.game.spot_words import POSITION
from ohscript.game.state import GameState

_ANY = r"(?:xx|any|\*|\?+)"
_SEAT_ALONE = re.compile(rf"({POSITION})(?: {_ANY})?", re.IGNORECASE)
_HAS_CARDS = re.compile(rf"(?:{POSITION} (?:with |has )?)?(?:10|[2-9tjqka])[shdc♥♦♣♠]", re.I)
_BOARD_ALONE = re.compile(rf"(?:{_ANY} )?on ((.+?)(?:,? (?:checked to|facing .+))?)", re.I)
_OMAHA = re.compile(r"\b((nl|pl|fl)o8?|hi[-/]?lo)\b", re.I)

# A range of boards can have colons of its own, so only a seat and a word start the actions.
_ACTION = rf"{POSITION}:? \d?-?[a-z]{{3}}"
_STREET = re.compile(rf"(?:flop )?(?P<board>.+?)(?P<rest> ?(?:: ?{_ACTION}.*|:)?)", re.I)
_SHORT_STREET = re.compile(
    r"(?:.* )?on (?P<board>.+?)(?P<rest>(?:,? (?:checked to|facing .+))?)", re.I
)
# No seat's name starts with a rank or a suit variable, as `AK2` and `xxy` do.
_NO_BOARD = re.compile(rf"(?!flop |[tjqkawxyz]){POSITION}:? [a-z0-9].*|preflop.*|\.\.\.|!|", re.I)
_PLAIN_CARDS = re.compile(r"(?:(?:10|[2-9tjqka])[shdc♥♦♣♠♡♢♧♤]\ufe0f?[ ,]*)+!?", re.I)


def check_turn(state: GameState) -> None:
    if not state.is_heros_turn:
        raise StateError("it is not hero's turn in this state")


def in_hand(state: GameState, hand_id: str) -> GameState:
    """The same state under another hand's id, which gives it other random draws."""
    betting = state.betting.copy()
    betting.table = betting.table._replace(hand_id=hand_id)
    return GameState(betting, state.hero, state.hole, state.host)


def on_flop(state: GameState, flop: tuple[Card, ...]) -> GameState:
    """The same betting and later cards on another flop. Hero's cards are left out."""
    board = (*flop, *state.betting.board[3:])
    betting = replayed(state.table, (on_board(move, board) for move in state.betting.log))
    betting.give_turn(state.betting.actor)
    return GameState(betting, state.hero, (), state.host)


def with_any_flop(text: str) -> tuple[str, str]:
    """For spot text whose flop is a range such as `K**`: the text with cards there, and the range.

    Other text comes back as it is, with no range.
    """
    if len(text) > MAX_LENGTH or "{" in text.partition(";")[0] or text.lower().endswith(".json"):
        return text, ""
    parts = [" ".join(part.split()) for part in text.split(";")]
    index = 0
    if len(parts) > 1:
        streets = range((_hero_part(parts) or 0) + 1, len(parts))
        index = next((i for i in streets if not _NO_BOARD.fullmatch(parts[i])), 0)
    found = (_STREET if index else _SHORT_STREET).fullmatch(parts[index])
    if not found or _PLAIN_CARDS.fullmatch(found["board"]):
        return text, ""
    before, after = parts[index][: found.start("board")], found["rest"]
    parts[index] = before + after
    named = ";".join(parts).lower().translate(str.maketrans("♥♦♣♠0", "hdcst"))
    spare = [card for card in DECK if card_name(card).lower() not in named]
    parts[index] = before + cards_text(spare[:3]) + after
    return "; ".join(parts), found["board"]


def _hero_part(parts: list[str]) -> int | None:
    """A word such as `hu` in first place is the table, if a seat follows it."""
    for index, part in enumerate(parts[:2]):
        if ":" not in part and _HAS_CARDS.match(part):
            return index
    return next((i for i in (1, 0) if i < len(parts) and _SEAT_ALONE.fullmatch(parts[i])), None)


def with_any_cards(text: str) -> str:
    """Spot text that parses, from text that leaves hero's cards out: `6max; BTN`, `on Qh7h2c`."""
    parts = [" ".join(part.split()) for part in text.split(";")]
    if len(parts) == 1 and (found := _BOARD_ALONE.fullmatch(parts[0])):
        board = parse_cards(found[2])
        return f"{cards_text([card for card in DECK if card not in board][:2])} on {found[1]}"
    index = _hero_part(parts)
    if index is None or _HAS_CARDS.match(parts[index]):
        return text
    unknown = UNKNOWN_CARDS[bool(index and _OMAHA.search(parts[0]))]
    parts[index] = f"{parts[index].split()[0]} {unknown}"
    return "; ".join(parts)
