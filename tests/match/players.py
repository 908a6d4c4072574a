"""Small formulas for the match tests."""

import ohscript

STREETS = ("preflop", "flop", "turn", "river")


def formula(body, more=""):
    return ohscript.loads("".join(f"##f${street}##\n{body}\n" for street in STREETS) + more)
