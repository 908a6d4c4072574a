"""Holds a hand's money to the room's own summary."""

from ohscript.errors import HistoryError
from ohscript.game.betting import Betting
from ohscript.game.hand import Payout
from ohscript.game.table import NO_CHAIR
from ohscript.histories.money import Amount, as_money, money_text
from ohscript.histories.record import (
    DOES_NOT_ADD_UP,
    BadHand,
    Record,
)

# No room keeps more of a pot than this, jackpot fees included.
_LARGEST_RAKE = 0.25


def checked_winnings(
    record: Record, betting: Betting, chairs: dict[str, int], chip: Amount, uncalled: dict[int, int]
) -> dict[int, Amount] | None:
    """Money won by chair, without uncalled bets. None if the text gives no result."""
    pot, slack = (betting.pot - betting.uncalled()[1]) * chip, record.rounding
    returned = sum(uncalled.values()) * chip
    options = _uncalled_in_sums(record, pot, returned)
    if not record.won:
        return None if record.may_stop_early or not betting.contested else {}
    won: dict[int, Amount] = {}
    for name, amount in record.won.items():
        chair = chairs.get(name, NO_CHAIR)
        if amount and chair == NO_CHAIR:
            raise HistoryError(f"`{name}` wins, but has no seat")
        if amount:
            won[chair] = amount
    paid_out = sum(won.values()) + (record.rake or 0)
    held = options[-1] if paid_out > pot + slack else options[0]
    if len(options) > 1 and _only_gets_back(won, uncalled, chip):
        held = options[-1]
    if held:
        paid_out -= held
        for chair, excess in uncalled.items():
            won[chair] = won.get(chair, 0) - held * excess * chip // returned
    if not record.side_deals:
        kept = 0.0
        if record.rake is None:
            kept = max(pot * _LARGEST_RAKE, chip, record.listed_fees or 0)
        if not -slack <= pot - paid_out <= slack + kept:
            raise _mismatch("the pot", pot, paid_out, "the winnings and the rake come to")
        for chair, amount in won.items():
            if amount < -slack or (amount > slack and not betting.playing >> chair & 1):
                name = betting.table.name_at(chair)
                raise BadHand(
                    DOES_NOT_ADD_UP, f"what {name} wins or loses does not fit the actions"
                )
        if slack and won and (record.rake is not None or paid_out > pot):
            # Undoes the room's rounding, so that the nets add up.
            winner = max(won, key=won.__getitem__)
            won[winner] += pot - paid_out
            for chair in uncalled.keys() & won.keys() - {winner}:
                if abs(won[chair]) <= slack:
                    won[winner] += won.pop(chair)
    return won


def payout(record: Record, won: dict[int, Amount], chairs: dict[str, int]) -> Payout:
    rake = record.listed_fees if record.rake is None else record.rake
    return Payout(
        {chair: as_money(amount) for chair, amount in won.items()},
        {chairs[name]: as_money(paid) for name, paid in record.cash_outs.items() if name in chairs},
        None if rake is None else as_money(rake),
        as_money(record.withheld),
    )


def _only_gets_back(won: dict[int, Amount], uncalled: dict[int, int], chip: Amount) -> bool:
    """Whether a loser is listed as winning just the bet that nobody called."""
    return len(won) > 1 and any(won.get(chair) == chips * chip for chair, chips in uncalled.items())


def _uncalled_in_sums(record: Record, pot: Amount, returned: Amount) -> list[Amount]:
    """How much of the uncalled bet the room's sums may still hold, given the pot that it states."""
    if record.returned is not None:
        options = [returned - record.returned]
    elif record.uncalled_inside is None:
        options = [0, returned]
    else:
        options = [returned * record.uncalled_inside]
    stated = record.total_pot
    if stated is None:
        return options
    if fitting := [held for held in options if abs(stated - pot - held) <= record.rounding]:
        return fitting
    if stated == pot and record.returned is not None:
        raise _mismatch("the uncalled bet", returned, record.returned)
    raise _mismatch("the pot", pot + options[0], stated)


def _mismatch(what: str, found: Amount, stated: Amount, source: str = "the text says") -> BadHand:
    return BadHand(
        DOES_NOT_ADD_UP,
        f"by the actions {what} is {money_text(found)}, but {source} {money_text(stated)}",
    )


def whole_chips(won: dict[int, Amount], betting: Betting, chip: Amount) -> dict[int, int]:
    """Where a pot was split finer than a chip, odd chips go to the button's left."""
    chips = {chair: amount // chip for chair, amount in won.items() if amount > 0}
    odd = sum([won[chair] % chip for chair in chips])
    for chair in betting.order if odd else ():
        if 2 * odd >= chip and chair in chips and won[chair] % chip:
            chips[chair] += 1
            odd -= chip
    return chips
