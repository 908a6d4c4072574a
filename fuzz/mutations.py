"""Edits of whole words, numbers and lines.

The readers match with regular expressions, whose insides give a fuzzer no coverage to follow.
Random bytes alone would seldom get past them.
"""

import re
from collections.abc import Iterable
from random import Random

_WORD = re.compile(rb"[0-9]+(?:\.[0-9]+)?|[A-Za-z_$]+|\s+|.", re.DOTALL)
_NUMBERS = (
    *("0", "1", "2", "9", "10", "11", "23", "32", "53", "64", "101", "-1", "0.5", "0.001", "1,5"),
    *("1e308", "1e999999999", "1e-999999999", "4294967296", "9" * 20, "9" * 400, "9" * 4400),
    *("0." + "0" * 40 + "1", "nan", "inf", "null", "true", "[]", "{}", '""', "²", "٣", ""),
)
_ODDITIES = ("\0", "\r", "\x0c", "\x85", "\u2028", "\xa0", "İ", "ſ", "K", "ß", "\\ud800", "\x1b")


class Mutator:
    def __init__(self, samples: Iterable[bytes]) -> None:
        samples = list(samples)
        self._words = sorted({word for data in samples for word in _WORD.findall(data)})
        self._lines = sorted({line for data in samples for line in data.splitlines(True)})

    def mutate(self, data: bytes, random: Random) -> bytes:
        by_line = b"\n" in data and random.random() < 0.3
        parts = (data.splitlines(True) if by_line else _WORD.findall(data)) or [b""]
        place = random.randrange(len(parts))
        numbers = [index for index, part in enumerate(parts) if part[:1].isdigit()]
        stock = self._lines if by_line else self._words
        match random.randrange(9):
            case 0 | 1 if numbers and not by_line:
                parts[random.choice(numbers)] = random.choice(_NUMBERS).encode()
            case 2:
                del parts[place : place + random.randint(1, 3)]
            case 3:
                parts.insert(random.randrange(len(parts)), parts.pop(place))
            case 4:
                run = parts[place : place + random.randint(1, 4)]
                parts[place:place] = run * random.choice((1, 1, 2, 12, 300))
            case 5:
                parts.insert(place, random.choice(stock))
            case 6:
                parts[place] = random.choice(parts)
            case 7 if not by_line:
                parts.insert(place, random.choice(_ODDITIES).encode())
            case _:
                parts[place] = random.choice(stock)
        return b"".join(parts)
