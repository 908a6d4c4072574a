"""The fields of a JSON state. The reader checks against them, and the schema is made from them."""

from decimal import Decimal
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType

from ohscript.game.moves import Action, Post
from ohscript.game.table import CENT, MAX_CHAIRS, Limit, Table, Variant
from ohscript.json_input import Fields, wanted

VERSION = 1

Money = Annotated[Decimal, wanted('an amount, such as 2.5 or "2.50"')]
Chair = Annotated[
    int, Meta(ge=0, lt=MAX_CHAIRS), wanted(f"a whole number from 0 to {MAX_CHAIRS - 1}")
]
Count = Annotated[int, Meta(ge=0)]
Irregular = Annotated[bool, Meta(description="Accept it out of turn or against the rules.")]


class SeatFields(Fields, kw_only=True):
    name: str = ""
    stack: Annotated[Money, Meta(description="Before antes and blinds.")]
    dealt: bool = True
    sitting_out: bool = False


class PostFields(Fields):
    """An ante or a blind. The chair is null for dead money that the house adds."""

    chair: Chair | None
    action: Post
    amount: Money


class ActionFields(Fields):
    """A player's move. `to` is their total for the street, and a raise must have it."""

    chair: Chair
    action: Action
    to: Money | UnsetType = UNSET
    irregular: Irregular = False


class DealFields(Fields):
    """A street's new board cards."""

    board: str
    irregular: Irregular = False


# msgspec tells objects apart only by a tag field, which these lack. So the reader picks the type.
_ENTRY_TYPES = (PostFields, ActionFields, DealFields)
LogEntry = Annotated[
    dict[str, Any],
    Meta(extra_json_schema={"oneOf": [{"$ref": f"#/$defs/{t.__name__}"} for t in _ENTRY_TYPES]}),
]


class StateFields(Fields, kw_only=True):
    """A hand as one player sees it. Chairs count from 0, clockwise."""

    version: Annotated[int, Meta(extra_json_schema={"const": VERSION})]
    hand: Annotated[str, Meta(description="The hand's id. It keys the random draws.")] = ""
    variant: Variant = Variant.HOLDEM
    limit: Limit = Limit.NO_LIMIT
    unit: Annotated[Money, Meta(description="The smallest chip.")] = CENT
    small_blind: Money
    big_blind: Money
    ante: Annotated[Money, Meta(description="As announced. The log has the payments.")] = Decimal(0)
    big_bet: Annotated[Money, Meta(description="Fixed limit. 0 is two big blinds.")] = Decimal(0)
    raise_caps: Annotated[
        tuple[Count, Count],
        Meta(description="Fixed limit: the most bets and raises preflop, and on later streets."),
        wanted("two whole numbers: preflop, and later streets"),
    ] = Table._field_defaults["raise_caps"]
    full_blind: Annotated[
        bool, Meta(description="A big blind who is all in for less must still be called in full.")
    ] = False
    seats: Annotated[
        list[SeatFields | None],
        Meta(min_length=2, max_length=MAX_CHAIRS),
        wanted(f"a list of 2 to {MAX_CHAIRS} chairs"),
    ]
    button: Chair
    hero: Chair
    cards: Annotated[str, Meta(description="Hero's, such as AhKd. Empty if unknown.")]
    log: Annotated[
        list[LogEntry],
        Meta(description="Every ante and blind, then the actions and board cards, in order."),
    ]
    to_act: Annotated[
        Chair | None, Meta(description="Needed only where a player acts out of turn.")
    ] = None
    host: Annotated[
        dict[str, Any], Meta(description="The fields that GameState.replace takes.")
    ] = {}  # noqa: RUF012  (msgspec copies it)


def schema() -> dict[str, Any]:
    """What `scripts/write_state_schema.py` writes to `state.schema.json`."""
    _, parts = msgspec.json.schema_components([StateFields, *_ENTRY_TYPES])
    # msgspec reads an amount from a number too, though its schema says only text.
    for part in parts.values():
        for field in part.get("properties", {}).values():
            if field.pop("format", None) == "decimal":
                field.update(type=["string", "number"], pattern=r"^[0-9]+(\.[0-9]+)?$", minimum=0)
    parts[ActionFields.__name__] |= {
        "if": {"properties": {"action": {"const": Action.RAISE}}},
        "then": {"required": ["to"]},
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **parts.pop(StateFields.__name__),
        "title": f"ohscript game state, version {VERSION}",
        "$defs": parts,
    }
