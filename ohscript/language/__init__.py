"""Formula text to syntax trees, in every dialect. Names are bound later, by the runtime."""

from ohscript.language.formula import Dialect, FormulaFile, Section

__all__ = ["Dialect", "FormulaFile", "Section"]
