"""Run hand histories through a formula, and compare its decisions with what was played.

ohscript replay six-max session.txt
ohscript replay bot.ohf HandHistory --summary --html report.html
ohscript replay bot.ohf HandHistory --cash --since 2024-03-01 --rule 41 --disagreements
ohscript replay bot.ohf session.txt --hand 1234 --step
ohscript replay bot.ohf session.txt --show prwin,StackSize --format csv
"""

import argparse
from collections.abc import Generator
from contextlib import closing
from functools import partial

from ohscript.analysis.coverage import coverage_fields
from ohscript.analysis.replay import Replay, ReplayOptions, Report, Row
from ohscript.analysis.replay.filters import read_filters, words_of
from ohscript.analysis.replay.rows import VIEWS_BY_RULE
from ohscript.analysis.replay.search import Search
from ohscript.cli.options.formula import (
    SHOWN_WARNINGS,
    add_formula_argument,
    add_formula_options,
    load_player,
    read_setup,
    setup_files,
)
from ohscript.cli.options.numbers import whole_number
from ohscript.cli.options.players import add_player_options
from ohscript.cli.options.workers import add_worker_options, read_workers
from ohscript.cli.output import (
    FINE,
    FOUND_FAULTS,
    add_format_option,
    counted,
    printable,
    show,
    show_json,
    show_rows,
    tell,
)
from ohscript.cli.progress import SORTING, progress_bar
from ohscript.cli.reports import replay_turns
from ohscript.cli.reports.replay import brief_report, full_report
from ohscript.errors import Error
from ohscript.files import output_file
from ohscript.play.driver import Heroes
from ohscript.runtime.strategy import Strategy

EXAMPLES = 10
EXAMPLES_ON_PAGE = 300
HANDS_ON_PAGE = 2000
_FILTERS = (
    *("hand", "game", "limit", "tournament", "seats", "stakes", "since", "until", "position"),
    *("street", "turn", "rule"),
)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_formula_argument(parser)
    add("histories", nargs="+", metavar="HISTORY", help="a file, folder, zip or gzip file, or -")
    add("--show", action="append", default=[], metavar="SYM,...", help="values to add to each turn")
    add("--strict", action="store_true", help="exit with 1 if a hand is skipped")

    add_player_options(parser)

    each = "(each takes a list, such as {})".format
    group = parser.add_argument_group(f"which hands {each('nl,pl')}")
    listed = partial(group.add_argument, action="append", default=[])
    listed("--hand", metavar="ID", help="or FILE:LINE")
    listed("--game", help="holdem, omaha or omaha_hilo")
    listed("--limit", help="nl, pl or fl")
    listed("--seats", metavar="N", help="the table's size")
    listed("--stakes", metavar="SB/BB", help="such as 0.25/0.50, or the big blind alone")
    listed("--position", help="such as UTG or BB")
    add = group.add_mutually_exclusive_group().add_argument
    add("--cash", dest="tournament", action="store_const", const=False, help="cash games only")
    add("--tournament", action="store_const", const=True, help="tournaments only")
    group.add_argument("--since", metavar="DAY", help="the first day, such as 2024-03-09")
    group.add_argument("--until", metavar="DAY", help="the last day")

    add = parser.add_argument_group(f"which turns {each('turn,river')}").add_argument
    listed = partial(add, action="append", default=[])
    listed("--street", help="preflop to river")
    listed("--turn", metavar="N", help="by action index")
    listed("--rule", metavar="LINE", help="where that rule fires; in a library, FILE:LINE")
    add("--disagreements", action="store_true", help="list only turns where the two differ")

    output = parser.add_argument_group("what to show (default: each turn, then the report)")
    add = output.add_mutually_exclusive_group().add_argument
    add("--summary", action="store_true", help="the report alone")
    add("--coverage", action="store_true", help="how often each rule was reached and fired")
    add("--step", action="store_true", help="walk through --hand, or the largest disagreement")
    add("--as-tests", action="store_true", help="each turn as a spot test of the decision")
    add("--played-as-tests", action="store_true", help="the same, expecting what was played")
    output.add_argument("--html", metavar="FILE", help="write the report as a page with a viewer")
    output.add_argument(
        "--search", default="", metavar="TEXT", help="give the viewer only hands with these words"
    )
    output.add_argument(
        "--top",
        type=whole_number(0),
        metavar="N",
        help=f"the lists' length (default: {EXAMPLES}; hands on the page: {HANDS_ON_PAGE:,})",
    )
    add_format_option(parser)
    add_formula_options(parser)
    add_worker_options(parser)


def _options(arguments: argparse.Namespace, strategy: Strategy) -> ReplayOptions:
    filters = read_filters(strategy.program, **{name: vars(arguments)[name] for name in _FILTERS})
    as_text = arguments.format == "text"
    tests = arguments.as_tests or arguments.played_as_tests
    if arguments.step and (not as_text or len(filters.hands) > 1):
        raise Error("--step walks through one hand, as text")
    if arguments.search and not (arguments.html or arguments.step):
        raise Error("--search picks the hands of --html or --step")
    if arguments.summary and arguments.format == "csv":
        raise Error("the report is several tables, so it has no CSV: use --format json")
    report_only = arguments.summary or arguments.coverage or arguments.step
    page_only = arguments.html and as_text and not tests
    top = arguments.top
    views = (HANDS_ON_PAGE if top is None else top) if arguments.html else 0
    if top is None:
        top = EXAMPLES_ON_PAGE if arguments.html else EXAMPLES
    listed = ReplayOptions(
        heroes=Heroes(tuple(arguments.hero), arguments.all_players),
        show=tuple(dict.fromkeys(words_of(arguments.show))),
        filters=filters,
        rows="disagreements" if arguments.disagreements else "all",
        tests="played" if arguments.played_as_tests else "decision" if tests else None,
        examples=top,
        views=max(views, arguments.step),
        # A --top that is given is also the most hands that the page may give away.
        views_by_rule=VIEWS_BY_RULE if views and arguments.top is None else 0,
        search=Search(arguments.search),
    )
    return listed._replace(rows="none") if report_only or page_only else listed


def run(arguments: argparse.Namespace) -> int:
    strategy = load_player(arguments, arguments.formula)
    wanted, workers = _options(arguments, strategy), read_workers(arguments)
    setup = read_setup(arguments)
    replay = Replay(strategy, arguments.histories, setup, wanted, workers)
    if workers.parallel and replay.remembered:
        names = ", ".join(replay.remembered[:3]) + ", ..." * (len(replay.remembered) > 3)
        tell(f"note: the hands run in sequence, since earlier hands matter to {names}")
    inputs = (*strategy.files, *replay.reading.sources.files, *setup_files(arguments))
    # The page is opened first, so that a bad name is found before a long run.
    with output_file(arguments.html, inputs) as page, closing(_rows(replay, wanted)) as rows:
        replay_turns.show_turns(arguments.format, rows, wanted)
        report = replay.report()
        if page:
            from ohscript.web.replay_page import report_page

            text = printable("\n".join(full_report(report, EXAMPLES)))
            page.write(report_page(report, arguments.histories, text))
    _show_ending(arguments, wanted, report)
    return FOUND_FAULTS if report.failures or (arguments.strict and report.skipped) else FINE


def _rows(replay: Replay, wanted: ReplayOptions) -> Generator[Row, None, None]:
    bar = progress_bar(1, streaming=wanted.rows != "none")
    with bar as advance, closing(replay.run()) as run:
        replay.while_sorting(lambda share: advance(share, SORTING))
        for events in run:
            for event in events:
                if isinstance(event, Row):
                    yield event
                else:
                    tell(event)
            advance(replay.progress, counted(replay.tally.hands, "hand"))


def _show_ending(arguments: argparse.Namespace, wanted: ReplayOptions, report: Report) -> None:
    for warning in report.warnings[:SHOWN_WARNINGS]:
        tell(warning)
    if hidden := len(report.warnings[SHOWN_WARNINGS:]):
        tell(f"and {counted(hidden, 'more warning')}: --html and --summary --format json list all")
    top = EXAMPLES if arguments.top is None else arguments.top
    if arguments.step:
        from ohscript.cli.reports.replay_step import walk_through
        from ohscript.web.replayed_hands import replayed_view

        if not report.shown:
            raise Error("; ".join(("there is no turn to step through", *report.notes)))
        walk_through(replayed_view(report.shown[0]))
    elif arguments.summary and arguments.format == "json":
        show_json(report.fields())
    elif arguments.format == "text" and not (arguments.coverage or wanted.tests):
        show("\n".join(full_report(report, top)))
    else:
        if arguments.coverage:
            columns = ("file", "line", "function", "reached", "fired", "text")
            counts = map(coverage_fields, report.coverage)
            show_rows(arguments.format, columns, counts, right=("line", "reached", "fired"))
        tell("\n".join(brief_report(report)))
    if arguments.html:
        tell(f"wrote {arguments.html}")
