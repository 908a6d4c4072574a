"""Formula text to syntax trees, in every dialect. Names are bound later, by the runtime."""

from ohscript.language.formula import Dialect, FormulaFile, Section
from ohscript.language.reader import parse_expression, parse_formula, read_formula

__all__ = ["Dialect", "FormulaFile", "Section", "parse_expression", "parse_formula", "read_formula"]
