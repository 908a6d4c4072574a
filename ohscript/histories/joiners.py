"""Seats for those who play in a hand without a seat line."""

from ohscript.errors import HistoryError
from ohscript.game.moves import BIG_BLIND, BOARD, CALL, SMALL_BLIND
from ohscript.game.table import MAX_CHAIRS
from ohscript.histories.ledger import tally
from ohscript.histories.posts import is_post
from ohscript.histories.record import HOUSE, Record


def seat_joiners(record: Record) -> None:
    """Seats those who play without a seat line, where the order of the first round puts them."""
    seats, events = record.seats, record.events
    if all(name in seats or name == HOUSE for _, name, _ in events):
        return
    actors = [name for kind, name, _ in events if kind is not BOARD and not is_post(kind)]
    blinds = [name for kind, name, _ in events if kind is SMALL_BLIND or kind is BIG_BLIND]
    ring = list(dict.fromkeys(actors + blinds))
    if len(ring) > MAX_CHAIRS or not set(ring) & set(seats):
        raise HistoryError("those who play are not those who are seated")
    for name in [name for name in ring if name not in seats]:
        place = ring.index(name)
        others = [seats[other][0] for other in ring[place:] + ring[:place] if other in seats]
        number = _free_seat(record, after=others[-1], before=others[0], is_blind=name in blinds)
        paid = sum([entry.paid for entry in tally(record).entries if entry.name == name])
        seats[name] = (number, paid if name in record.all_in else None)


def forget_empty_stacks(record: Record) -> None:
    """A player who has just bought in can be listed without chips, and then bet."""
    empty = {name for name, (_, stack) in record.seats.items() if stack == 0}
    for name in empty.intersection(name for _, name, paid in record.events if paid):
        number = record.seats[name][0]
        record.seats[name] = (number, None)
        own = [entry for entry in tally(record).entries if entry.name == name]
        if own[-1].kind is CALL and own[-1].total < own[-1].faced:  # a short call is all in
            record.seats[name] = (number, sum([entry.paid for entry in own]))


def _free_seat(record: Record, after: int, before: int, is_blind: bool) -> int:
    taken = {number for number, _ in record.seats.values()}
    count = min(max(record.chairs or MAX_CHAIRS, *taken), MAX_CHAIRS)
    gap = [(after + step) % count + 1 for step in range((before - after - 1) % count)]
    free = [number for number in gap if number not in taken]
    if record.button in free and record.button and not is_blind:
        return record.button
    if free:
        return free[-1 if is_blind else 0]
    for name, (number, stack) in record.seats.items():
        record.seats[name] = (number + (number > after), stack)
    if record.button and record.button > after:
        record.button += 1
    return after + 1
