"""One seating of the entrants, with sessions that have seen no earlier cards."""

from collections.abc import Sequence

from ohscript.analysis.match.entrants import ask
from ohscript.analysis.match.observations import Observations
from ohscript.analysis.match.plan import Plan
from ohscript.cards import Card
from ohscript.errors import Diagnostic, Error, StateError
from ohscript.game.all_ins import expected_winnings
from ohscript.game.betting import Betting
from ohscript.game.dealer import Dealer
from ohscript.game.hand import Hand
from ohscript.game.moves import Action
from ohscript.game.showdown import stakes
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR, Seat, Table
from ohscript.histories import phh_text
from ohscript.play.turns import play_turn
from ohscript.runtime.rules import Firing
from ohscript.runtime.session import Session
from ohscript.runtime.strategy import Strategy
from ohscript.symbols.statistics.tally import Statistics


class Sitting:
    def __init__(
        self, plan: Plan, lineup: Sequence[int], rotation: int, seen: Observations
    ) -> None:
        self._plan = plan
        self._seen = seen
        self.entrants = [lineup[(chair - rotation) % len(lineup)] for chair in range(len(lineup))]
        self.names = [self._name(lineup, (c - rotation) % len(lineup)) for c in range(len(lineup))]
        self._trails: dict[int, list[Firing]] = {entrant: [] for entrant in lineup}
        self.hands: list[tuple[str, str]] = []  # each one's id and PHH, if the plan keeps them
        statistics = (plan.setup.statistics or Statistics()).fork()
        self._statistics = statistics
        self._sessions: dict[int, Session] = {
            chair: Session(
                plays, plan.setup._replace(statistics=statistics), self.names[chair], self._warn
            )
            for chair, entrant in enumerate(self.entrants)
            if isinstance(plays := plan.entrants[entrant].plays, Strategy)
        }

    def _name(self, lineup: Sequence[int], seat: int) -> str:
        name = self._plan.entrants[lineup[seat]].name
        repeats = lineup.count(lineup[seat]) > 1
        return f"{name} ({lineup[: seat + 1].count(lineup[seat])})" if repeats else name

    def _warn(self, warning: Diagnostic) -> None:
        self._seen.warnings[warning] = None

    def seats(self, stacks: Sequence[int]) -> tuple[Seat | None, ...]:
        named = zip(self.names, stacks, strict=True)
        return tuple(Seat(name, stack) if stack else None for name, stack in named)

    def play(self, table: Table, deck: Sequence[Card]) -> tuple[Hand, list[float]]:
        """The hand, and the chips by which each chair is scored."""
        plan, betting = self._plan, Betting(table)
        betting.post_blinds()
        dealer = Dealer(betting, deck, plan.host)
        while (chair := betting.actor) != NO_CHAIR:
            try:
                dealer.act(*self._decide(chair, plan.setup.apply(dealer.state)))
            except StateError as error:
                place = f"hand {table.hand_id}, {self.names[chair]} in `{dealer.state}`"
                raise Error(f"{place}: {error}") from None
        hand = dealer.hand()
        by_equity = plan.all_in_equity and not plan.level_hands
        won = (by_equity and expected_winnings(betting, hand.holes)) or hand.winnings
        scores = [won.get(chair, 0) - paid for chair, paid in enumerate(stakes(betting))]
        self._observe(hand, scores)
        return hand, scores

    def _decide(self, chair: int, state: GameState) -> tuple[Action, int]:
        entrant = self.entrants[chair]
        if chair not in self._sessions:
            return ask(self._plan.entrants[entrant], state)
        action, total, decision = play_turn(
            self._sessions[chair], state, self._plan.setup, self._warn
        )
        if decision:
            self._trails[entrant] += decision.turn.trail
        return action, total

    def _observe(self, hand: Hand, scores: Sequence[float]) -> None:
        self._seen.note(hand, self.entrants, scores)
        for entrant, trail in self._trails.items():
            self._seen.firings[entrant].update(trail)
            trail.clear()
        if self._plan.remembering:
            self._statistics.record(hand)
            for session in self._sessions.values():
                session.observe(hand, record=False)
        if self._plan.keeps_hands:
            self.hands.append((hand.id, phh_text(hand)))
