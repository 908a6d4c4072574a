"""Whole numbers as the values of options."""

import argparse
from collections.abc import Callable

LAST_PORT = 65_535


def whole_number(least: int, most: int = 10**12) -> Callable[[str], int]:
    """A `type` for `add_argument`."""

    def read(text: str) -> int:
        if text.isdecimal() and len(text) <= len(str(most)) and least <= int(text) <= most:
            return int(text)
        span = f"from {least} to {most}" if most < 10**12 else f"from {least} up"
        raise argparse.ArgumentTypeError(f"write a whole number {span}, not {text!r}")

    return read
