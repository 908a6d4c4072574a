"""A match in words, for the terminal and the page alike."""

from ohscript.analysis.match.standings import TOO_CLOSE, MatchResult, Standing
from ohscript.game.table import Variant

_LIMITS = {"nl": "no-limit", "pl": "pot-limit", "fl": "fixed-limit"}
_GAMES = {Variant.HOLDEM: "hold'em", Variant.OMAHA: "Omaha", Variant.OMAHA_HILO: "Omaha hi/lo"}


def description(result: MatchResult) -> str:
    plan, table = result.plan, result.plan.table
    game = f"{_LIMITS[table.limit]} {_GAMES[table.variant]}, {plan.seats} seats"
    played = f"{result.hands:,} hands of {game}, {plan.stack / table.big_blind:g}bb"
    if plan.level_hands:
        prizes = "/".join(f"{100 * share:.3g}" for share in plan.host.prizes)
        played = f"{result.trials:,} sit-and-gos of {game}, prizes {prizes}"
    return f"{played}{' for each version' * plan.is_comparison}, seed {plan.setup.seed}."


def method(result: MatchResult) -> list[str]:
    plan = result.plan
    unit = "tournament" if plan.level_hands else "deal"
    lines = [f"Each {unit} is played from every seat."] if plan.duplicate else []
    if plan.all_in_equity and not plan.level_hands:
        lines.append("All-in hands are scored by equity.")
    if result.over_blocks:
        lines.append(
            f"Earlier hands are read by {', '.join(plan.remembering)}, so the 95% interval is over "
            f"{result.groups:,} blocks of {plan.block_size} deals, each with fresh memory."
        )
    else:
        groups = "sets of cards" if plan.level_hands else "deals"
        lines.append(f"The 95% interval is over {result.groups:,} independent {groups}.")
    return lines


def verdict(result: MatchResult) -> str:
    """The answer to what was asked: about the first player, or about the new version."""
    if (difference := result.difference) is not None:
        old, new = result.standings
        return _verdict(difference, new.name, f"than {old.name}", f"{new.name} against {old.name}")
    first = result.standings[0]
    return _verdict(first, first.name, "", first.name)


def _verdict(row: Standing, name: str, than: str, subject: str) -> str:
    unit, trials = (" bb/100", "hands") if row.roi is None else ("% ROI", "tournaments")
    interval = "" if row.ci95 is None else f" ± {row.ci95:.1f}"
    figure = f"{row.score:+.1f}{interval}{unit}"
    if row.verdict in ("wins", "loses"):
        return f"{name} {row.verdict}: {figure}."
    if row.verdict in ("better", "worse"):
        return f"{name} is {row.verdict} {than}: {figure}."
    if row.verdict != TOO_CLOSE:
        return f"{subject}: no difference in any deal."
    text = f"{subject}: {TOO_CLOSE}, at {figure}."
    if row.to_settle:
        text += f" If that edge is real, about {row.to_settle:,} {trials} would settle it."
    return text


def standing_fields(row: Standing) -> dict[str, object]:
    """A standing as JSON, for the command and the page."""
    fields = row._asdict() | row.style._asdict()
    del fields["style"]
    fields["positions"] = [
        {
            "position": at.position,
            "hands": at.hands,
            "bb_per_100": at.bb_per_100,
            **at.style._asdict(),
        }
        for at in row.positions
    ]
    if row.roi is None:
        del fields["roi"], fields["tournaments"], fields["places"]
    return fields
