"""Writes a hand as PHH."""

import json
import re
from datetime import time
from decimal import Decimal

from ohscript.cards import cards_text
from ohscript.game.hand import Hand
from ohscript.game.moves import BOARD, CALL, CHECK, DEAD_POSTS, FOLD, RAISE, Post
from ohscript.histories.export import full_record
from ohscript.histories.extras import common_extras, posts_extra
from ohscript.histories.ledger import Entry, Ledger, tally
from ohscript.histories.money import ONE, Amount, as_money
from ohscript.histories.phh_blinds import forced_bets, stated_blinds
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
    fields["actions"] = _actions(record, ledger, names, extras)
    fields |= _whereabouts(record, names, extras) | _result(record, ledger, names)
    lines = [f"{name} = {_toml(value)}\n" for name, value in (fields | extras).items()]
    return "".join(lines if number is None else [f"[{number}]\n", *lines, "\n"])


def _toml(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    if isinstance(value, Decimal):
        return f"{value:f}" if value.is_finite() else "inf"
    if isinstance(value, time):
        return value.replace(tzinfo=None).isoformat()
    # TOML's strings, numbers and truth values are written as JSON's are.
    text = _SURROGATES.sub("\ufffd", json.dumps(value, ensure_ascii=False))
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def _money(amount: Amount | None, record: Record) -> Decimal:
    """With the chip's decimals, since pokerkit splits a pot of whole numbers into whole chips."""
    if amount is None:
        return Decimal("inf")
    money = as_money(amount)
    return money if record.chip == ONE else money.quantize(as_money(record.chip))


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
    joiners, seen = set(), set()
    for post in posts:
        if post.name in antes and post.kind in DEAD_POSTS:
            antes[post.name] += record.ante if post.all_in and record.ante else post.paid
        elif post.name in blinds and isinstance(post.kind, Post):
            blinds[post.name] += max(post.paid, post.all_in * in_full.get(post.kind, 0))
            if post.kind is Post.EXTRA_BLIND or (post.kind in in_full and post.kind in seen):
                joiners.add(post.name)
            seen.add(post.kind)
    listed = names[::-1] if len(names) == 2 else names
    ante_row = [antes[name] for name in listed]
    blind_row = tuple(-blinds[name] if name in joiners else blinds[name] for name in listed)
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


def _as_events(entries: list[Entry]) -> list[Event]:
    return [(entry.kind, entry.name, entry.paid) for entry in entries]


def _actions(record: Record, ledger: Ledger, names: list[str], extras: Fields) -> list[str]:
    labels = {name: f"p{number}" for number, name in enumerate(names, 1)}
    size = hole_size(record.variant)
    holes = {name: cards_text(record.holes.get(name, ())).ljust(2 * size, "?") for name in names}
    actions = [f"d dh {labels[name]} {holes[name]}" for name in names]
    holding, shown, showdown_at = list(names), 0, len(actions)
    odd_calls = []
    for entry in ledger.entries:
        kind, label = entry.kind, labels.get(entry.name)
        if kind is BOARD:
            actions.append(f"d db {cards_text(record.board[shown : shown + entry.paid])}")
            shown += entry.paid
        elif label and not isinstance(kind, Post):
            if kind in (CHECK, CALL) and entry.total != entry.faced and not _is_short_call(entry):
                odd_calls.append([len(actions), as_money(entry.paid)])
            if kind is FOLD and entry.name in holding:
                holding.remove(entry.name)
            total = f"cbr {_money(max(entry.total, 0), record):f}"
            actions.append(f"{label} {'f' if kind is FOLD else total if kind is RAISE else 'cc'}")
            showdown_at = len(actions)
    if record.finished and len(holding) > 1 and not record.fault:
        # Cards are shown once the betting is over, before the rest of the board.
        shows = [f"{labels[name]} sm {holes[name]}" for name in holding]
        actions[showdown_at:showdown_at] = shows
    if odd_calls:
        extras["_calls"] = odd_calls
    return actions


def _is_short_call(call: Entry) -> bool:
    return call.all_in and call.total < call.faced


def _whereabouts(record: Record, names: list[str], extras: Fields) -> Fields:
    fields: Fields = {}
    if "sitename" in record.host:
        fields["venue"] = record.host["sitename"]
    if start := record.host.get("time"):
        fields |= {"time": start.time(), "day": start.day, "month": start.month, "year": start.year}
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
