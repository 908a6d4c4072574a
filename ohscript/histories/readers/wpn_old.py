"""The Winning Poker Network (Americas Cardroom) until 2019."""

import re

from ohscript.game.moves import CALL, CHECK, FOLD, Post
from ohscript.histories import lines
from ohscript.histories.formats import Sign, history_format
from ohscript.histories.headers import (
    game_in,
    note_button,
    note_table,
    note_time,
    note_tournament,
    usual_limit,
)
from ohscript.histories.joiners import seat_joiners
from ohscript.histories.money import amount
from ohscript.histories.patterns import pattern
from ohscript.histories.posts import all_ins_to_posts
from ohscript.histories.record import ADD, RawHand, Record, cards

_HEADER = pattern(r"Game ID: (\d+)(?: (\S+)/(\S+) (.*) \(([^()\n]*)\)(?: (\d\d?)-max)?)?")
_SEAT = pattern(r"(?m)^ *Seat (\d{1,4}): (.*) \(([^()\n]*\d)\)\.? *$")
_PLAYER = pattern(r"(?m)^ *\*?Player ")
_AMOUNT = r" \(([^()]+)\)"


def _receives(record: Record, name: str, card: str | None) -> None:
    if card:
        record.hero = name
    record.holes[name] = record.holes.get(name, ()) + cards(card or "")


def _result(record: Record, name: str, before: str, collected: str) -> None:
    if shown := re.findall(r"\[((?:\w\w\w? ?)+)\]", before):
        lines.shows(record, name, shown[-1])
    if amount(collected):
        lines.wins(record, name, collected)


def _pot(record: Record, pot: str, fees: str) -> None:
    record.finished, record.rake = True, lines.sum_of(fees)
    record.total_pot = amount(pot) + record.rake
    if not record.total_pot:
        lines.cancelled(record)
    elif "(JP)" in record.host["title"] and "JP" not in fees:  # its jackpot fee is not listed
        record.total_pot = record.rake = None


_LAYOUT = lines.Layout(
    " ",
    phrases=(
        (r"received (?:a card|card: \[(\w+)\])", _receives),
        (r"folds$", FOLD),
        (r"checks$", CHECK),
        (r"calls" + _AMOUNT, CALL),
        (r"(?:bets|raises)" + _AMOUNT, ADD),
        (r"allin" + _AMOUNT, lines.all_in),
        (r"caps" + _AMOUNT, lines.reaches_cap),
        (r"has small blind" + _AMOUNT, Post.SMALL_BLIND),
        (r"has big blind" + _AMOUNT, Post.BIG_BLIND),
        (r"(?:posts )?ante" + _AMOUNT, Post.ANTE),
        (r"straddles?" + _AMOUNT, Post.STRADDLE),
        (r"posts" + _AMOUNT + " as a dead bet", Post.DEAD),
        (r"posts" + _AMOUNT, Post.EXTRA_BLIND),
        (r"sitting out|wait BB", lines.sits_out),
        (r"((?:shows|mucks|does ?n).*)Bets: .*Collects: (\d[\d.,]*?)\. ", _result),
    ),
    notices=(
        (r"\*\*\* (?:FLOP|TURN|RIVER) \*\*\*: *(\[.*\])", lines.street),
        (r"Uncalled bet \(([^()]+)\) returned", lines.returned),
        (r"Pot: (\d[\d.,]*?)((?:\. .*)?)\.?$", _pot),
    ),
    joiners=r"folds$|checks$|received |(?:has \w+ blind|ante|posts|calls|bets|raises|allin) \("
    r"|shows: |mucks \(|does not show c",
)


@history_format(
    "WPN until 2019",
    Sign("Game started at:", "Game started at:"),
    hero="The cards received",
    notes="The text has no limit: see below",
    last_action=r"- Summary -|Game ended at:",
)
def read(raw: RawHand, record: Record) -> None:
    note_time(record, raw.text[:60])
    header = _HEADER.search(raw.text, 0, 600)
    if not header:
        return
    record.id, small, big, title, game, chairs = header.groups("")
    record.variant, record.limit = game_in(game)
    record.small_blind, record.big_blind = amount(small or "0"), amount(big or "0")
    record.chairs = int(chairs or 0)
    note_table(record, "WPN", title)
    if table := re.search(r", Table (\d+)$", title):
        buy_in = re.match(r"\$([\d.]+) (?!GTD)", title)
        note_tournament(record, buy_in[1] if buy_in else "", title, table[1])
    note_button(record, raw.text)
    lines.read_seats(record, _SEAT.findall(raw.text))
    body = _PLAYER.sub("", raw.text[header.end() :]).split("\n")
    deal = next((n for n, line in enumerate(body) if re.search(" received (a )?card", line)), 0)
    _LAYOUT.read(body[:deal], record)
    all_ins_to_posts(record)
    _LAYOUT.read(body[deal:], record)
    record.uncalled_inside = None
    listed = set(record.seats)
    seat_joiners(record)
    joiners = set(record.seats) - listed
    if record.total_pot and not record.won and len(joiners) == 1:  # the summary leaves them out
        record.win(joiners.pop(), record.total_pot - (record.rake or 0))
    # The text has no limit. Fixed limit's header gives the bets, the first being the big blind.
    posted = [paid for kind, _, paid in record.events if kind is Post.BIG_BLIND]
    blinds = [paid for kind, _, paid in record.events if kind is Post.SMALL_BLIND]
    is_fixed = posted[:1] == [record.small_blind] and 0 < sum(blinds[:1]) < record.small_blind
    record.limit = record.limit or game_in(title)[1] or ("fl" if is_fixed else usual_limit(record))
