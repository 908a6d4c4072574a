"""Writes a state as spot text. Names, the hand's id and most host fields need JSON."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter

from ohscript.cards import cards_text
from ohscript.game.betting import Betting
from ohscript.game.host import NO_HOST, Host
from ohscript.game.log_replay import replayed
from ohscript.game.moves import BOARD, CALL, FOLD, PREFLOP, RAISE, Move, Post
from ohscript.game.positions import positions
from ohscript.game.spot_reader import parse_spot
from ohscript.game.spot_words import (
    AS_PLAYED,
    DEFAULT_BLINDS,
    DRAW,
    POST_WORDS,
    STOP,
    amount_text,
    default_chairs,
)
from ohscript.game.state import GameState
from ohscript.game.table import CENT, NO_CHAIR, Limit, Table, Variant, number_text

_SHORT_FORM_SEATS = parse_spot("AhKh").table.seats
_IS_IRREGULAR = attrgetter("irregular")
_GAME_SUFFIXES = {Variant.HOLDEM: "", Variant.OMAHA: "O", Variant.OMAHA_HILO: "O8"}


def spot_text(state: GameState) -> str:
    betting = state.betting
    if betting.table.seats == _SHORT_FORM_SEATS and state.hole:
        short = f"{state.cards} on {state.board}" if betting.board else state.cards
        if parse_spot(short) == state:
            return short
    log, posts = betting.log, 0
    while posts < len(log) and type(log[posts].kind) is Post:
        posts += 1
    table_text, names, post_texts = _opening(betting.table, tuple(log[:posts]))
    cards = state.cards or "??" * betting.table.variant.hole_size
    if state.host is not NO_HOST:
        table_text = " ".join((table_text, *_host(state.host)))
    if re.fullmatch(rf"{DRAW} [0-9]{{1,9}}", betting.table.hand_id):
        table_text += f" {betting.table.hand_id}"
    streets = _streets(state, log[posts:], names, [*post_texts])
    parts = [table_text, f"{names[state.hero]} {cards}", *streets]
    if not state.is_heros_turn or betting.out_of_turn:
        parts.append(AS_PLAYED if state.is_heros_turn else STOP)
    return "; ".join(filter(None, parts))


@lru_cache(maxsize=8)
def _opening(table: Table, posts: tuple[Move, ...]) -> tuple[str, dict[int, str], list[str]]:
    """What all turns of a hand share: the table's words, the positions, the unusual posts."""
    betting = replayed(table, posts)
    names, implied = positions(betting) | {NO_CHAIR: "house"}, _usual_posts(betting)
    said = [_post_text(move, names, table) for n, move in enumerate(posts) if n not in implied]
    return " ".join((*_stakes(betting, implied), *_seats(betting, names))), names, said


def _has_table_ante(betting: Betting) -> bool:
    return bool(betting.log) and betting.log[0].kind is Post.TABLE_ANTE


def _usual_posts(betting: Betting) -> set[int]:
    """The places in the log of the posts that go without saying: all the usual ones, or none."""
    usual = Betting(betting.table)
    usual.post_blinds(
        small_blind=betting.small_blind_chair != NO_CHAIR, table_ante=_has_table_ante(betting)
    )
    made = [move[:4] for move in betting.log if isinstance(move.kind, Post)]
    if all(move[:4] in made for move in usual.log):
        return {made.index(move[:4]) for move in usual.log}
    return set()


def _stakes(betting: Betting, implied: set[int]) -> Iterator[str]:
    table = betting.table
    yield f"{len(table.seats)}max"
    if (table.variant, table.limit) != (Variant.HOLDEM, Limit.NO_LIMIT):
        yield table.limit.upper() + _GAME_SUFFIXES[table.variant]
    blinds = table.money(table.small_blind), table.money(table.big_blind)
    if blinds != DEFAULT_BLINDS:
        yield "/".join(map(number_text, blinds))
    # Sizes above 20 are rounded to whole chips in any case.
    if table.unit != CENT and not (table.unit == 1 and table.big_blind > 20):
        yield f"chip {number_text(table.unit)}"
    if table.ante:
        word = "bb-ante" if _has_table_ante(betting) else "ante"
        yield f"{word} {amount_text(table.ante, table)}"
    if table.limit is Limit.FIXED_LIMIT:
        if table.big_bet not in (0, 2 * table.big_blind):
            yield f"big-bet {amount_text(table.big_bet, table)}"
        if table.raise_caps != Table._field_defaults["raise_caps"]:
            yield "raises {}/{}".format(*table.raise_caps)
    live = (move.total for move in betting.log if isinstance(move.kind, Post))
    if table.full_blind and max(live, default=0) < table.big_blind:
        yield "full-blind"
    if betting.small_blind_chair == NO_CHAIR:
        yield "no-sb"
    if not implied:
        yield "no-posts"


def _seats(betting: Betting, names: dict[int, str]) -> Iterator[str]:
    table, order = betting.table, betting.order
    if order != default_chairs(len(order)):
        yield "seats " + "/".join(str(chair + 1) for chair in order)
    elif len(order) < len(table.seats):
        yield f"{len(order)}-handed"
    if table.button != order[-1]:
        yield f"button-seat {table.button + 1}"
    seated = {chair: seat for chair, seat in enumerate(table.seats) if seat}
    stacks = [seated[chair].stack for chair in order]
    depth = max(stacks, key=stacks.count)
    yield amount_text(depth, table, "bb")
    for chair, seat in seated.items():
        if not seat.dealt:
            why = "out" if seat.sitting_out else "waiting"
            yield f"{why}-seat {chair + 1}={amount_text(seat.stack, table)}"
            continue
        if seat.stack != depth:
            yield f"{names[chair]}={amount_text(seat.stack, table)}"
        if seat.sitting_out:
            yield f"away {names[chair]}"


def _host(host: Host) -> Iterator[str]:
    if host.mtt:
        yield "mtt"
    if host.double_or_nothing:
        yield "don"
    if host.tournament and not (host.mtt or host.double_or_nothing or host.prizes):
        yield "tournament"
    if host.prizes:
        shares = (number_text(round(Decimal(repr(share)), 12)) for share in host.prizes)
        yield "prizes " + "/".join(shares)
        if not host.tournament:
            yield "cash"
    if host.flags:
        yield "flags " + "/".join(map(str, host.flags))


def _streets(
    state: GameState, log: list[Move], names: dict[int, str], texts: list[str]
) -> list[str]:
    """A part for each street of `log`, which has no posts. Preflop goes on from `texts`."""
    table = state.table
    # Those who fold their first turn go without saying, if the reader will skip just them.
    may_skip = state.is_heros_turn and not (
        state.betting.out_of_turn or any(map(_IS_IRREGULAR, log))
    )
    parts, heading, acted = [], "", 0
    for kind, street, chair, _, total, faced, _, _, irregular, cards in log:
        if kind is BOARD:
            parts.append(_street_text(heading, texts))
            heading, texts = cards_text(cards) + AS_PLAYED * irregular, []
            continue
        is_first, acted = not acted >> chair & 1, acted | 1 << chair
        if kind is FOLD and may_skip and is_first and street == PREFLOP and total < faced:
            continue
        words: str = kind
        if kind is RAISE:
            words = f"{'raise' if faced else 'bet'} {amount_text(total, table)}"
        elif kind is CALL and irregular:
            words = f"call {amount_text(total, table)}"
        texts.append(names[chair] + " " + words + AS_PLAYED * irregular)
    return [*parts, _street_text(heading, texts)]


def _street_text(heading: str, texts: list[str]) -> str:
    moves = ", ".join(texts)
    return f"{heading}: {moves}" if heading and moves else heading or moves


def _post_text(move: Move, names: dict[int, str], table: Table) -> str:
    assert isinstance(move.kind, Post)
    # A player who is not dealt in has no position, and their money is dead.
    who = names.get(move.chair, "house")
    word = POST_WORDS[Post.DEAD if who == "house" else move.kind]
    return f"{who} {word} {amount_text(move.paid, table)}"
