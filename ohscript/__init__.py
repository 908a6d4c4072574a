"""Run, explain and test OpenHoldem poker formulas, offline.

The names in `__all__` are the public interface; the modules below are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ohscript.errors import (
    CardError,
    Diagnostic,
    Error,
    FileError,
    FormulaError,
    FormulaWarning,
    HistoryError,
    LimitError,
    RangeError,
    StateError,
)
from ohscript.version import VERSION as __version__

if TYPE_CHECKING:
    from ohscript.analysis.diff.api import diff
    from ohscript.analysis.diff.run import DiffReport
    from ohscript.analysis.exploit import ExploitResult, exploit
    from ohscript.analysis.find import FindResult, find
    from ohscript.analysis.leaks import Leak, LeaksResult, leaks
    from ohscript.analysis.match import MatchResult, Standing, match
    from ohscript.analysis.replay.api import ReplayResult, replay
    from ohscript.analysis.tune import TunedConstant, TuneResult, tune
    from ohscript.authoring.reload.hot_reload import FormulaVersion, HotReload
    from ohscript.game.hand import Hand, Turn
    from ohscript.game.moves import Action, Play
    from ohscript.game.state import GameState
    from ohscript.histories import SkippedHandWarning, read_hands
    from ohscript.odds.batch import pokervals
    from ohscript.odds.equity import Equity, equity
    from ohscript.odds.icm import icm
    from ohscript.ranges.range import Range
    from ohscript.runtime.decision import Decision
    from ohscript.runtime.rules import Rule
    from ohscript.runtime.session import Session
    from ohscript.runtime.strategy import Strategy, evaluate, load, loads
    from ohscript.symbols.statistics.tally import Statistics
    from ohscript.tablemap import TableMap, TableMapError, load_tablemap

# These load when first used, so that a command pays only for what it needs.
_LAZY = {
    "game.hand": ("Hand", "Turn"),
    "game.moves": ("Action", "Play"),
    "game.state": ("GameState",),
    "histories": ("SkippedHandWarning", "read_hands"),
    "odds.batch": ("pokervals",),
    "odds.equity": ("Equity", "equity"),
    "odds.icm": ("icm",),
    "ranges.range": ("Range",),
    "runtime.decision": ("Decision",),
    "runtime.rules": ("Rule",),
    "runtime.session": ("Session",),
    "runtime.strategy": ("Strategy", "evaluate", "load", "loads"),
    "symbols.statistics.tally": ("Statistics",),
    "tablemap": ("TableMap", "TableMapError", "load_tablemap"),
    "analysis.diff.api": ("diff",),
    "analysis.diff.run": ("DiffReport",),
    "analysis.replay.api": ("ReplayResult", "replay"),
    "analysis.find": ("FindResult", "find"),
    "analysis.leaks": ("Leak", "LeaksResult", "leaks"),
    "analysis.exploit": ("ExploitResult", "exploit"),
    "analysis.match": ("MatchResult", "Standing", "match"),
    "analysis.tune": ("TunedConstant", "TuneResult", "tune"),
    "authoring.reload.hot_reload": ("HotReload", "FormulaVersion"),
}

__all__ = [
    "Action",
    "CardError",
    "Decision",
    "Diagnostic",
    "DiffReport",
    "Equity",
    "Error",
    "ExploitResult",
    "FileError",
    "FindResult",
    "FormulaError",
    "FormulaVersion",
    "FormulaWarning",
    "GameState",
    "Hand",
    "HistoryError",
    "HotReload",
    "Leak",
    "LeaksResult",
    "LimitError",
    "MatchResult",
    "Play",
    "Range",
    "RangeError",
    "ReplayResult",
    "Rule",
    "Session",
    "SkippedHandWarning",
    "Standing",
    "StateError",
    "Statistics",
    "Strategy",
    "TableMap",
    "TableMapError",
    "TuneResult",
    "TunedConstant",
    "Turn",
    "__version__",
    "diff",
    "equity",
    "evaluate",
    "exploit",
    "find",
    "icm",
    "leaks",
    "load",
    "load_tablemap",
    "loads",
    "match",
    "pokervals",
    "read_hands",
    "replay",
    "tune",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                value = globals()[name] = getattr(import_module(f"ohscript.{module}"), name)
                return value
        raise AttributeError(f"module 'ohscript' has no attribute {name!r}")
