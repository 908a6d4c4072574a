"""Strategies play each other, and the result comes with its uncertainty."""

from ohscript.analysis.match.api import match
from ohscript.analysis.match.standings import MatchResult, Standing

__all__ = ["MatchResult", "Standing", "match"]
