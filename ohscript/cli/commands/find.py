"""Find spots in which a rule fires, a condition holds or an action is played.

  ohscript find bot.ohf --line 41
  ohscript find bot.ohf --where HaveNuts --action fold
  ohscript find bot.ohf --as-tests

With none of --line, --where and --action it looks for a spot for every rule, and lists the rules
that it did not reach. `decide` confirms each spot, given the same options. In "raise 3" the amount
is in big blinds. The exit status is 1 if no spot is found.
"""

import argparse
from collections.abc import Iterator

from ohscript.analysis.find.question import Question
from ohscript.analysis.find.result import FindResult, FoundSpot, Miss
from ohscript.analysis.find.search import TRIES_A_RULE, USUAL_TRIES, SpotSearch
from ohscript.cli.options.formula import (
    add_formula_argument,
    add_formula_options,
    line_and_file,
    load_player,
    read_setup,
)
from ohscript.cli.options.numbers import whole_number
from ohscript.cli.output import (
    FINE,
    FOUND_FAULTS,
    INTERRUPTED,
    add_format_option,
    cell_text,
    counted,
    show,
    show_rows,
    start_on_new_line,
    tell,
)
from ohscript.cli.progress import progress_bar
from ohscript.errors import Error
from ohscript.runtime.rules import Rule
from ohscript.runtime.wording import no_rule_text, short_action, short_place, shortened

COLUMNS = (
    *("spot", "action", "amount", "rule", "all_in"),
    *("decided_by", "default_bot", "given", "own_line"),
)
_LONGEST_RULE = 160


def configure(parser: argparse.ArgumentParser) -> None:
    add_formula_argument(parser)
    add = parser.add_argument
    add("--line", type=line_and_file, metavar="N", help="of a rule; FILE:N for a library's")
    add("--where", metavar="EXPR", help='a condition, such as "HaveNuts AND IsRiver"')
    add("--action", metavar="A", help='fold, check, call, raise, all-in, "call or raise", ...')
    add(
        "--table",
        action="append",
        default=[],
        metavar="TEXT",
        help='as in a spot, such as "9max 40bb" or PLO (default: the formula\'s own game)',
    )
    add("--own-line", action="store_true", help="hero's earlier moves must be the formula's")
    add(
        "--tries",
        type=whole_number(1),
        metavar="N",
        help=f"the most spots to decide (default: {USUAL_TRIES}, or {TRIES_A_RULE} for each rule)",
    )
    add("--as-tests", action="store_true", help="print spot tests, for a .spots file")
    add_formula_options(parser)
    add_format_option(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.as_tests and arguments.format != "text":
        raise Error("--as-tests prints the lines of a .spots file, so it takes no --format")
    strategy, setup = load_player(arguments, arguments.formula), read_setup(arguments)
    line, file = arguments.line or (None, "")
    question = Question(
        strategy.program, line, file, arguments.where, arguments.action, setup.given
    )
    search = SpotSearch(
        strategy, setup, question, arguments.table, arguments.tries, own_line=arguments.own_line
    )
    status = FINE
    try:
        with progress_bar(search.most_tries) as advance:
            for _ in search.run():
                advance(search.tries, f"{len(search.finds):,} found")
    except KeyboardInterrupt:
        tell("stopped early; this is the result so far")
        status = INTERRUPTED
    result = search.result()
    is_report = arguments.format == "text" and not arguments.as_tests
    if is_report:
        for spot in result.spots:
            show("\n".join((*_spot_lines(spot), "")))
    elif arguments.as_tests:
        start_on_new_line()
        if arguments.seed:
            show(f"// Run these with --seed {arguments.seed}.")
        for spot in result.spots:
            show(_test_line(spot))
    elif arguments.format == "json":
        show_rows("json", COLUMNS, result.rows())
    else:
        show_rows("csv", COLUMNS, map(_csv_row, result.spots))
    say = show if is_report else tell
    for miss in result.missed:
        say("\n".join((*_miss_lines(miss), "")))
    for failure in result.failures:
        tell(f"warning: some spots could not be decided: {failure}")
    say(_totals(result, question))
    return status or (FINE if result else FOUND_FAULTS)


def _heading(rule: Rule) -> str:
    return f"{short_place(rule)}: {shortened(rule.text, _LONGEST_RULE)}"


def _pins(spot: FoundSpot) -> str:
    return " ".join(f"--set {name}={cell_text(value)}" for name, value in spot.given.items())


def _spot_lines(spot: FoundSpot) -> Iterator[str]:
    default_bot = spot.decision.default_bot
    yield _heading(spot.rule) if spot.rule else no_rule_text(default_bot)
    yield f"  {spot.spot} => {short_action(spot.decision)}"
    if spot.rule and default_bot:
        yield f"  {default_bot}"
    if spot.given:
        yield f"  needs what a spot cannot say: {_pins(spot)}"
    if not spot.own_line:
        yield "  the formula itself would have played hero's earlier turns otherwise"


def _test_line(spot: FoundSpot) -> str:
    test = f"{spot.spot} => {short_action(spot.decision)}  // {spot.place}"
    return f"// {test}, only with {_pins(spot)}" if spot.given else test


def _csv_row(spot: FoundSpot) -> dict[str, object]:
    texts = {"rule": spot.rule, "decided_by": spot.decision.rule, "given": _pins(spot)}
    return spot.to_dict() | texts | {"default_bot": spot.decision.default_bot}


def _miss_lines(miss: Miss) -> Iterator[str]:
    yield f"not reached: {_heading(miss.rule)}" if miss.rule else "no such spot was found"
    yield f"  {miss.reason}"
    if miss.nearest:
        yield f"  nearest: {miss.nearest}"


def _totals(result: FindResult, question: Question) -> str:
    found = counted(len(result.spots), "spot")
    if question.is_for_every_rule:
        found = (
            f"{len(result.spots):,} of {counted(len(result.spots) + len(result.missed), 'rule')}"
        )
        found += " reached"
        if dead := sum(miss.is_dead for miss in result.missed):
            found += f", and {dead:,} can never fire"
    tried = f" Tried {counted(result.tries, 'spot')}, starting from hands at: {result.tables}"
    return f"{found}.{tried if result.tries else ''}"
