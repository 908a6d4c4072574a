"""PHH, one hand in TOML, and PHHS, a table for each hand (github.com/uoftcprg/phh-std).

Fields that begin with an underscore are those that our writer adds for what PHH cannot say.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime, time
from decimal import Decimal
from functools import cache, lru_cache, partial
from typing import Any

from ohscript.cards import Card
from ohscript.errors import HistoryError
from ohscript.game.moves import BOARD, CALL, FOLD, Action
from ohscript.histories.extras import read_extras
from ohscript.histories.fields import Fields, amount_field, field, items
from ohscript.histories.formats import LARGEST_HAND, Document, Sign, cut, history_format
from ohscript.histories.ledger import tally
from ohscript.histories.money import ONE, Amount, from_number
from ohscript.histories.patterns import pattern
from ohscript.histories.phh_blinds import forced_bets, stated_blinds
from ohscript.histories.record import (
    CUT_OFF,
    MATCH,
    MOST_SEATS,
    TO,
    BadHand,
    Put,
    RawHand,
    Record,
    cards,
    told_apart,
)
from ohscript.histories.sources import Text

# A variant's code is the limit's letter, then the game's. PHH itself has NT, FT, NS, PO and FO/8.
LIMIT_CODES = {"N": "nl", "P": "pl", "F": "fl"}
GAME_CODES = {
    "T": "holdem",
    "S": "shortdeck",
    "O": "omaha",
    "O/8": "omaha_hilo",
    "O5": "omaha5",
    "O5/8": "omaha5_hilo",
    "O6": "omaha6",
    "O6/8": "omaha6_hilo",
    "7S": "stud",
    "7S/8": "stud_hilo",
    "R": "razz",
    "2L1D": "draw",
    "2L3D": "draw",
    "B": "badugi",
}
POKERKIT_RAISE_CAPS = (4, 4)

_PLAYERS = {f"p{index + 1}": index for index in range(99)}
_BETTING_VERBS: dict[str, Action | Put] = {"f": FOLD, "cc": MATCH, "cbr": TO}

_VARIANT = pattern(r"\n[ \t]*[\"']?variant[\"']?[ \t]*=")
_TOML_LINE = r"""[ \t]*(?:$|[#\[\]]|[\w-]+[ \t]*=|["'][^"']*["'],? *(?:#|$))"""
# A table whose name begins with an underscore is a user's own field, not a hand.
_TABLE = r"\n[ \t]*\[(?:(?!_)[\w-]+|\"[^\"\n]*\"|'[^'\n]*')\][ \t]*(?=#|\n)"


def split(text: Text) -> Iterator[RawHand]:
    for piece in _tables(text):
        if piece.format or "variant" in piece.text:
            yield RawHand("phh", piece.text[1:], piece.file, piece.line)


def _tables(text: Text) -> Iterator[RawHand]:
    """A line end is put in front, so that the first table is found like the others."""
    pieces = cut(text._replace(chunks=_after_line_end(text.chunks)), {"phh": _TABLE})
    table = next(pieces)
    for piece in pieces:
        # Within a text or a list of several lines, a line such as `[flop]` begins no table.
        # But two variants are two hands, of which the first is cut off.
        if _is_left_open(table.text) and not all(map(_VARIANT.search, (table.text, piece.text))):
            table = table._replace(text=table.text + piece.text)
        else:
            yield table
            table = piece
    yield table


def _is_left_open(toml: str) -> bool:
    if len(toml) > LARGEST_HAND // 16:
        return False
    in_text = toml.count('"""') % 2 or toml.count("'''") % 2
    last_line = toml.rstrip().rpartition("\n")[2]
    return bool(in_text) or (last_line.endswith(("[", ",")) and "#" not in last_line)


def _after_line_end(chunks: Iterator[str]) -> Iterator[str]:
    yield "\n"
    yield from chunks


@cache
def _toml_reader() -> Callable[[str], dict[str, Any]]:
    import tomli  # only now, since every reader is loaded whatever the history's format

    return partial(tomli.loads, parse_float=Decimal)


@history_format(
    "[PHH, PHHS](https://github.com/uoftcprg/phh-std)",
    Sign("variant", r"^[ \t]*[\"']?variant[\"']?[ \t]*=[ \t]*['\"]"),
    hero="None",
    notes="A hand may stop early, and is replayed up to a board card that is unknown. "
    "One without an id is given one that stays the same",
    document=Document(split, preamble=_TOML_LINE, long_quotes=('"""', "'''")),
)
def read(raw: RawHand, record: Record) -> None:
    try:
        fields = _toml_reader()(raw.text)
    except (ValueError, RecursionError) as error:
        reason = re.sub(r"line (\d+)", lambda at: f"line {int(at[1]) + raw.line - 1}", str(error))
        if "end of document" in reason:
            raise BadHand(CUT_OFF, "the text stops before the hand ends") from None
        raise HistoryError(f"this is not valid TOML: {reason}") from None
    if raw.text.lstrip().startswith("["):
        fields = next(iter(fields.values()))
        fields = fields if isinstance(fields, dict) else {}
    record.id = str(fields.get("hand", ""))
    if "actions" not in fields:
        raise BadHand(CUT_OFF, "it has no `actions`")
    code = field(fields, "variant", str)
    record.limit = LIMIT_CODES.get(code[:1], "")
    record.variant = GAME_CODES.get(code[1:], f"variant {code}")
    record.raise_caps, record.full_blind = POKERKIT_RAISE_CAPS, False
    record.finished = record.may_stop_early = True
    names = _read_seats(fields, record)
    _read_stakes(fields, record, names)
    _read_host(fields, record)
    read_extras(fields, record)
    actions = field(fields, "_actions" if "_actions" in fields else "actions", list)
    if _read_actions(actions, record, names):
        _read_odd_calls(fields, record)
        _read_result(fields, record, names)


def _read_seats(fields: Fields, record: Record) -> list[str]:
    stacks = field(fields, "starting_stacks", list)
    count = len(stacks)
    if count > MOST_SEATS:
        raise HistoryError(f"it has more than {MOST_SEATS} seats")
    names = items(fields, "players", str, count) or [f"p{n + 1}" for n in range(count)]
    names = told_apart(names)
    numbers = items(fields, "seats", int, count)
    # The order of the players is what counts. Seats must go once round the table in that order.
    if sum([numbers[n - 1] >= numbers[n] for n in range(len(numbers))]) != 1:
        numbers = list(range(1, count + 1))
    for name, number, stack in zip(names, numbers, stacks, strict=True):
        unknown = isinstance(stack, Decimal) and stack.is_infinite()
        record.seats[name] = (number, None if unknown else from_number(stack))
    record.dealt = names
    record.chairs = field(fields, "seat_count", int, 0)
    record.button = numbers[-1] if numbers else None
    return names


def _read_stakes(fields: Fields, record: Record, names: list[str]) -> None:
    field(fields, "antes", list)
    if record.variant.startswith(("holdem", "omaha")):
        field(fields, "blinds_or_straddles", list)
    antes = list(map(from_number, items(fields, "antes", object, len(names))))
    blinds = tuple(map(_signed, items(fields, "blinds_or_straddles", object, len(names))))
    trimmed = field(fields, "ante_trimming_status", bool, False)
    stacks = [stack for _, stack in record.seats.values()]
    record.events += forced_bets(names, stacks, antes, blinds, trimmed)
    smallest_bet = amount_field(fields, "min_bet") or amount_field(fields, "small_bet")
    record.small_blind, record.big_blind = stated_blinds(blinds, smallest_bet)
    record.big_bet = amount_field(fields, "big_bet")
    record.ante = max(antes, default=0)


def _signed(number: object) -> Amount:
    if number and str(number).startswith("-"):
        return -from_number(str(number)[1:])
    return from_number(number)


def _read_host(fields: Fields, record: Record) -> None:
    host = record.host
    if "table" in fields:
        host["title"] = str(fields["table"])
    if "venue" in fields:
        host["sitename"] = str(fields["venue"])
    if "level" in fields:
        host["tournament"] = True
    if isinstance(clock := fields.get("time"), time):
        with suppress(KeyError, TypeError, ValueError, OverflowError):
            day = datetime(fields["year"], fields["month"], fields["day"])
            host["time"] = datetime.combine(day, clock)


@lru_cache(maxsize=4096)
def _action(text: str) -> tuple[str, int, Amount, tuple[Card, ...]]:
    """An action's verb, its player counted from 0, its amount and its known cards."""
    match text.partition("#")[0].split():
        case []:
            return "", 0, 0, ()
        case ["d", "db", dealt]:
            return ("db?", 0, 0, ()) if "?" in dealt else ("db", 0, 0, cards(dealt))
        case ["d", "dh" as verb, player, shown] | [player, "sm" | "sd" as verb, shown]:
            known = re.sub("..", _if_known, shown) if "?" in shown else shown
            return verb, _player(player), 0, () if shown == "-" else cards(known)
        case [player, "f" | "cc" | "sm" | "sd" | "pb" as verb]:
            return verb, _player(player), 0, ()
        case [player, "cbr", total]:
            return "cbr", _player(player), from_number(total), ()
    raise HistoryError(f"`{text[:40]}` is not a PHH action")


def _if_known(card: re.Match[str]) -> str:
    return "" if "?" in card[0] else card[0]


def _player(word: str) -> int:
    if word not in _PLAYERS:
        raise HistoryError(f"`{word[:40]}` is not a player: they are p1, p2 and so on")
    return _PLAYERS[word]


def _read_actions(actions: list[object], record: Record, names: list[str]) -> bool:
    """Play stops at an unknown board card. Returns whether all of the betting came before it."""
    events = record.events
    indexes: list[int] = []
    board_is_known = is_whole = True
    for index, text in enumerate(actions):
        verb, player, total, shown = _action(str(text))
        if player >= len(names):
            raise HistoryError(f"`{text}` names a player that the hand does not have")
        if verb == "db?":
            board_is_known = False
        elif verb in _BETTING_VERBS and not board_is_known:
            is_whole = False
        elif verb in _BETTING_VERBS:
            events.append((_BETTING_VERBS[verb], names[player], total))
            indexes.append(index)
        elif verb == "db" and board_is_known:
            before = len(events)
            record.deal(shown)
            indexes += [index] * (len(events) - before)
        elif verb == "dh":
            if shown:
                record.holes[names[player]] = record.holes.get(names[player], ()) + shown
        elif verb == "sm":
            record.show(names[player], shown)
    record.action_indexes = indexes
    if len(record.board) > 5:
        _keep_first_board(record, indexes)
    return is_whole


def _keep_first_board(record: Record, indexes: list[int]) -> None:
    """A hand that is run twice goes on dealing after the river."""
    record.other_boards = {
        "second": (record.board[: max(10 - len(record.board), 0)] + record.board[5:10])
    }
    while len(record.board) > 5 and record.events[-1][0] is BOARD:
        record.events.pop()
        indexes.pop()
        record.board = record.board[:-1]


def _read_odd_calls(fields: Fields, record: Record) -> None:
    """Calls that do not simply match the largest bet, as when the big blind is short."""
    indexes, events = record.action_indexes, record.events
    for call in items(fields, "_calls", list):
        if len(call) != 2 or call[0] not in indexes:
            raise HistoryError("each item of `_calls` is the index of an action and an amount")
        place = indexes.index(call[0]) - len(indexes)
        events[place] = (CALL, events[place][1], from_number(call[1]))


def _read_result(fields: Fields, record: Record, names: list[str]) -> None:
    finishing = items(fields, "finishing_stacks", object, len(names))
    winnings = items(fields, "winnings", object, len(names))
    stacks = [stack for name in names if (stack := record.seats[name][1]) is not None]
    if finishing and len(stacks) == len(names):
        spent = tally(record).spent
        for name, start, end in zip(names, stacks, finishing, strict=True):
            if won := from_number(end) - start + spent.get(name, 0):
                record.won[name] = won
    elif winnings:
        record.uncalled_inside = None
        for name, number in zip(names, winnings, strict=True):
            if won := from_number(number):
                record.won[name] = won
    record.rounding = ONE // 10**6  # thirds of a pot
