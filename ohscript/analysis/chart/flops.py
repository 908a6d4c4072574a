"""One line of betting on many flops.

A share over several flops is how often the action is taken when one of them is dealt: a flop counts
by its weight, and by the combos that it leaves in hero's range.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import cached_property
from math import hypot
from typing import NamedTuple

import numpy as np

from ohscript.analysis.chart import line, notebook
from ohscript.analysis.chart.defence import Defence, defence
from ohscript.analysis.chart.hands import DEALS_A_FLOP, USUAL, ChartOptions, charted_hands
from ohscript.analysis.chart.line import ChartAction
from ohscript.analysis.chart.one_spot import Row, action_fields
from ohscript.analysis.chart.textures import TEXTURES, Flop, flops_in, textures_of
from ohscript.cards import cards_text, mask_of
from ohscript.errors import Diagnostic, Error, StateError
from ohscript.game.moves import PREFLOP
from ohscript.game.spot_edits import check_turn, on_flop
from ohscript.game.state import GameState
from ohscript.game.table import Variant
from ohscript.play.workers.blocks import THIS_PROCESS, Workers, batches, run_blocks
from ohscript.runtime.range_step import RangePlayer
from ohscript.runtime.session import Session

OnProgress = Callable[[float], object]

_FLOPS_A_BLOCK = 27


class PlayedFlop(NamedTuple):
    flop: Flop
    combos: dict[ChartAction, float]  # none if no hand arrives
    by_default_bot: float  # how many of those
    ci95: float  # the widest among the actions, of a sample of Omaha hands; else 0
    notes: tuple[str, ...]
    missed: str


class FlopChart:
    def __init__(self, state: GameState, flops: list[PlayedFlop], notes: Sequence[str]) -> None:
        """Use `chart_flops`."""
        self.state, self.notes, self._flops = state, tuple(notes), flops
        actions = {action for played in flops for action in played.combos}
        self.actions = sorted(actions, key=lambda action: action.place)

    def _figures(self, flops: Sequence[PlayedFlop]) -> Row:
        """`reach` is the combos that arrive on an average one of these flops."""
        counts = [played.flop.weight * sum(played.combos.values()) for played in flops]
        total, weight = sum(counts), sum(played.flop.weight for played in flops)
        kinds: dict[str, float] = {}
        sizes: dict[str, float] = {}
        for action in self.actions:
            if taken := sum(played.flop.weight * played.combos.get(action, 0) for played in flops):
                sizes[action.action] = round(taken / total, 6)
                kinds[action.kind] = round(kinds.get(action.kind, 0) + taken / total, 6)
        # Each flop has a sample of its own, so their errors are independent.
        spread = hypot(*(n * played.ci95 for n, played in zip(counts, flops, strict=True)))
        left = sum(played.flop.weight * played.by_default_bot for played in flops)
        return {
            "weight": round(weight, 6),
            "reach": round(total / weight, 6),
            "frequencies": kinds,
            "actions": sizes,
            "ci95": round(spread / total, 4) if spread else None,
            "default_bot": round(left / total, 6) if left else 0,
        }

    def rows(self) -> list[Row]:
        return [
            {"flop": cards_text(cards), **textures_of(cards), **self._figures([played])}
            for played in self._flops
            for cards in [played.flop.cards]
        ]

    @cached_property
    def textures(self) -> list[Row]:
        """All the flops, and then those of each texture."""
        named = [(textures_of(played.flop.cards), played) for played in self._flops]
        rows = [{"group": "", "texture": "all flops", **self._figures(self._flops)}]
        for group, names in TEXTURES.items():
            for name in names:
                if flops := [played for textures, played in named if textures[group] == name]:
                    rows.append({"group": group, "texture": name, **self._figures(flops)})
        return rows

    @property
    def frequencies(self) -> dict[str, float]:
        """The share of each kind of action, the most aggressive first."""
        return dict(self.textures[0]["frequencies"])

    @property
    def defence(self) -> Defence | None:
        return defence(self.state, self.frequencies)

    @property
    def summary(self) -> list[str]:
        """Sentences about all the flops."""
        whole, found = self.textures[0], self.defence
        played = f"Flops played: {len(self._flops):,}, standing for {whole['weight']:,.10g}."
        said = [*self.notes, f"{played} On average {whole['reach']:,.1f} combos get here."]
        if left := whole["default_bot"]:
            said.append(f"No rule answers for {left:.1%} of them, which the default bot played.")
        if whole["ci95"] is not None:
            said.append("Estimated from sampled hands; ± is a 95% interval.")
        return [*said, found.text] if found else said

    def to_dict(self) -> Row:
        shares, found = self.textures[0]["actions"], self.defence
        return {
            "summary": self.summary,
            "defence": found and {"continues": found.continues, "needed": found.needed},
            "actions": [action_fields(one) | {"share": shares[one.action]} for one in self.actions],
            "textures": self.textures,
            "flops": self.rows(),
        }

    def __repr__(self) -> str:
        kinds = ", ".join(f"{kind} {share:.1%}" for kind, share in self.frequencies.items())
        return f"<Chart of {len(self._flops):,} flops: {kinds}>"

    def _repr_html_(self) -> str:
        return notebook.flops_html(self.to_dict())


def chart_flops(
    session: Session,
    state: GameState,
    board: str,
    options: ChartOptions = USUAL,
    workers: Workers = THIS_PROCESS,
    on_progress: OnProgress | None = None,
) -> FlopChart:
    """`state` with each flop of the range `board` in place of its own."""
    check_turn(state)
    if not state.betting.board:
        raise StateError("this spot has no flop yet")
    hands = charted_hands(state.table.variant, options.range, 1, ())  # which also checks the range
    is_holdem = state.table.variant is Variant.HOLDEM
    flops = flops_in(board, state.betting.board[3:], hands if is_holdem else None)
    played: list[PlayedFlop] = []
    blocks = run_blocks(_play, (session, state, options), batches(flops, _FLOPS_A_BLOCK), workers)
    with closing(blocks):
        for block, warnings in blocks:
            session.pass_on(warnings)
            played += block
            if on_progress:
                on_progress(len(played) / len(flops))
    if any(each.combos for each in played):
        notes = Counter(note for each in played for note in each.notes)
        where = {
            n: "" if count == len(played) else f" ({count:,} flops)" for n, count in notes.items()
        }
        return FlopChart(state, played, [note + where[note] for note in notes])
    if options.all_hands:
        raise Error(f"the board `{board}` leaves no hand of `{options.range or '*'}` to chart")
    found = chart_flops(
        session, state, board, options._replace(all_hands=True), workers, on_progress
    )
    missed = Counter(each.missed for each in played if each.missed).most_common(1)
    found.notes = tuple(line.none_arrives(action) for action, _ in missed)
    return found


def _play(
    job: tuple[Session, GameState, ChartOptions], flops: Iterable[Flop]
) -> tuple[list[PlayedFlop], list[Diagnostic]]:
    given, any_flop, options = job
    warnings: list[Diagnostic] = []
    session = Session(given.strategy, given.setup, on_warning=warnings.append)
    session.player_state = given.player_state
    variant, deals = any_flop.table.variant, options.deals or DEALS_A_FLOP
    preflop = [turn for turn in any_flop.earlier_turns() if turn.betting.street == PREFLOP]
    played, hands = [], None
    for flop in flops:
        # Hold'em's hands are the same on every flop, so they play before the flop only once.
        if hands is None or hands.is_sample:
            seed = session.setup.seed, mask_of(flop.cards)
            hands = charted_hands(variant, options.range, deals, seed)
            player = RangePlayer(session, any_flop, hands.holes, options.samples)
            at_flop = line.from_the_deal(player)
            if not options.all_hands:
                at_flop = line.follow(player, at_flop, preflop, any_flop, hands.combos)
        state = on_flop(any_flop, flop.cards)
        counted = hands.on(state.betting.board_mask)
        if options.all_hands:
            arrival = line.Arrival(player.all_hands(state))
        else:
            later = state.earlier_turns()[len(preflop) :]
            arrival = line.follow(player, at_flop, later, state, counted)
        ways, _ = line.ways_to_play(player, arrival.holdings, state, counted)
        combos: dict[ChartAction, float] = {}
        for way, weights in ways.items():
            combos[way.action] = combos.get(way.action, 0) + float(weights.sum())
        ci95 = 0.0
        if hands.is_sample and ways:
            arrived = np.sum([*ways.values()], axis=0)
            ci95 = line.widest_margin(combos.items(), arrived)
        left = line.left_to_default_bot(ways)
        played.append(PlayedFlop(flop, combos, left, ci95, arrival.notes, arrival.missed))
    return played, warnings
