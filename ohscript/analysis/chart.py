"""The 169 starting hands as a formula's rules play them in one spot."""

from collections.abc import Callable
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from ohscript.cards import DECK, cards_text, hand_class, rank_of
from ohscript.errors import StateError
from ohscript.game.spot_edits import check_turn
from ohscript.game.state import GameState
from ohscript.game.table import Variant
from ohscript.ranges.range import Range
from ohscript.ranges.shortest import shortest_text
from ohscript.runtime.range_frame import Combo
from ohscript.runtime.range_step import SAMPLES, RangePlayer
from ohscript.runtime.rules import Rule
from ohscript.runtime.session import Session
from ohscript.runtime.step import Given
from ohscript.runtime.wording import ALL_IN, NOTHING, kind_of, short_action

KINDS = (ALL_IN, "raise", "call", "check", "fold", NOTHING)


class Line(NamedTuple):
    """One way to play. `kind` is fold, check, call, raise, all-in or nothing."""

    kind: str
    action: str  # with a raise's size, as in spot text
    rule: Rule | None
    by_default_bot: bool = False


class Share(NamedTuple):
    line: Line
    share: float  # of the hand's combos, 0 to 1
    cards: str  # a combo that takes this line most often


class Cell(NamedTuple):
    hand: str
    combos: int  # those that the board leaves
    shares: tuple[Share, ...]  # the largest first
    sampled: bool  # a random draw has a say, so the shares are estimates

    @property
    def kinds(self) -> dict[str, float]:
        """The share of each kind of action, the largest first."""
        kinds: dict[str, float] = {}
        for line, share, _ in self.shares:
            kinds[line.kind] = round(kinds.get(line.kind, 0) + share, 6)
        return dict(sorted(kinds.items(), key=lambda item: -item[1]))


class Part(NamedTuple):
    """All the hands that take one action."""

    action: str
    combos: float
    share: float
    range: str
    rules: tuple[tuple[Rule | None, float], ...]  # each with its combos, the largest first


class Chart:
    """`cells` has every hand that the board leaves. `weights` has each combo's lines."""

    def __init__(
        self, state: GameState, weights: dict[Combo, dict[Line, float]], sampled: set[str]
    ) -> None:
        self.state = state
        self.weights = weights
        by_hand: dict[str, list[Combo]] = {}
        for combo in weights:
            by_hand.setdefault(hand_class(*combo), []).append(combo)
        self.cells = {
            hand: Cell(hand, len(combos), self._shares(combos), hand in sampled)
            for hand, combos in by_hand.items()
        }

    @cached_property
    def default_bot_combos(self) -> dict[str, float]:
        """By action, the combos that the formula left to the default bot."""
        combos: dict[str, float] = {}
        for lines in self.weights.values():
            for line in (line for line in lines if line.by_default_bot):
                combos[line.action] = combos.get(line.action, 0) + lines[line]
        return combos

    def _shares(self, combos: list[Combo]) -> tuple[Share, ...]:
        shares = []
        for line in dict.fromkeys(line for combo in combos for line in self.weights[combo]):
            each = {combo: self.weights[combo].get(line, 0) for combo in combos}
            example = cards_text(max(each, key=each.__getitem__))
            shares.append(Share(line, round(sum(each.values()) / len(combos), 9), example))
        return tuple(sorted(shares, key=lambda found: -found.share))

    @cached_property
    def parts(self) -> list[Part]:
        """The most aggressive kind of action first."""
        lines = (share.line for cell in self.cells.values() for share in cell.shares)
        ordered = sorted(lines, key=lambda line: KINDS.index(line.kind))
        return [self._part(action) for action in dict.fromkeys(line.action for line in ordered)]

    def _part(self, action: str) -> Part:
        rules: dict[Rule | None, float] = {}
        terms = []
        for combo, lines in self.weights.items():
            taken = {line.rule: weight for line, weight in lines.items() if line.action == action}
            for rule, weight in taken.items():
                rules[rule] = rules.get(rule, 0) + weight
            if percent := round(100 * sum(taken.values())):
                terms.append(f"{cards_text(combo)}@{percent}".removesuffix("@100"))
        text = shortest_text(Range(",".join(terms), board=self.state.board)) if terms else ""
        combos = round(sum(rules.values()), 6)
        ranked = sorted(((rule, round(n, 6)) for rule, n in rules.items()), key=lambda r: -r[1])
        return Part(action, combos, combos / len(self.weights), text, tuple(ranked))


def chart(
    session: Session,
    state: GameState,
    given: Given = None,
    samples: int = SAMPLES,
    on_progress: Callable[[float], object] | None = None,
) -> Chart:
    """Hero's own cards in `state` are ignored, and the session is left as it was.

    Every combo is decided. Where that draws a random number, the draw takes `samples` values.
    """
    if state.table.variant is not Variant.HOLDEM:
        raise StateError("a chart shows hold'em's 169 starting hands, and this spot is Omaha")
    check_turn(state)
    live = sorted(set(DECK).difference(state.betting.board), key=lambda c: (-rank_of(c), c))
    player = RangePlayer(session, state, list(combinations(live, 2)), samples)
    holdings = player.all_hands(state)
    weights: dict[Combo, dict[Line, float]] = {combo: {} for combo in player.holes}
    sampled: set[str] = set()
    for done, holding in enumerate(holdings):
        for decision, taken, is_by_chance in player.decide(state, [holding], given):
            by = decision.rule, decision.default_bot is not None
            line = Line(str(kind_of(decision)), short_action(decision), *by)
            for hand in taken.weights.nonzero()[0].tolist():
                combo, weight = player.holes[hand], float(taken.weights[hand])
                weights[combo][line] = weights[combo].get(line, 0) + weight
                if is_by_chance or weight < 1:
                    sampled.add(hand_class(*combo))
        if on_progress:
            on_progress(done / len(holdings))
    return Chart(state, weights, sampled)
