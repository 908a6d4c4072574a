"""Run, explain and test OpenHoldem poker formulas, offline."""

from ohscript.errors import Diagnostic, Error, FormulaError, RangeError
from ohscript.version import VERSION as __version__

__all__ = ["Diagnostic", "Error", "FormulaError", "RangeError", "__version__"]
