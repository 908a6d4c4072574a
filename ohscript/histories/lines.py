"""Reads the body of a text history. A room's `Layout` says how it words each kind of line.

Names can hold anything, so a line is matched against the seat list, never against a pattern.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from ohscript.cards import Card
from ohscript.errors import HistoryError
from ohscript.game.moves import BOARD, Action, Post
from ohscript.histories.ledger import tally
from ohscript.histories.money import Amount, amount, money_text
from ohscript.histories.patterns import pattern
from ohscript.histories.record import (
    CANCELLED,
    DOES_NOT_ADD_UP,
    HOUSE,
    OTHER_GAME,
    Event,
    Put,
    Record,
    cards,
)
from ohscript.histories.unread_lines import ALL_IN_NOTE, may_move_chips_or_cards

_PLAYS = r"(?i:folds$|checks$|(?:calls?|bets|raises|posts) )"

_FACE_DOWN = pattern(r"[-#?*_]|\b[Xx]{1,2}\b")
_DEAL = pattern(r"(?i)Dealt to .*\W(?:[2-9TJQKA][cdhs]\W*){2,}$")
_MOST_KNOWN_LINES = 20_000
_BOARD_SIZES = {"flop": 3, "turn": 4, "river": 5}

Handler = Callable[..., object]
LineEffect = Action | Post | Put | Handler
Rules = Sequence[tuple[str, LineEffect]]
_Found = tuple[LineEffect, Amount, tuple[str, ...] | None]


def _matcher(rules: Rules) -> Callable[[str], _Found | None]:
    """Finds a text's rule. The same few texts come again and again, so answers are kept."""
    compiled = [(pattern(text), meaning) for text, meaning in rules]

    @lru_cache(maxsize=4096)
    def match(text: str) -> _Found | None:
        for attempt, meaning in compiled:
            if found := attempt.match(text):
                if callable(meaning):
                    return meaning, 0, found.groups()
                return meaning, amount(found[1]) if found.lastindex else 0, None
        return None

    return match


class Layout:
    """`phrases` follow a player's name and `separator`; `notices` are the table's own lines.

    A pattern means an event, with its group as the amount, or else a function. That is called
    with the record, the name (for a phrase) and the groups. Other lines are passed over,
    unless they are a seated player's and may move chips or cards: then the hand is skipped.
    """

    def __init__(
        self, separator: str, phrases: Rules, notices: Rules, joiners: str = _PLAYS
    ) -> None:
        """`joiners` matches the phrases that a player without a seat line may be heard in.

        Such a player is in the events, for the reader to seat or the builder to refuse.
        """
        self._separator = separator
        self._phrase, self._notice = _matcher(phrases), _matcher(notices)
        self._known_lines: dict[str, Event] = {}  # most of a session's lines come many times
        self._joiner = pattern(rf'([^:"]{{0,40}}?){separator}((?:{joiners}).*)')

    def read(self, lines: Iterable[str], record: Record) -> None:
        seats, add, known = record.seats, record.events.append, self._known_lines
        # Where no name holds the separator, its first occurrence ends the name.
        is_simple = self._separator not in "\n".join(seats)
        for line in lines:
            event = known.get(line)
            if event and is_simple and event[1] in seats:
                add(event)
            elif line:
                self._read_line(line, record, is_simple)

    def _read_line(self, line: str, record: Record, is_simple: bool) -> None:
        name, _, rest = line.partition(self._separator)
        found = self._phrase(rest.rstrip()) if is_simple and name in record.seats else None
        if not found:
            name, found = self._by_other_means(line.strip(), record, is_simple)
            if not found:
                return
        elif found[2] is None:
            if len(self._known_lines) == _MOST_KNOWN_LINES:
                self._known_lines.clear()
            self._known_lines[line] = (found[0], name, found[1])  # type: ignore[assignment]
        meaning, paid, groups = found
        if groups is None:
            record.events.append((meaning, name, paid))  # type: ignore[arg-type]
        else:
            record.check_length()
            meaning(record, name, *groups)  # type: ignore[operator]

    def _by_other_means(
        self, line: str, record: Record, is_simple: bool
    ) -> tuple[str, _Found | None]:
        """For a line that is not plainly a name and a phrase. A notice is dealt with here."""
        name, found = ("", None) if is_simple else self._by_seat(line, record)
        if not found and (notice := self._notice(line)):
            handler, _, groups = notice
            handler(record, *groups)  # type: ignore[operator, misc]
            return "", None
        if not found and is_simple:
            name, found = self._by_seat(line, record)
        if not found:
            name, found = self._by_joiner(line)
        if not found:
            self._note_if_needed(line, record)
        return name, found

    def _by_seat(self, line: str, record: Record) -> tuple[str, _Found | None]:
        for name, phrase in self._speakers(line, record):
            if found := self._phrase(phrase):
                return name, found
        return "", None

    def _speakers(self, line: str, record: Record) -> list[tuple[str, str]]:
        """The seated players whose line this may be, longest name first, each with the rest."""
        found = []
        for name in filter(line.startswith, record.seats):
            rest = line[len(name) :]
            # Some lines have a plain space where the others have the separator.
            if not name or rest.startswith((self._separator, " ")):
                found.append((name, rest.removeprefix(self._separator).lstrip()))
        found.sort(reverse=True)
        return found

    def _note_if_needed(self, line: str, record: Record) -> None:
        """Keeps a line that has no rule, if the hand cannot be trusted without it."""
        name, phrase = next(iter(self._speakers(line, record)), ("", ""))
        if not name:
            needed = _DEAL.match(line) is not None
        elif ALL_IN_NOTE.match(phrase):  # it may only repeat what the amounts show
            record.check_length()
            needed = not any(entry.all_in and entry.name == name for entry in tally(record).entries)
        else:
            needed = may_move_chips_or_cards(phrase)
        if needed and not record.unread_line:
            record.unread_line = line

    def _by_joiner(self, line: str) -> tuple[str, _Found | None]:
        joiner = self._joiner.fullmatch(line) or self._joiner.fullmatch(f" {line}")
        return (joiner[1], self._phrase(joiner[2])) if joiner else ("", None)


def read_seats(record: Record, found: Iterable[Sequence[str]]) -> None:
    """From the number, name and stack of each seat line, and what follows if it is matched."""
    for number, name, stack, *rest in found:
        name = name.strip()
        record.seat(int(number), name, amount(stack) if stack.strip() else 0)
        if rest and rest[0] and ("sitting out" in rest[0] or "out of hand" in rest[0]):
            record.away.add(name)


def board_is(record: Record, board: tuple[Card, ...]) -> None:
    """Deals a street. Rooms write the whole board so far, or only the new cards."""
    known = len(record.board)
    if board[:known] == record.board or set(board[:known]) == set(record.board):  # in any order
        record.deal(board[known:])
    elif len(board) == 1:
        record.deal(board)
    else:
        raise HistoryError("the board differs from one line to the next")


def street(record: Record, text: str) -> None:
    board_is(record, _bracketed_cards(text))


def nothing(record: Record, *_: str) -> None:
    """For common lines, so that they are not tried against every name."""


def run_again(record: Record, run: str, street: str, dealt: tuple[Card, ...]) -> None:
    """A street of a later run, from its new cards or from its whole board so far."""
    if record.second_board_at is None:
        record.second_board_at = len(record.events)
    size = _BOARD_SIZES[street.lower()]
    shared = record.other_boards.get(run, record.board)[: max(size - len(dealt), 0)]
    record.other_boards = {**record.other_boards, run: shared + dealt}


def other_street(record: Record, run: str, street: str, text: str) -> None:
    run_again(record, run.lower(), street, _bracketed_cards(text))


def _bracketed_cards(text: str) -> tuple[Card, ...]:
    return cards(text.replace("[", " ").replace("]", " "))


def check_single_board(record: Record) -> None:
    """Running it twice changes no decision. Betting on two boards does."""
    start = record.second_board_at
    if start is not None and any(event[0] is not BOARD for event in record.events[start:]):
        record.fault = (OTHER_GAME, "formulas cannot play a hand with two boards")


def dealt_to(record: Record, name: str, text: str) -> None:
    """Hero is the one player who is dealt cards face up. A single card draws for the button."""
    if len(dealt := cards(text)) != 1:
        record.hero = None if record.holes and record.hero != name else name
        record.show(name, dealt)


def shows(record: Record, name: str, text: str) -> None:
    record.show(name, cards(_FACE_DOWN.sub("", text)))


def wins(record: Record, name: str, text: str) -> None:
    record.win(name, amount(text))


def all_in(record: Record, name: str, text: str) -> None:
    record.events.append((Put.ADD, name, amount(text)))
    record.all_in.add(name)


def straddles_to(record: Record, name: str, text: str) -> None:
    bets = [entry.total for entry in tally(record).entries if entry.name == name]
    record.events.append((Post.STRADDLE, name, amount(text) - max(bets, default=0)))


def sits_out(record: Record, name: str) -> None:
    if all(isinstance(event[0], Post) for event in record.events[-1:]):
        record.away.add(name)


def returned(record: Record, text: str) -> None:
    record.returned = (record.returned or 0) + amount(text)


def returned_to(record: Record, name: str, text: str) -> None:
    returned(record, text)


def reaches_cap(record: Record, name: str, text: str) -> None:
    record.events.append((Put.ADD, name, amount(text)))
    cap_stacks(record, sum([entry.paid for entry in tally(record).entries if entry.name == name]))


def house_money(record: Record, text: str) -> None:
    record.events.append((Post.DEAD, HOUSE, amount(text)))


def cancelled(record: Record) -> None:
    record.fault = (CANCELLED, "the room cancelled it")


def check_pot(record: Record, stated: Amount, slack: Amount, kind: str = DOES_NOT_ADD_UP) -> None:
    """For a sum that the room makes in another way than its winnings."""
    ledger = tally(record)
    if record.finished and not record.fault and not ledger.makes(stated, slack):
        found, said = money_text(ledger.pot), money_text(stated)
        record.fault = (kind, f"by the actions the pot is {found}, but the text says {said}")


def cap_stacks(record: Record, cap: Amount) -> None:
    """At a table with a cap, nobody can put in more than that."""
    for name, (number, stack) in record.seats.items():
        record.seats[name] = (number, cap if stack is None else min(stack, cap))


def sum_of(text: str) -> Amount:
    """The total of the amounts in `Rake $0.46 | JP Fee $0.04`."""
    return sum(map(amount, re.findall(r"\d(?:[\d.,]*\d)?", text)))
