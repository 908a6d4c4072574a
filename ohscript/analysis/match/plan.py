"""All that fixes a match's hands. The same plan gives the same hands, wherever they are played."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from random import Random

from ohscript.analysis.match.edit_reach import edited_streets
from ohscript.analysis.match.entrants import Entrant, ask
from ohscript.errors import Error, did_you_mean
from ohscript.game.dealer import shuffled
from ohscript.game.host import NO_HOST, Host
from ohscript.game.moves import STREET_NAMES
from ohscript.game.table import MAX_CHAIRS, Limit, Seat, Table, Variant
from ohscript.play.deals import Deal
from ohscript.play.driver import Player
from ohscript.play.payouts import Payouts
from ohscript.play.tree import BettingTree
from ohscript.runtime.setup import Setup
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.depends import BETTING, CHANCE, FORMULA, NAMES

GAMES = {
    "holdem": Variant.HOLDEM,
    **dict.fromkeys(("omaha", "plo4"), Variant.OMAHA),
    **dict.fromkeys(("omaha_hilo", "plo8"), Variant.OMAHA_HILO),
}
DEALS_A_BLOCK = 50
TOURNAMENTS_A_BLOCK = 2
_MOST_BIG_BLINDS = 10**6
# Fixed limit's four capped rounds, in big blinds.
_LARGEST_LIMIT_STAKE = 24
# Covers the symbols that take or give a chair's number, as `raischair` and `balance3` do.
_OF_CHAIRS = re.compile(r"(?!f\$|In[A-Z]).*([Cc]hair|[Bb]its|\d$)")


@dataclass(frozen=True)
class Plan:
    entrants: tuple[Entrant, ...]
    lineups: tuple[tuple[int, ...], ...]  # the entrant in each seat; a comparison has two
    table: Table  # without its seats
    stacks: tuple[int, int]  # the least and the most
    host: Host
    setup: Setup
    duplicate: bool
    payouts: Payouts
    level_hands: int  # 0 for a cash game
    session_hands: int  # after which the players forget; 0 if they know their table
    keeps_hands: bool = False
    tree: BettingTree = field(default_factory=BettingTree)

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
    def block_size(self) -> int:
        if self.level_hands:
            return TOURNAMENTS_A_BLOCK
        session = self.session_hands if self.adapts else 0
        return session * max(1, DEALS_A_BLOCK // session) if session else DEALS_A_BLOCK

    @cached_property
    def adapts(self) -> list[str]:
        """The entrants that read earlier hands."""
        return [entrant.name for entrant in self.entrants if entrant.remembers]

    @property
    def warms_up(self) -> bool:
        return bool(self.adapts) and not self.session_hands

    @cached_property
    def stops_early(self) -> bool:
        """Whether a comparison may leave hands unfinished, so that nobody learns from them.

        Statistics change too slowly for that to matter. A memory symbol can hold the last hand.
        """
        if not self.is_comparison or self.level_hands or (self.adapts and self.session_hands):
            return False
        programs = [entrant.program for entrant in self.entrants if entrant.remembers]
        names = (name for program in programs if program for name in program.remembers())
        return not any(name.startswith(("me_", "dll$", "loadformula$")) for name in names)

    @cached_property
    def edited_streets(self) -> frozenset[int]:
        """Those on which a comparison's versions can act differently."""
        old, new = (entrant.plays for entrant in self.entrants[:2])
        if isinstance(old, Strategy) and isinstance(new, Strategy):
            return edited_streets(old, new, self.setup)
        return frozenset(STREET_NAMES)

    @cached_property
    def last_edited_street(self) -> int:
        return max(self.edited_streets, default=0)

    @cached_property
    def has_one_opponent(self) -> bool:
        """Whether one program is in all seats but the first."""
        return len({self.entrants[index].program for index in self.lineups[0][1:]}) == 1

    @cached_property
    def moves_button(self) -> bool:
        """A comparison may leave it on one chair, and so decide a sixth as many first turns.

        The players still take every position, and only a chair's number could tell the difference.
        """
        programs = [entrant.program for entrant in self.entrants]
        if not (self.is_comparison and self.duplicate and all(programs)) or self.adapts:
            return True
        return any(
            program.own_depends(name) & BETTING and _OF_CHAIRS.match(name)
            for program in filter(None, programs)
            for name in program.reachable(named_only=True)
        )

    @cached_property
    def is_proved_even(self) -> bool:
        """Whether a comparison's versions are alike, or all seats are and only the cards differ."""
        programs = {entrant.program for entrant in self.entrants}
        by_name = any(program and program.depends & NAMES for program in programs)
        if self.is_comparison:
            # The versions go by different names, which only `--stats-from` or `chair$` can tell.
            reads_names = any(
                "chair$" in n or "chairbit$" in n for p in programs if p for n in p.mentioned
            )
            known = by_name and self.setup.statistics and self.setup.statistics.players
            return not (self.edited_streets or reads_names or known)
        (program, *others), has_rake = programs, self.payouts.rake
        is_luck_even = program and not program.depends & CHANCE and self.duplicate
        return bool(is_luck_even) and not (others or has_rake or by_name or self.adapts)

    @cached_property
    def largest_score(self) -> float:
        """The most that one hand, or tournament, may yet turn out to be worth to a player."""
        if self.is_proved_even and not self.is_comparison:
            return 0
        if self.level_hands:
            return self.host.prizes[0] * self.seats
        programs = [entrant.program for entrant in self.entrants]
        is_blind = all(p and not p.depends & ~(BETTING | FORMULA) for p in programs)
        if is_blind and self.stacks[0] == self.stacks[1] and self.duplicate and not self.adapts:
            return 0  # nobody looks at a card, so every pot that can happen does, in each deal
        return self.largest_stake

    @property
    def largest_stake(self) -> int:
        """The most chips that a player can put into one cash hand."""
        if self.table.limit is Limit.FIXED_LIMIT:
            return min(self.stacks[1], _LARGEST_LIMIT_STAKE * self.table.big_blind)
        return self.stacks[1]

    @cached_property
    def players(self) -> list[list[Player]]:
        """By lineup, and then by seat."""
        return [[self._player(each, seat) for seat in range(self.seats)] for each in self.lineups]

    def _player(self, lineup: Sequence[int], seat: int) -> Player:
        entrant = self.entrants[lineup[seat]]
        name, copy = entrant.name, lineup[: seat + 1].count(lineup[seat])
        name = f"{name} ({copy})" if lineup.count(lineup[seat]) > 1 else name
        plays = entrant.plays if isinstance(entrant.plays, Strategy) else partial(ask, entrant)
        return Player(name, plays, entrant.remembers)

    def cash_deal(self, number: int, button: int | None = None) -> Deal:
        (least, most), big_blind = self.stacks, self.table.big_blind
        stacks = [least] * self.seats
        if most > least:
            draw = Random(f"{self.setup.seed} stacks {number}").random
            depths = (most - least) // big_blind + 1
            stacks = [least + big_blind * int(draw() * depths) for _ in stacks]
        button = number * self.moves_button if button is None else button
        return self.deal(self.table, stacks, button % self.seats, number)

    def deal(self, table: Table, stacks: Sequence[int], button: int, *key: int) -> Deal:
        deck = shuffled(f"{self.setup.seed} {key}", 5 + table.variant.hole_size * self.seats)
        return Deal.from_deck(self.tree.root(_seated(table, button, *stacks)), deck)


@lru_cache(maxsize=MAX_CHAIRS)
def _seated(table: Table, button: int, *stacks: int) -> Table:
    seats = tuple([Seat("", stack) if stack else None for stack in stacks])
    return Table(seats, button, *table[2:])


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
    stack: float | str | tuple[float, float] | None = None,
    rake: float = 0,
    rake_cap: float | None = None,
    sng: bool = False,
    prizes: Sequence[float] | None = None,
    level_hands: int = 10,
    session_hands: int | None = None,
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
    least, most = _depths((75 if sng else 100) if stack is None else stack)
    if not 0 <= ante <= _MOST_BIG_BLINDS:
        raise Error("an ante is at least 0 big blinds")
    if level_hands < 1 or (session_hands is not None and session_hands < 1):
        raise Error("a level, and a session, last at least one hand")
    if prizes and not sng:
        raise Error("prizes belong to a sit-and-go")
    if sng and (rake or least < most or session_hands):
        raise Error("rake, mixed stacks and a session's length belong to a cash game")
    usual = Limit.NO_LIMIT if GAMES[game] is Variant.HOLDEM else Limit.POT_LIMIT
    table = Table(
        (), 0, small, big, round(ante * big), Decimal(1), GAMES[game], Limit(limit or usual)
    )
    host = {"tournament": sng, "prizes": _shares(prizes, len(lineups[0])) if sng else ()}
    plan = Plan(
        tuple(entrants),
        lineups,
        table,
        (round(least * big), round(most * big)),
        NO_HOST.updated(host),
        setup,
        duplicate,
        Payouts(all_in_equity and not sng, *_rake(rake, rake_cap, big)),
        level_hands if sng else 0,
        session_hands or 0,
    )
    if setup.statistics is None:
        return plan
    # Of thousands of players in `--stats-from`, only those at this table can be asked about.
    names = {player.name for lineup in plan.players for player in lineup}
    return replace(plan, setup=setup._replace(statistics=setup.statistics.fork(names)))


def _depths(stack: float | str | tuple[float, float]) -> tuple[float, float]:
    try:
        parts = stack.split("-") if isinstance(stack, str) else stack
        least, *others = map(float, parts if isinstance(parts, Sequence) else [parts])
    except (TypeError, ValueError):
        least, others = math.nan, []
    most = others[0] if others else least
    if len(others) > 1 or not 1 <= least <= most <= _MOST_BIG_BLINDS:
        raise Error(
            f"a stack is 1 to {_MOST_BIG_BLINDS:,} big blinds, as in 100, or as in 20-200 for "
            f"mixed depths; not {stack!s:.40}"
        )
    return least, most


def _rake(percent: float, cap: float | None, big_blind: int) -> tuple[float, float]:
    if not 0 <= percent <= 50 or not (cap is None or 0 < cap < math.inf):
        raise Error("the rake is a percent of the pot from 0 to 50, and its cap is above 0")
    if cap is not None and not percent:
        raise Error("a rake cap needs a rake, as in --rake 5 --rake-cap 3")
    return percent / 100, math.inf if cap is None else cap * big_blind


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
