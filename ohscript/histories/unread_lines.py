"""Tells a line that may be passed over from one that a hand cannot do without.

A history is full of chat and notices, and rooms keep adding more. But a new word for an action
must never be dropped: the hand would be replayed without it.
"""

from functools import lru_cache

from ohscript.histories.patterns import pattern

# Chat, and news that goes on with another player's or a prize's name, can hold any word.
_FREE_TEXT = pattern(
    r"(?i)(?:said|says|chat|finished)\b|\[(?:observer|chat)\]|.*(?:eliminat|knock)"
)
# What follows a name such as `Seat` or `Main` on the table's own lines.
_NOT_A_PLAYERS = pattern(r"\d+:|pot ")
_BETTING = pattern(
    r"(?i)\b(?:fold(?:s|ed)?|check(?:s|ed)?|call(?:s|ed)?|bets?|(?:re-?)?raise[sd]?|all[ -]?in"
    r"|straddles?|shoves?|jams?|push(?:es)?|limps?|discards?)\b"
)
_AMOUNT_OR_CARD = pattern(r"\d|\b[TJQKA][cdhs]\b")
# Times, seats, odds, chips brought to the table, and prizes that are not paid from the pot.
_OUTSIDE_THE_POT = pattern(
    r"(?i)second|minute|\btime|connect|\bseat|\btable|tourn|finish|\bplace|rank|bounty"
    r"|prize|ticket|award|qualif|re-?buy|re-?ent|add-? ?on|\badd(?:s|ed)\b|deposit|\bbuys"
    r"|\bbrings? \W?\d|\bchips? (?:up|race)|top(?:s|ped)? up|jackpot|bonus|\blevel|\bleaves|\bleft"
    r"|%|probab|odds|equity"
)
ALL_IN_NOTE = pattern(r"(?i)(?:is|goes|went) all[ -]?in\W*$")


@lru_cache(maxsize=1024)
def may_move_chips_or_cards(phrase: str) -> bool:
    """For what follows a seated player's name, where the room's layout has no rule for it."""
    if _FREE_TEXT.match(phrase) or _NOT_A_PLAYERS.match(phrase):
        return False
    if _BETTING.search(phrase):
        return True
    return bool(_AMOUNT_OR_CARD.search(phrase)) and not _OUTSIDE_THE_POT.search(phrase)
