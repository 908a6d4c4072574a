"""Real hands through a formula: each turn beside what was played, and a report on them all."""

from ohscript.analysis.replay.report import Report
from ohscript.analysis.replay.rows import ReplayOptions, Row
from ohscript.analysis.replay.run import Replay

__all__ = ["Replay", "ReplayOptions", "Report", "Row"]
