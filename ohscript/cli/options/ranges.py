"""The options of every command that reads ranges, and the names that they define."""

import argparse
import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ohscript.ranges.reading import Definition


def add_range_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dialect",
        choices=("auto", "generic", "common", "solver", "list"),
        type=str.lower,
        default="auto",
        help="generic is ProPokerTools', common is `AKs,QQ+`, solver is `AA,QQ:0.5`, "
        "list reads a list section's body (default: auto)",
    )
    parser.add_argument(
        "--ranking",
        choices=("balanced", "equity"),
        type=str.lower,
        default="balanced",
        help="a bare percent ranks hands for a full ring, or by equity against a random hand",
    )
    parser.add_argument(
        "--define",
        action="append",
        default=[],
        type=_definition,
        metavar="NAME=RANGE",
        help="give $NAME a meaning",
    )
    parser.add_argument("--formula", metavar="FILE", help="whose lists may be used, as $listName")


def _definition(text: str) -> tuple[str, str]:
    found = re.fullmatch(r"\s*\$?([A-Za-z0-9_]+)\s*=(.*)", text, re.DOTALL)
    if not found:
        raise argparse.ArgumentTypeError(f"write a name and a range, as in big=QQ+, not {text!r}")
    return found[1], found[2]


def read_definitions(arguments: argparse.Namespace) -> dict[str, "Definition"]:
    from ohscript.ranges.reading import Definition

    definitions = {}
    if arguments.formula:
        from ohscript.authoring.formula_parts import lists_as_ranges
        from ohscript.language import read_formula

        definitions = lists_as_ranges(read_formula(arguments.formula).definitions)
    return definitions | {name: Definition(text) for name, text in arguments.define}
