"""A record's money by plain addition, with no rules: it works on hands that cannot be played."""

from typing import NamedTuple

from ohscript.game.moves import BOARD, CALL, CHECK, DEAD_POSTS, FOLD, RAISE, Action, Dealing, Post
from ohscript.game.table import new_tuple
from ohscript.histories.money import Amount
from ohscript.histories.record import BOTH_BLINDS, MATCH, TO, Record


class LedgerEntry(NamedTuple):
    kind: Action | Post | Dealing
    name: str
    paid: Amount  # a deal's number of cards
    total: Amount = 0  # the player's bet on this street afterwards
    faced: Amount = 0
    all_in: bool = False


class Ledger(NamedTuple):
    entries: list[LedgerEntry]
    spent: dict[str, Amount]  # by name, without uncalled bets
    uncalled: dict[str, Amount]

    @property
    def pot(self) -> Amount:
        return sum(self.spent.values())

    def makes(self, pot: Amount, slack: Amount = 0) -> bool:
        """Whether the actions come to `pot`, with or without the uncalled bets."""
        excess = pot - self.pot
        return min(abs(excess), abs(excess - sum(self.uncalled.values()))) <= slack


def tally(record: Record) -> Ledger:
    ledger = entries, spent, _ = Ledger([], {}, {})
    bets: dict[str, Amount] = {}
    level = 0
    for kind, name, amount in record.events:
        if kind is BOARD:
            if level:
                _return_uncalled(ledger, bets)
            bets, level = {}, 0
            entries.append(new_tuple(LedgerEntry, (BOARD, name, amount, 0, 0, False)))
            continue
        if kind is BOTH_BLINDS:
            kind = Post.DEAD  # until `settle_posts` has split it
        bet, before = bets.get(name, 0), spent.get(name, 0)
        stack = record.seats[name][1] if name in record.seats else None
        paid = level - bet if kind is MATCH else amount - bet if kind is TO else amount
        if stack is not None and paid > stack - before and (kind is MATCH or type(kind) is Post):
            paid = stack - before
        spent[name] = before + paid
        if kind not in DEAD_POSTS:
            bet = bets[name] = bet + paid
        if kind is FOLD or (kind is CALL and paid) or type(kind) is Post:
            done: Action | Post = kind
        else:
            done = RAISE if bet > level else CALL if paid else CHECK
        entries.append(
            new_tuple(LedgerEntry, (done, name, paid, bet, level, before + paid == stack))
        )
        if bet > level:
            level = bet
    _return_uncalled(ledger, bets)
    return ledger


def adds_up(record: Record) -> bool:
    """Whether each call is whole, and the actions make the stated pot and uncalled bet.

    For a room whose amounts can be read in two ways.
    """
    ledger = tally(record)
    calls = [entry for entry in ledger.entries if entry.kind is CALL and not entry.all_in]
    return (
        (record.total_pot is None or ledger.makes(record.total_pot))
        and record.returned in (None, sum(ledger.uncalled.values()))
        and all(
            call.total == call.faced or call.faced < call.total <= record.big_blind
            for call in calls
        )
    )


def _return_uncalled(ledger: Ledger, bets: dict[str, Amount]) -> None:
    second, first = sorted([0, 0, *bets.values()])[-2:]
    if first > second:
        name = max(bets, key=bets.__getitem__)
        ledger.spent[name] -= first - second
        ledger.uncalled[name] = ledger.uncalled.get(name, 0) + first - second
