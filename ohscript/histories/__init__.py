"""Hand histories. Text is cut into hands, a reader fills a `Record`, the builder plays it."""

from ohscript.histories.listing import hand_row
from ohscript.histories.ohh_writer import ohh_text
from ohscript.histories.phh_writer import phh_text
from ohscript.histories.record import SKIP_KINDS, RawHand
from ohscript.histories.stream import (
    Reading,
    Skip,
    SkippedHandWarning,
    fingerprint,
    parse,
    parse_all,
    parse_hands,
    path_list,
    read_hands,
)

__all__ = [
    "SKIP_KINDS",
    "RawHand",
    "Reading",
    "Skip",
    "SkippedHandWarning",
    "fingerprint",
    "hand_row",
    "ohh_text",
    "parse",
    "parse_all",
    "parse_hands",
    "path_list",
    "phh_text",
    "read_hands",
]
