"""iPoker's XML.

Real files are often fragments, or not well-formed, so tags are picked out by pattern. It follows
that no entity is ever declared or expanded, and that nothing outside the file is read.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from ohscript.cards import Card
from ohscript.errors import HistoryError
from ohscript.game.moves import BOARD, CALL, CHECK, FOLD, Action, Post
from ohscript.histories import lines
from ohscript.histories.formats import Document, Sign, cut, history_format
from ohscript.histories.headers import (
    count_hole_cards,
    game_in,
    note_table,
    note_time,
    note_tournament,
    usual_limit,
)
from ohscript.histories.money import Amount, amount
from ohscript.histories.patterns import pattern
from ohscript.histories.posts import all_ins_to_posts
from ohscript.histories.record import ADD, CUT_OFF, DOES_NOT_ADD_UP, TO, Put, RawHand, Record, cards
from ohscript.histories.sources import Text

_GAME = r"<game\s[^<>]{0,200}?gamecode="
_STARTS = {"ipoker": _GAME, "session": r"<(?:session|root)\b"}
_ELEMENT = pattern(
    r"""<(player|action|cards|round)((?:\s+\w+\s*=\s*(?:"[^"]*"|'[^']*'))*+)\s*/?>([^<]*)"""
)
_TAG_START = pattern(r"<(?:player|action|cards|round)\b[^<>]*>?")
_ATTRIBUTE = pattern(r"""(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_SETTING = pattern(r"<(\w+)>([^<]*)")
_ENTITY = pattern(r"&(?:amp|lt|gt|quot|apos|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
_ACTIONS: dict[str, Action | Post | Put] = {
    "0": FOLD,
    "1": Post.SMALL_BLIND,
    "2": Post.BIG_BLIND,
    "3": CALL,
    "4": CHECK,
    "5": ADD,
    "6": ADD,
    "7": ADD,
    "15": Post.ANTE,
    "23": TO,
}
_SITTING_OUT = ("8", "9")
_LIMITS = {
    "NL": "nl",
    "SL": "nl",
    "БЛ": "nl",
    "PL": "pl",
    "LP": "pl",
    "ПЛ": "pl",
    "L": "fl",
    "Л": "fl",
}

Attributes = dict[str, str]


def split(text: Text) -> Iterator[RawHand]:
    session = ""
    for piece in cut(text, _STARTS):
        if piece.format == "ipoker":
            yield piece._replace(context=session)
        else:
            session = piece.text[:10_000]


def _text(written: str) -> str:
    if "&" not in written:
        return written
    from html import unescape  # slow to import, and every reader is imported for any history

    return _ENTITY.sub(lambda entity: unescape(entity[0]), written)


@lru_cache(maxsize=16)
def _settings(text: str) -> Attributes:
    return {tag: _text(value).strip() for tag, value in _SETTING.findall(text)}


@history_format(
    "iPoker XML",
    Sign("<session", r"<session\b"),
    Sign("<root>", "<root>"),
    Sign("<game ", _GAME),
    hero="`<nickname>`",
    notes="Fragments too. Entities are never expanded",
    document=Document(split, preamble=r"\s*<[?!]"),
)
def read(raw: RawHand, record: Record) -> None:
    text, end, _ = raw.text.partition("</game>")
    code = re.search(r"""gamecode=["']([^"'<>]*)""", text)
    record.id = code[1] if code else ""
    settings = _settings(raw.context) | _settings(text.partition("<players")[0])
    _read_settings(record, settings)
    rounds: dict[int, list[Attributes]] = {}
    board: dict[int, tuple[Card, ...]] = {}
    number = put_in = 0
    elements = _ELEMENT.findall(text)
    for tag, written, content in elements:
        values = {name: _text(a or b) for name, a, b in _ATTRIBUTE.findall(written)}
        if tag == "player":
            _read_player(record, values)
            put_in += _money(values, "bet")
        elif tag == "round":
            number = _number(values, "no")
            rounds.setdefault(number, [])
        elif tag == "action":
            rounds.setdefault(number, []).append(values)
        elif values.get("type", "").lower() == "pocket":
            count_hole_cards(record, len(content.split()))
            record.holes[values.get("player", "")] = suit_first_cards(content)
        else:
            board.setdefault(number, suit_first_cards(content))
    for number, actions in sorted(rounds.items()):
        record.deal(board.get(number, ())[: 5 - len(record.board)])
        for action in sorted(actions, key=lambda values: _number(values, "no")):
            _read_action(record, action, before_deal=number == 0)
        if number == 0:
            all_ins_to_posts(record)
    if settings.get("nickname") in record.seats:
        record.hero = settings["nickname"]
    record.limit = record.limit or usual_limit(record)
    record.finished, record.uncalled_inside = bool(record.won), None
    if settings.get("uncalled_bet_enabled") == "true":
        record.uncalled_inside = False
    if len(elements) < len(_TAG_START.findall(text)):
        broken = _TAG_START.search(_ELEMENT.sub("", text))
        record.unread_line = broken[0] if broken else ""
    # Some clients count a raise's whole `sum` into `bet`, though part of it was already in.
    if put_in and put_in != sum(paid for kind, _, paid in record.events if kind is not BOARD):
        # An all-in's ante can be counted twice there, or not at all.
        antes = sum(paid for kind, _, paid in record.events if kind is Post.ANTE)
        lines.check_pot(record, put_in, antes, DOES_NOT_ADD_UP if end else CUT_OFF)
    if record.finished and not record.holes and max(rounds, default=0) == 0:
        lines.cancelled(record)


def _read_settings(record: Record, settings: Attributes) -> None:
    game = settings.get("gametype", "")
    record.variant, record.limit = game_in(game)[0], limit_in(game)
    if stakes := pattern(r"(?:^| )SUM(?: [A-Za-z]{2,3})? ?/ ?SUM").search(game):
        record.small_blind, record.big_blind = map(amount, stakes.groups())
    elif all(re.search(r"\d", settings.get(name, "")) for name in ("smallblind", "bigblind")):
        record.small_blind = amount(settings["smallblind"])
        record.big_blind = amount(settings["bigblind"])
    if re.fullmatch(r"\d\d?", settings.get("tablesize", "")):
        record.chairs = int(settings["tablesize"])
    note_time(record, settings.get("startdate", ""))
    note_table(record, "iPoker", settings.get("tablename", ""))
    if settings.keys() & {"tournamentname", "tournamentcode", "place", "buyin"}:
        note_tournament(record, settings.get("buyin", ""), settings.get("tournamentname", ""))
        record.rake = 0


def limit_in(game: str) -> str:
    return next((_LIMITS[word] for word in game.split() if word in _LIMITS), game_in(game)[1])


def _number(values: Attributes, name: str) -> int:
    if not re.fullmatch(r"\d{1,9}", values.get(name, "")):
        raise HistoryError(f"a tag has no number in its `{name}`")
    return int(values[name])


def _money(values: Attributes, name: str) -> Amount:
    written = values.get(name, "")
    return 0 if written in ("", "N/A", "N/D", "-") else amount(written)


def _read_player(record: Record, values: Attributes) -> None:
    name, seat = values.get("name", ""), _number(values, "seat")
    if values.get("dealer") == "1":
        record.button = seat
    if name:
        record.seat(seat, name, _money(values, "chips"))
        if values.get("cashout", "0") != "0":
            record.cash_out(name, _money(values, "win"))
        elif won := _money(values, "win"):
            record.win(name, won)
        if "rakeamount" in values:
            record.listed_fees = (record.listed_fees or 0) + _money(values, "rakeamount")


def suit_first_cards(text: str) -> tuple[Card, ...]:
    """Suit first, as in `HA D10`. An `X` is a card that is not known."""
    return cards(" ".join([word[1:] + word[0] for word in text.split() if word.upper() != "X"]))


def _read_action(record: Record, values: Attributes, before_deal: bool) -> None:
    name, code = values.get("player", ""), values.get("type", "")
    if code in _SITTING_OUT:
        record.away.add(name)
        if name not in record.holes:
            return
        code = "0"
    if code == "0" and before_deal:
        return
    if code not in _ACTIONS:
        raise HistoryError(
            f"""this action is not understood: `player="{name}" type="{code[:10]}"`"""
        )
    kind = _ACTIONS[code]
    paid = 0 if kind is FOLD or kind is CHECK else _money(values, "sum")
    record.events.append((ADD if before_deal and kind in (CALL, TO) else kind, name, paid))
