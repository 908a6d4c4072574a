"""A match in words, for the terminal and the page alike."""

from collections.abc import Iterator

from ohscript.analysis.match.plan import Plan
from ohscript.analysis.match.play import WARM_UP_HANDS
from ohscript.analysis.match.standings import NO_DIFFERENCE, TOO_CLOSE, MatchResult, Standing
from ohscript.game.table import Variant
from ohscript.runtime.wording import listed

_LIMITS = {"nl": "no-limit", "pl": "pot-limit", "fl": "fixed-limit"}
_GAMES = {Variant.HOLDEM: "hold'em", Variant.OMAHA: "Omaha", Variant.OMAHA_HILO: "Omaha hi/lo"}


def description(result: MatchResult) -> str:
    plan = result.plan
    count = f"{result.trials:,} {'sit-and-gos' if plan.level_hands else 'hands'}"
    return f"{count}{' for each version' * plan.is_comparison} of {table_words(plan)}."


def table_words(plan: Plan) -> str:
    """The game, the opponents and the seed."""
    table, (_, rake, cap) = plan.table, plan.payouts
    words = [f"{_LIMITS[table.limit]} {_GAMES[table.variant]}", f"{plan.seats} seats"]
    if plan.level_hands:
        words.append("prizes " + "/".join(f"{100 * share:.3g}" for share in plan.host.prizes))
    else:
        words.append("-".join(f"{s / table.big_blind:g}" for s in sorted(set(plan.stacks))) + "bb")
    if rake:
        words.append(f"{100 * rake:g}% rake" + f" up to {cap / table.big_blind:g}bb" * (cap < 1e18))
    return f"{', '.join(words)}, seed {plan.setup.seed}, against {opponent_words(plan)}"


def opponent_words(plan: Plan) -> str:
    """Seat 1 is the first player's, and the others follow to the left."""
    seats: dict[str, list[str]] = {}
    for seat, entrant in enumerate(plan.lineups[0][1:], start=2):
        seats.setdefault(plan.entrants[entrant].name, []).append(str(seat))
    return listed(
        [f"{name} (seat{'s' * (len(at) > 1)} {', '.join(at)})" for name, at in seats.items()]
    )


def method(result: MatchResult) -> Iterator[str]:
    plan, series = result.plan, result.series[-1]
    if plan.duplicate:
        yield f"Each {'tournament' if plan.level_hands else 'deal'} is played from every seat."
    if plan.payouts.by_equity:
        yield "All-in hands are scored by equity."
    if plan.adapts:
        known = f"they know the table from at least {WARM_UP_HANDS:,} unscored hands"
        short = f"they forget it all every {plan.session_hands:,} hands"
        readers = listed(plan.adapts)
        yield f"Earlier hands are read by {readers}: {known if plan.warms_up else short}."
    if plan.is_comparison:
        yield _comparison_method(result)
    groups = "sets of cards" if plan.level_hands else "deals"
    groups = f"blocks of {plan.block_size} deals" if series.is_over_blocks else groups
    allowance = ", and allows for big pots that have not come up" * bool(plan.largest_score)
    yield f"The 95% interval is over {series.estimate.groups:,} {groups}{allowance}."


def _comparison_method(result: MatchResult) -> str:
    plan = result.plan
    if plan.level_hands:
        return "Paired: each version plays each tournament to its end, on the same cards."
    forked = "Forked: where the versions part, each is played out over several sets of cards."
    if not plan.stops_early:
        return f"{forked} For the players' memory, each version also plays every hand to its end."
    return (
        f"{forked} Their own results are from {result.series[0].trials:,} hands played to the end."
    )


def so_far(result: MatchResult) -> str:
    """For a progress bar: the first player's figure, or in a comparison the difference."""
    series = result.series[-1 if result.plan.is_comparison else 0]
    figure = _figure(
        series.scaled(series.estimate.mean), series.ci95, bool(result.plan.level_hands)
    )
    return f"{result.hands:,} hands: {figure}"


def _figure(score: float, ci95: float | None, is_roi: bool) -> str:
    digits = 2 if ci95 and ci95 < 1 else 1
    interval = "" if ci95 is None else f" ± {ci95:.{digits}f}"
    return f"{score:+.{digits}f}{interval}{'% ROI' if is_roi else ' bb/100'}"


def verdict(result: MatchResult) -> str:
    """The answer to what was asked: about the first player, or about the new version."""
    first, *others = result.standings
    if (difference := result.difference) is not None:
        new = others[0].name
        text = _verdict(difference, new, f"than {first.name}", f"{new} against {first.name}")
    else:
        text = _verdict(first, first.name, "", first.name)
    if failures := [f"{count:,} of {name}'s" for name, count in result.failures.items()]:
        text += f" But {listed(failures)} decisions failed, and were played as a check or fold."
    return text


def _verdict(row: Standing, name: str, than: str, subject: str) -> str:
    figure = _figure(row.score, row.ci95, row.roi is not None)
    trials = "hands" if row.roi is None else "tournaments"
    if row.verdict in ("wins", "loses"):
        return f"{name} {row.verdict}: {figure}."
    if row.verdict in ("better", "worse"):
        return f"{name} is {row.verdict} {than}: {figure}."
    if row.verdict == NO_DIFFERENCE:
        return f"{subject}: no difference, whatever the cards."
    text = f"{subject}: {TOO_CLOSE}, at {figure}."
    if row.differing is not None:
        text += f" They differed in {row.differing:,} of {row.tournaments or row.hands:,} {trials}."
    if row.to_settle:
        text += f" If that edge is real, about {row.to_settle:,} {trials} would settle it."
    return text
