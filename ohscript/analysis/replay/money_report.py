"""A game's money as the report gives it, with no more certainty than the hands allow."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ohscript.analysis.estimate import Estimate
from ohscript.analysis.replay.games import GameKind
from ohscript.analysis.replay.money import MOST_NAMES, GameAccount, RuleAccount, Sums, in_money
from ohscript.game.moves import Action
from ohscript.game.positions import position_names
from ohscript.game.table import MAX_CHAIRS
from ohscript.play.driver import is_hero_by_position
from ohscript.runtime.rules import Rule

# Results and cards are not missing at random. Above this share, no interval would hold.
MOST_MISSING = 0.01

_SMALL, _BIG, *_OTHERS = position_names(MAX_CHAIRS)
POSITIONS = (*_OTHERS[:-4], f"UTG+{len(_OTHERS) - 4}", *_OTHERS[-4:], _SMALL, _BIG)


class WinRate(NamedTuple):
    """`ci95` is the half-width of the rate's 95% interval. `ev_` is all-in adjusted."""

    name: str
    hands: int
    net_bb: float
    bb_per_100: float
    ci95: float | None
    ev_net_bb: float
    ev_bb_per_100: float
    ev_ci95: float | None
    net: Decimal | None = None  # in the table's money, for one stakes


class Saving(NamedTuple):
    """What folding would have saved in all, or given up if it is negative."""

    hands: int
    saved_bb: float
    ci95: float | None
    ev_saved_bb: float
    ev_ci95: float | None

    @property
    def is_clear(self) -> bool:
        return self.ev_ci95 is not None and abs(self.ev_saved_bb) > self.ev_ci95


class DisputedMove(NamedTuple):
    played: Action
    decision: Action | None
    turns: int


class RuleDisputes(NamedTuple):
    rule: Rule | None
    turns: int
    hands: int
    moves: list[DisputedMove]  # the commonest first
    net_bb: float | None  # of those hands; None if no result is known
    ev_net_bb: float | None
    folding: Saving | None


class Money(NamedTuple):
    winnings: WinRate | None  # None with no known result, or for everybody at once
    unknown_results: int
    graph: list[tuple[int, float, float]]
    winnings_by_position: list[WinRate]
    winnings_by_stakes: list[WinRate]
    by_rule: list[RuleDisputes]  # the most disagreements first
    folding: Saving | None  # of all rules
    cautions: list[str]


def money_of(game: GameKind, account: GameAccount, *, everybody: bool) -> Money:
    # The usual all-in stands for the big pot that a small sample has not met.
    all_in = account.stacks / max(account.dealt, 1)
    results_known = account.unknown <= MOST_MISSING * account.dealt
    cards_known = account.with_cards >= (1 - MOST_MISSING) * account.with_turns
    for_rates = all_in if results_known else None
    for_rules = for_rates if cards_known else None
    has_total = account.total.net.groups > 0 and not everybody
    by_stakes = [
        _rate(str(stakes), sums, for_rates)._replace(net=in_money(sums.net.s, stakes))
        for stakes, sums in sorted(account.by_stakes.items())
    ]
    by_rule = [_disputes(rule, entry, for_rules) for rule, entry in account.by_rule.items()]
    return Money(
        winnings=_rate("all", account.total, for_rates) if has_total else None,
        unknown_results=account.unknown,
        graph=account.graph.points(account.total) if has_total else [],
        winnings_by_position=[
            _rate(name, account.by_position[name], for_rates)
            for name in POSITIONS
            if name in account.by_position
        ],
        winnings_by_stakes=by_stakes if has_total else [],
        by_rule=sorted(by_rule, key=lambda line: -line.turns),
        folding=_saving(account.saved, for_rules),
        cautions=list(_cautions(game, account, everybody, results_known, cards_known)),
    )


def _scaled(estimate: Estimate, hands: float, all_in: float | None) -> tuple[float, float | None]:
    """The result of so many hands, and the half-width of its interval."""
    width = None if all_in is None else estimate.half_width(all_in)
    return round(estimate.mean * hands, 2) + 0, None if width is None else round(width * hands, 2)


def _rate(name: str, sums: Sums, all_in: float | None) -> WinRate:
    net, ev_net = ((round(e.s, 2), *_scaled(e, 100, all_in)) for e in (sums.net, sums.ev_net))
    return WinRate(name, int(sums.net.n), *net, *ev_net)


def _saving(sums: Sums, all_in: float | None) -> Saving | None:
    if not (hands := int(sums.net.n)):
        return None
    return Saving(hands, *_scaled(sums.net, hands, all_in), *_scaled(sums.ev_net, hands, all_in))


def _disputes(rule: Rule | None, account: RuleAccount, all_in: float | None) -> RuleDisputes:
    moves = [DisputedMove(*move, turns) for move, turns in account.moves.most_common()]
    results = account.results
    net, ev_net = (round(e.s, 2) if e.n else None for e in (results.net, results.ev_net))
    folding = _saving(account.saved, all_in)
    return RuleDisputes(rule, account.moves.total(), account.hands, moves, net, ev_net, folding)


def _cautions(
    game: GameKind, account: GameAccount, everybody: bool, results_known: bool, cards_known: bool
) -> Iterator[str]:
    if game.tournament:
        yield "These are tournament chips, counted in each hand's big blinds. They are not money."
    # Where hero's name follows the position, it is still one player.
    names = sorted({"[ME]" if is_hero_by_position(name) else name for name in account.names})
    if everybody:
        yield "All players are added together. They win from each other, so there is no win rate."
    elif len(names) > 1:
        more = ", ..." * (len(account.names) == MOST_NAMES)
        yield f"The results of several names are added together: {', '.join(names)}{more}."
    if account.unknown:
        yield (
            f"{account.unknown:,} of {account.dealt:,} results are unknown, and left out."
            + " Folds are always known, so the rest are no fair sample and have no intervals."
            * (not results_known)
        )
    if not cards_known:
        yield (
            f"The cards are known in {account.with_cards:,} of {account.with_turns:,} hands with a"
            " turn. Shown hands are no fair sample, so the results by rule have no intervals."
        )
