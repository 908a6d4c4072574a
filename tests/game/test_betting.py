"""Rules worked out by hand, for what random hands do not reach."""

from decimal import Decimal

import pytest

from ohscript import GameState, StateError
from ohscript.cards import DECK, parse_cards
from ohscript.game.betting import Betting
from ohscript.game.dealer import Dealer, shuffled
from ohscript.game.moves import Action, Post
from ohscript.game.showdown import pots
from ohscript.game.table import NO_CHAIR, Seat, Table, Variant


def posted(*stacks, small_blind=True, **fields):
    seats = tuple(Seat(f"p{chair}", stack) for chair, stack in enumerate(stacks))
    betting = Betting(Table(seats, len(stacks) - 1, 1, 2, unit=Decimal(1), **fields))
    betting.post_blinds(small_blind=small_blind)
    return betting


def all_in(state):
    to_call, _, largest = state.betting.options(state.hero)
    return (Action.RAISE, largest) if largest else (Action.CALL if to_call else Action.CHECK, 0)


def test_a_shared_side_pot():
    deck = parse_cards("2c7d9hJs3s AsAd KsKd KhKc")
    assert Dealer(posted(10, 30, 30), deck).play(all_in).winnings == {0: 30, 1: 20, 2: 20}


def test_a_side_pot_with_no_low_goes_whole_to_the_high():
    # pokerkit 0.7.7 shares that pot's low half among all its players instead.
    deck = parse_cards("Ad8s7d7sJd 5d2c6c4h 2h8dTd8c 7h9dJsQc")
    hand = Dealer(posted(10, 30, 30, variant=Variant.OMAHA_HILO), deck).play(all_in)
    assert hand.winnings == {0: 15, 1: 15 + 40}


def test_heads_up_the_big_blind_acts_first_after_the_flop():
    state = GameState.parse("2max; BB AhKh; BTN call, BB check; Qh7h2c")
    assert state.betting.log[-1].cards == parse_cards("Qh7h2c")


def test_the_only_raise_left_is_all_in():
    state = GameState.parse("2max $20; BTN AhKh; BTN raise $6, BB raise $18")
    assert state.raise_limits == (20, 20)


def test_a_short_all_in_does_not_reopen_the_betting():
    state = GameState.parse("3max SB=4; BTN AhKh; BTN raise 3, SB all-in, BB call")
    assert state.legal_actions == ("fold", "call")


def test_fixed_limit_is_capped_at_four_bets():
    raises = "3max FL; BTN AhKh; BTN raise, SB raise"
    assert GameState.parse(raises + ", BB call").raise_limits == (8, 8)
    assert GameState.parse(raises + ", BB raise").raise_limits is None


def test_without_a_small_blind_the_first_player_is_the_big_blind():
    betting = posted(50, 50, 50, small_blind=False)
    assert (betting.small_blind_chair, betting.big_blind_chair, betting.actor) == (NO_CHAIR, 0, 1)


def test_a_dead_blind_is_in_the_pot_but_counts_towards_no_call():
    betting = posted(50, 50, 50, 50)
    betting.post(Post.DEAD, 2, 1)
    assert (betting.pot, betting.to_call(2), betting.balances[2]) == (4, 2, 49)
    betting.post(Post.EXTRA_BLIND, 2, 2)
    assert (betting.actor, betting.to_call(2)) == (2, 0)


def test_dead_money_goes_to_the_main_pot():
    betting = posted(10, 30, 30)
    betting.post(Post.DEAD, NO_CHAIR, 7)
    Dealer(betting, DECK).play(all_in)
    assert pots(betting) == [(37, (0, 1, 2)), (40, (1, 2))]


@pytest.mark.parametrize(("full_blind", "options"), [(False, (1, 3, 50)), (True, (2, 4, 50))])
def test_a_short_big_blind_is_called_in_full_by_house_rule(full_blind, options):
    assert posted(50, 1, 50, full_blind=full_blind).options(2) == options


def test_a_small_blind_that_covers_everybody_has_no_turn():
    seats = (Seat("big", 5), Seat("button", 3), Seat("small", 50))
    betting = Betting(Table(seats, 1, 5, 10))
    betting.post_blinds()
    betting.act(1, Action.CALL)
    assert betting.actor == NO_CHAIR


def test_a_fold_out_of_turn_is_refused_unless_lenient():
    betting = posted(50, 50, 50, 50)
    with pytest.raises(StateError, match="p3 acts out of turn"):
        betting.act(3, Action.FOLD)
    betting.act(3, Action.FOLD, lenient=True)
    assert betting.actor == 2
    betting.act(2, Action.CALL)
    assert betting.actor == 0


def test_a_seed_fixes_the_deck():
    assert shuffled(7) == shuffled(7) != shuffled(8)
    assert sorted(shuffled(7)) == sorted(DECK)
    assert shuffled(7, 9) == shuffled(7)[:9]
