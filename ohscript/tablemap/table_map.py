"""A table map: the file as it was read, and what it tells a formula."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from ohscript.errors import Diagnostic, Error, FileError, did_you_mean
from ohscript.files import MEGABYTE, StrPath, lossless_codec, read_bytes, replacing, shipped_folder
from ohscript.game.state import GameState
from ohscript.game.table import MAX_CHAIRS, Limit
from ohscript.tablemap import titles
from ohscript.tablemap.records import (
    LAYOUTS,
    BadRecord,
    MapRecord,
    TableMapError,
    read_record,
    read_records,
    split_lines,
)
from ohscript.tablemap.restake import at_stakes
from ohscript.tablemap.titles import Stakes

MAX_SIZE = 32 * MEGABYTE
BET_SIZE_CONVENTIONS = {1: "the raise above a call", 2: "the chips added", 3: "the total raised to"}

_REQUIRED = (
    *("s$titletext", "s$sitename", "s$network", "s$nchairs", "s$ttlimits"),
    *("z$clientsizemin", "z$clientsizemax", "z$targetsize"),
)
_CHOICES = {
    "nchairs": range(2, MAX_CHAIRS + 1),
    "betsizeinterpretationmethod": range(1, 4),
    "potmethod": range(1, 4),
}
_FALLBACKS = {"nchairs": MAX_CHAIRS, "betsizeinterpretationmethod": 1, "potmethod": 1}
_NICKNAMES = {"hu": "headsup", "2max": "headsup"}


def shipped_names() -> list[str]:
    return sorted(file.stem for file in shipped_folder("tablemaps").glob("*.tm"))


def load_tablemap(source: StrPath) -> "TableMap":
    """From a `.tm` file, or by the name of a map that ohscript ships, such as `6max`."""
    path = tablemap_path(source)
    return TableMap(read_bytes(path, MAX_SIZE), os.fspath(path))


def tablemap_path(source: StrPath) -> Path:
    """A file wins over a shipped map of the same name."""
    path, name = Path(source), os.fspath(source)
    if not os.path.isfile(path) and path.name == name:  # noqa: PTH113
        shipped = {shipped.replace("-", ""): shipped for shipped in shipped_names()}
        wanted = re.sub("[-_ ]", "", name.lower().removesuffix(".tm"))
        if found := shipped.get(_NICKNAMES.get(wanted, wanted)):
            path = shipped_folder("tablemaps") / f"{found}.tm"
        elif not path.suffix and not os.path.exists(path):  # noqa: PTH110
            hint = did_you_mean(name, shipped.values()) or f": {', '.join(shipped.values())}"
            raise FileError(f"`{name}` is neither a file nor one of the shipped table maps{hint}")
    return path


class TableMap:
    """Immutable. `data` is the file, byte for byte, and `warnings` is what is odd in it."""

    def __init__(self, data: bytes, file: str = "table map") -> None:
        self.data, self.file = data, file
        self.records, findings = read_records(self._lines(), file)
        if any(finding.severity == "error" for finding in findings):
            raise TableMapError(findings)
        self._named = {f"{r.kind}${r.name}": r for r in self.records if r.kind in LAYOUTS}
        self.strings = {r.name: str(r.fields[0]) for r in self.records if r.kind == "s"}
        self.sitename = self.strings.get("sitename", "").lower()
        self.network = self.strings.get("network", "").lower()
        self.nchairs = self._choice("nchairs")
        self.bet_size_method = self._choice("betsizeinterpretationmethod")
        self.pot_method = self._choice("potmethod")
        self.islobby, self.ispopup = bool(self.number("islobby")), bool(self.number("ispopup"))
        self.omaha = "r$p0cardface2" in self._named or "r$p0cardface2rank" in self._named
        self.warnings = (*findings, *self._oddities())
        self._last_title = ("", False, Stakes())

    @cached_property
    def _codec(self) -> tuple[str, str]:
        return lossless_codec(self.data)

    def _lines(self) -> list[str]:
        try:
            return split_lines(self.data.decode(*self._codec))
        except UnicodeDecodeError:
            raise FileError(f"{self.file}: this is not a table map, or it is cut short") from None

    def number(self, name: str) -> int:
        """An `s$` record as a number: 1 for `true` or `yes`, else its leading digits, else 0."""
        text = self.strings.get(name, "")
        digits = re.match("[0-9]{1,18}", text)
        return int(digits[0]) if digits else int(text.lower() in ("true", "yes"))

    def _choice(self, name: str) -> int:
        return self.number(name) if self.number(name) in _CHOICES[name] else _FALLBACKS[name]

    def _series(self, stem: str) -> dict[str, str]:
        names = (stem, *(f"{stem}{number}" for number in range(10)))
        return {name: self.strings[name] for name in names if name in self.strings}

    @cached_property
    def patterns(self) -> dict[str, str]:
        """Those for the title, then those for text on the table, in the order tried."""
        return self._series("ttlimits") | self._series("c0limits")

    def _oddities(self) -> Iterator[Diagnostic]:
        def warning(code: str, message: str, name: str = "") -> Diagnostic:
            line = self._named[f"s${name}"].line if name else 0
            return Diagnostic(code, message, "warning", self.file, line)

        is_table = not (self.islobby or self.ispopup)
        for key in _REQUIRED:
            if is_table and key not in self._named:
                yield warning("missing-record", f"`{key}` is missing, which OpenHoldem requires")
        for name, choices in _CHOICES.items():
            if name in self.strings and self.number(name) not in choices:
                allowed = f"{choices[0]} to {choices[-1]}"
                message = f"`s${name}` is not {allowed}, so it counts as {_FALLBACKS[name]}"
                yield warning("bad-setting", message, name)
        for name, pattern in self.patterns.items():
            for part in titles.unknown_fields(pattern)[:1]:
                yield warning("bad-pattern", f"`{part}` is no field, and matches only itself", name)

    def fits(self, title: str) -> bool:
        """Whether OpenHoldem would choose this map for a window with that title."""
        wanted, unwanted = self._series("titletext").values(), self._series("!titletext").values()
        is_wanted = any(text in title if text else not title for text in wanted)
        return is_wanted and not any(text in title for text in unwanted)

    def stakes(
        self, title: str, regions: Mapping[str, str] | None = None, *, fixed_limit: bool = False
    ) -> Stakes:
        """What the title says, and then the text that the `c0limits…` regions show, by name."""
        texts = (
            (pattern, title if name.startswith("tt") else (regions or {}).get(name, ""))
            for name, pattern in self.patterns.items()
        )
        return titles.read_stakes(texts, fixed_limit=fixed_limit)

    def apply(self, state: GameState) -> GameState:
        """The state with this map's settings, and with what the map reads in the state's title."""
        host, fixed_limit = state.host, state.table.limit is Limit.FIXED_LIMIT
        last = self._last_title
        if last[:2] != (host.title, fixed_limit):
            stakes = self.stakes(host.title, fixed_limit=fixed_limit)
            last = self._last_title = (host.title, fixed_limit, stakes)
        stakes = last[2]
        host = host._replace(
            nchairs=self.nchairs,
            sitename=self.sitename or host.sitename,
            network=self.network or host.network,
            islobby=self.islobby,
            ispopup=self.ispopup,
            buyin=host.buyin or float(stakes.buyin),
            prizepool=host.prizepool or float(stakes.prizepool),
            prizepoolmultiplier=host.prizepoolmultiplier or float(stakes.prizepoolmultiplier),
        )
        return at_stakes(GameState(state.betting, state.hero, state.hole, host), stakes)

    def typed_amount(self, state: GameState, raise_to: Decimal) -> Decimal:
        """The number that this site's bet box takes for a raise to `raise_to`."""
        bet = state.table.money(state.betting.bets[state.hero])
        return raise_to - {1: bet + state.to_call, 2: bet, 3: Decimal(0)}[self.bet_size_method]

    def edited(self, name: str, value: str) -> "TableMap":
        """A copy with one `s$`, `z$` or `r$` record replaced or added, and no other change.

        A `name` without `$` is a string's.
        """
        key = name if "$" in name else f"s${name}"
        if not re.fullmatch(r"[szr]\$\S+", key) or re.search("[\r\n]", value):
            raise Error(f"`{name}` cannot be set: it takes an `s$`, `z$` or `r$` name and one line")
        try:
            record = read_record(f"{key} {value}".strip())
            return TableMap("".join(self._with(record)).encode(*self._codec), self.file)
        except (BadRecord, UnicodeEncodeError) as fault:
            reason = fault if isinstance(fault, BadRecord) else f"the file is in {self._codec[0]}"
            raise Error(f"`{key}` cannot be `{value}`: {reason}") from None

    def _with(self, record: MapRecord) -> list[str]:
        lines, old = self._lines(), self._named.get(f"{record.kind}${record.name}")
        if old:
            lines[old.line - 1] = str(record) + _line_end(lines[old.line - 1])
            return lines
        newline = _line_end(lines[0]) or "\r\n"
        place = max((r.line for r in self.records if r.kind == record.kind), default=len(lines))
        if not _line_end(lines[place - 1]):
            lines[place - 1] += newline
        lines.insert(place, str(record) + newline)
        return lines

    def write(self, path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
        with replacing(path, inputs) as file:
            file.write(self.data)


def _line_end(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
