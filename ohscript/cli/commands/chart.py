"""Show the range that a formula holds in a spot, and how it plays it.

  ohscript chart six-max --spot "6max; BTN"
  ohscript chart bot.ohf --spot "6max; BB; BTN raise 2.5, BB call; Qh7h2c: BB check, BTN bet 3"
  ohscript chart six-max --spot "6max; CO; CO raise 2.5, BB call; K**"
  ohscript chart plo.ohf --spot "6max plo; BTN" --range "AA:ds"

Leave hero's cards out of the spot; any that it has are ignored. A flop may be a range: *** is all.
"""

import argparse
from collections.abc import Iterator

from ohscript.analysis.chart import Chart, ChartOptions, FlopChart, chart_spot
from ohscript.analysis.chart.hands import DEALS, DEALS_A_FLOP
from ohscript.analysis.chart.one_spot import ChartCell
from ohscript.analysis.chart.textures import TEXTURES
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
from ohscript.cli.options.workers import add_worker_options, read_workers
from ohscript.cli.output import FINE, Row, add_format_option, show_rows, tell
from ohscript.cli.progress import progress_bar
from ohscript.cli.reports.chart import show_chart, show_flops
from ohscript.errors import Error, did_you_mean
from ohscript.ranges.starting_hands import HANDS
from ohscript.runtime.decision import DEFAULT_BOT
from ohscript.runtime.range_step import SAMPLES

COLUMNS = (
    *("hand", "combos", "action", "share", "rule", "cards", "sampled"),
    *("reach", "chosen_by", "default_bot"),
)
ACTION_COLUMNS = ("action", "combos", "share", "ci95", "made", "draws", "air", "range")
MOST_SAMPLES = 10_000
MOST_DEALS = 300_000


def configure(parser: argparse.ArgumentParser) -> None:
    add_formula_argument(parser)
    add_spot_option(parser)
    parser.add_argument(
        "--all-hands", action="store_true", help="also those that hero's earlier actions rule out"
    )
    parser.add_argument("--range", default="", metavar="TEXT", help="chart only these hands")
    view = parser.add_mutually_exclusive_group()
    view.add_argument(
        "--hand", action="append", default=[], metavar="AKs", help="list how this hand is played"
    )
    view.add_argument("--actions", action="store_true", help="in JSON and CSV, a row an action")
    parser.add_argument("--rules", action="store_true", help="put each cell's line in the grid")
    parser.add_argument(
        "--samples",
        type=whole_number(1, MOST_SAMPLES),
        default=SAMPLES,
        metavar="N",
        help=f"draws for a hand that mixes at random (default: {SAMPLES})",
    )
    parser.add_argument(
        "--deals",
        type=whole_number(1, MOST_DEALS),
        metavar="N",
        help=f"Omaha hands to sample (default: {DEALS:,}, or {DEALS_A_FLOP} a flop of many)",
    )
    add_formula_options(parser)
    add_worker_options(parser)
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    hands = [_hand(text) for text in arguments.hand]
    session = start_session(load_player(arguments, arguments.formula), read_setup(arguments))
    options = ChartOptions(arguments.all_hands, arguments.range, arguments.samples, arguments.deals)
    with progress_bar(1) as advance:
        chart = chart_spot(
            session,
            arguments.spot,
            options,
            read_workers(arguments),
            lambda done: advance(done, "flops"),
            read_spot,
        )
    if hands and not (isinstance(chart, Chart) and chart.is_holdem):
        raise Error("--hand is for hold'em on one board; here, name the hands with --range")
    if arguments.format == "text" and not hands:
        if isinstance(chart, Chart):
            show_chart(chart, by_rule=arguments.rules)
        else:
            show_flops(chart)
        return FINE
    for note in chart.notes:
        tell(note)
    if arguments.actions:
        _show_actions(chart, arguments.format)
    elif isinstance(chart, FlopChart):
        _show_flop_rows(chart, arguments.format)
    else:
        _show_hand_rows(chart, hands, arguments.format)
    return FINE


def _hand(text: str) -> str:
    names = {hand.lower(): hand for hand in HANDS}
    if text.lower() not in names:
        hint = did_you_mean(text, names.values()) or ": write it as AA, AKs or AKo"
        raise Error(f"`{text}` is not one of the 169 hands{hint}")
    return names[text.lower()]


def _show_hand_rows(chart: Chart, hands: list[str], style: str) -> None:
    cells = [chart.cells[hand] for hand in hands or chart.cells if hand in chart.cells]
    if style == "json":
        show_rows(style, (), (cell.row() for cell in cells))
        return
    rows = [row for cell in cells for row in _share_rows(cell)]
    columns = [*COLUMNS, *(() if chart.is_holdem else ("group", "ci95"))]
    if style == "text":
        columns = ["hand", "combos", "reach", "action", "share", "rule", "cards"]
        columns += ["chosen_by"] if any(row.get("chosen_by") for row in rows) else []
        rows = [{**row, "rule": DEFAULT_BOT} if row.get("default_bot") else row for row in rows]
    show_rows(style, columns, rows, right=("combos", "reach", "share"))


def _share_rows(cell: ChartCell) -> Iterator[Row]:
    """A hand that does not arrive has one row, without an action."""
    if not cell.shares:
        yield cell._asdict()
    for way, share, cards in cell.shares:
        played = {"action": way.action.action, "share": round(share, 4), "cards": cards}
        yield cell._asdict() | way._asdict() | played


def _show_flop_rows(chart: FlopChart, style: str) -> None:
    rows, actions = chart.rows(), [action.action for action in chart.actions]
    if style == "csv":
        rows = [row | (dict.fromkeys(actions, 0) if row["reach"] else {}) for row in rows]
        rows = [row | row["actions"] for row in rows]
    show_rows(style, ("flop", *TEXTURES, "weight", "reach", *actions, "ci95", "default_bot"), rows)


def _show_actions(chart: Chart | FlopChart, style: str) -> None:
    rows = chart.to_dict()["actions"]
    if style == "csv":
        for row in rows:
            row |= {name: sum(hands.values()) for name, hands in row.get("makeup", {}).items()}
    show_rows(style, ACTION_COLUMNS, rows)
