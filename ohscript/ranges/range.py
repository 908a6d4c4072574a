"""A range: a set of hands, each with a weight."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from math import comb, perm
from typing import TYPE_CHECKING

import numpy as np

from ohscript.cards import Card, card_name, cards_text, parse_cards
from ohscript.errors import RangeError
from ohscript.ranges.counting.layout import OrderedLayout
from ohscript.ranges.counting.ordered import OrderedHands
from ohscript.ranges.counting.table import TableHands, Tables, Weights
from ohscript.ranges.emptiness import Emptiness, why_empty
from ohscript.ranges.games import RangeGame, game_named
from ohscript.ranges.matcher import Matcher
from ohscript.ranges.reading import Definition
from ohscript.ranges.table_cards import typed_cards
from ohscript.ranges.text.reader import Reader
from ohscript.ranges.tree import Category, Node
from ohscript.ranges.weights import FULL_WEIGHT, tidy_weight

if TYPE_CHECKING:
    from ohscript.ranges.counting.space import Masks

MAX_LISTED = 50_000
PERCENT_NOTE = "percents use ohscript's own ordering of hands, which approximates ProPokerTools'"

Cards = str | Sequence[Card]
Definitions = Mapping[str, "str | Definition | Range"]


class Range:
    """The hands that `text` describes, less those that use a card of `board` or `dead`.

    `dialect` is "auto", "generic", "common", "solver", or "list" for the body of a list section.
    `defs` gives the meaning of `$name`. With `ranking="equity"` a bare percent ranks hands by their
    equity against a random hand. Bad text raises RangeError; an empty range is valid.

    >>> len(Range("AKs,QQ+")), "AhKh" in Range("AKs,QQ+"), list(Range("AA", dead="AsAc"))
    (22, True, ['AhAd'])
    """

    def __init__(
        self,
        text: str,
        game: str = "holdem",
        board: Cards = "",
        dead: Cards = "",
        dialect: str = "auto",
        *,
        defs: Definitions | None = None,
        ranking: str = "balanced",
    ) -> None:
        self.text = text
        self.game: RangeGame = game_named(game)
        self.ranking = ranking
        self._asked_dialect = dialect
        self._definitions = _definitions(defs or {})
        reader = Reader(self.game, self._definitions)
        self._reading = reading = reader.read(Definition(text, "", dialect, ranking))
        self.dialect: str = reading.dialect
        """The dialect that it was read in: "classic", "generic", "common" or "solver"."""
        self.notes: tuple[str, ...] = tuple(note.message for note in reading.notes)
        if reading.has_percent:
            self.notes += (PERCENT_NOTE,)
        self.size: int = reading.size
        """The number of cards in a combo."""
        if board and self.game.family == "stud":
            raise RangeError("unsupported", f"{self.game.title} has no board; give dead cards")
        self.board = self._known_cards(board, "board")
        self.dead = self._known_cards(dead, "dead")
        if twice := [card for card in self.board if card in self.dead]:
            message = f"{card_name(twice[0])} is both on the board and dead"
            raise RangeError("duplicate-card", message)
        if reading.needs_board and not self.board:
            raise reading.needs_board

    def _known_cards(self, cards: Cards, kind: str) -> tuple[Card, ...]:
        text = cards if isinstance(cards, str) else cards_text(cards or ())
        exact = exact_cards(text, kind, self._definitions)
        if exact is not None:
            return exact
        what = "an exact board of three to five cards" if kind == "board" else "exact dead cards"
        error = "needs-board" if kind == "board" else "unsupported"
        raise RangeError(error, f"counting a range needs {what}", text, 0, len(text))

    def __reduce__(self) -> tuple[object, ...]:
        rebuild = partial(Range, defs=self._definitions, ranking=self.ranking)
        return rebuild, (self.text, self.game.name, self.board, self.dead, self._asked_dialect)

    def __repr__(self) -> str:
        options = {"board": cards_text(self.board), "dead": cards_text(self.dead)}
        options["dialect"] = self._asked_dialect.replace("auto", "")
        options["ranking"] = self.ranking.replace("balanced", "")
        given = "".join(f", {name}={value!r}" for name, value in options.items() if value)
        return f"Range({self.text!r}, game={self.game.name!r}{given})"

    @cached_property
    def _tables(self) -> Tables:
        return Tables(self.game, self.board)

    @cached_property
    def _layout(self) -> OrderedLayout:
        return OrderedLayout(self._reading.node, self.game, self.size)

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._reading.node, self.game)

    @cached_property
    def _hands(self) -> TableHands | OrderedHands:
        removed = self.board + self.dead
        if self.game.has_flop:
            return TableHands(self._tables, self._reading.node, self._reading.weights, removed)
        return OrderedHands(self._layout, removed)

    @property
    def count(self) -> int:
        """The number of live combos."""
        return self._hands.count

    def __len__(self) -> int:
        return self.count

    @property
    def total_weight(self) -> float:
        """The sum of the weights of the live combos. An unweighted combo weighs 100."""
        return self._hands.weight

    @property
    def weighted_count(self) -> float:
        """The number of live combos, where one at half weight counts as a half."""
        return tidy_weight(self.total_weight / FULL_WEIGHT)

    @property
    def possible(self) -> int:
        """The number of combos of this size that the live cards can make."""
        live = 52 - len(self.board) - len(self.dead)
        unordered = min(self.game.hole, self.size)
        return comb(live, unordered) * perm(max(0, live - unordered), self.size - unordered)

    @property
    def is_everything(self) -> bool:
        """Whether it is a random hand: every live combo, all of one weight."""
        weights = self._reading.weights or {FULL_WEIGHT}
        return self.count == self.possible and self.total_weight == max(weights) * self.count

    @property
    def exact(self) -> tuple[Card, ...] | None:
        """The cards of its one combo, if it has just one."""
        return tuple(next(iter(self._hands))[0]) if self.count == 1 else None

    def weight_of(self, hand: Cards) -> float:
        """Up to 100, or 0 if the hand is not in the range. Later stud streets are free."""
        cards = parse_cards(hand if isinstance(hand, str) else cards_text(hand))
        longest = self.size if self.game.family == "dead" else self.game.most_cards
        if not self.size <= len(cards) <= longest or {*self.board, *self.dead} & {*cards}:
            return 0
        if self.game.has_flop:
            return self._matcher.weight_of(cards, self.board)
        return FULL_WEIGHT * self._layout.holds(cards)

    def __contains__(self, hand: Cards) -> bool:
        return self.weight_of(hand) > 0

    def __iter__(self) -> Iterator[str]:
        """Streams the hands, such as `AhKh`, however many there are."""
        return (hand for hand, _ in self.items())

    def items(self) -> Iterator[tuple[str, float]]:
        """Streams the hands with their weights."""
        return ((cards_text(cards), weight) for cards, weight in self._hands)

    def weights(self) -> dict[str, float]:
        """The weight of every hand, if there are at most 50,000."""
        if self.count > MAX_LISTED:
            message = f"{self.count:,} combos are more than the {MAX_LISTED:,} that can be listed"
            raise RangeError("too-many", f"{message} without streaming them")
        return dict(self.items())

    def combos(self) -> tuple["Masks", Weights]:
        """Card masks and their weights. Ordered combos of the same cards have the same mask."""
        return self._hands.combos()

    def deal(self, count: int, random: np.random.Generator) -> "Masks":
        """Card masks, drawn independently in proportion to their weights."""
        if not self.count:
            raise RangeError("no-deal", self.explain_empty(), self.text, 0, len(self.text))
        return self._hands.deal(count, random)

    def hitting(self, category: str) -> tuple[int, float]:
        """How many of the combos are in a board category, and their total weight."""
        if not self.board or not isinstance(self._hands, TableHands):
            raise RangeError("needs-board", "a hand needs a board to hit")
        return self._hands.within(self._tables.of(Category(category)))

    @cached_property
    def _emptiness(self) -> Emptiness | None:
        return None if self.count else why_empty(self._reading.node, self._has_hands)

    def _has_hands(self, node: Node, live: bool) -> bool:
        removed = self.board + self.dead
        if not live:
            # A category is about hands that can be held with the board.
            removed = self.board if isinstance(node, Category) else ()
        if self.game.has_flop:
            return TableHands(self._tables, node, self._reading.weights, removed).count > 0
        return OrderedHands(OrderedLayout(node, self.game, self.size), removed).count > 0

    @property
    def empty_reason(self) -> str | None:
        """One of intersection, exclusion, blockers, impossible and materialization-empty."""
        return self._emptiness.reason if self._emptiness else None

    def explain_empty(self) -> str:
        """A sentence that gives the reason, or nothing if the range has hands."""
        reason = self.empty_reason
        return f"the range is empty ({reason}): {self.empty_cause}" if reason else ""

    @property
    def empty_cause(self) -> str:
        """What `explain_empty` says, without the reason's name."""
        if self._emptiness is None:
            return ""
        reason, explanation = self._emptiness
        if reason == "blockers" and self.game.has_flop:
            node, weights = self._reading.node, self._reading.weights
            for card in self.board + self.dead:
                if not TableHands(self._tables, node, weights, [card]).count:
                    where = "on the board" if card in self.board else "among the dead cards"
                    explanation = f"{card_name(card)} appears twice, in the hand and {where}"
                    break
        return explanation


def _definitions(defs: Definitions) -> dict[str, Definition]:
    found: dict[str, Definition] = {}
    for name, saved in defs.items():
        if isinstance(saved, Range):
            # It brings along the names that it was written with.
            found = saved._definitions | found
            saved = Definition(saved.text, saved.game.name, saved._asked_dialect, saved.ranking)
        found[name.removeprefix("$")] = Definition(saved) if isinstance(saved, str) else saved
    return found


def exact_cards(text: str, kind: str, defs: Definitions | None = None) -> tuple[Card, ...] | None:
    """The cards of a "board" or "dead" range, or None if it leaves a choice."""
    cards = typed_cards(text, kind)
    return Range(text, kind, defs=defs).exact if cards is None else cards
