"""Writes ohscript/native/preflop.bin: every hold'em hand against every other, on all boards.

Run `python scripts/preflop_table.py`. It takes some ten seconds. csrc/versus.c gives the layout.
"""

from itertools import combinations

from ohscript.cards import DECK, mask_of
from ohscript.files import replacing
from ohscript.native.versus import TABLE_BYTES, TABLE_FILE, fill_preflop_table


def main() -> None:
    table = bytearray(TABLE_BYTES)
    for hole in combinations(DECK, 2):
        fill_preflop_table(table, mask_of(hole))
    with replacing(TABLE_FILE) as file:
        file.write(table)
    print(f"wrote {TABLE_FILE}")


if __name__ == "__main__":
    main()
