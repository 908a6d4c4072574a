"""Run hand histories through a formula, and compare its decisions with what was played.

ohscript replay six-max session.txt
ohscript replay bot.ohf HandHistory --summary --html report.html
ohscript replay bot.ohf session.txt --hand 1234 --step
ohscript replay bot.ohf session.txt --show prwin,StackSize --format csv
"""

import argparse
from collections.abc import Generator
from contextlib import closing

from ohscript.analysis.coverage import coverage_fields
from ohscript.analysis.replay import Options, Replay, Report, Row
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
from ohscript.cli.progress import progress_bar
from ohscript.cli.reports import replay_turns
from ohscript.cli.reports.replay import brief_report, full_report
from ohscript.errors import Error, did_you_mean
from ohscript.files import output_file
from ohscript.game.moves import STREET_NAMES
from ohscript.game.positions import position_spellings
from ohscript.game.table import MAX_CHAIRS
from ohscript.play.driver import Heroes

EXAMPLES = 10
EXAMPLES_ON_PAGE = 300


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_formula_argument(parser)
    add("histories", nargs="+", metavar="HISTORY", help="a file, folder, zip or gzip file, or -")
    add("--show", action="append", default=[], metavar="SYM,...", help="values to add to each turn")
    add("--strict", action="store_true", help="exit with 1 if a hand is skipped")

    add_player_options(parser)

    add = parser.add_argument_group(
        "which turns (each takes a list, such as turn,river)"
    ).add_argument
    add("--hand", action="extend", default=[], type=_words, metavar="ID", help="or FILE:LINE")
    add("--street", action="extend", default=[], type=_streets, help="preflop to river")
    add("--position", action="extend", default=[], type=_positions, help="such as UTG or BB")
    add("--turn", action="extend", default=[], type=_numbers, metavar="N", help="by action index")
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
        "--top",
        type=whole_number(0),
        metavar="N",
        help=f"the length of the report's lists (default: {EXAMPLES}; page: {EXAMPLES_ON_PAGE})",
    )
    add_format_option(parser)
    add_formula_options(parser)
    add_worker_options(parser)


def _words(text: str) -> list[str]:
    return [word for word in map(str.strip, text.split(",")) if word]


def _among(words: list[str], choices: list[str], what: str) -> list[str]:
    for word in words:
        if word not in choices:
            raise argparse.ArgumentTypeError(f"`{word}` is not {what}{did_you_mean(word, choices)}")
    return words


def _streets(text: str) -> list[str]:
    return _among(_words(text.lower()), [*STREET_NAMES.values()], "preflop, flop, turn or river")


def _positions(text: str) -> list[str]:
    names = [*position_spellings(MAX_CHAIRS)]
    return _among(_words(text.upper()), names, "a position such as UTG, CO, BTN or BB")


def _numbers(text: str) -> list[int]:
    return [*map(whole_number(0), _words(text))]


def _options(arguments: argparse.Namespace) -> Options:
    as_text = arguments.format == "text"
    tests = arguments.as_tests or arguments.played_as_tests
    if arguments.step and (not as_text or len(arguments.hand) > 1):
        raise Error("--step walks through one hand, as text")
    if arguments.summary and arguments.format == "csv":
        raise Error("the report is several tables, so it has no CSV: use --format json")
    report_only = arguments.summary or arguments.coverage or arguments.step
    page_only = arguments.html and as_text and not tests
    top = arguments.top
    if top is None:
        top = EXAMPLES_ON_PAGE if arguments.html else EXAMPLES
    listed = Options(
        heroes=Heroes(tuple(arguments.hero), arguments.all_players),
        show=tuple(dict.fromkeys(text for words in arguments.show for text in _words(words))),
        hands=frozenset(name.removeprefix("#") for name in arguments.hand),
        streets=frozenset(arguments.street),
        positions=frozenset(arguments.position),
        action_indexes=frozenset(arguments.turn),
        rows="disagreements" if arguments.disagreements else "all",
        tests="played" if arguments.played_as_tests else "decision" if tests else None,
        examples=top,
        views=max(top if arguments.html else 0, arguments.step),
    )
    return listed._replace(rows="none") if report_only or page_only else listed


def run(arguments: argparse.Namespace) -> int:
    wanted, workers = _options(arguments), read_workers(arguments)
    strategy = load_player(arguments, arguments.formula)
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


def _rows(replay: Replay, wanted: Options) -> Generator[Row, None, None]:
    bar = progress_bar(1, streaming=wanted.rows != "none")
    with bar as advance, closing(replay.run()) as run:
        for events in run:
            for event in events:
                if isinstance(event, Row):
                    yield event
                else:
                    tell(event)
            advance(replay.progress, counted(replay.tally.hands, "hand"))


def _show_ending(arguments: argparse.Namespace, wanted: Options, report: Report) -> None:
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
