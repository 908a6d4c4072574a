"""Show the 169 hands as a formula really plays them in a spot.

  ohscript chart six-max --spot "6max; BTN"
  ohscript chart bot.ohf --spot "6max; BB; BTN raise 2.5, BB call; Qh7h2c: BB check, BTN bet 3"

Leave hero's cards out of the spot; any that it has are ignored.
"""

import argparse
from collections.abc import Iterator
from textwrap import wrap

from ohscript.analysis import chart as charts
from ohscript.cli.options.formula import (
    add_formula_argument,
    add_formula_options,
    add_spot_option,
    load_player,
    read_setup,
    read_spot,
    start_session,
)
from ohscript.cli.options.numbers import whole_number
from ohscript.cli.output import FINE, Row, add_format_option, show, show_rows
from ohscript.cli.progress import progress_bar
from ohscript.cli.reports.grid import Cell, show_grid
from ohscript.errors import Error, did_you_mean
from ohscript.game.spot_edits import with_any_cards
from ohscript.ranges.starting_hands import HANDS
from ohscript.runtime.decision import DEFAULT_BOT
from ohscript.runtime.range_step import SAMPLES
from ohscript.runtime.wording import no_rule_text, short_place, shortened

COLUMNS = ("hand", "combos", "action", "share", "rule", "cards", "sampled", "default_bot")
MOST_SAMPLES = 10_000

# Blue and orange stay apart for colour-blind readers.
_LOOKS = {
    "all-in": ("A", "white on dark_red"),
    "raise": ("R", "black on orange1"),
    "call": ("C", "white on dodger_blue3"),
    "check": ("X", "black on light_sky_blue1"),
    "fold": ("F", "dim"),
    "nothing": ("-", "dim"),
}
_MOST_RULES = 6


def configure(parser: argparse.ArgumentParser) -> None:
    add_formula_argument(parser)
    add_spot_option(parser)
    parser.add_argument("--rules", action="store_true", help="put each cell's line in the grid")
    parser.add_argument(
        "--hand", action="append", default=[], metavar="AKs", help="list how this hand is played"
    )
    parser.add_argument(
        "--samples",
        type=whole_number(1, MOST_SAMPLES),
        default=SAMPLES,
        metavar="N",
        help=f"draws for a hand that mixes at random (default: {SAMPLES})",
    )
    add_formula_options(parser)
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    hands = [_hand(text) for text in arguments.hand]
    strategy = load_player(arguments, arguments.formula)
    setup = read_setup(arguments)
    state = setup.apply(read_spot(with_any_cards(arguments.spot)))
    session = start_session(strategy, setup)
    with progress_bar(1) as advance:
        chart = charts.chart(
            session, state, setup.given, arguments.samples, lambda done: advance(done, "")
        )
    cells = [chart.cells[hand] for hand in hands or HANDS if hand in chart.cells]
    if arguments.format == "json":
        show_rows("json", (), map(_cell_fields, cells))
    elif arguments.format == "csv" or hands:
        rows = (row for cell in cells for row in _share_fields(cell))
        if arguments.format == "text":
            rows = ({**row, "rule": DEFAULT_BOT} if row["default_bot"] else row for row in rows)
        columns = COLUMNS if arguments.format == "csv" else COLUMNS[:-2]
        show_rows(arguments.format, columns, rows, right=("combos", "share"))
    else:
        _show_chart(chart, by_rule=arguments.rules)
    return FINE


def _hand(text: str) -> str:
    names = {hand.lower(): hand for hand in HANDS}
    if text.lower() not in names:
        hint = did_you_mean(text, names.values()) or ": write it as AA, AKs or AKo"
        raise Error(f"`{text}` is not one of the 169 hands{hint}")
    return names[text.lower()]


def _share_fields(cell: charts.Cell) -> Iterator[Row]:
    for (_, action, rule, by_default_bot), share, cards in cell.shares:
        values = (cell.hand, cell.combos, action, round(share, 4), rule, cards)
        yield dict(zip(COLUMNS, (*values, cell.sampled, by_default_bot), strict=True))


def _cell_fields(cell: charts.Cell) -> Row:
    """`action` is the most frequent kind, and `rule` the commonest rule."""
    kinds, rule = cell.kinds, cell.shares[0].line.rule
    plays = [
        {name: row[name] for name in ("action", "share", "rule", "cards", "default_bot")}
        for row in _share_fields(cell)
    ]
    return {
        "hand": cell.hand,
        "combos": cell.combos,
        "action": next(iter(kinds)),
        "rule": rule,
        "frequencies": kinds,
        "plays": plays,
        "sampled": cell.sampled,
    }


def _show_chart(chart: charts.Chart, *, by_rule: bool) -> None:
    kinds = {kind for cell in chart.cells.values() for kind in cell.kinds}
    legend = [
        Cell(f"{mark} {kind}", style) for kind, (mark, style) in _LOOKS.items() if kind in kinds
    ]
    if by_rule:
        legend.append(Cell("with the line of the commonest rule"))
    elif any(len(cell.kinds) > 1 for cell in chart.cells.values()):
        legend.append(Cell("a number is the percent of a hand that mixes"))
    show_grid({hand: _cell(cell, by_rule) for hand, cell in chart.cells.items()}, legend)
    for part in chart.parts:
        show(f"\n{part.action}: {part.share:.1%}, {_combos(part.combos)}")
        for line in wrap(part.range.replace(",", ", "), 110, break_on_hyphens=False):
            show(f"  {line.replace(', ', ',')}")
        for rule, combos in part.rules[:_MOST_RULES]:
            words = DEFAULT_BOT if part.action in chart.default_bot_combos else no_rule_text(None)
            words = f"{short_place(rule)}  {shortened(rule.text, 70)}" if rule else words
            show(f"  {_combos(combos):>12}  {words}")
        if hidden := part.rules[_MOST_RULES:]:
            show(f"  {_combos(sum(n for _, n in hidden)):>12}  other rules: --format csv has all")
    if left := sum(chart.default_bot_combos.values()):
        show(f"\nNo rule answers for {_combos(round(left, 6))}, which the default bot played.")
    if any(cell.sampled for cell in chart.cells.values()):
        show("\nShares that depend on a random draw are estimates.")


def _cell(cell: charts.Cell, by_rule: bool) -> Cell:
    """A hand that mixes shows its most aggressive action, in the colour of its commonest."""
    kinds = cell.kinds
    style = _LOOKS[next(iter(kinds))][1]
    if by_rule:
        kind, _, rule, _ = cell.shares[0].line
        return Cell(f"{cell.hand:3} {_LOOKS[kind][0]}{rule.line if rule else ''}", style)
    kind = next(kind for kind in _LOOKS if kind in kinds)
    percent = min(99, max(1, round(100 * kinds[kind]))) if len(kinds) > 1 else ""
    return Cell(f"{cell.hand:3} {_LOOKS[kind][0]}{percent}", style)


def _combos(count: float) -> str:
    return f"{round(count, 1):,g} combo{'' if count == 1 else 's'}"
