"""Open Hand History (hh-specs.handhistory.org): one JSON object after another."""

import json
from collections.abc import Iterator
from decimal import Decimal

from ohscript.cards import Card
from ohscript.errors import HistoryError
from ohscript.game.moves import CALL, CHECK, FOLD, Action, Post
from ohscript.histories import lines
from ohscript.histories.clock import ohh_date
from ohscript.histories.extras import read_extras
from ohscript.histories.fields import Fields, amount_field, field, items
from ohscript.histories.formats import Document, Sign, cut, history_format
from ohscript.histories.headers import count_hole_cards, game_in, note_tournament
from ohscript.histories.ledger import adds_up
from ohscript.histories.money import ONE
from ohscript.histories.record import ADD, CUT_OFF, HOUSE, TO, BadHand, Put, RawHand, Record, cards
from ohscript.histories.sources import Text

ACTIONS: dict[str, Action | Post | Put] = {
    "Post Ante": Post.ANTE,
    "Post SB": Post.SMALL_BLIND,
    "Post BB": Post.BIG_BLIND,
    "Straddle": Post.STRADDLE,
    "Post Dead": Post.DEAD,
    "Post Extra Blind": Post.EXTRA_BLIND,
    "Fold": FOLD,
    "Check": CHECK,
    "Call": CALL,
    "Bet": ADD,
    "Raise": ADD,
}
_SHOWING = ("Dealt Cards", "Shows Cards", "Mucks Cards")
# These move nothing during the hand. `Payout` is not in the specification, and repeats `pots`.
_HARMLESS = ("Added Chips", "Sits Down", "Stands Up", "Payout")
_SPELLINGS = {
    verb.replace(" ", "").lower(): verb
    for verb in (*ACTIONS, *_SHOWING, *_HARMLESS, "Added To Pot")
}
STREETS = ("Preflop", "Flop", "Turn", "River")
_START = r'\{\s{0,50}"ohh"\s{0,100}:'
_DECODER = json.JSONDecoder(parse_float=Decimal, strict=False)


def split(text: Text) -> Iterator[RawHand]:
    return (raw for raw in cut(text, {"ohh": _START}) if raw.format)


@history_format(
    "[Open Hand History](https://hh-specs.handhistory.org)",
    Sign('"ohh"', _START),
    hero="`hero_player_id`",
    notes="A raise is read as the chips added, or as a total if only that adds up. Actions and "
    "flags are read in any case. An unknown action skips the hand; `Payout` is ignored",
    document=Document(split),
)
def read(raw: RawHand, record: Record) -> None:
    try:
        fields = field(_DECODER.raw_decode(raw.text)[0], "ohh", dict)
    except json.JSONDecodeError as error:
        if raw.text.count("{") > raw.text.count("}"):
            raise BadHand(CUT_OFF, "the text stops before the hand ends") from None
        place = f"line {raw.line + error.lineno - 1}"
        raise HistoryError(f"this is not valid JSON: {error.msg} (at {place})") from None
    except (ValueError, RecursionError):
        raise HistoryError("this is not valid JSON: it is nested or long beyond reason") from None
    _read_table(fields, record)
    names = _read_players(fields, record)
    raises = _read_rounds(fields, record, names)
    count_hole_cards(record, max(map(len, record.holes.values()), default=0))
    _read_pots(fields, record, names)
    if not adds_up(record):
        _try_raises_as_totals(record, raises)
    read_extras(fields, record)
    if "_dealt" in fields:
        dealt = list(dict.fromkeys(items(fields, "_dealt", str)))
        if not set(dealt) <= set(record.seats):
            raise HistoryError("`_dealt` names a player without a seat")
        record.dealt = dealt
        record.may_stop_early = True


def _read_table(fields: Fields, record: Record) -> None:
    record.id = str(fields.get("game_number", ""))
    game, limit = field(fields, "game_type", str), field(fields, "bet_limit", dict, {})
    record.variant = game_in(game)[0] or game
    record.limit = field(limit, "bet_type", str, "").lower()
    record.small_blind = amount_field(fields, "small_blind_amount")
    record.big_blind = amount_field(fields, "big_blind_amount")
    record.states_blinds = True
    record.chairs = field(fields, "table_size", int, 0)
    record.button = field(fields, "dealer_seat", int, 0) or None
    if start := ohh_date(str(fields.get("start_date_utc"))):
        record.host["time"] = start.replace(tzinfo=None)
    for key, name in (
        ("site_name", "sitename"),
        ("network_name", "network"),
        ("table_name", "title"),
    ):
        if fields.get(key):
            record.host[name] = str(fields[key])
    event = field(fields, "tournament_info", dict, {}) if fields.get("tournament") else {}
    flags = _flags(fields) | _flags(event)
    if "FAST" in flags:
        record.host["rush"] = True
    if "_dealt" not in fields:
        record.host["tournament"] = False
    if fields.get("tournament"):
        if "DON" in flags:
            record.host["double_or_nothing"] = True
        note_tournament(record, name=f"{event.get('name')} {event.get('type')}")
        parts = ("buyin_amount", "fee_amount", "bounty_fee_amount")
        if buy_in := sum(amount_field(event, part) for part in parts):
            record.host["buyin"] = buy_in / ONE


def _flags(fields: Fields) -> set[str]:
    listed = fields.get("flags") or []
    return {str(flag).upper() for flag in (listed if isinstance(listed, list) else [listed])}


def _read_players(fields: Fields, record: Record) -> dict[str, str]:
    """Each player's name, by id."""
    names = {}
    for player in items(fields, "players", dict):
        name = names[str(player.get("id"))] = str(player.get("name", ""))
        record.seat(field(player, "seat", int), name, amount_field(player, "starting_stack"))
        if player.get("is_sitting_out") and "_dealt" not in fields:  # ours has `_sitting_out`
            record.away.add(name)
    if fields.get("hero_player_id") is not None:
        record.hero = names.get(str(fields["hero_player_id"]))
    if cap := amount_field(field(fields, "bet_limit", dict, {}), "bet_cap"):
        lines.cap_stacks(record, cap)
    return names


def _cards(fields: Fields) -> tuple[Card, ...]:
    listed = fields.get("cards") or []
    words = map(str, listed) if isinstance(listed, list) else str(listed).split()
    return cards(" ".join(word for word in words if word.strip("?Xx")))


def _player(fields: Fields, names: dict[str, str]) -> str:
    player = str(fields.get("player_id"))
    if player not in names:
        raise HistoryError(f"no player has the id {player[:20]}")
    return names[player]


def _verb(action: Fields) -> str:
    written = field(action, "action", str)
    verb = _SPELLINGS.get(written.lower().replace(" ", "").replace("_", ""))
    if verb is None:
        raise HistoryError(f"`{written[:40]}` is not an action of Open Hand History")
    return verb


def _read_rounds(fields: Fields, record: Record, names: dict[str, str]) -> list[int]:
    """Returns where the raises are among the events."""
    raises, dealt = [], set()
    for round_ in items(fields, "rounds", dict):
        street, board = str(round_.get("street")).title(), _cards(round_)
        if board and street in STREETS[1:] and street not in dealt:
            dealt.add(street)
            lines.board_is(record, board)
        elif board and street in dealt:
            lines.run_again(record, "second", street, board)
        for action in items(round_, "actions", dict):
            verb = _verb(action)
            if verb in ACTIONS:
                kind = ACTIONS[verb]
                paid = 0 if kind is FOLD or kind is CHECK else amount_field(action, "amount")
                raises += [len(record.events)] * (verb == "Raise")
                record.events.append((kind, _player(action, names), paid))
            elif verb == "Added To Pot":
                record.events.append((Post.DEAD, HOUSE, amount_field(action, "amount")))
            elif verb in _SHOWING:
                record.holes.setdefault(_player(action, names), ())
                record.show(_player(action, names), _cards(action))
    lines.check_single_board(record)
    return raises


def _read_pots(fields: Fields, record: Record, names: dict[str, str]) -> None:
    pots = items(fields, "pots", dict)
    record.finished, record.uncalled_inside = bool(pots), None
    if pots:
        record.total_pot = sum(amount_field(pot, "amount") for pot in pots)
    for win in [win for pot in pots for win in items(pot, "player_wins", dict)]:
        cashed_out = amount_field(win, "cashout_amount")
        if cashed_out:
            record.cash_out(_player(win, names), cashed_out)
        else:
            record.win(_player(win, names), amount_field(win, "win_amount"))
    fees = sum(amount_field(pot, "rake") + amount_field(pot, "jackpot") for pot in pots)
    if fees and record.total_pot == sum(record.won.values()):
        record.total_pot = sum(record.won.values()) + fees
    record.rake = fees or None


def _try_raises_as_totals(record: Record, raises: list[int]) -> None:
    """A raise's amount is the chips added, but some writers give the total. The sums tell."""
    added = record.events[:]
    for place in raises:
        record.events[place] = (TO, *added[place][1:])
    if not adds_up(record):
        record.events = added
