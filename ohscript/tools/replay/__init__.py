"""Real hands through a formula: each turn beside what was played, and a report on them all."""

from ohscript.tools.replay.report import Report
from ohscript.tools.replay.rows import Options, Row
from ohscript.tools.replay.run import Replay
from ohscript.tools.replay.sessions import Sessions

__all__ = ["Options", "Replay", "Report", "Row", "Sessions"]
