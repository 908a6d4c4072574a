"""The betting tree, forks and whole ranges against the plain step: one `Session` a player."""

import pickle
from decimal import Decimal
from itertools import combinations
from random import Random

import pytest

import ohscript
from ohscript.cards import DECK
from ohscript.game.dealer import Dealer, shuffled
from ohscript.game.host import NO_HOST
from ohscript.game.moves import BOARD_SIZES, CHECK, FOLD
from ohscript.game.state import GameState
from ohscript.game.table import NO_CHAIR, Limit, Seat, Table, Variant
from ohscript.play.deals import Deal
from ohscript.play.dealt_state import betting_at
from ohscript.play.driver import DealtTable, Player
from ohscript.play.payouts import Payouts
from ohscript.play.tree import BettingTree
from ohscript.runtime.range_step import RangePlayer
from ohscript.runtime.setup import Setup
from tests.play.generated import KINDS, generated_formula
from tests.support import OPENHOLDEM, needs_openholdem

SEED = 3
TABLES = {
    "equal stacks": ((1000, 1000, 1000), Variant.HOLDEM, Limit.NO_LIMIT),
    "unequal stacks": ((90, 2000, 400, 35), Variant.HOLDEM, Limit.NO_LIMIT),
    "fixed limit": ((1000, 1000), Variant.HOLDEM, Limit.FIXED_LIMIT),
    "Omaha": ((600, 1000, 250), Variant.OMAHA, Limit.POT_LIMIT),
}
# Few ranks, so that starting hands come up again in other suits.
SHORT_DECK = [card for card in DECK if card & 15 in (0, 5, 10, 11, 12)]


def summary(decision):
    if decision is None:
        return "failed"
    trail = list(decision.turn.trail)
    rules = decision.rules, decision.default_bot
    return decision.action, decision.chips, trail, rules, decision.log, decision.warnings


def plain_decision(session, state, given=None):
    try:
        return session.decide(state, given)
    except ohscript.LimitError:
        return None


def play_both(hand, dealer, sessions, on_turn=None):
    while hand.node.actor != NO_CHAIR:
        assert hand.state == dealer.state
        if on_turn:
            on_turn()
        record, plain = hand.ask(), plain_decision(sessions[hand.node.actor], dealer.state)
        assert summary(record.decision) == summary(plain), str(dealer.state)
        if hand.node.betting.board:
            seen = pickle.loads(pickle.dumps(record.state))
            assert (seen.hole, seen.betting.log) == (dealer.state.hole, dealer.betting.log)
        hand.take(record)
        passive = FOLD if dealer.betting.to_call(dealer.betting.actor) else CHECK
        dealer.act(*(plain.action, plain.chips) if plain and plain.action else (passive,))
    assert dealer.betting.finished


def deck_of(random, cards):
    holes = random.sample(SHORT_DECK, cards - 5) if cards <= 20 else None
    if holes is None:
        return shuffled(random.random(), cards)
    return [*random.sample([card for card in DECK if card not in holes], 5), *holes]


def check_tree_and_forks(strategies, table, deals, most_nodes=400):
    """Each deal is played from two seatings, which share its decisions and the tree."""
    stacks, variant, limit = TABLES[table]
    random, tree, count = Random(table), BettingTree(most_nodes), len(stacks)
    seatings = []
    for shift in range(2):
        seated = [strategies[(chair + shift) % len(strategies)] for chair in range(count)]
        names = ["ABCD"[(chair + shift) % count] for chair in range(count)]
        players = [
            Player(name, plays, bool(plays.program.remembers()))
            for name, plays in zip(names, seated, strict=True)
        ]
        shared = {"statistics": ohscript.Statistics(), "on_warning": str}
        sessions = [player.plays.session(SEED, player=player.name, **shared) for player in players]
        seatings.append((DealtTable(Setup(SEED), players, NO_HOST, Payouts()), sessions))
    for number in range(deals):
        seats = tuple(Seat("", stack) for stack in stacks)
        root = tree.root(Table(seats, number % 2, 5, 10, 0, Decimal(1), variant, limit))
        deck = deck_of(random, 5 + variant.hole_size * count)
        deal = Deal.from_deck(root, deck)
        for shift, (driver, sessions) in enumerate(seatings):
            hand = driver.begin(deal, f"{number}-{shift}")
            dealer = Dealer(betting_at(root, deal.board, hand.table), deck)

            def sometimes_fork(hand=hand, dealer=dealer, sessions=sessions, deck=deck):
                if random.random() < 0.1:
                    seen = BOARD_SIZES[dealer.betting.street]
                    rest = random.sample([card for card in DECK if card not in deck], 5 - seen)
                    other = [*deck[:seen], *rest, *deck[5:]]
                    twin = hand.fork(Deal.from_deck(hand.deal.root, other))
                    forks = [session.fork() for session in sessions]
                    play_both(twin, Dealer(dealer.betting.copy(), other), forks)

            play_both(hand, dealer, sessions, sometimes_fork)
            assert driver.finish(hand).winnings == dealer.hand().winnings
            for chair, session in enumerate(sessions):
                session.observe(dealer.hand(), record=chair == 0)


SPOTS = (
    "6max; CO AhKd; UTG raise 3",
    "3max 40bb; BB AhKd; BTN raise 2, BB call; Qh7h2c: BB check, BTN bet 2",
    "2max; BTN AhKd; BTN call, BB raise 4, BTN call; Ks9s9d: BB bet 4, BTN call; 3s; Td: BB bet 9",
    "3max PLO; BTN AhKd9c8c; BTN raise 3, BB call; Qh7h2c; Js: BB bet 4",
)


def check_range(strategy, spot, hands):
    state, random = GameState.parse(spot), Random(spot)
    free = [card for card in DECK if card not in state.betting.board]
    holes = [tuple(random.sample(free, len(state.hole))) for _ in range(hands)]
    session = strategy.session(SEED, on_warning=str)
    plain = [
        summary(plain_decision(session.fork(), GameState(state.betting, state.hero, hole)))
        for hole in holes
    ]
    player, found = RangePlayer(session, state, holes, samples=None), {}
    if "failed" in plain:
        with pytest.raises(ohscript.LimitError):
            player.decide(state, player.all_hands(state))
        return
    for decision, holding, _ in player.decide(state, player.all_hands(state)):
        for hand in holding.weights.nonzero()[0]:
            assert hand not in found
            assert holding.weights[hand] == 1
            found[hand] = summary(decision)
    # A range gives each warning once, not once a hand.
    assert [found[hand][:-1] for hand in range(hands)] == [way[:-1] for way in plain]


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("kind", KINDS)
def test_the_tree_and_forks_play_generated_formulas_as_sessions_do(kind, table):
    check_tree_and_forks([generated_formula(kind, f"{table} {n}") for n in range(2)], table, 50)


@pytest.mark.parametrize("kind", KINDS)
def test_a_range_decides_generated_formulas_as_sessions_do(kind):
    for number, spot in enumerate(SPOTS * 2):
        check_range(generated_formula(kind, number), spot, 60)


@pytest.mark.parametrize("kind", ["variables", "weights", "random", "earlier turns"])
def test_any_default_bot_plays_the_same_in_the_tree_and_as_a_range(kind, monkeypatch):
    behind = generated_formula(kind, "behind").program
    monkeypatch.setattr("ohscript.runtime.default_bot.shipped_program", lambda _: behind)
    check_tree_and_forks([generated_formula("partial", n) for n in range(2)], "equal stacks", 60)
    for number, spot in enumerate(SPOTS):
        check_range(generated_formula("partial", number), spot, 40)


def test_programs_share_no_card_value_that_one_of_them_means_otherwise():
    rules = "WHEN IsPostflop AND listX AND HavePair RaiseMin FORCE\nWHEN Others Call FORCE\n"
    streets = "".join(f"##f${street}##\n{rules}" for street in ("preflop", "flop", "turn", "river"))
    meanings = ("##listX##\nA*\n", "##listX##\nK*\n", "##listX##\nA*\n##HavePair##\nIsTurn\n")
    strategies = [ohscript.loads(meaning + streets) for meaning in meanings]
    check_tree_and_forks(strategies, "equal stacks", 40)


def test_the_tree_stays_under_its_cap():
    tree, player = BettingTree(50), Player("A", generated_formula("plain", 0))
    driver, sizes = DealtTable(Setup(), [player] * 3, NO_HOST, Payouts()), []
    for number in range(200):
        root = tree.root(Table((Seat("", 1000),) * 3, 0, 5, 10))
        sizes.append(tree.size)
        driver.begin(Deal.from_deck(root, shuffled(number)), "").play_out()
    assert 40 < max(sizes) <= 50


def test_random_draws_split_a_range_by_their_chances():
    bot = ohscript.loads(
        "##f$preflop##\nWHEN randomhand < 0.5 AND hand$A SET user_trap\nWHEN Others Call FORCE\n"
        "##f$flop##\nWHEN user_trap AND randomhand < 0.2 AND random < 0.3 RaiseMax FORCE\n"
        "WHEN Others Check FORCE"
    )
    state = GameState.parse("2max; BTN AhKd; BTN call; Qh7h2c")
    holes = list(combinations([card for card in DECK if card not in state.betting.board], 2))
    player = RangePlayer(bot.session(), state, holes)
    branches = player.decide(state, player.all_hands(state))
    shoves = sum(way.holding.weights for way in branches if way.decision.action == "raise")
    aces = [any(card & 15 == 12 for card in hole) for hole in holes]
    assert list(shoves) == pytest.approx([0.2 * 0.3 * ace for ace in aces])
    assert sum(way.holding.weights for way in branches) == pytest.approx(1)


def real_bots():
    return sorted(path for path in OPENHOLDEM.rglob("*") if path.suffix in (".ohf", ".oppl"))


@needs_openholdem
@pytest.mark.parametrize("path", real_bots(), ids=lambda path: path.name)
def test_real_bots_play_the_same_in_the_tree_and_as_a_range(path):
    beneath = [path.with_name("Gecko_NL_6Max_FR_BSS.ohf")] * (path.parent.name == "DefaultBot")
    try:
        bot = ohscript.load(path, [path.with_name("DefaultBot.ohf"), *beneath] * bool(beneath))
    except ohscript.FormulaError:
        try:
            bot = ohscript.load(path, lenient=True)
        except ohscript.FormulaError:
            pytest.skip("it is no formula")
    for table in TABLES:
        check_tree_and_forks([bot, ohscript.load("six-max")], table, 12)
    for spot in SPOTS:
        check_range(bot, spot, 25)
