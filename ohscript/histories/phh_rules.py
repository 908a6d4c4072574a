"""Fits a hand's actions to the rules that PHH's readers enforce and rooms do not.

Each change leaves the money as it was:

- A fold out of turn waits for its turn, and that of a player who is all in is left out.
- A raise that nobody has the chips to call is a call.
- A raise that a room cut down to the opponents' stacks is made a full one.
"""

from collections.abc import Iterator, Sequence

from ohscript.game.moves import BOARD, CALL, DEAD_POSTS, FOLD, RAISE, Post
from ohscript.histories.ledger import LedgerEntry
from ohscript.histories.money import Amount
from ohscript.histories.record import Record


def by_the_rules(record: Record, entries: Sequence[LedgerEntry]) -> Iterator[LedgerEntry]:
    """The entries of a hand that has been played, and so knows every stack."""
    names = list(record.dealt or ())
    # Of those who hold cards: the most that each can bet on this street, and what is bet so far.
    reach = {name: record.seats[name][1] or 0 for name in names}
    bets: dict[str, Amount] = {}
    early_folds: dict[str, LedgerEntry] = {}
    last, step = names[-1], record.big_blind  # who acted last, and the smallest raise

    def next_to_act() -> str | None:
        after = names.index(last) + 1
        in_turn = names[after:] + names[:after]
        return next((name for name in in_turn if reach.get(name, 0) > bets.get(name, 0)), None)

    for entry in entries:
        kind, name = entry.kind, entry.name
        if kind is BOARD:
            yield from early_folds.values()
            reach = {n: most - bets.get(n, 0) for n, most in reach.items() if n not in early_folds}
            bets, early_folds, last, step = {}, {}, names[-1], record.big_blind
        elif name in reach and kind in DEAD_POSTS:
            reach[name] -= entry.paid
        elif name in reach and isinstance(kind, Post):
            bets[name] = entry.total
            last = last if kind is Post.EXTRA_BLIND else name
        elif name in reach and kind is FOLD:
            if reach[name] > bets.get(name, 0):
                early_folds[name] = entry
        elif name in reach:
            if kind is RAISE:
                others = max((most for n, most in reach.items() if n != name), default=0)
                if others <= entry.faced:
                    entry = entry._replace(kind=CALL, total=entry.faced)
                elif others <= entry.total < entry.faced + step and record.limit != "fl":
                    entry = entry._replace(total=min(entry.faced + step, reach[name]))
                step = max(step, entry.total - entry.faced)
            bets[name], last = entry.total, name
        if kind is not FOLD:
            yield entry
        while early_folds and (due := next_to_act()) in early_folds:
            del reach[due]
            last = due
            yield early_folds.pop(due)
    yield from early_folds.values()
