"""What was seen in some hands of a match, besides the score. Entrants go by their index."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from ohscript.errors import Diagnostic
from ohscript.game.hand import Hand
from ohscript.game.positions import positions
from ohscript.runtime.rules import Firing
from ohscript.symbols.statistics.definitions import Counts
from ohscript.symbols.statistics.preflop import read_preflop
from ohscript.symbols.statistics.tally import add_counts

Seat = tuple[int, str]  # entrant and position


class Observations:
    def __init__(self) -> None:
        self.hands = Counter[Seat]()
        self.won = defaultdict[Seat, float](float)  # in big blinds
        self.preflop = defaultdict[Seat, Counts](partial(defaultdict, int))
        self.places = Counter[tuple[int, int]]()  # by entrant and finishing place
        self.firings = defaultdict[int, Counter[Firing]](Counter)
        self.warnings: dict[Diagnostic, None] = {}

    def note(self, hand: Hand, entrants: Sequence[int], scores: Sequence[float]) -> None:
        """`entrants` and `scores`, in chips, are by chair."""
        betting = hand.betting
        situations, big_blind = read_preflop(betting).counted, betting.table.big_blind
        for chair, position in positions(betting).items():
            seat = entrants[chair], position
            self.hands[seat] += 1
            self.won[seat] += scores[chair] / big_blind
            counts = self.preflop[seat]
            for situation in situations[chair]:
                counts[situation] += 1

    def merge(self, other: "Observations") -> None:
        self.hands.update(other.hands)
        self.places.update(other.places)
        self.warnings.update(other.warnings)
        for seat, won in other.won.items():
            self.won[seat] += won
            add_counts(self.preflop[seat], other.preflop[seat])
        for entrant, firings in other.firings.items():
            self.firings[entrant].update(firings)
