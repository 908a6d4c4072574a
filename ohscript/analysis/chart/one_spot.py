"""The chart of one spot: by hand in `cells`, and by action in `parts`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ohscript.analysis.chart import line, notebook, shapes
from ohscript.analysis.chart.defence import Defence, defence
from ohscript.analysis.chart.hands import (
    DEALS,
    USUAL,
    ChartedHands,
    ChartOptions,
    charted_hands,
    margin,
)
from ohscript.analysis.chart.line import ChartAction, WayToPlay
from ohscript.cards import cards_text
from ohscript.errors import Error
from ohscript.game.spot_edits import check_turn
from ohscript.game.state import GameState
from ohscript.game.table import Variant
from ohscript.ranges.pasteable import pasteable_text
from ohscript.runtime.range_step import RangePlayer, Weights
from ohscript.runtime.rules import Rule
from ohscript.runtime.session import Session

Row = dict[str, Any]


class Share(NamedTuple):
    way: WayToPlay
    share: float  # of the cell's combos that arrive
    cards: str  # a combo that goes this way most often


class ChartCell(NamedTuple):
    hand: str  # one of hold'em's 169, or a shape of Omaha hands
    group: str  # in Omaha, the title of the shapes that together hold every hand once
    combos: float  # those that the board leaves
    reach: float  # how many of them arrive
    shares: tuple[Share, ...]  # the largest first
    sampled: bool  # the shares are estimates
    ci95: float | None  # of a sample of Omaha hands: the widest among the actions

    @property
    def frequencies(self) -> dict[str, float]:
        """The share of each kind of action, the largest first."""
        return _summed((way.action.kind, share) for way, share, _ in self.shares)

    def row(self) -> Row:
        """`action` is the most frequent kind, and `rule` the commonest rule."""
        kinds = self.frequencies
        plays = [
            {"action": way.action.action, "share": round(share, 4), "cards": cards, **_rules(way)}
            for way, share, cards in self.shares
        ]
        return {
            "hand": self.hand,
            "combos": self.combos,
            "reach": self.reach,
            "action": next(iter(kinds), None),
            "rule": plays[0]["rule"] if plays else None,
            "frequencies": kinds,
            "actions": _summed((way.action.action, share) for way, share, _ in self.shares),
            "plays": plays,
            "sampled": self.sampled,
        } | ({"group": self.group, "ci95": self.ci95} if self.group else {})


class ActionPart(NamedTuple):
    """All the hands that take one action."""

    action: ChartAction
    combos: float
    share: float
    ci95: float | None
    range: str  # empty in Omaha
    ways: tuple[tuple[WayToPlay, float], ...]  # each with its combos, the largest first
    makeup: dict[str, dict[str, float]]  # combos, under `made`, `draws` and `air`

    def row(self) -> Row:
        rules = [{**_rules(way), "combos": combos} for way, combos in self.ways]
        figures = {name: getattr(self, name) for name in ("combos", "share", "ci95", "range")}
        return action_fields(self.action) | figures | {"rules": rules, "makeup": self.makeup}


def action_fields(action: ChartAction) -> Row:
    return {"action": action.action, "kind": action.kind, "label": action.label}


def _summed(shares: Iterable[tuple[str, float]]) -> dict[str, float]:
    """The largest first."""
    sums: dict[str, float] = {}
    for name, share in shares:
        sums[name] = sums.get(name, 0) + share
    return {name: round(sums[name], 6) for name in sorted(sums, key=lambda name: -sums[name])}


def _rules(way: WayToPlay) -> Row:
    rules: dict[str, Rule | None] = {"rule": way.rule, "chosen_by": way.chosen_by}
    fields = {name: rule and rule._asdict() for name, rule in rules.items()}
    return fields | {"default_bot": way.default_bot}


class Chart:
    """Shares are of the combos that arrive, of which there are `reach`."""

    def __init__(
        self,
        state: GameState,
        hands: ChartedHands,
        ways: dict[WayToPlay, Weights],
        is_drawn: NDArray[np.bool_],
        notes: tuple[str, ...],
    ) -> None:
        """Use `chart`."""
        self.state, self.notes = state, notes
        self.is_holdem = state.table.variant is Variant.HOLDEM
        self._hands, self._ways, self._is_drawn = hands, ways, is_drawn
        self._arrived: Weights = np.sum([*ways.values()], axis=0)
        self.reach = round(float(self._arrived.sum()), 6)

    @cached_property
    def _possible(self) -> Weights:
        """A hold'em cell counts all of its combos, even where a range was asked about."""
        hands = self._hands
        whole = hands._replace(combos=np.ones(len(hands.holes))) if self.is_holdem else hands
        return whole.on(self.state.betting.board_mask)

    @cached_property
    def cells(self) -> dict[str, ChartCell]:
        """Every hand, or shape, that the board leaves."""
        groups = shapes.chart_groups(self.state, self._hands).items()
        return {cell.hand: cell for group in groups for cell in self._cells(*group)}

    def _cells(self, group: str, classes: shapes.Classes) -> Iterator[ChartCell]:
        names, of_hand = classes
        possible, reach, drawn = (
            np.bincount(of_hand, weights, len(names)).tolist()
            for weights in (self._possible, self._arrived, self._is_drawn)
        )
        shares: list[list[Share]] = [[] for _ in names]
        for way, weights in self._ways.items():
            taken = np.bincount(of_hand, weights, len(names)).tolist()
            hands = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
            cells, firsts = np.unique(of_hand[hands], return_index=True)
            for cell, hand in zip(cells.tolist(), hands[firsts].tolist(), strict=True):
                share = round(taken[cell] / reach[cell], 9)
                shares[cell].append(Share(way, share, cards_text(self._hands.holes[hand])))
        is_sample = self._hands.is_sample
        for index, name in enumerate(names):
            if not possible[index]:
                continue
            ways = tuple(sorted(shares[index], key=lambda found: -found.share))
            combos, arrive = round(possible[index], 6), round(reach[index], 6)
            combos = int(combos) if self.is_holdem else combos
            cell = ChartCell(name, group, combos, arrive, ways, is_sample or drawn[index] > 0, None)
            if is_sample and ways:
                sample = self._arrived[of_hand == index]
                by_action = ((way.action, share * reach[index]) for way, share, _ in ways)
                cell = cell._replace(ci95=round(line.widest_margin(by_action, sample), 4))
            yield cell

    @cached_property
    def parts(self) -> list[ActionPart]:
        """The most aggressive action first."""
        actions = sorted({way.action for way in self._ways}, key=lambda action: action.place)
        board = self.state.betting.board
        strengths = shapes.strengths(self.state, self._hands) if board else None
        return [self._part(action, strengths) for action in actions]

    def _part(self, action: ChartAction, strengths: shapes.Classes | None) -> ActionPart:
        ways = {way: weights for way, weights in self._ways.items() if way.action == action}
        taken: Weights = np.sum([*ways.values()], axis=0)
        share, text = float(taken.sum() / self._arrived.sum()), ""
        if self.is_holdem:
            shares = dict(zip(self._hands.masks.tolist(), taken.tolist(), strict=True))
            text = pasteable_text(shares, self.state.betting.board)
        makeup: dict[str, dict[str, float]] = {}
        if strengths:
            counts = np.bincount(strengths.of_hand, taken, len(strengths.names)).tolist()
            for name, combos in zip(strengths.names, counts, strict=True):
                group = "made" if name in shapes.MADE else "draws" if name in shapes.DRAWS else name
                if combos:
                    makeup.setdefault(group, {})[name] = round(combos, 6)
        by_way = Counter({way: round(float(weights.sum()), 6) for way, weights in ways.items()})
        ci95 = round(margin(share, self._arrived), 4) if self._hands.is_sample else None
        combos, ranked = round(float(taken.sum()), 6), tuple(by_way.most_common())
        return ActionPart(action, combos, round(share, 9), ci95, text, ranked, makeup)

    @property
    def frequencies(self) -> dict[str, float]:
        """The share of each kind of action, the largest first."""
        total, ways = float(self._arrived.sum()), self._ways.items()
        return _summed((way.action.kind, float(weights.sum()) / total) for way, weights in ways)

    @property
    def defence(self) -> Defence | None:
        return defence(self.state, self.frequencies)

    @property
    def summary(self) -> list[str]:
        """Sentences about the whole range."""
        said, possible = [*self.notes], float(self._possible.sum())
        if self.reach < round(possible, 6):
            reach = f"{self._rounded(self.reach)} of {possible:,.0f}"
            said.append(f"{reach} combos get here, and shares are of those.")
        if left := line.left_to_default_bot(self._ways):
            combos = "1 combo" if (size := self._rounded(left)) == "1" else f"{size} combos"
            said.append(f"No rule answers for {combos}, which the default bot played.")
        if self._hands.is_sample:
            count = np.count_nonzero(self._arrived)
            said.append(f"Estimated from {count:,} sampled hands; ± is a 95% interval.")
        if found := self.defence:
            said.append(found.text)
        return said

    def _rounded(self, combos: float) -> str:
        return f"{round(combos, 1 if self.is_holdem else 0) or round(combos, 4):,.10g}"

    def rows(self) -> list[Row]:
        return [cell.row() for cell in self.cells.values()]

    def to_dict(self) -> Row:
        found = self.defence
        return {
            "reach": self.reach,
            "summary": self.summary,
            "defence": found and {"continues": found.continues, "needed": found.needed},
            "actions": [part.row() for part in self.parts],
            "hands": self.rows(),
        }

    def __repr__(self) -> str:
        kinds = ", ".join(f"{kind} {share:.1%}" for kind, share in self.frequencies.items())
        return f"<Chart of {round(self.reach, 1):,.10g} combos: {kinds}>"

    def _repr_html_(self) -> str:
        return notebook.hands_html(self.to_dict())


def chart(session: Session, state: GameState, options: ChartOptions = USUAL) -> Chart:
    """Hero's own cards in `state` are ignored, and the session is left as it was."""
    check_turn(state)
    seed = (session.setup.seed,)
    hands = charted_hands(state.table.variant, options.range, options.deals or DEALS, seed)
    counted = hands.on(state.betting.board_mask)
    if not counted.any():
        raise Error(f"the board {state.board} leaves no hand of `{options.range or '*'}` to chart")
    player = RangePlayer(session, state, hands.holes, options.samples)
    arrival = line.Arrival([])
    if not options.all_hands:
        start = line.from_the_deal(player)
        arrival = line.follow(player, start, state.earlier_turns(), state, counted)
    notes = (line.none_arrives(arrival.missed),) if arrival.missed else arrival.notes
    ways = line.ways_to_play(player, arrival.holdings or player.all_hands(state), state, counted)
    return Chart(state, hands, *ways, notes)
