"""Finds the rules of a formula that lose money, and what to write instead."""

from ohscript.analysis.leaks.api import leaks
from ohscript.analysis.leaks.result import Leak, LeaksResult

__all__ = ["Leak", "LeaksResult", "leaks"]
