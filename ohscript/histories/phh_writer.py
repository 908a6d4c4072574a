"""Writes a hand as PHH."""

import re
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import tomli_w

from ohscript.cards import cards_text
from ohscript.game.hand import Hand
from ohscript.game.moves import BOARD, CALL, CHECK, DEAD_POSTS, FOLD, RAISE, Post
from ohscript.histories.clock import in_utc, start_of
from ohscript.histories.export import full_record
from ohscript.histories.extras import common_extras, posts_extra, time_extra
from ohscript.histories.ledger import Ledger, LedgerEntry, tally
from ohscript.histories.money import ONE, Amount, as_money
from ohscript.histories.particulars import NO_CURRENCY, currency
from ohscript.histories.phh_blinds import forced_bets, stated_blinds
from ohscript.histories.phh_rules import by_the_rules
from ohscript.histories.readers import phh
from ohscript.histories.record import Event, Record, hole_size
from ohscript.histories.stream import Skip

_LIMIT_LETTERS = {limit: letter for letter, limit in phh.LIMIT_CODES.items()}
_GAME_LETTERS = {game: letters for letters, game in phh.GAME_CODES.items()}
_UNPRINTABLE = re.compile("[\x7f-\x9f\u202a-\u202e\u2066-\u2069\xa0\u202f\ufeff]")
_SURROGATES = re.compile("[\ud800-\udfff]")

Fields = dict[str, object]


def phh_text(hand: Hand | Skip, number: int | None = None) -> str:
    """With a `number`, the text is that table of a PHHS file: just write one after another."""
    record = full_record(hand)
    ledger = tally(record)
    names = list(record.dealt or ())
    extras = common_extras(record)
    fields = _game(record, extras) | _stakes(record, ledger, names, extras)
    fields["starting_stacks"] = [_money(record.seats[name][1], record) for name in names]
    fields["actions"] = played = _actions(record, ledger.entries, names, extras)
    if not record.fault:
        fields["actions"] = _actions(record, by_the_rules(record, ledger.entries), names, {})
        if fields["actions"] != played:
            extras["_actions"] = played
    fields |= _when(record, extras) | _whereabouts(record, names, extras)
    fields |= _result(record, ledger, names) | extras
    text = tomli_w.dumps(fields) if number is None else f"{tomli_w.dumps({str(number): fields})}\n"
    # TOML lets these stand in a name as they are, but they could steer a terminal.
    return _UNPRINTABLE.sub(lambda c: f"\\u{ord(c[0]):04x}", _SURROGATES.sub("\ufffd", text))


def _money(amount: Amount | None, record: Record) -> Decimal | int:
    """With the chip's decimals, since pokerkit splits a pot of whole numbers into whole chips."""
    if amount is None:
        return Decimal("inf")
    if record.chip != ONE:
        return as_money(amount).quantize(as_money(record.chip))
    return as_money(amount) if amount % ONE else amount // ONE


def _game(record: Record, extras: Fields) -> Fields:
    limit, game = _LIMIT_LETTERS.get(record.limit, "N"), _GAME_LETTERS.get(record.variant, "T")
    if limit + game == "PT":
        limit = "N"  # PHH has no pot-limit hold'em, and each such hand is a legal no-limit one
    if phh.LIMIT_CODES[limit] != record.limit:
        extras["_limit"] = record.limit
    if phh.GAME_CODES[game] != record.variant:
        extras["_variant"] = record.variant
    if record.limit == "fl" and record.raise_caps != phh.POKERKIT_RAISE_CAPS:
        extras["_raise_caps"] = record.raise_caps
    if record.full_blind:
        extras["_full_blind"] = True
    return {"variant": limit + game}


def _stakes(record: Record, ledger: Ledger, names: list[str], extras: Fields) -> Fields:
    posts = [entry for entry in ledger.entries if isinstance(entry.kind, Post)]
    antes, blinds = dict.fromkeys(names, 0), dict.fromkeys(names, 0)
    in_full = {Post.SMALL_BLIND: record.small_blind, Post.BIG_BLIND: record.big_blind}
    seen = set()
    for post in posts:
        if post.name in antes and post.kind in DEAD_POSTS:
            antes[post.name] += record.ante if post.all_in and record.ante else post.paid
        elif post.kind is Post.EXTRA_BLIND or (post.kind in in_full and post.kind in seen):
            # In PHH a third blind is a straddle, which would change who acts first. So a new
            # player's post is a part of their first call or raise, or else an ante.
            if post.name in antes and not _plays_on(post.name, ledger):
                antes[post.name] += post.paid
        elif post.name in blinds and isinstance(post.kind, Post):
            blinds[post.name] += max(post.paid, post.all_in * in_full.get(post.kind, 0))
            seen.add(post.kind)
    listed = names[::-1] if len(names) == 2 else names
    ante_row = [antes[name] for name in listed]
    blind_row = tuple(blinds[name] for name in listed)
    trimmed = len(set(ante_row)) == 1 and all(p.kind is not Post.TABLE_ANTE for p in posts)

    implied = Record()
    implied.seats = record.seats
    stacks = [record.seats[name][1] for name in names]
    implied.events = forced_bets(names, stacks, ante_row, blind_row, trimmed)
    if _as_events(tally(implied).entries) != _as_events(posts):
        extras["_posts"] = posts_extra(_as_events(posts))
    stakes = (record.small_blind, record.big_blind, record.ante)
    if (*stated_blinds(blind_row, record.big_blind), max(ante_row, default=0)) != stakes:
        extras["_stakes"] = [as_money(amount) for amount in stakes]

    fields: Fields = {
        "ante_trimming_status": trimmed,
        "antes": [_money(ante, record) for ante in ante_row],
        "blinds_or_straddles": [_money(blind, record) for blind in blind_row],
    }
    big_blind = _money(record.big_blind, record)
    if record.limit != "fl":
        return fields | {"min_bet": big_blind}
    big_bet = _money(record.big_bet or 2 * record.big_blind, record)
    return fields | {"small_bet": big_blind, "big_bet": big_bet}


def _plays_on(name: str, ledger: Ledger) -> bool:
    return any(e.name == name and e.kind in (CHECK, CALL, RAISE) for e in ledger.entries)


def _as_events(entries: list[LedgerEntry]) -> list[Event]:
    return [(entry.kind, entry.name, entry.paid) for entry in entries]


def _actions(
    record: Record, entries: Iterable[LedgerEntry], names: list[str], extras: Fields
) -> list[str]:
    labels = {name: f"p{number}" for number, name in enumerate(names, 1)}
    size = hole_size(record.variant)
    holes = {name: cards_text(record.holes.get(name, ())).ljust(2 * size, "?") for name in names}
    actions = [f"d dh {labels[name]} {holes[name]}" for name in names]
    holding, shown, showdown_at = list(names), 0, len(actions)
    odd_calls = []
    for entry in entries:
        kind, label = entry.kind, labels.get(entry.name)
        if kind is BOARD:
            actions.append(f"d db {cards_text(record.board[shown : shown + entry.paid])}")
            shown += entry.paid
        elif label and not isinstance(kind, Post):
            if kind in (CHECK, CALL) and entry.total != entry.faced and not _is_short_call(entry):
                odd_calls.append([len(actions), as_money(entry.paid)])
            if kind is FOLD and entry.name in holding:
                holding.remove(entry.name)
            total = f"cbr {Decimal(_money(max(entry.total, 0), record)):f}"
            actions.append(f"{label} {'f' if kind is FOLD else total if kind is RAISE else 'cc'}")
            showdown_at = len(actions)
    if record.finished and len(holding) > 1 and not record.fault:
        shows, mucks = [f"{labels[name]} sm {holes[name]}" for name in holding], []
        if any(name in record.won and "?" in holes[name] for name in holding):
            # A reader would give the pot to the cards that it knows, so the losers muck.
            hidden = [f"{labels[name]} sm {'??' * size}" for name in holding]
            shows = hidden if showdown_at < len(actions) else []
            mucks = [f"{labels[name]} sm" for name in holding if name not in record.won]
        # Cards are shown once the betting is over, before the rest of the board.
        actions[showdown_at:] = [*shows, *actions[showdown_at:], *mucks]
    if odd_calls:
        extras["_calls"] = odd_calls
    return actions


def _is_short_call(call: LedgerEntry) -> bool:
    return call.all_in and call.total < call.faced


def _when(record: Record, extras: Fields) -> Fields:
    """PHH takes a time without a zone for UTC, so without a zone only the day is given."""
    start: datetime | None = start_of(*record.source) or record.host.get("time")
    fields: Fields = {}
    if start and start.tzinfo:
        start = start if isinstance(start.tzinfo, ZoneInfo) else in_utc(start) or start
        fields = {"time": start.time(), "time_zone": str(start.tzinfo)}
    extras |= time_extra(record, start if fields else None)
    return fields | {"day": start.day, "month": start.month, "year": start.year} if start else {}


def _whereabouts(record: Record, names: list[str], extras: Fields) -> Fields:
    fields: Fields = {}
    if "sitename" in record.host:
        fields["venue"] = record.host["sitename"]
    if not record.host.get("tournament") and (code := currency(record)) != NO_CURRENCY:
        fields["currency"] = code
    is_number = re.fullmatch(r"0|[1-9][0-9]{0,17}", record.id)
    fields["hand"] = int(record.id) if is_number else record.id
    seats = fields["seats"] = [record.seats[name][0] for name in names]
    if record.chairs:
        fields["seat_count"] = record.chairs
    if "title" in record.host:
        fields["table"] = record.host["title"]
    fields["players"] = names
    if record.hero is not None:
        extras["_hero"] = record.hero
    if record.button is not None and [record.button] != seats[-1:]:
        extras["_button"] = record.button
    if len(names) < len(record.seats):
        extras["_not_dealt"] = [
            [number, name, as_money(stack or 0)]
            for name, (number, stack) in record.seats.items()
            if name not in names
        ]
    return fields


def _result(record: Record, ledger: Ledger, names: list[str]) -> Fields:
    if not record.won:
        return {}
    won = [record.won.get(name, 0) for name in names]
    ends = [
        (record.seats[name][1] or 0) - ledger.spent.get(name, 0) + amount
        for name, amount in zip(names, won, strict=True)
    ]
    return {
        "finishing_stacks": [_money(end, record) for end in ends],
        "winnings": [_money(amount, record) for amount in won],
    }
