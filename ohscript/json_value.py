"""A result as the plain values that its JSON reads back to."""

import math
from decimal import Decimal
from typing import Any

_PLAIN_IN_JSON = (str, int, type(None))


def json_value(value: object) -> Any:
    if isinstance(value, dict):
        return {
            key: item if isinstance(item, _PLAIN_IN_JSON) else json_value(item)
            for key, item in value.items()
        }
    if isinstance(value, (Decimal, float)):
        number = float(value)
        if number.is_integer() and abs(number) < 2**53:
            return int(number)
        # JSON has no infinity or NaN.
        return number if math.isfinite(number) else None
    if hasattr(value, "_asdict"):
        return json_value(value._asdict())
    return list(map(json_value, value)) if isinstance(value, (list, tuple)) else value
