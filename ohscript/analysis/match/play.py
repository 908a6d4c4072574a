"""Plays one block of a match: a run of deals, or of tournaments, once for each rotation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from ohscript.analysis.match.plan import Plan
from ohscript.errors import Error, StateError
from ohscript.game.dealer import shuffled
from ohscript.game.table import Seat, Table
from ohscript.histories import phh_text
from ohscript.play.deals import Deal
from ohscript.play.driver import DealtTable
from ohscript.play.records import TurnCounts, TurnRecord
from ohscript.symbols.statistics.style import Chances

# Multiples of the first level's blinds. After the last they double.
_LEVELS = (1, 1.5, 2.5, 5, 7.5, 10, 15, 20, 30, 40, 60, 100)


class MatchCounts:
    """What was seen in some hands of a match, besides the score. Entrants go by their index."""

    def __init__(self) -> None:
        self.hands: Counter[tuple[int, str, Chances]] = Counter()  # by entrant and position
        self.won = defaultdict[tuple[int, str], float](float)  # in big blinds
        self.places = Counter[tuple[int, int]]()  # by entrant and finishing place
        self.turns = defaultdict[int, TurnCounts](TurnCounts)

    def merge(self, later: "MatchCounts") -> None:
        self.hands.update(later.hands)
        self.places.update(later.places)
        for seat, won in later.won.items():
            self.won[seat] += won
        for entrant, turns in later.turns.items():
            self.turns[entrant].merge(turns)


class Block:
    def __init__(self, plan: Plan, deals: range) -> None:
        # By deal and entrant: one seat's total over the rotations.
        self.scores = [[0.0] * len(plan.entrants) for _ in deals]
        self.counts = MatchCounts()
        self.records = Counter[tuple[int, TurnRecord]]()  # by entrant, until they are counted
        self.hands: list[tuple[str, str]] = []  # ids and PHH, in the order of their numbers


class MatchTable(DealtTable):
    """One seating of a lineup. Its players have seen no other copy of its deals."""

    def __init__(self, plan: Plan, lineup: Sequence[int], rotation: int, block: Block) -> None:
        seats = [(chair - rotation) % len(lineup) for chair in range(len(lineup))]
        players = [plan.player(lineup, seat) for seat in seats]
        super().__init__(plan.setup, players, plan.host, plan.payouts)
        self.entrants = [lineup[seat] for seat in seats]
        self._plan, self._block = plan, block
        # Hands are only listed as they end, and counted all at once.
        self._records: list[TurnRecord] = []
        self._seen: list[tuple[int, str, Chances]] = []
        self._scores = defaultdict[tuple[tuple[str, ...], int], list[Sequence[float]]](list)
        self._shares = [1 / lineup.count(entrant) for entrant in self.entrants]

    def play(self, deal: Deal, hand_id: str) -> Sequence[float]:
        """The chips by which each chair is scored."""
        hand = self.begin(deal, hand_id)
        try:
            end = hand.play_out()
        except StateError as error:
            name = hand.seats[hand.node.actor].name
            raise Error(f"hand {hand_id}, {name} in `{hand.state}`: {error}") from None
        winnings, scores = self.finish(hand)
        self._records += hand.records
        positions, chances = end.ending.styles
        self._seen += zip(self.entrants, positions, chances, strict=True)
        self._scores[positions, end.betting.table.big_blind].append(scores)
        if self._plan.keeps_hands:
            self._block.hands.append((hand_id, phh_text(hand.hand(winnings))))
        return scores

    def score(self, totals: list[float], by_chair: Sequence[float]) -> None:
        for entrant, share, score in zip(self.entrants, self._shares, by_chair, strict=True):
            totals[entrant] += share * score

    def close(self) -> None:
        counts, entrants = self._block.counts, self.entrants
        self._block.records.update([(entrants[r.state.hero], r) for r in self._records])
        counts.hands.update([seat for seat in self._seen if seat[1]])
        for (positions, big_blind), hands in self._scores.items():
            for entrant, position, *scores in zip(entrants, positions, *hands, strict=True):
                counts.won[entrant, position] += sum(scores) / big_blind


def play_block(plan: Plan, deals: range) -> Block:
    block, programs = Block(plan, deals), [entrant.program for entrant in plan.entrants]
    (_tournaments if plan.level_hands else _cash_hands)(plan, deals, block)
    for (entrant, record), times in block.records.items():
        block.counts.turns[entrant].add(record, programs[entrant], "", times)
    block.records.clear()
    block.hands.sort(key=lambda hand: tuple(map(int, hand[0].split("-"))))
    return block


def _tables(plan: Plan, block: Block) -> Iterator[tuple[int, MatchTable]]:
    for lineup in plan.lineups:
        for rotation in range(plan.rotations):
            yield rotation, MatchTable(plan, lineup, rotation, block)


def _deal(plan: Plan, table: Table, stacks: Sequence[int], button: int, *key: int) -> Deal:
    seats = tuple([Seat("", stack) if stack else None for stack in stacks])
    deck = shuffled(f"{plan.setup.seed} {key}", 5 + table.variant.hole_size * plan.seats)
    return Deal.from_deck(plan.tree.root(Table(seats, button, *table[2:])), deck)


def _cash_hands(plan: Plan, deals: range, block: Block) -> None:
    """Scores are chips. Stacks are topped up for each hand, and the button moves on."""
    tables = list(_tables(plan, block))
    for number, totals in zip(deals, block.scores, strict=True):
        deal = _deal(plan, plan.table, [plan.stack] * plan.seats, number % plan.seats, number)
        for rotation, table in tables:
            table.score(totals, table.play(deal, str(number * plan.rotations + rotation + 1)))
    for _, table in tables:
        table.close()


def _tournaments(plan: Plan, deals: range, block: Block) -> None:
    """Scores are profit in buy-ins. Hand 7 of tournament 12 has the id `12-7`."""
    prizes = (*plan.host.prizes, *[0.0] * plan.seats)
    for number, totals in zip(deals, block.scores, strict=True):
        for rotation, table in _tables(plan, block):
            stacks, shares = [plan.stack] * plan.seats, [prizes[0]] * plan.seats
            button = number % plan.seats
            for index in count():
                level = _at_level(plan, index // plan.level_hands)
                deal = _deal(plan, level, stacks, button, number, index)
                results = table.play(deal, f"{number * plan.rotations + rotation + 1}-{index + 1}")
                before, stacks = (
                    stacks,
                    [s + round(r) for s, r in zip(stacks, results, strict=True)],
                )
                busted = [chair for chair in deal.holes if not stacks[chair]]
                left = [chair for chair in deal.holes if stacks[chair]]
                for chair in busted:
                    # Of those who bust together, the larger stack places higher, and equals share.
                    ahead = len(left) + sum(before[other] > before[chair] for other in busted)
                    tied = sum(before[other] == before[chair] for other in busted)
                    shares[chair] = sum(prizes[ahead : ahead + tied]) / tied
                    block.counts.places[table.entrants[chair], ahead + 1] += 1
                button = left[0]
                if len(left) == 1:
                    break
            block.counts.places[table.entrants[button], 1] += 1
            table.score(totals, [share * plan.seats - 1 for share in shares])
            table.close()


def _at_level(plan: Plan, level: int) -> Table:
    first = plan.table
    beyond = max(0, level - len(_LEVELS) + 1)
    # Once the small blind is all the chips in play, every hand is a showdown.
    most = plan.stack * plan.seats / first.small_blind
    factor = min(_LEVELS[level - beyond] * 2 ** min(beyond, 40), most)
    small, big, ante = (round(factor * n) for n in (first.small_blind, first.big_blind, first.ante))
    return first._replace(small_blind=small, big_blind=big, ante=ante)
