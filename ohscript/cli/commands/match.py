"""Play strategies against each other, and say who wins and how sure that is.

  ohscript match mine.ohf six-max --hands 20000
  ohscript match mine.ohf always-call random --seats 6 --until-ci 20
  ohscript match --compare old.ohf new.ohf six-max --seats 6
  ohscript match sit-and-go random --sng --seats 6

A player is a formula file, a shipped strategy's name, or a baseline: always-call, always-fold,
always-raise or random. Ctrl-C prints the result so far.
"""

import argparse
import re
import sys
from contextlib import closing, suppress
from os.path import realpath

from ohscript.analysis.match import MatchResult, api, summary
from ohscript.analysis.match.plan import Plan, make_plan
from ohscript.cli.options.formula import add_formula_options, read_setup, setup_files
from ohscript.cli.options.table import add_table_options, read_entrants, read_table
from ohscript.cli.options.workers import add_worker_options, read_workers
from ohscript.cli.output import (
    FINE,
    FOUND_FAULTS,
    INTERRUPTED,
    add_format_option,
    show,
    show_rows,
    tell,
)
from ohscript.cli.progress import progress_bar
from ohscript.cli.reports.match import match_columns, match_report
from ohscript.errors import Error
from ohscript.files import output_file
from ohscript.web.match_page import match_page


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("players", nargs="*", metavar="PLAYER")
    add(
        "--compare",
        nargs=2,
        metavar=("OLD", "NEW"),
        help="each plays the PLAYERs, on the same deals",
    )
    add("--hands", type=int, metavar="N", help=f"hands to play (default: {api.USUAL_HANDS:,})")
    add("--until-ci", type=float, metavar="X", help="stop once the interval is within X either way")

    add_table_options(parser)

    add = parser.add_argument_group("sit-and-go").add_argument
    add("--sng", action="store_true", help="play tournaments, with rising blinds and prizes")
    add("--tournaments", type=int, metavar="N", help=f"default: {api.USUAL_TOURNAMENTS}")
    add("--prizes", type=_numbers, metavar="50/30/20", help="default: by the number of seats")
    add(
        "--level-hands",
        type=int,
        default=10,
        metavar="N",
        help="hands in a blind level (default: 10)",
    )

    add = parser.add_argument_group("output").add_argument
    add("--html", metavar="FILE", help="also write a page with the winnings chart")
    add("--log", metavar="FILE", help="also write every hand, as PHHS")
    add("--hand", metavar="NUMBER", help="only print this hand of the match, as PHH")
    add("--coverage", action="store_true", help="list every rule, not only the first few")
    add_format_option(parser)

    add = parser.add_argument_group("scoring").add_argument
    add("--no-duplicate", action="store_true", help="play each deal once, without rotating seats")
    add("--no-equity", action="store_true", help="score all-in hands by the board that came")
    add_formula_options(parser)
    add_worker_options(parser)


def _numbers(text: str) -> list[float]:
    if not re.fullmatch(r"\d+(\.\d+)?([/,]\d+(\.\d+)?)*", text):
        raise argparse.ArgumentTypeError(
            f"write numbers with slashes, as in 50/30/20, not {text!r}"
        )
    return [float(number) for number in re.split("[/,]", text)]


def _plan(arguments: argparse.Namespace) -> Plan:
    sng = arguments.sng or arguments.tournaments is not None
    if sng and arguments.hands is not None:
        raise Error("a sit-and-go match is counted in --tournaments, not --hands")
    players = [*(arguments.compare or ()), *arguments.players]
    return make_plan(
        read_entrants(arguments, players),
        read_setup(arguments),
        compare=bool(arguments.compare),
        **read_table(arguments),
        sng=sng,
        prizes=arguments.prizes,
        level_hands=arguments.level_hands,
        duplicate=not arguments.no_duplicate,
        all_in_equity=not arguments.no_equity,
    )


def run(arguments: argparse.Namespace) -> int:
    plan = _plan(arguments)
    if arguments.hand:
        hands = api.one_hand(plan, arguments.hand)
        for number, text in enumerate(hands, start=1):
            show(f"[{number}]\n{text}" if len(hands) > 1 else text.rstrip())
        return FINE
    inputs = [*api.formula_files(plan), *setup_files(arguments)]
    if arguments.log and arguments.html and realpath(arguments.log) == realpath(arguments.html):
        raise Error("--log and --html name the same file")
    result = MatchResult(plan)
    # Both files are opened first, so that a bad name is not found out after an hour's play.
    with output_file(arguments.html, inputs) as page:
        finished = _play(result, arguments, inputs)
        if page:
            page.write(match_page(result))
    for warning in result.warnings:
        tell(warning)
    if not finished:
        tell("interrupted: this is the result so far" if result.trials else "interrupted")
    if result.trials and arguments.format == "text":
        for line in match_report(result, sys.maxsize if arguments.coverage else 5):
            show(line)
    elif result.trials:
        show_rows(arguments.format, match_columns(result), result.rows())
        if result.failed:
            tell(summary.verdict(result))
    return INTERRUPTED if not finished else FOUND_FAULTS if result.failed else FINE


def _play(result: MatchResult, arguments: argparse.Namespace, inputs: list[str]) -> bool:
    """False if it was interrupted. The log keeps the hands that were played."""
    asked = arguments.hands if arguments.tournaments is None else arguments.tournaments
    trials = api.trials_wanted(result.plan, asked, arguments.until_ci)
    with (
        output_file(arguments.log, inputs) as log,
        progress_bar(trials) as advance,
        suppress(KeyboardInterrupt),
        closing(
            api.play(result, trials, arguments.until_ci, read_workers(arguments), log)
        ) as blocks,
    ):
        for _ in blocks:
            advance(result.trials, summary.so_far(result))
        return True
    return False
