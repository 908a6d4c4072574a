"""Writes a hand as Open Hand History."""

import json
from decimal import Decimal

from ohscript.cards import Card, card_name
from ohscript.game.hand import Hand
from ohscript.game.moves import BOARD, FOLD, RAISE, Post
from ohscript.histories import particulars
from ohscript.histories.clock import in_utc, start_of
from ohscript.histories.export import full_record
from ohscript.histories.extras import common_extras, posts_extra, time_extra
from ohscript.histories.ledger import Ledger, LedgerEntry, tally
from ohscript.histories.money import as_money
from ohscript.histories.readers.ohh import ACTIONS, STREETS
from ohscript.histories.record import HOUSE, Record
from ohscript.histories.stream import Skip
from ohscript.version import VERSION

_VERBS = {kind: verb for verb, kind in ACTIONS.items()} | {Post.TABLE_ANTE: "Post Ante"}
_GAMES = {"holdem": "Holdem", "omaha": "Omaha", "omaha_hilo": "OmahaHiLo"}

Fields = dict[str, object]


def ohh_text(hand: Hand | Skip) -> str:
    """One line of JSON and a blank line. A file is one such text after another."""
    record = full_record(hand)
    ledger, host = tally(record), record.host
    ids = {name: number for number, name in enumerate(record.seats)}
    start = in_utc(start_of(*record.source))
    fields: Fields = {
        "spec_version": "1.4.6",
        "internal_version": VERSION,
        "site_name": host.get("sitename", ""),
        "network_name": host.get("network", ""),
        "tournament": bool(host.get("tournament")),
        "game_number": record.id,
        "start_date_utc": start and f"{start.replace(tzinfo=None).isoformat()}Z",
        "table_name": host.get("title", ""),
        "game_type": _GAMES.get(record.variant, "Omaha" if "omaha" in record.variant else "Holdem"),
        "bet_limit": {"bet_type": record.limit.upper() or "NL", "bet_cap": 0},
        "table_size": record.chairs,
        "currency": particulars.currency(record),
        "dealer_seat": record.button or 0,
        "small_blind_amount": as_money(record.small_blind),
        "big_blind_amount": as_money(record.big_blind),
        "ante_amount": as_money(record.ante),
        "flags": ["Fast"] * bool(host.get("rush")),
        "players": [
            {"id": ids[name], "seat": seat, "name": name, "starting_stack": as_money(stack or 0)}
            | ({} if name in (record.dealt or ()) else {"is_sitting_out": True})
            for name, (seat, stack) in record.seats.items()
        ],
        "rounds": _rounds(record, ledger, ids),
        "pots": _pots(record, ledger, ids),
    }
    if record.hero in ids and record.hero is not None:
        fields["hero_player_id"] = ids[record.hero]
    if host.get("tournament"):
        fields["tournament_info"] = _tournament(record)
    fields |= _extras(record, ledger) | time_extra(record, start)
    return json.dumps({"ohh": fields}, default=_number) + "\n\n"


def _tournament(record: Record) -> Fields:
    """Strict readers want every field. A hand does not tell the start, stack or length of level."""
    buy_in, bounty, fee = particulars.buy_in_parts(record)
    return {
        "tournament_number": particulars.tournament_number(record),
        "name": particulars.tournament_name(record),
        "start_date_utc": None,
        "currency": particulars.currency(record),
        "buyin_amount": buy_in,
        "fee_amount": fee,
        "bounty_fee_amount": bounty,
        "initial_stack": 0,
        "type": "MTT" if record.host.get("mtt") else "STT",
        "flags": ["DON"] * bool(record.host.get("double_or_nothing")),
        "speed": {"type": particulars.tournament_speed(record), "round_time": 0},
    }


def _number(money: Decimal) -> int | float:
    return int(money) if money == int(money) else float(money)


def _extras(record: Record, ledger: Ledger) -> Fields:
    extras = common_extras(record) | {"_dealt": record.dealt, "_full_blind": record.full_blind}
    extras["_stakes"] = list(map(as_money, (record.small_blind, record.big_blind, record.ante)))
    if record.variant not in _GAMES:
        extras["_variant"] = record.variant
    if not record.limit:
        extras["_limit"] = ""
    if record.limit == "fl":
        extras |= {"_big_bet": as_money(record.big_bet), "_raise_caps": record.raise_caps}
    posts = [entry[:3] for entry in ledger.entries if isinstance(entry.kind, Post)]
    if any(kind is Post.TABLE_ANTE for kind, _, _ in posts):
        extras["_posts"] = posts_extra(list(posts))
    return extras


def _card_names(cards: tuple[Card, ...]) -> list[str]:
    return [card_name(card) for card in cards]


def _action(entry: LedgerEntry, ids: dict[str, int]) -> Fields:
    verb = ("Raise" if entry.faced else "Bet") if entry.kind is RAISE else _VERBS[entry.kind]  # type: ignore[index]
    return {
        "player_id": ids.get(entry.name, 0),  # money from the room needs an id too
        "action": "Added To Pot" if entry.name == HOUSE else verb,
        "amount": as_money(max(entry.paid, 0)),
        "is_allin": entry.all_in,
    }


def _card_actions(verb: str, names: list[str], record: Record, ids: dict[str, int]) -> list[Fields]:
    return [
        {"player_id": ids[name], "action": verb, "amount": 0, "is_allin": False}
        | {"cards": _card_names(record.holes[name])}
        for name in names
        if record.holes.get(name) and name in ids
    ]


def _rounds(record: Record, ledger: Ledger, ids: dict[str, int]) -> list[Fields]:
    entries = [e for e in ledger.entries if e.name in ids or e.name == HOUSE]
    folded = {entry.name for entry in entries if entry.kind is FOLD}
    showing = [name for name in record.dealt or () if name not in folded]
    if len(showing) < 2 or not record.finished or record.fault:
        showing = []
    # Trackers take cards that are dealt for cards that hero could see.
    dealt = [name for name in record.holes if name == record.hero or name not in showing]
    actions = [_action(entry, ids) for entry in entries if isinstance(entry.kind, Post)]
    actions += _card_actions("Dealt Cards", dealt, record, ids)
    streets: list[tuple[list[str], list[Fields]]] = [([], actions)]
    shown = 0
    for entry in entries:
        if entry.kind is BOARD:
            streets.append((_card_names(record.board[shown : shown + entry.paid]), []))
            shown += entry.paid
        elif not isinstance(entry.kind, Post):
            streets[-1][1].append(_action(entry, ids))
    rounds = dict(zip(STREETS, streets, strict=False))
    if showing:
        rounds["Showdown"] = [], _card_actions("Shows Cards", showing, record, ids)
    return [
        {
            "id": number,
            "street": street,
            "cards": cards,
            "actions": [{"action_number": n, **action} for n, action in enumerate(made, 1)],
        }
        for number, (street, (cards, made)) in enumerate(rounds.items())
    ]


def _pots(record: Record, ledger: Ledger, ids: dict[str, int]) -> list[Fields]:
    if not record.won:
        return []
    wins = [
        {"player_id": ids[name], "win_amount": 0, "cashout_amount": as_money(won)}
        if record.cash_outs.get(name) == won
        else {"player_id": ids[name], "win_amount": as_money(won)}
        for name, won in record.won.items()
    ]
    rake = record.listed_fees or 0
    return [
        {
            "number": 0,
            "amount": as_money(ledger.pot),
            "rake": as_money(max(rake, 0)),
            "player_wins": wins,
        }
    ]
