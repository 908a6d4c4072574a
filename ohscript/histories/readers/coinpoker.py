"""CoinPoker. Both clients build on PokerStars' layout; that of 2026 has verbs of its own."""

import re

from ohscript.game.moves import BOARD, Post
from ohscript.histories import lines
from ohscript.histories.formats import Sign, Stages, history_format
from ohscript.histories.headers import note_tournament
from ohscript.histories.ledger import adds_up, tally
from ohscript.histories.money import amount
from ohscript.histories.patterns import pattern
from ohscript.histories.readers import pokerstars
from ohscript.histories.record import ADD, TO, RawHand, Record

_TOURNAMENT = pattern(r"\n *Tournament '(.*)' '(\w*)'")


def _splash(record: Record, text: str) -> None:
    """The room's gift counts towards `Total pot`, but nobody is said to collect it."""
    lines.house_money(record, text)
    record.withheld += amount(text)


_LAYOUT = lines.Layout(
    ": ",
    phrases=(
        (r"(?:ALLIN|raises(?!.* to )) SUM", ADD),
        (r"RETURN SUM", lines.returned_to),
        (r"(?:AUTOBB|posts auto big blind) SUM", Post.EXTRA_BLIND),
        (r"STRADDLE SUM", lines.straddles_to),
        (r"posts small blind \(dead\) SUM", Post.DEAD),
        (r"posts big blind \(dead\) SUM", Post.EXTRA_BLIND),
        *pokerstars.PHRASES,
    ),
    notices=(
        (r"(?:[A-Z]+ )?SPLASH dropped SUM", _splash),
        (r"\*\*\* HAND CANCELL?ED", lines.cancelled),
        *pokerstars.NOTICES,
    ),
)


@history_format(
    "CoinPoker, 2025 and 2026 clients",
    Sign("Hand #", r"CoinPoker Hand #\d+:"),
    hero="`Dealt to`",
    notes="A splash is in the pot but in nobody's net, since the text does not say who gets it",
    last_action=r"\*\*\* SUMMARY \*\*\*",
)
def read(raw: RawHand, record: Record) -> Stages:
    text = raw.text
    event = _TOURNAMENT.search(text, 0, 1200)
    if event:
        text = f"{text[: event.start()]}\nTable '{event[1]}'{text[event.end() :]}"
    yield from pokerstars.read_layout(text, record, _LAYOUT)
    if event:
        buy_in = re.match(r"\W?[\d.,]+(?= )", event[1])
        note_tournament(record, buy_in[0] if buy_in else "", event[1])
    if not adds_up(record):
        _count_late_blinds_into_raises(record)
    if record.total_pot is not None and not record.side_deals:
        _check_payout(record, record.total_pot)


def _count_late_blinds_into_raises(record: Record) -> None:
    """Before the flop, a player's `raises … to` can leave out the blind that they paid to join."""
    events, late = record.events[:], {}
    for place, (kind, name, paid) in enumerate(events):
        if kind is BOARD:
            break
        if kind is Post.EXTRA_BLIND or kind is Post.STRADDLE:
            late[name] = paid
        elif kind is TO and name in late:
            record.events[place] = (TO, name, paid + late[name])
    if not adds_up(record):
        record.events = events


def _check_payout(record: Record, pot: int) -> None:
    """A cash-out is written as if it were collected from the pot. Only the sums give it away."""
    record.rake = record.listed_fees or 0
    unpaid = pot - record.rake - sum(record.won.values())
    if not unpaid:
        record.withheld = 0
    entries = tally(record).entries
    ran_out = bool(entries) and entries[-1].kind is BOARD
    record.side_deals = bool(unpaid) and (unpaid == record.withheld or ran_out)
