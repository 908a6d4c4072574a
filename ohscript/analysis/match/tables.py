"""The tables of one block of a match, and what is counted at them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ohscript.analysis.match.partings import Partings
from ohscript.analysis.match.plan import Plan
from ohscript.play.driver import DealtTable, TableMemory
from ohscript.play.hand_in_play import HandInPlay
from ohscript.play.records import TurnCounts, TurnRecord
from ohscript.symbols.statistics.style import Chances


class BlockOrder(NamedTuple):
    """What a worker is to play."""

    number: int
    deals: range
    memories: Sequence[TableMemory] = ()  # by lineup: what its players know as the block begins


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
    """Scores are one seat's total over the rotations of a deal."""

    def __init__(self) -> None:
        self.scores: list[list[float]] = []  # by entrant, for each deal that was played to its end
        self.differences: list[float] = []  # in a comparison: the new version's gain, for each deal
        self.partings = Partings()
        self.counts = MatchCounts()
        self.records = Counter[tuple[int, TurnRecord]]()  # by entrant, until they are counted
        self.hands: list[tuple[str, str]] = []  # ids and PHH, in the order of their numbers

    def close(self, plan: Plan) -> None:
        programs = [entrant.program for entrant in plan.entrants]
        for (entrant, record), times in self.records.items():
            self.counts.turns[entrant].add(record, programs[entrant], "", times)
        self.records.clear()
        self.hands.sort(key=lambda hand: tuple(map(int, hand[0].split("-"))))


class MatchTable(DealtTable):
    """One seating of a lineup. Its players have seen no other copy of its deals."""

    def __init__(self, plan: Plan, side: int, rotation: int, memory: TableMemory | None) -> None:
        """`side` is the lineup's index."""
        lineup = plan.lineups[side]
        cut, players = -rotation, plan.players[side]
        players = players[cut:] + players[:cut]
        super().__init__(plan.setup, players, plan.host, plan.payouts, memory)
        self.rotation = rotation  # which is also the chair of the lineup's first player
        self.entrants = lineup[cut:] + lineup[:cut]
        # Hands are only listed as they end, and counted all at once.
        self._records: list[TurnRecord] = []
        self._seen: list[tuple[int, str, Chances]] = []
        self._scores = defaultdict[tuple[tuple[str, ...], int], list[Sequence[float]]](list)

    @cached_property
    def _shares(self) -> list[float]:
        return [1 / self.entrants.count(entrant) for entrant in self.entrants]

    def count(self, hand: HandInPlay) -> Sequence[float]:
        """Finishes a hand. Returns the chips by which each chair is scored."""
        end = hand.play_out()
        scores = self.finish(hand).scores
        positions, chances = end.ending.styles
        self._records += hand.records
        self._seen += zip(self.entrants, positions, chances, strict=True)
        self._scores[positions, end.betting.table.big_blind].append(scores)
        return scores

    def logged(self, hand: HandInPlay) -> tuple[str, str]:
        """A hand's id, and its PHH once it is played out. That changes no count."""
        from ohscript.histories import phh_text  # slow to import, and seldom needed

        hand = hand.fork()
        hand.on_failure = None
        return hand.id, phh_text(hand.hand(self.payouts.of(hand.deal, hand.play_out()).winnings))

    def score(self, totals: list[float], by_chair: Sequence[float]) -> None:
        for entrant, share, score in zip(self.entrants, self._shares, by_chair, strict=True):
            totals[entrant] += share * score

    def close(self, block: Block) -> None:
        if not (self._seen or self.failures):
            return
        counts, entrants = block.counts, self.entrants
        # Failures are taken from all turns, those of forks and of unfinished hands too.
        records = [*(record for record in self._records if record.error is None), *self.failures]
        block.records.update([(entrants[record.state.hero], record) for record in records])
        counts.hands.update([seat for seat in self._seen if seat[1]])
        for (positions, big_blind), hands in self._scores.items():
            for entrant, position, *scores in zip(entrants, positions, *hands, strict=True):
                counts.won[entrant, position] += sum(scores) / big_blind


Tables = list[list[MatchTable]]  # by rotation, and then by lineup


def open_tables(plan: Plan, order: BlockOrder) -> Tables:
    memories: Sequence[TableMemory | None] = order.memories or (None,) * len(plan.lineups)
    return [
        [MatchTable(plan, side, rotation, memory) for side, memory in enumerate(memories)]
        for rotation in range(plan.rotations)
    ]
