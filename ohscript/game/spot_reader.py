"""Reads spot text: `6max 100bb; BTN AhKh; UTG raise 3, BTN call; Qh7h2c: UTG bet 4`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal

from ohscript.cards import Card, parse_cards
from ohscript.errors import CardError, StateError, did_you_mean
from ohscript.game.betting import Betting
from ohscript.game.moves import CALL, CHECK, FOLD, PREFLOP, RAISE, STREET_NAMES, Post
from ohscript.game.spot_table import SpotTable, read_table
from ohscript.game.spot_words import AS_PLAYED, NUMBER, POSITION, POST_WORDS, STOP, read_amount
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR, Limit

MAX_LENGTH = 100_000
UNKNOWN_CARDS = ("????", "????????")
_EXAMPLE = "write `AhKh`, `AhKh on Qh7h2c` or `6max 100bb; BTN AhKh; UTG raise 3`"

_CARDS = r"(?:(?:10|[2-9tjqka])[shdc♥♦♣♠] ?)+"
_HERO = re.compile(rf"({POSITION}) (?:(?:with|has) )?({_CARDS}|\?+)", re.IGNORECASE)
_SHORT = re.compile(r"(.+?)(?: on (.+?))?(?:,? (checked to|facing (.+)))?", re.IGNORECASE)
_MOVE = re.compile(rf"({POSITION}):? (all in|\S+)(?: (?:to )?(.+))?", re.IGNORECASE)

_POSTS = {word: kind for kind, word in POST_WORDS.items()}
_PASSIVE = {"fold": FOLD, "check": CHECK, "call": CALL, "limp": CALL, "complete": CALL}
_RAISES = ("raise", "bet", "open", "reraise", "re-raise", "3bet", "3-bet", "4bet", "4-bet", "5bet")
_MIN_RAISES = ("minraise", "min-raise", "minbet", "min-bet")
_ALL_INS = ("allin", "all-in", "all in", "shove", "jam", "push", "pushe")
_VERBS = (*_PASSIVE, *_RAISES, *_MIN_RAISES, *_ALL_INS, *_POSTS)


def parse_spot(text: str) -> GameState:
    if len(text) > MAX_LENGTH:
        raise StateError(f"a spot is at most {MAX_LENGTH:,} characters long")
    text = " ".join(text.removeprefix("\ufeff").split())
    if not text.strip("; "):
        raise StateError(f"the spot is empty: {_EXAMPLE}")
    with _reading(text if len(text) < 60 else ""):
        parts = [part.strip() for part in text.split(";") if part.strip()]
        if len(parts) == 1 and not _HERO.fullmatch(parts[0]):
            return _short_form(parts[0])
        return _long_form(parts)


class _PlacedError(StateError):
    """Its message already quotes the words at fault."""


@contextmanager
def _reading(words: str) -> Iterator[None]:
    """Puts the narrowest words being read in front of an error."""
    try:
        yield
    except _PlacedError:
        raise
    except (StateError, CardError) as error:
        if not words:
            raise StateError(str(error)) from None
        raise _PlacedError(f"in `{words}`: {error}") from None


def _short_form(text: str) -> GameState:
    found = _SHORT.fullmatch(text)
    assert found is not None
    hole, board, facing = _hole(found[1]), parse_cards(found[2] or ""), found[4]
    table = read_table("2max", len(hole))
    betting, hero = table.betting, table.chair("BTN")
    if board:
        betting.act(hero, CALL)
        _deal(betting, board)
        if facing:
            betting.act(betting.actor, RAISE, raise_total(betting, facing))
    elif found[3]:
        raise StateError("hero acts first here; for a raise in front, write `BB AhKh; BTN raise 3`")
    return _at_heros_turn(table, hero, hole)


def _long_form(parts: list[str]) -> GameState:
    table_text = "" if _HERO.fullmatch(parts[0]) else parts.pop(0)
    found = _HERO.fullmatch(parts[0])
    if not found:
        with _reading(parts[0]):
            parse_cards(parts[0].partition(" ")[2])
            raise StateError("expected hero's position and cards, such as `BTN AhKh`")
    stopped = parts[-1] in (STOP, AS_PLAYED)
    hole = () if found[2] in UNKNOWN_CARDS else _hole(found[2])
    table = read_table(table_text, len(hole) or len(found[2]) // 2)
    hero = table.chairs["HERO"] = table.chair(found[1])
    for part in parts[1 : len(parts) - stopped]:
        _read_street(table, part)
    if stopped:
        if parts[-1] == AS_PLAYED:
            if table.betting.finished or not table.betting.playing >> hero & 1:
                raise StateError("hero cannot act here, even out of turn")
            table.betting.give_turn(hero)
        return GameState(table.betting, hero, hole, table.host).checked()
    return _at_heros_turn(table, hero, hole)


def _hole(text: str) -> tuple[Card, ...]:
    if re.fullmatch("[2-9tjqka]{2}[so]?", text, re.IGNORECASE):
        suit = "h" if text[2:].lower() == "s" else "d"
        raise StateError(f"a spot needs the suits too, such as `{text[0]}h{text[1]}{suit}`")
    hole = parse_cards(text)
    if len(hole) not in (2, 4):
        raise StateError(f"hero holds 2 cards, or 4 in Omaha, not {len(hole)}")
    return hole


def _read_street(table: SpotTable, part: str) -> None:
    cards, colon, moves = part.partition(":")
    cards = re.sub(r"(?i)^(flop|turn|river) ", "", cards.strip())
    if cards.lower() == "preflop":
        pass
    elif re.fullmatch(_CARDS + "!?", cards, re.IGNORECASE) or (
        colon and cards.upper() not in table.chairs and "," not in cards
    ):
        with _reading(cards):
            as_played = cards.endswith(AS_PLAYED)
            _deal(table.betting, parse_cards(cards.rstrip(AS_PLAYED)), as_played=as_played)
    else:
        moves = part
    for move in filter(None, map(str.strip, moves.split(","))):
        with _reading(move):
            _read_move(table, move)


def _deal(betting: Betting, cards: tuple[Card, ...], *, as_played: bool = False) -> None:
    if not cards:
        raise StateError("expected the street's cards before the colon")
    while cards:
        if not as_played:
            _skip_to(betting, NO_CHAIR)
        count = 3 if betting.street == PREFLOP else 1
        betting.deal(cards[:count], lenient=as_played)
        cards = cards[count:]


def _skip_to(betting: Betting, chair: int) -> None:
    """Players who are passed over check if they can, and otherwise fold."""
    while betting.actor not in (chair, NO_CHAIR):
        betting.act(betting.actor, FOLD if betting.to_call(betting.actor) else CHECK)


def _read_move(table: SpotTable, text: str) -> None:
    betting, as_played = table.betting, text.endswith(AS_PLAYED)
    found = _MOVE.fullmatch(text.rstrip(AS_PLAYED))
    if not found:
        raise StateError("expected a position and an action, such as `UTG raise 3`")
    who, verb, amount = found[1], found[2].lower().removesuffix("s"), found[3]
    if verb not in _VERBS:
        hint = did_you_mean(verb, _VERBS) or ": write fold, check, call, bet, raise or all-in"
        raise StateError(f"`{found[2]}` is not an action{hint}")
    if verb in _POSTS:
        if not amount and _POSTS[verb] not in (Post.STRADDLE, Post.EXTRA_BLIND):
            raise StateError(f"`{verb}` needs an amount")
        usual = 2 * betting.largest_bet if verb == "straddle" else betting.table.big_blind
        chair = NO_CHAIR if who.lower() == "house" else table.chair(who)
        betting.post(_POSTS[verb], chair, read_amount(amount, betting.table) if amount else usual)
        return
    chair = table.chair(who)
    if not as_played and betting.playing >> chair & 1 and betting.balances[chair]:
        _skip_to(betting, chair)
        if betting.actor != chair:
            raise StateError(f"{who} has no turn: {_why_over(betting)}")
    stack = betting.bets[chair] + betting.balances[chair]
    if verb in _ALL_INS or (verb in _RAISES and (amount or "").lower() in _ALL_INS):
        only_calls = stack <= betting.largest_bet or betting.options(chair).max_raise == 0
        action, total = (CALL, 0) if only_calls else (RAISE, stack)
        if verb in _ALL_INS and amount and read_amount(amount, betting.table) != stack:
            raise StateError(f"that is not {who}'s stack: set it in the first part, as `{who}=20`")
    elif verb in _PASSIVE:
        if amount and _PASSIVE[verb] is not CALL:
            raise StateError(f"`{verb}` takes no amount; a comma goes between two actions")
        action, total = _PASSIVE[verb], read_amount(amount, betting.table) if amount else 0
    elif amount:
        action, total = RAISE, raise_total(betting, amount)
    elif verb in _MIN_RAISES or betting.table.limit is Limit.FIXED_LIMIT:
        action, total = RAISE, min(betting.full_raise(), stack)
    else:
        raise StateError(f"say how much, in big blinds: `{who} {verb} 3`")
    betting.act(chair, action, total, lenient=as_played)


def raise_total(betting: Betting, amount: str) -> int:
    """The actor's total in chips: from an amount, `pot` or a share such as `50%`."""
    share = re.fullmatch(rf"pot|({NUMBER})%(?: pot)?", amount.lower())
    if not share:
        return read_amount(amount, betting.table)
    pot = betting.table.money(betting.pot + betting.to_call(betting.actor))
    return betting.largest_bet + betting.table.nearest_chips(pot * Decimal(share[1] or 100) / 100)


def _why_over(betting: Betting) -> str:
    if not betting.contested:
        return "everybody else has folded (a player who is skipped folds to a bet)"
    if betting.finished:
        return "the hand is over"
    return f"the {STREET_NAMES[betting.street]} betting is over; add the next cards after a `;`"


def _at_heros_turn(table: SpotTable, hero: int, hole: tuple[Card, ...]) -> GameState:
    betting = table.betting
    if not betting.playing >> hero & 1:
        raise StateError("hero has folded (a player who is skipped folds to a bet)")
    if not betting.balances[hero]:
        raise StateError("hero is all in, and has nothing to decide")
    _skip_to(betting, hero)
    if betting.actor != hero:
        raise StateError(f"hero has nothing to decide: {_why_over(betting)}")
    return GameState(betting, hero, hole, table.host).checked()
