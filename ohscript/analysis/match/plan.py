"""All that fixes a match's hands. The same plan gives the same hands, wherever they are played."""

import math
from collections.abc import Sequence
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from ohscript.analysis.match.entrants import Entrant, ask
from ohscript.errors import Error, did_you_mean
from ohscript.game.host import NO_HOST, Host
from ohscript.game.table import MAX_CHAIRS, Limit, Table, Variant
from ohscript.play.driver import Player
from ohscript.play.payouts import Payouts
from ohscript.play.tree import BettingTree
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy

GAMES = {
    "holdem": Variant.HOLDEM,
    **dict.fromkeys(("omaha", "plo4"), Variant.OMAHA),
    **dict.fromkeys(("omaha_hilo", "plo8"), Variant.OMAHA_HILO),
}
DEALS_A_BLOCK = 50
TOURNAMENTS_A_BLOCK = 2
_MOST_BIG_BLINDS = 10**6


class Plan(NamedTuple):
    entrants: tuple[Entrant, ...]
    lineups: tuple[tuple[int, ...], ...]  # the entrant in each seat; a comparison has two
    table: Table  # without its seats
    stack: int
    host: Host
    setup: Setup
    duplicate: bool
    all_in_equity: bool
    level_hands: int  # 0 for a cash game
    tree: BettingTree
    keeps_hands: bool = False

    @property
    def seats(self) -> int:
        return len(self.lineups[0])

    @property
    def rotations(self) -> int:
        """How many times each deal, or each tournament, is played."""
        return self.seats if self.duplicate else 1

    @property
    def is_comparison(self) -> bool:
        return len(self.lineups) > 1

    @property
    def remembering(self) -> list[str]:
        """The entrants that read earlier hands."""
        return [entrant.name for entrant in self.entrants if entrant.remembers]

    @property
    def payouts(self) -> Payouts:
        return Payouts(self.all_in_equity and not self.level_hands)

    def player(self, lineup: Sequence[int], seat: int) -> Player:
        entrant = self.entrants[lineup[seat]]
        name, copy = entrant.name, lineup[: seat + 1].count(lineup[seat])
        name = f"{name} ({copy})" if lineup.count(lineup[seat]) > 1 else name
        plays = entrant.plays if isinstance(entrant.plays, Strategy) else partial(ask, entrant)
        return Player(name, plays, entrant.remembers)

    @property
    def block_size(self) -> int:
        return TOURNAMENTS_A_BLOCK if self.level_hands else DEALS_A_BLOCK


def make_plan(
    entrants: Sequence[Entrant],
    setup: Setup,
    *,
    compare: bool = False,
    seats: int | None = None,
    game: str = "holdem",
    limit: str | None = None,
    blinds: tuple[int, int] | None = None,
    ante: float = 0,
    stack: float | None = None,
    sng: bool = False,
    prizes: Sequence[float] | None = None,
    level_hands: int = 10,
    duplicate: bool = True,
    all_in_equity: bool = True,
) -> Plan:
    """With `compare`, the first two entrants take the first seat in turn."""
    lineups = _lineups(len(entrants), 2 if compare else 1, seats)
    for entrant in entrants:
        if entrant.program:
            entrant.program.pins(setup.given)  # A misspelt one would fail every turn.
    if game not in GAMES:
        raise Error(f"a match is of {', '.join(GAMES)}, not `{game}`{did_you_mean(game, GAMES)}")
    if limit not in (None, *Limit):
        raise Error(f"the limit is nl, pl or fl, not `{limit}`")
    small, big = blinds or ((10, 20) if sng else (50, 100))
    if not (isinstance(small, int) and isinstance(big, int) and 0 < small <= big <= 10**6):
        raise Error("the blinds are whole chips, the small one first, as in 50/100")
    depth = (75 if sng else 100) if stack is None else stack
    if not (1 <= depth <= _MOST_BIG_BLINDS and 0 <= ante <= _MOST_BIG_BLINDS):
        raise Error(f"a stack is 1 to {_MOST_BIG_BLINDS:,} big blinds, and an ante at least 0")
    if level_hands < 1:
        raise Error("a level lasts at least one hand")
    if prizes and not sng:
        raise Error("prizes belong to a sit-and-go")
    usual = Limit.NO_LIMIT if GAMES[game] is Variant.HOLDEM else Limit.POT_LIMIT
    table = Table(
        (), 0, small, big, round(ante * big), Decimal(1), GAMES[game], Limit(limit or usual)
    )
    host = {"tournament": sng, "prizes": _shares(prizes, len(lineups[0])) if sng else ()}
    return Plan(
        tuple(entrants),
        lineups,
        table,
        round(depth * big),
        NO_HOST.updated(host),
        setup,
        duplicate,
        all_in_equity,
        level_hands if sng else 0,
        BettingTree(),
    )


def _lineups(entrants: int, heroes: int, seats: int | None) -> tuple[tuple[int, ...], ...]:
    """The opponents repeat, in order, to fill the table."""
    opponents = range(heroes, entrants)
    if not opponents:
        raise Error("a match needs an opponent: a formula, or a baseline such as always-call")
    named = 1 + len(opponents)
    seats = named if seats is None else seats
    if not named <= seats <= MAX_CHAIRS:
        raise Error(f"a table has 2 to {MAX_CHAIRS} seats, and {named} players are named")
    field = tuple(opponents[seat % len(opponents)] for seat in range(seats - 1))
    return tuple((hero, *field) for hero in range(heroes))


def _shares(prizes: Sequence[float] | None, seats: int) -> list[float]:
    prizes = prizes or ((1,) if seats <= 3 else (65, 35) if seats <= 6 else (50, 30, 20))
    if len(prizes) > seats or not all(0 < prize < math.inf for prize in prizes):
        raise Error(f"give at most {seats} prizes, each above 0, as in 50/30/20")
    return [prize / sum(prizes) for prize in prizes]
