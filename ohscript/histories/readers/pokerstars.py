"""PokerStars, and the rooms and converters that imitate its layout, GGPoker among them."""

import re
from functools import lru_cache

from ohscript.errors import HistoryError
from ohscript.game.moves import BOARD, CALL, CHECK, FOLD, Post
from ohscript.histories import lines
from ohscript.histories.formats import Sign, Stages, history_format
from ohscript.histories.headers import count_hole_cards, game_in, note_time, note_tournament
from ohscript.histories.ledger import adds_up
from ohscript.histories.money import Amount, amount
from ohscript.histories.patterns import pattern
from ohscript.histories.record import ADD, BOTH_BLINDS, MOST_SEATS, TO, RawHand, Record, cards

_ANY_ROOM = r"^[A-Z0-9]\w+(?: \w+){0,3} (?:Hand|Game) #[\w-]+: "
_HEADER = pattern(r"([^#\n]*) (?:Hand|Game|HAND|GAME) #([\w-]+): *(.*)")
_TABLE = pattern(r"\n *Table '(.*)' *(?:(\d\d?)-max)?(?:[^#\n]*#(\d{1,4}) is the)?")
_DATE = pattern(r"(?: - |(?<=\)) )\[?(?=\d\d\d\d[/-])")
_SEAT = pattern(r"\n *Seat (\d{1,4}): (.*) \(([^() \n]++|[^()\n]+) in chips(.*)")
_DEALT = pattern(r"\n *Dealt to (.*) \[([^\[\]\n]+)\]")
_TOTAL = pattern(r"\n *Total pot SUM[^|\n]*(.*)")
_BOARD = pattern(r"\n *(?:FIRST )?Board \[([^\]\n]*)\]")
_REVEALED = pattern(r" *Seat (\d{1,4}): .* (?:showed|mucked) \[([^\]\n]+)\]")
_GAME_WORD = "Hold'em|Omaha|ShortDeck|PLO|NLH"
_NAMED_GAME = pattern(
    rf"(?i)(?:(?:[56] Card|6\+|Showtime|Swap|Split|Tempest) )?"
    rf"(?:{_GAME_WORD})(?:(?!{_GAME_WORD}).)*"
)
_STAKES = pattern(r"(?:\(|, )SUM/SUM")


def _side_win(record: Record, name: str, text: str) -> None:
    record.cash_out(name, amount(text))


def _side_loss(record: Record, name: str, text: str) -> None:
    record.cash_out(name, -amount(text))


def _side_deal(record: Record, name: str) -> None:
    record.side_deals = True


def _mucks_if_called(record: Record, name: str) -> None:
    """Giving up a bet that was called is no decision. Folding to a raise is."""
    if record.events and record.events[-1][0] is not CALL:
        record.events.append((FOLD, name, 0))


def _folds_face_up(record: Record, name: str, text: str) -> None:
    record.events.append((FOLD, name, 0))
    lines.shows(record, name, text)


PHRASES: lines.Rules = (
    (r"folds \[(.+?)\]", _folds_face_up),
    (r"folds\b", FOLD),
    (r"checks\b", CHECK),
    (r"calls SUM", CALL),
    (r"(?:raises|Bet & Muck) (?:.+? )?to SUM", TO),
    (r"(?:bets|Bet & Muck) SUM", ADD),
    (r"Bet & Muck folds", _mucks_if_called),
    (r"collected SUM from", lines.wins),
    (r"(?:doesn't show|mucks) hand$", lines.nothing),
    (r"posts small blind SUM", Post.SMALL_BLIND),
    (r"posts (?:big|button) blind SUM", Post.BIG_BLIND),
    (r"posts (?:the )?(?:big blind )?ante SUM", Post.ANTE),
    (r"posts small & big blinds SUM", BOTH_BLINDS),
    (r"posts (?:missed|dead) blind SUM", Post.DEAD),
    (r"(?:posts (?:the |a )?)?straddles? SUM", lines.straddles_to),
    (r"posts SUM", Post.EXTRA_BLIND),
    (r"(?:shows|mucks) \[(.+?)\]", lines.shows),
    (r"sits out|is sitting out", lines.sits_out),
    (r"(?:cashed out the hand for |Receives Cashout \()SUM", _side_win),
    (r"Pays Cashout Risk \(SUM", _side_loss),
    (r"pay premium of .*?\(SUM\)", _side_loss),
    (r"get compensation .*?\(SUM\)", _side_win),
    (r"Chooses to EV Cashout|(?:get|buy).*insurance", _side_deal),
)
NOTICES: lines.Rules = (
    (r"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER)(?: 1)? \*\*\* *(\[.*\])", lines.street),
    (r"\*\*\* (?:HOLE CARDS|SHOW ?DOWN) |Dealt to \S+$", lines.nothing),
    (r"Uncalled bet \(SUM\) returned", lines.returned),
    (r"\*\*\* (SECOND|THIRD) (FLOP|TURN|RIVER) \*\*\*(.*)", lines.other_street),
    (r"\*\*\* (?=\w+ ([2-9]))(FLOP|TURN|RIVER) . \*\*\*(.*)", lines.other_street),
    (r"(?:Cash Drop to Pot ?: total|STP added:) SUM", lines.house_money),
    (r"Hand (?:was )?cancell?ed$", lines.cancelled),
)
_LAYOUT = lines.Layout(": ", PHRASES, NOTICES)


@history_format(
    "PokerStars, GGPoker, and others that use the layout",
    Sign("Hand #", r"PokerStars[\w ]{0,20}? Hand #\d+:"),
    Sign("Game #", r"PokerStars[\w ]{0,20}? Game #\d+:"),
    Sign("POKERSTARS ", r"POKERSTARS (?:HAND|GAME) #\d+:"),  # sent by e-mail
    Sign("Hand #", r"Poker Hand #[A-Z]{1,4}\d+:"),  # GGPoker
    Sign("Hand #", _ANY_ROOM, rank=-1),
    Sign("Game #", _ANY_ROOM, rank=-1),
    hero="`Dealt to`",
    notes="English only. Pot-limit preflop with no-limit after is played as no-limit",
    last_action=r"\*\*\* SUMMARY \*\*\*",
)
def read(raw: RawHand, record: Record) -> Stages:
    yield from read_layout(raw.text, record, _LAYOUT)
    if record.host["sitename"] == "Run It Once Poker" and not adds_up(record):
        _add_earlier_bets_to_raises(record)


def _add_earlier_bets_to_raises(record: Record) -> None:
    """In that room's first months, a second bet on a street was written as the chips added."""
    has_bet: set[str] = set()
    for place, (kind, name, paid) in enumerate(record.events):
        if kind is BOARD:
            has_bet = set()
        elif kind is TO and name in has_bet:
            record.events[place] = (ADD, name, paid)
        if kind in (TO, ADD, CALL):
            has_bet.add(name)


def read_layout(text: str, record: Record, layout: lines.Layout) -> Stages:
    """Reads a hand whose header, seats and summary are as PokerStars writes them."""
    body, marker, summary = text.partition("*** SUMMARY ***")
    header = _HEADER.match(body, 0, 600)
    if not header:
        raise HistoryError("its first line is not whole")
    room, record.id, rest = header.groups()
    description, *time = _DATE.split(rest, 1)
    record.variant, record.limit, record.small_blind, record.big_blind, cap = _game(description)
    host, table = record.host, _TABLE.search(body, header.end(), 1200)
    if table:
        host["title"], chairs, button = table.groups()
        record.chairs, record.button = int(chairs or 0), int(button) if button else None
    host["sitename"] = _site(room)
    if "Zoom" in room or "Zoom Tournament" in description or record.id.startswith("RC"):
        host["rush"] = True
    if "tournament #" in description.lower():
        _read_tournament(record, description)
    else:
        host["tournament"] = False
    note_time(record, time[0] if time else "")

    start = _read_seats(record, body, header.end())
    if cap:
        lines.cap_stacks(record, cap)
    yield
    pieces = _DEALT.split(body[start:])
    if len(pieces) > 1:
        for place in range(1, len(pieces), 3):
            record.holes[pieces[place]] = cards(pieces[place + 1])
        record.hero = pieces[1] if len(record.holes) == 1 else None
        if record.variant != "holdem":
            count_hole_cards(record, len(record.holes[pieces[1]]))
    layout.read("".join(pieces[::3]).split("\n"), record)
    lines.check_single_board(record)
    yield
    if marker:
        _read_summary(record, summary, exact_rake=room.startswith("PokerStars"))


def _read_seats(record: Record, body: str, start: int) -> int:
    """Returns where the last seat line ends."""
    end = body.find("\n*** HOLE")
    end = body.find("\n", body.rfind(" in chips", start, end if end > 0 else None) + 1 or start)
    end = end if end > 0 else len(body)
    found = _SEAT.findall(body, start, end)
    record.seats = {name: (int(number), amount(stack)) for number, name, stack, _ in found}
    if not len(found) == len(record.seats) <= MOST_SEATS:  # the slow way, which says what is wrong
        record.seats = {}
        for number, name, stack, _ in found:
            record.seat(int(number), name, amount(stack))
    if body.find("out", start, end) >= 0:
        record.away.update(name for _, name, _, rest in found if "out" in rest)
    return end


@lru_cache(maxsize=16)
def _site(room: str) -> str:
    return "GGPoker" if room == "Poker" else re.sub(" (Zoom|Home Game|Home)$", "", room)


@lru_cache(maxsize=256)
def _game(description: str) -> tuple[str, str, Amount, Amount, Amount]:
    """The variant, the limit, the two stakes and the cap."""
    text = re.sub(r"\{.*\}|\[.*\]", "", description)  # a home game's club, a regulator's id
    # A tournament's name comes before the game, and may name another.
    named = _NAMED_GAME.findall(text)
    variant, limit = game_in(named[-1] if named else text)
    limit = limit or game_in(text)[1]
    cap = re.search(r" - (\S+) Cap\b", text)
    stakes = _STAKES.findall(text)
    small, big = map(amount, stakes[-1]) if stakes else (0, 0)
    return variant, limit, small, big, amount(cap[1]) if cap else 0


def _read_tournament(record: Record, description: str) -> None:
    buy_in = re.search(r"#\d+, ([^\s\w]?[\d.,]+(?:\+\S+)+)|([$€£¥₹][\d.,]+)(?![\dKM])", description)
    table = re.fullmatch(r"(?:\d+ )?(\d+)", record.host.get("title", ""))
    note_tournament(
        record,
        buy_in[buy_in.lastindex or 0] if buy_in else "",
        description,
        table[1] if table and "Spin&Gold" not in description.replace(" ", "") else "",
    )


@lru_cache(maxsize=1024)
def _fees(text: str) -> Amount | None:
    return lines.sum_of(text) if "Rake" in text else None


def _read_summary(record: Record, summary: str, exact_rake: bool) -> None:
    total = _TOTAL.search(summary)
    record.finished = bool(total)
    if total:
        record.total_pot = amount(total[1])
        # Other rooms take fees that they do not list.
        record.listed_fees = _fees(total[2])
        record.rake = record.listed_fees if exact_rake else None
        if record.rake and record.total_pot == sum(record.won.values()) and not record.side_deals:
            record.total_pot += record.rake  # trackers export the pot after rake
    record.uncalled_inside = None  # old hands and imitations have no line for it
    if board := _BOARD.search(summary):
        lines.board_is(record, cards(board[1]))
    if "ed [" in summary:
        names = {number: name for name, (number, _) in record.seats.items()}
        for line in summary.split("\n"):
            if "ed [" in line and (shown := _REVEALED.match(line)) and int(shown[1]) in names:
                lines.shows(record, names[int(shown[1])], shown[2])
