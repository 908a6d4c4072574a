"""Check a table map, and show what it tells a formula.

  ohscript tablemap 6max --title "Kitchen - No Limit 0.25/0.50"
  ohscript tablemap site.tm --set nchairs=9 --output site9.tm

The shipped maps are heads-up, 6max and 9max. Nothing reads a screen.
"""

import argparse
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from ohscript.cli.output import (
    FINE,
    FOUND_FAULTS,
    add_format_option,
    cell_text,
    counted,
    show,
    show_csv,
    show_json,
    tell,
)
from ohscript.errors import Error, did_you_mean

if TYPE_CHECKING:
    from ohscript.tablemap import TableMap


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("map", metavar="FILE", help="a .tm file, or a shipped map's name")
    parser.add_argument("--title", metavar="TEXT", help="a window title to read the stakes from")
    for option, metavar, words in (
        ("--region", "NAME=TEXT", "the text that a c0limits region shows, to read stakes from"),
        ("--set", "NAME=VALUE", "change or add a record, such as nchairs=9"),
    ):
        parser.add_argument(
            option, action="append", default=[], type=_pair, metavar=metavar, help=words
        )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write the map; only lines that --set names change"
    )
    add_format_option(parser)


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"write a name, `=` and a value, not {text!r}")
    return name.strip(), value


def run(arguments: argparse.Namespace) -> int:
    from ohscript.tablemap import TableMapError, load_tablemap

    try:
        tablemap = load_tablemap(arguments.map)
    except TableMapError as error:
        for finding in error.diagnostics:
            tell(finding)
        if arguments.format == "json":
            show_json(
                {"file": arguments.map, "diagnostics": [d.to_dict() for d in error.diagnostics]}
            )
        return FOUND_FAULTS
    for name, value in arguments.set:
        tablemap = tablemap.edited(name, value)
    facts = _settings(tablemap)
    if arguments.title is not None or arguments.region:
        facts |= _reading(tablemap, arguments.title or "", dict(arguments.region))
    for finding in tablemap.warnings:
        tell(finding)
    if arguments.output:
        tablemap.write(arguments.output, [tablemap.file])
        tell(f"wrote {arguments.output}")
    elif arguments.set:
        tell("nothing was saved: add `--output FILE`")
    if arguments.format == "json":
        show_json(facts | {"diagnostics": [d.to_dict() for d in tablemap.warnings]})
    else:
        _show_settings(facts, tablemap, arguments.format)
    return FINE


def _settings(tablemap: "TableMap") -> dict[str, object]:
    from ohscript.tablemap.records import KIND_NAMES

    return {
        "file": tablemap.file,
        "sitename": tablemap.sitename,
        "network": tablemap.network,
        "nchairs": tablemap.nchairs,
        "islobby": tablemap.islobby,
        "ispopup": tablemap.ispopup,
        "omaha": tablemap.omaha,
        "betsizeinterpretationmethod": tablemap.bet_size_method,
        "potmethod": tablemap.pot_method,
        "records": dict(Counter(KIND_NAMES[record.kind] for record in tablemap.records)),
        **tablemap.patterns,
    }


def _reading(tablemap: "TableMap", title: str, regions: Mapping[str, str]) -> dict[str, object]:
    from ohscript.game.game_type import game_type
    from ohscript.game.host import Host
    from ohscript.game.table import Limit
    from ohscript.tablemap.titles import cleaned

    known = [name for name in tablemap.patterns if name.startswith("c0")]
    for name in sorted(regions.keys() - known):
        raise Error(f"this map has no pattern for a region `{name}`{did_you_mean(name, known)}")
    stakes = tablemap.stakes(title, regions)
    host = Host(title=title, sitename=tablemap.sitename, buyin=float(stakes.buyin))
    kind = game_type(host, tablemap.nchairs)
    if not stakes.big_blind:
        tell("warning: no pattern of this map finds blinds in that text")
    return {
        "title": title,
        "cleaned_title": cleaned(title),
        "fits": tablemap.fits(title),
        "limit": stakes.limit,
        "lim": stakes.limit and list(Limit).index(stakes.limit),
        "sblind": stakes.small_blind or None,
        "bblind": stakes.big_blind or None,
        "big_bet": stakes.big_bet or None,
        "ante": stakes.ante,
        "buyin": stakes.buyin,
        "prizepool": stakes.prizepool or None,
        "prizepoolmultiplier": stakes.prizepoolmultiplier or None,
        "hand": stakes.hand or None,
        "istournament": kind.tournament,
        "ismtt": kind.mtt,
        "isdon": kind.double_or_nothing,
        "issng": kind.tournament and not (kind.mtt or kind.double_or_nothing),
    }


def _show_settings(facts: dict[str, object], tablemap: "TableMap", style: str) -> None:
    from ohscript.tablemap.table_map import BET_SIZE_CONVENTIONS

    def plain(value: object) -> object:
        if isinstance(value, dict):
            return ", ".join(
                counted(n, kind).replace("hashs", "hashes") for kind, n in value.items()
            )
        return ("no", "yes")[value] if isinstance(value, bool) else value

    facts = {name: plain(value) for name, value in facts.items() if value is not None}
    if style == "csv":
        show_csv(("name", "value"), ({"name": n, "value": value} for n, value in facts.items()))
        return
    method = tablemap.bet_size_method
    facts["betsizeinterpretationmethod"] = f"{method} (type {BET_SIZE_CONVENTIONS[method]})"
    width = max(map(len, facts))
    for name, value in facts.items():
        if name == "title":
            show()
        show(f"{name:<{width}}  {cell_text(value)}".rstrip())
