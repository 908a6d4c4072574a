"""Strategies play each other, and the result comes with its uncertainty."""

from ohscript.tools.match.api import match
from ohscript.tools.match.standings import MatchResult, Standing

__all__ = ["MatchResult", "Standing", "match"]
