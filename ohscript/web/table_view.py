"""A table and a hand as plain data, for `web/table.js` and `web/viewer.js` to draw.

Amounts are chips. `big_blind` and `unit` turn them into big blinds or money.
"""

from collections.abc import Collection, Mapping
from typing import Any

from ohscript.cards import Card, card_name
from ohscript.game.betting import Betting
from ohscript.game.hand import Hand
from ohscript.game.log_replay import turns_in
from ohscript.game.moves import CALL, RAISE, STREET_NAMES, Move
from ohscript.game.positions import positions
from ohscript.game.showdown import pots
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR, Limit, Table, Variant, number_text

View = dict[str, Any]

_LIMITS = {
    Limit.NO_LIMIT: "No-limit",
    Limit.POT_LIMIT: "Pot-limit",
    Limit.FIXED_LIMIT: "Fixed-limit",
}
_GAMES = {Variant.HOLDEM: "hold'em", Variant.OMAHA: "Omaha", Variant.OMAHA_HILO: "Omaha hi/lo"}


def state_view(state: GameState) -> View:
    """The two arguments of `drawTable`, for a spot."""
    table = table_view(state.betting, {state.hero: state.hole}, [state.hero])
    return {"table": table, "moment": moment_view(state.betting)}


def table_view(
    betting: Betting, holes: Mapping[int, tuple[Card, ...]], heroes: Collection[int]
) -> View:
    """What holds for the whole hand. Only the cards of `heroes` lie face up before the end."""
    table, names = betting.table, positions(betting)
    blinds = (_money_text(table, blind) for blind in (table.small_blind, table.big_blind))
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
        "game": f"{_LIMITS[table.limit]} {_GAMES[table.variant]} {'/'.join(blinds)}",
        "seats": seats,
        "button": table.button,
        "hole_size": table.variant.hole_size,
        "big_blind": table.big_blind,
        "unit": float(table.unit),
    }


def _money_text(table: Table, chips: int) -> str:
    text = number_text(table.money(chips))
    return f"{text}0" if text[-2:-1] == "." else text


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
    return {
        "id": hand.id,
        "place": f"{hand.file}:{hand.line}" if hand.file else "",
        "table": table_view(hand.betting, {**own, **hand.holes}, heroes),
        "steps": [*steps, _result_view(hand)],
    }


def _move_view(move: Move) -> View:
    action = "bet" if move.kind is RAISE and not move.faced else move.kind
    chips = move.total if move.kind is RAISE else move.paid if move.kind is CALL else 0
    return {"action": action, "chips": chips, "all_in": bool(chips) and not move.balance}


def _result_view(hand: Hand) -> View:
    betting, moment = hand.betting, moment_view(hand.betting)
    won = [hand.winnings.get(chair, 0) for chair in range(len(betting.bets))]
    if not any(won):
        return moment | {"actor": NO_CHAIR, "won": won}
    chair, uncalled = betting.uncalled()
    moment["stacks"][chair] += uncalled
    unit = hand.table.unit
    return moment | {
        "actor": NO_CHAIR,
        "won": won,
        "other_boards": [list(map(card_name, board)) for board in hand.other_boards],
        "side_pots": [pot.amount for pot in pots(betting)[1:]],
        "cash_outs": [float(hand.payout.cash_outs.get(c, 0) / unit) for c in range(len(won))],
        "rake": float((hand.rake or 0) / unit),
        "pot": betting.pot - uncalled,
        "bets": [0] * len(won),
        "stacks": [stack + gain for stack, gain in zip(moment["stacks"], won, strict=True)],
    }
