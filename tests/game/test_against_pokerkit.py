"""Who acts, the legal sizes and the payouts, beside an independent rules engine."""

from random import Random

import pokerkit
import pytest
from pokerkit import Automation, BettingStructure, Opening, Street

from ohscript.cards import cards_text
from ohscript.game.moves import Action, Post
from ohscript.game.showdown import stakes
from ohscript.game.table import Limit, Variant
from tests.game.random_hands import random_action, random_dealer

STRUCTURES = {
    Limit.NO_LIMIT: BettingStructure.NO_LIMIT,
    Limit.POT_LIMIT: BettingStructure.POT_LIMIT,
    Limit.FIXED_LIMIT: BettingStructure.FIXED_LIMIT,
}
HAND_TYPES = {
    Variant.HOLDEM: (pokerkit.StandardHighHand,),
    Variant.OMAHA: (pokerkit.OmahaHoldemHand,),
    Variant.OMAHA_HILO: (pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand),
}
BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)


def pokerkit_twin(dealer):
    betting, table = dealer.betting, dealer.betting.table
    kinds = {move.kind for move in betting.log}
    cap = 4 if table.limit is Limit.FIXED_LIMIT else None
    holes = (False,) * table.variant.hole_size
    streets = tuple(
        Street(
            bool(cards), () if cards else holes, cards, False, Opening.POSITION,
            table.bet_size(street), cap,
        )
        for street, cards in enumerate((0, 3, 1, 1), start=1)
    )  # fmt: skip
    twin = pokerkit.State(
        tuple(automation for automation in Automation if automation not in BY_HAND),
        pokerkit.Deck.STANDARD,
        HAND_TYPES[table.variant],
        streets,
        STRUCTURES[table.limit],
        Post.TABLE_ANTE not in kinds,
        {1: table.ante} if Post.TABLE_ANTE in kinds else table.ante,
        (5, 10, 20) if Post.STRADDLE in kinds else (5, 10),
        0,
        [table.seats[chair].stack for chair in betting.order],
        len(betting.order),
    )
    for player, chair in enumerate(betting.order):
        twin.deal_hole(cards_text(dealer.holes[chair]), player)
    return twin


def deal_board(twin, board):
    while twin.can_burn_card("??"):
        twin.burn_card("??")
        dealt = len(twin.board_cards)
        twin.deal_board(cards_text(board[dealt : max(3, dealt + 1)]))


def play_both(random):
    dealer = random_dealer(random)
    betting, twin = dealer.betting, pokerkit_twin(dealer)
    deal_board(twin, dealer.board)
    while not betting.finished:
        assert betting.actor == betting.order[twin.actor_index]
        assert betting.options(betting.actor) == (
            twin.checking_or_calling_amount,
            twin.min_completion_betting_or_raising_to_amount or 0,
            twin.max_completion_betting_or_raising_to_amount or 0,
        )
        action, total = random_action(random, betting)
        dealer.act(action, total)
        if action is Action.RAISE:
            twin.complete_bet_or_raise_to(total)
        elif action is Action.FOLD:
            twin.fold()
        else:
            twin.check_or_call()
        deal_board(twin, dealer.board)
    assert not twin.status
    won, paid = dealer.hand().winnings, stakes(betting)
    assert sum(won.values()) == sum(paid)
    assert [won.get(chair, 0) - paid[chair] for chair in betting.order] == twin.payoffs


@pytest.mark.parametrize("seed", range(6))
def test_random_hands_agree(seed):
    random = Random(seed)
    for _ in range(60):
        play_both(random)
