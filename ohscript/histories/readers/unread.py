"""Rooms that are recognised but not read, and the report on a stretch that nothing reads."""

from ohscript.histories.formats import UNCLAIMED, Sign, history_format, refuse_room
from ohscript.histories.record import OTHER_ROOM, UNREADABLE, BadHand, RawHand, Record

refuse_room("Absolute Poker and UltimateBet", Sign(UNCLAIMED, r"^Stage #\w+[: ]"))
refuse_room(
    "Betfair's old client", Sign("Hand History", r"\*{5} Betfair Poker Hand History", rank=1)
)
refuse_room("Boss Media", Sign(UNCLAIMED, r"<HISTORY ID="))
refuse_room("Cake Poker", Sign(UNCLAIMED, r"Hand#\w+ - "))
refuse_room("Enet", Sign("Game #", r"^Game #\d+: (?:Hold'em|Omaha) \("))
refuse_room("Entraction", Sign("Game #", r"^Game # \d+ - "))
refuse_room(
    "Everest Poker",
    Sign(UNCLAIMED, r"<SESSION time="),
    Sign("Game #", r"^EverestPoker Game #"),
)
refuse_room("Everleaf", Sign(UNCLAIMED, r"\*{5} Hand history for game #"))
refuse_room("Full Tilt Poker", Sign("Game #", r"Full ?Tilt ?Poker(?:\.\w+)? Game #\d+"))
refuse_room("Kings Club", Sign(UNCLAIMED, r"^#\d+: (?:No |Pot )?Limit "))
refuse_room(
    "Merge",
    Sign(UNCLAIMED, r'<game id="[\d-]+" starttime='),
    Sign("Game #", r"^Merge Game #\d"),
    Sign("GAME #", r"^MERGE_GAME #\d"),
)
refuse_room(
    "Microgaming",
    Sign(UNCLAIMED, r"unicodetablename="),
    Sign(UNCLAIMED, r"^\*\* Game ID \d+"),
    Sign("Hand #", r"^\*\* Hand # \d+ starting"),
)
refuse_room("OnGame", Sign(UNCLAIMED, r"\*{5} History for hand "))
refuse_room("PKR", Sign("Hand #", r"^Starting Hand #\d+"))
refuse_room("Seals With Clubs", Sign("Hand #", r"^Hand #\d+-\d+ - \d{4}-"))


@history_format("", hero="")
def read(raw: RawHand, record: Record) -> None:
    """The text is the stretch's first line, and the context its room, if that is known."""
    if raw.context:
        raise BadHand(
            OTHER_ROOM, f"the hands from here on are of {raw.context}, which ohscript does not read"
        )
    raise BadHand(UNREADABLE, f"the play that begins with `{raw.text}` is in no known format")
