"""Tournament value (ICM).

Each symbol works out everybody's stack after some end of the hand, and gives hero's expected
share of the prize pool with those stacks.
"""

from collections.abc import Callable, Sequence
from itertools import takewhile

from ohscript.game.moves import Post
from ohscript.native.icm import icm_equities
from ohscript.symbols.context import Context, fact
from ohscript.symbols.depends import BETTING, FORMULA
from ohscript.symbols.registry import Unit, declare

PRIZES = tuple(f"f$icm_prize{place}" for place in range(1, 10))
NO_SUCH_OPPONENT = -1
# How many seats before the dealer.
LATE_SEATS = {"CO": 1, "UTG": 7} | {f"UTG{number}": 7 - number for number in range(1, 7)}


class Chips:
    """The table as it stands. Each method gives the final stacks, by chair."""

    def __init__(self, spot: Context) -> None:
        betting = self.betting = spot.betting
        self.hero = hero = spot.hero
        self.bets, self.pot, self.to_call = betting.bets, betting.pot, betting.to_call(hero)
        self.totals = [sum(chips) for chips in zip(betting.balances, betting.bets, strict=True)]
        self.opponents = [
            chair
            for chair in sorted(betting.order)
            if betting.playing >> chair & 1 and chair != hero
        ]

    def balances(self) -> list[float]:
        return list(self.betting.balances)

    def at_start(self) -> list[float]:
        stacks = [float(seat.stack) if seat else 0 for seat in self.betting.table.seats]
        for move in self.betting.log:
            if move.kind in (Post.ANTE, Post.TABLE_ANTE):
                stacks[move.chair] -= move.paid
        return stacks

    def after_fold(self) -> list[float]:
        stacks = self.balances()
        dead_money = self.pot - sum(self.bets[chair] for chair in self.opponents)
        for chair in self.opponents:
            stacks[chair] = self.totals[chair] + dead_money / len(self.opponents)
        return stacks

    def after_call(self, winners: Sequence[int]) -> list[float]:
        """Hero is among the winners, and what he does not cover goes back."""
        covered = self.bets[self.hero] + self.to_call
        excess = [max(0, bet - covered) for bet in self.bets]
        stacks = [balance + back for balance, back in zip(self.balances(), excess, strict=True)]
        return self._call_and_split(stacks, self.pot - sum(excess), winners)

    def after_lost_call(self) -> list[float]:
        return self._call_and_split(self.balances(), self.pot, self.opponents)

    def _call_and_split(self, stacks: list[float], pot: int, winners: Sequence[int]) -> list[float]:
        stacks[self.hero] -= self.to_call
        for chair in winners:
            stacks[chair] += (pot + self.to_call) / len(winners)
        return stacks

    def after_beating(self, callers: Sequence[int]) -> list[float]:
        stacks = self.balances()
        stacks[self.hero] += self.pot
        for chair in callers:
            paid = min(stacks[chair], self.totals[self.hero] - self.bets[chair])
            stacks[chair] -= paid
            stacks[self.hero] += paid
        return stacks

    def after_beating_smallest(self, count: int) -> list[float]:
        return self.after_beating(sorted(self.opponents, key=self.totals.__getitem__)[:count])

    def after_losing_to_largest(self, count: int) -> list[float]:
        """The callers split each layer of hero's stack that they cover."""
        stacks, own = self.balances(), self.totals[self.hero]
        callers = sorted(self.opponents, key=lambda chair: -self.totals[chair])[:count]
        if not callers:
            return stacks
        dead_money = self.pot - sum(self.bets[chair] for chair in (self.hero, *callers))
        below, won = -dead_money, 0.0
        for sharers, chair in reversed(list(enumerate(callers, start=1))):
            level = min(self.totals[chair], own)
            won += (level - below) / sharers
            stacks[chair], below = self.totals[chair] + won, level
        stacks[self.hero] = own - below
        return stacks

    def after_losing_to(self, chair: int) -> list[float]:
        stacks = self.balances()
        lost = min(stacks[self.hero], self.totals[chair] - self.bets[self.hero])
        stacks[self.hero] -= lost
        stacks[chair] += self.pot + lost
        return stacks

    def after_tie_with(self, chair: int) -> list[float]:
        stacks = self.balances()
        stacks[self.hero] += self.pot / 2
        stacks[chair] += self.pot / 2
        return stacks


_icm_chips = fact(Chips)


def _prizes(spot: Context) -> list[float]:
    prizes = [spot[name] for name in PRIZES]
    if 0 < sum(prizes) <= 1 + 1e-9:
        return prizes
    spot.warn(
        "icm-prizes",
        f"`f$icm_prize1` to `f$icm_prize9` add up to {sum(prizes):g}, so ICM reads 0: "
        "they are shares of the prize pool, such as 0.5, 0.3 and 0.2",
    )
    return []


def _value(spot: Context, stacks: list[float]) -> float:
    prizes = _prizes(spot)
    if stacks[spot.hero] <= 0:
        place = sum(seat is not None for seat in spot.table.seats) - 1
        return prizes[place] if place < len(prizes) else 0
    others = [stack for chair, stack in enumerate(stacks) if stack > 0 and chair != spot.hero]
    paid = list(takewhile(lambda prize: prize > 0, prizes))
    return icm_equities([stacks[spot.hero], *others], paid)[0]


def _chair_at(spot: Context, position: str) -> int | None:
    order = spot.betting.order
    seated = sum(seat is not None for seat in spot.table.seats)
    if position == "D" or (position == "SB" and seated == 2):
        return spot.table.button if spot.table.seats[spot.table.button] else None
    if position in LATE_SEATS:
        place = seated - LATE_SEATS[position]
        return order[place - 1] if 3 <= place <= len(order) else None
    return order[position == "BB" and seated > 2]


def _declare(
    name: str, outcome: Callable[[Chips], list[float]], when: str, series: str = ""
) -> None:
    declare(
        name,
        lambda spot: _value(spot, outcome(_icm_chips(spot))),
        f"Your share of the prize pool {when}.",
        Unit.SHARE,
        depends=BETTING | FORMULA,
        uses=PRIZES,
        series=series,
    )


def _declare_by_count(count: int) -> None:
    _declare(
        f"icm_alliwin{count}",
        lambda chips: chips.after_beating_smallest(count),
        "if you go all in, the N shortest opponents call, and you win",
        "icm_alliwin0..9",
    )
    _declare(
        f"icm_allilose{count}",
        lambda chips: chips.after_losing_to_largest(count),
        "if you go all in, the N deepest opponents call, and you lose",
        "icm_allilose0..9",
    )


def _declare_by_position(result: str, outcome: Callable[[Chips, int], list[float]]) -> None:
    def declare_against(position: str) -> None:
        def read(spot: Context) -> float:
            chair = _chair_at(spot, position)
            if chair is None or chair == spot.hero:
                return NO_SUCH_OPPONENT
            return _value(spot, outcome(_icm_chips(spot), chair))

        doc = (
            f"Your share of the prize pool if you go all in, only {position} calls, and you "
            f"{result}. It is -1 if that is you, or if the table has no such position."
        )
        if position == "UTG":
            doc += " UTG is that of ten seats: with six, the first to act is UTG4."
        bounds = (NO_SUCH_OPPONENT, 1)
        declare(
            f"icm_alli{result}{position}",
            read,
            doc,
            Unit.SHARE,
            bounds,
            depends=BETTING | FORMULA,
            uses=PRIZES,
        )

    for position in ("SB", "BB", *LATE_SEATS, "D"):
        declare_against(position)


_declare("icm", Chips.at_start, "as the hand began, after the antes")
_declare("icm_fold", Chips.after_fold, "if you fold, and the opponents split the pot")
_declare("icm_callwin", lambda chips: chips.after_call([chips.hero]), "if you call and win")
_declare("icm_calllose", Chips.after_lost_call, "if you call and lose")
_declare(
    "icm_calltie",
    lambda chips: chips.after_call([chips.hero, *chips.opponents]),
    "if you call and tie with all opponents",
)
for _count in range(10):
    _declare_by_count(_count)
_declare_by_position("win", lambda chips, chair: chips.after_beating([chair]))
_declare_by_position("lose", Chips.after_losing_to)
_declare_by_position("tie", Chips.after_tie_with)
