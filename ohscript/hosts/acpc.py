"""A player for the dealer of the Annual Computer Poker Competition, protocol version 2.0.0."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ohscript.authoring.reload.hot_reload import HotReload
from ohscript.cards import Card, parse_cards
from ohscript.errors import CardError, Diagnostic, Error, StateError
from ohscript.game.betting import Betting
from ohscript.game.hand import Hand
from ohscript.game.host import NO_HOST
from ohscript.game.moves import CALL, CHECK, FOLD, RAISE, Action
from ohscript.game.state import GameState
from ohscript.game.table import MAX_CHAIRS, Limit, Seat, Table, Variant
from ohscript.histories.acpc_game import read_game
from ohscript.histories.money import ONE
from ohscript.hosts.acpc_link import DealerConnection
from ohscript.play.driver import attempt
from ohscript.play.records import failure_warning
from ohscript.runtime.session import Session, WarningHandler
from ohscript.runtime.setup import Setup

GREETING = "VERSION:2.0.0"
# The dealer gives fixed-limit players no stack. This is more than any hand can take.
_FIXED_LIMIT_DEPTH = 1000
_MATCH_STATE = re.compile(r"MATCHSTATE:(\d):(\d{1,12}):((?:r\d{0,12}|[fck/])*):([\w|/]*)")
_CASH = NO_HOST._replace(tournament=False)


class View(NamedTuple):
    """A match state. Hero keeps chair 0 while the positions rotate, so opponents keep theirs."""

    betting: Betting
    holes: dict[int, tuple[Card, ...]]
    may_raise: bool  # False once a no-limit game's `maxRaises` is reached


def read_state(line: str, definition: str) -> View:
    found = _MATCH_STATE.fullmatch(line)
    if not found:
        raise Error(f"the dealer sent `{line[:80]}`, which is not a match state")
    try:
        return _view(int(found[1]), found[2], found[3].split("/"), found[4].split("/"), definition)
    except (StateError, CardError) as error:
        raise Error(f"`{line[:200]}` does not fit the game (see --game-file): {error}") from None


def _view(position: int, number: str, rounds: list[str], cards: list[str], definition: str) -> View:
    by_position = [parse_cards(hole) for hole in cards[0].split("|")]
    players = len(by_position)
    if not max(position, 1) < players <= MAX_CHAIRS or len(rounds) != len(cards):
        raise StateError("its position, its betting rounds and its cards do not match")
    shown = [card for text in (*cards[0].split("|"), *cards[1:]) for card in parse_cards(text)]
    if len(set(shown)) < len(shown):
        raise StateError("it has a card twice")
    holes = {(at - position) % players: hole for at, hole in enumerate(by_position) if hole}
    betting = Betting(_table(definition, players, position, len(holes.get(0, ())), number))
    betting.post_blinds()
    for street, actions in enumerate(rounds):
        if street:
            betting.deal(parse_cards(cards[street]))
        for action in re.findall(r"r\d*|.", actions):
            _act(betting, action)
    may_raise = read_game(definition, players).allows_raise(len(rounds) - 1, rounds[-1].count("r"))
    return View(betting, holes, may_raise)


def _table(definition: str, players: int, position: int, hole_size: int, number: str) -> Table:
    game = read_game(definition, players)
    blinds = [blind // ONE for blind in game.blinds]
    small, big = blinds[1::-1] if players == 2 else blinds[:2]
    if hole_size not in (2, 4):
        raise StateError(f"formulas play with 2 or 4 hole cards, and it shows {hole_size}")
    stacks = [stack // ONE for stack in game.stacks] or [_FIXED_LIMIT_DEPTH * big] * players
    return Table(
        tuple(Seat(f"seat {c + 1}", stacks[(c + position) % players]) for c in range(players)),
        (players - 1 - position) % players,
        small,
        big,
        unit=Decimal(1),
        variant=Variant.HOLDEM if hole_size == 2 else Variant.OMAHA,
        limit=Limit(game.limit),
        hand_id=number,
        big_bet=game.bets[-1] // ONE if game.bets else 0,
        raise_caps=game.raise_caps,
    )


def _spent_before_round(betting: Betting, chair: int) -> int:
    seat = betting.table.seats[chair]
    return seat.stack - betting.balances[chair] - betting.bets[chair] if seat else 0


def _act(betting: Betting, action: str) -> None:
    chair = betting.actor
    if chair < 0:
        raise StateError(f"`{action}` comes after the round's betting is over")
    if action[0] != "r":
        passive = CALL if betting.to_call(chair) else CHECK
        betting.act(chair, FOLD if action == "f" else passive)
    elif (action == "r") != (betting.table.limit is Limit.FIXED_LIMIT):
        raise StateError(f"`{action}` is not a raise of this game's limit")
    else:
        # A raise's number is the player's total for the whole hand.
        total = int(action[1:]) - _spent_before_round(betting, chair) if action[1:] else 0
        betting.act(chair, RAISE, total or betting.full_raise(), lenient=True)


def action_text(betting: Betting, action: Action, total: int) -> str:
    if action is RAISE:
        fixed = betting.table.limit is Limit.FIXED_LIMIT
        return "r" if fixed else f"r{total + _spent_before_round(betting, betting.actor)}"
    return "f" if action is FOLD and betting.to_call(betting.actor) else "c"


def play(
    link: DealerConnection,
    live: HotReload,
    setup: Setup,
    definition: str,
    on_warning: WarningHandler,
) -> Iterator[Hand]:
    """Answers the dealer until it closes the connection, and yields each hand as it ends."""
    setup = setup.with_own_statistics()
    live.strategy.program.pins(setup.given)  # A misspelt one would fail every turn.
    session = Session(live.strategy, setup, on_warning=on_warning)
    table = None
    is_over = True
    link.send(GREETING)
    for line in link.lines():
        if not line or line[0] in "#;":
            continue
        betting, holes, may_raise = read_state(line, definition)
        if betting.table != table:
            table, version = betting.table, live.latest
            session.reload(version.strategy)
            setup = setup._replace(tablemap=version.tablemap)
        if is_over := betting.finished:
            hand = Hand(betting, holes, None, hero=betting.table.name_at(0), host=_CASH)
            session.observe(hand)
            yield hand
        elif betting.actor == 0:
            state = GameState(betting, 0, holes[0], _CASH).checked()
            record, session.player_state = attempt(setup, session.player_state, state)
            found = record.decision.warnings if record.decision else ()
            session.pass_on([failure_warning(record.error)] if record.error else found)
            action = CALL if record.action is RAISE and not may_raise else record.action
            link.send(f"{line}:{action_text(betting, action, record.chips)}")
    if table is None:
        raise Error(f"{link.address} hung up before any hand: is that this seat's port?")
    if not is_over or link.unfinished.strip():
        message = f"the dealer at {link.address} hung up in the middle of a hand"
        on_warning(Diagnostic("dealer-left", message, "warning", help="its own log says why"))
