"""A hand as one player sees it at one moment."""

from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from ohscript.cards import Card, card_name, cards_text, parse_cards
from ohscript.errors import StateError
from ohscript.game.betting import Betting
from ohscript.game.host import NO_HOST, Host
from ohscript.game.log_replay import turns_in
from ohscript.game.moves import CALL, CHECK, FOLD, RAISE, STREET_NAMES, Action
from ohscript.game.positions import positions
from ohscript.game.table import NO_CHAIR, Table

_ACTIONS = {**{action.value: action for action in Action}, "bet": RAISE}


@cache
def _module(name: str) -> ModuleType:
    """Spot text and JSON build on `GameState`, so it reaches them by name, when first used."""
    return import_module(f"{__package__}.{name}")


class GameState:
    """Seats, stacks, hero's cards and the log of actions. It never changes once made.

    It holds no opponent's cards and no later board card, so no symbol can see one.
    """

    __slots__ = ("betting", "hero", "hole", "host")

    def __init__(
        self, betting: Betting, hero: int, hole: tuple[Card, ...], host: Host = NO_HOST
    ) -> None:
        """Takes `betting` over: pass a copy of one that play goes on with."""
        self.betting = betting
        self.hero = hero
        self.hole = hole  # empty when hero's cards are not known
        self.host = host

    @staticmethod
    def parse(text: str) -> "GameState":
        """A state from spot text, such as `AhKh on Qh7h2c`."""
        state: GameState = _module("spot_reader").parse_spot(text)
        return state

    def __str__(self) -> str:
        return str(_module("spot_writer").spot_text(self))

    @staticmethod
    def from_json(source: str | bytes | Mapping[str, Any]) -> "GameState":
        """A state from the text that `to_json` writes, or from that text's parsed object."""
        state: GameState = _module("state_json").from_json(source)
        return state

    def to_json(self) -> str:
        return str(_module("state_json").to_json(self))

    def replace(self, *, cards: str | None = None, **host: object) -> "GameState":
        """A copy with other hole `cards`, or with fields that only the host knows."""
        hole = self.hole if cards is None else parse_cards(cards)
        return GameState(self.betting, self.hero, hole, self.host.updated(host)).checked()

    def checked(self) -> "GameState":
        """This state, unless hero's chair or cards are impossible."""
        table = self.table
        if self.hero not in self.betting.order:
            raise StateError(f"hero's chair {self.hero} is not one that was dealt in")
        if len(self.hole) not in (0, table.variant.hole_size):
            size = table.variant.hole_size
            raise StateError(f"{table.variant} has {size} hole cards, not {len(self.hole)}")
        for card in self.hole:
            if card in self.betting.board:
                raise StateError(f"{card_name(card)} appears twice: in hand and on the board")
        return self

    @property
    def table(self) -> Table:
        return self.betting.table

    @property
    def cards(self) -> str:
        return cards_text(self.hole)

    @property
    def board(self) -> str:
        return cards_text(self.betting.board)

    @property
    def street(self) -> str:
        return STREET_NAMES[self.betting.street]

    @property
    def position(self) -> str:
        return positions(self.betting)[self.hero]

    @property
    def pot(self) -> Decimal:
        return self.table.money(self.betting.pot)

    @property
    def to_call(self) -> Decimal:
        return self.table.money(self.betting.to_call(self.hero))

    @property
    def is_heros_turn(self) -> bool:
        return self.betting.actor == self.hero

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        if not self.is_heros_turn:
            return ()
        options = self.betting.options(self.hero)
        passive = (FOLD, CALL if options.to_call else CHECK)
        return (*passive, RAISE) if options.max_raise else passive

    @property
    def raise_limits(self) -> tuple[Decimal, Decimal] | None:
        """The smallest and largest total that hero may raise to."""
        if RAISE not in self.legal_actions:
            return None
        _, smallest, largest = self.betting.options(self.hero)
        return self.table.money(smallest), self.table.money(largest)

    def after(self, action: Any, amount: Decimal | float | str | None = None) -> "GameState":
        """The state once the player whose turn it is has acted. Hero stays the same.

        `action` is a word, a `Play` or a `Decision`. `amount` is the total raised to, in money, and
        by default the minimum. Between streets, `after("deal", "Qh7h2c")` turns the next cards.
        """
        betting = self.betting.copy()
        word, amount = getattr(action, "action", action), getattr(action, "amount", amount)
        if word == "deal":
            betting.deal(parse_cards(str(amount or "")))
            return GameState(betting, self.hero, self.hole, self.host).checked()
        kind = _ACTIONS.get(str(word).lower())
        if kind is None:
            raise StateError(f"{word!r:.60} is not one of {', '.join(_ACTIONS)} and deal")
        if betting.actor == NO_CHAIR:
            next_step = "the hand is over" if betting.finished else "deal the next street"
            raise StateError(f"it is nobody's turn: {next_step}")
        total = betting.options(betting.actor).min_raise or betting.full_raise()
        if amount is not None:
            if kind is not RAISE:
                raise StateError(f"only a bet or raise takes an amount, and this is a {kind}")
            try:
                total = self.table.chips(Decimal(str(amount)))
            except InvalidOperation:
                raise StateError(f"{amount!r:.60} is not an amount") from None
        betting.act(betting.actor, kind, total if kind is RAISE else 0)
        return GameState(betting, self.hero, self.hole, self.host)

    def earlier_turns(self, start: int = 0) -> list["GameState"]:
        """The states at hero's earlier turns, from entry `start` of the log."""
        hero = self.hero
        for move in self.betting.log[start:]:
            if move.chair == hero and type(move.kind) is Action:
                turns = turns_in(self.betting, (hero,), start)
                return [GameState(turn, hero, self.hole, self.host) for turn in turns]
        return []  # as for nearly every turn of a session

    def _identity(self) -> tuple[object, ...]:
        betting = self.betting
        return betting.table, tuple(betting.log), betting.actor, self.hero, self.hole, self.host

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameState) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"GameState.parse({str(self)!r})"
