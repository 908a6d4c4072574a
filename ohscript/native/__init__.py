"""The C core behind typed functions that check every argument. Cards are masks (see `cards`).

`portable=True`, or OHSCRIPT_PORTABLE=1 in the environment, leaves AVX2 unused. Results are equal.
"""

from ohscript.native.library import path_name
from ohscript.native.values import (
    ncardsbetter,
    nhands,
    nouts,
    nut_full_house,
    omaha_pokerval,
    pcbits,
    pokerval,
    pokervals,
)

__all__ = [
    "ncardsbetter",
    "nhands",
    "nouts",
    "nut_full_house",
    "omaha_pokerval",
    "path_name",
    "pcbits",
    "pokerval",
    "pokervals",
]
