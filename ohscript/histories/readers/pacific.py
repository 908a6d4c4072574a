"""888poker, under any of its brands."""

import re

from ohscript.errors import HistoryError
from ohscript.game.moves import CALL, CHECK, FOLD, Post
from ohscript.histories import lines
from ohscript.histories.formats import Sign, history_format
from ohscript.histories.headers import game_in, note_button, note_table, note_time, note_tournament
from ohscript.histories.joiners import seat_joiners
from ohscript.histories.money import amount
from ohscript.histories.patterns import pattern
from ohscript.histories.record import ADD, RawHand, Record

_HEADER = pattern(r"\*+ (.*?) Hand History for Game ([\w-]+).*\s+(.{0,300})\s+(.{0,300})")
_SEAT = pattern(r"(?m)^ *Seat (\d{1,4}): (.*)\(([^()\n]*\d[^()\n]*)\) *$")
_AMOUNT = r" \[ *([^\]+]+?) *\]"
_CARD_LIST = pattern(r"(?m)^( *(?:Dealt to .*|\*\* Dealing .*|.* (?:shows|mucks)) \[)(.*)\]")

# The client writes cards in the player's language. Lone Russian letters are too little for
# chardet, which takes such a file for cp1252 (0.052 against 0.004), so both readings are listed.
_RANKS = {rank: rank for rank in "23456789TJQKA"} | {
    "10": "T",
    **dict.fromkeys(("E", "Т", "Ò"), "A"),
    **dict.fromkeys(("H", "К", "Ê"), "K"),
    **dict.fromkeys(("D", "V", "Д", "Ä"), "Q"),
    **dict.fromkeys(("B", "Kn", "В", "Â"), "J"),
}
_SUITS = {suit: suit for suit in "shdc"} | {"Pik": "s", "Herz": "h", "Karo": "d", "Kreuz": "c"}
# Picas, tréboles, corazones: where the first two occur, a `c` is a heart.
_SPANISH_SUITS = {"p": "s", "t": "c", "c": "h", "d": "d"}


def _dead_blind(record: Record, name: str, dead: str, live: str) -> None:
    record.events += [(Post.DEAD, name, amount(dead)), (Post.EXTRA_BLIND, name, amount(live))]


_LAYOUT = lines.Layout(
    " ",
    phrases=(
        (r"folds$", FOLD),
        (r"checks$", CHECK),
        (r"calls" + _AMOUNT, CALL),
        (r"(?:bets|raises)" + _AMOUNT, ADD),
        (r"posts small blind" + _AMOUNT, Post.SMALL_BLIND),
        (r"posts big blind" + _AMOUNT, Post.BIG_BLIND),
        (r"posts ante" + _AMOUNT, Post.ANTE),
        (r"posts (?:dead|big) blind \[([^\]+]+)\+([^\]]+)\]", _dead_blind),
        (r"posts dead(?: blind)?" + _AMOUNT, Post.DEAD),
        (r"(?:posts )?straddles?" + _AMOUNT, Post.STRADDLE),
        (r"(?:shows|mucks) \[(.+?)\]", lines.shows),
        (r"collected" + _AMOUNT, lines.wins),
    ),
    notices=(
        (r"(?i)\*\* Dealing (?:flop|turn|river) \*\* \[(.*?)\]", lines.street),
        (r"Dealt to (.*?) ?\[([^\[\]]*)\]$", lines.dealt_to),
    ),
    joiners=r"folds$|checks$|(?:posts [a-z ]+|calls|bets|raises|shows|mucks|collected) \[",
)


@history_format(
    "888poker",
    Sign("Hand History", r"\*{5} [^*\n]{1,40} Hand History for Game \w"),
    hero="`Dealt to`",
    notes="Cards may be German, Dutch, Swedish, Spanish or Russian. Others are refused",
    last_action=r"\*\* Summary \*\*",
)
def read(raw: RawHand, record: Record) -> None:
    header = _HEADER.match(raw.text)
    if not header:
        raise HistoryError("its first lines are not whole")
    brand, record.id, game, table = header.groups()
    _read_header(record, brand, game, table)
    note_button(record, raw.text)
    lines.read_seats(record, _SEAT.findall(raw.text))
    _LAYOUT.read(_in_english(raw.text[header.end() :]).split("\n"), record)
    record.finished, record.uncalled_inside = bool(record.won), None
    if "** Summary **" in raw.text and "** Dealing" not in raw.text:
        lines.cancelled(record)
    seat_joiners(record)


def _read_header(record: Record, brand: str, game: str, table: str) -> None:
    stakes, _, rest = game.partition(" Blinds ")
    record.variant, record.limit = game_in(rest or game)
    if rest and "/" in stakes:
        record.small_blind, record.big_blind = map(amount, stakes.split("/")[:2])
        record.states_blinds = True
    note_time(record, rest)
    title = re.sub(r"^Table | *\([^()]*\) *$", "", table)
    note_table(record, "888poker", title)
    if chairs := re.search(r"\b(\d\d?) Max$", title):
        record.chairs = int(chairs[1])
    if "Snap" in brand:
        record.host["rush"] = True
    if event := re.match(r"Tournament #\d+ (.*?)(?: - Table #(\d+).*| \d+ Max)?$", title):
        note_tournament(record, event[1], table=event[2] or "")
        record.rake = 0


def _in_english(text: str) -> str:
    words = [word for _, listed in _CARD_LIST.findall(text) for word in listed.split(",")]
    endings = {word.strip()[-1:] for word in words}
    suits = _SUITS
    if endings & {"p", "t"}:
        suits = _SUITS | _SPANISH_SUITS | ({"c": "c"} if "h" in endings else {})

    def card(word: str) -> str:
        for cut in (1, 2):
            rank, suit = _RANKS.get(word[:cut]), suits.get(word[cut:].strip())
            if rank and suit:
                return rank + suit
        raise HistoryError(f"`{word[:20]}` is not a card in any language that is known here")

    def translated(found: re.Match[str]) -> str:
        listed = [card(word.strip()) for word in found[2].split(",") if word.strip()]
        return f"{found[1]}{' '.join(listed)}]"

    return _CARD_LIST.sub(translated, text)
