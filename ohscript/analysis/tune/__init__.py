"""Finds the best values of a formula's constants."""

from ohscript.analysis.tune.api import tune
from ohscript.analysis.tune.result import TunedConstant, TuneResult

__all__ = ["TuneResult", "TunedConstant", "tune"]
