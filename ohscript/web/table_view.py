"""A table and a hand as plain data, for `web/table.js` and `web/viewer.js` to draw.

Amounts are chips. `big_blind` and `unit` turn them into big blinds or money.
"""

from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any

from ohscript.cards import Card, card_name
from ohscript.game.betting import Betting
from ohscript.game.hand import Hand
from ohscript.game.hand_names import hand_name
from ohscript.game.log_replay import turns_in
from ohscript.game.moves import BOARD_SIZES, CALL, RAISE, RIVER, STREET_NAMES, Move, Post
from ohscript.game.positions import positions
from ohscript.game.showdown import pots
from ohscript.game.state import GameState
from ohscript.game.table import GAME_TITLES, LIMIT_TITLES, NO_CHAIR, money_text

View = dict[str, Any]


def state_view(state: GameState) -> View:
    """The two arguments of `drawTable`, for a spot."""
    table = table_view(state.betting, {state.hero: state.hole}, [state.hero])
    return {"table": table, "moment": moment_view(state.betting)}


def table_view(
    betting: Betting, holes: Mapping[int, tuple[Card, ...]], heroes: Collection[int]
) -> View:
    """What holds for the whole hand. Only the cards of `heroes` lie face up before the end."""
    table, names = betting.table, positions(betting)
    blinds = (money_text(table.money(blind)) for blind in (table.small_blind, table.big_blind))
    seats = [
        seat
        and {
            "name": table.name_at(chair) if seat.name else "",
            "position": names.get(chair, ""),  # empty if not dealt in
            "cards": [card_name(card) for card in holes.get(chair, ())],
            "hero": chair in heroes,
        }
        for chair, seat in enumerate(table.seats)
    ]
    return {
        "game": f"{LIMIT_TITLES[table.limit]} {GAME_TITLES[table.variant]} {'/'.join(blinds)}",
        "seats": seats,
        "button": table.button,
        "hole_size": table.variant.hole_size,
        "big_blind": table.big_blind,
        "unit": float(table.unit),
    }


def moment_view(betting: Betting) -> View:
    """The table as it stands. `playing` has a bit for each chair that holds cards."""
    return {
        "street": STREET_NAMES[betting.street],
        "board": [card_name(card) for card in betting.board],
        "pot": betting.pot,
        "bets": betting.bets[:],
        "stacks": betting.balances[:],
        "playing": betting.playing,
        "actor": betting.actor,
    }


def hand_view(hand: Hand, heroes: Collection[int], turns: Mapping[int, View]) -> View:
    """A step for each action, showing the table just before it, and a last one for the result.

    `turns` has what a strategy made of some actions, by their place in the log.
    """
    steps = []
    for betting in turns_in(hand.betting, hand.betting.order):
        place = len(betting.log)
        step = moment_view(betting) | {"move": _move_view(hand.betting.log[place])}
        steps.append(step | {"turn": turns[place]} if place in turns else step)
    # A log without a hero may still have its owner's cards, and the owner is who is replayed.
    own = dict.fromkeys(heroes, hand.own_cards) if len(heroes) == 1 else {}
    holes = {**own, **hand.holes}
    return {
        "id": hand.id,
        "place": f"{hand.file}:{hand.line}" if hand.file else "",
        "table": table_view(hand.betting, holes, heroes),
        "posts": [
            {"chair": move.chair, "kind": move.kind, "chips": move.paid}
            for move in hand.betting.log
            if type(move.kind) is Post
        ],
        "steps": [*steps, _result_view(hand, holes)],
    }


def _move_view(move: Move) -> View:
    action = "bet" if move.kind is RAISE and not move.faced else move.kind
    chips = move.total if move.kind is RAISE else move.paid if move.kind is CALL else 0
    return {"action": action, "chips": chips, "all_in": bool(chips) and not move.balance}


def _result_view(hand: Hand, holes: Mapping[int, tuple[Card, ...]]) -> View:
    """Lists are by chair. A net is None where the history does not tell it."""
    betting, table, moment = hand.betting, hand.table, moment_view(hand.betting)
    chairs = range(len(betting.bets))
    won = [hand.winnings.get(chair, 0) for chair in chairs]

    def in_chips(by_name: Mapping[str, Decimal]) -> list[float | None]:
        amounts = (by_name.get(table.name_at(c)) if table.seats[c] else None for c in chairs)
        return [None if money is None else float(money / table.unit) for money in amounts]

    def names(chair: int) -> list[str]:
        if not (betting.contested and betting.playing >> chair & 1 and holes.get(chair)):
            return []
        boards = (board for board in hand.boards if len(board) == BOARD_SIZES[RIVER])
        return [hand_name(table.variant, holes[chair], board) for board in boards]

    moment |= {
        "actor": NO_CHAIR,
        "won": won,
        "nets": in_chips(hand.net),
        "hand_names": list(map(names, chairs)),  # one for each board
        "other_boards": [list(map(card_name, board)) for board in hand.other_boards],
    }
    if not any(won):
        return moment
    chair, uncalled = betting.uncalled()
    moment["stacks"][chair] += uncalled
    return moment | {
        "pots": [pot._asdict() for pot in pots(betting)],
        "cash_outs": in_chips(hand.cash_outs),
        "rake": float((hand.rake or 0) / table.unit),
        "pot": betting.pot - uncalled,
        "bets": [0] * len(won),
        "stacks": [stack + gain for stack, gain in zip(moment["stacks"], won, strict=True)],
    }
