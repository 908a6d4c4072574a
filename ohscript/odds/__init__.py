"""Equity, win probabilities and tournament value. The counting is done in C, behind `native`.

Nothing is imported here, so that a symbol loads only the module that it needs.
"""
