"""Seeded tables and legal play, with stacks short enough for all-ins and side pots."""

from decimal import Decimal

from ohscript.game.betting import Betting
from ohscript.game.dealer import Dealer, shuffled
from ohscript.game.moves import Action, Post
from ohscript.game.table import Limit, Seat, Table, Variant


def random_dealer(random):
    chairs = random.randint(2, 10)
    taken = random.sample(range(chairs), random.randint(2, chairs))
    depths = ((3, 30), (20, 120), (100, 900))
    seats = [
        Seat(f"p{chair}", random.randint(*random.choice(depths))) if chair in taken else None
        for chair in range(chairs)
    ]
    table = Table(
        tuple(seats),
        random.choice(taken),
        5,
        10,
        ante=random.choice((0, 0, 1, 4)),
        unit=Decimal(1),
        variant=random.choice(list(Variant)),
        limit=random.choice(list(Limit)),
        raise_caps=(4, 4),
    )
    betting = Betting(table)
    betting.post_blinds(table_ante=random.random() < 0.3)
    if len(taken) > 3 and random.random() < 0.2 and betting.balances[betting.order[2]] > 20:
        betting.post(Post.STRADDLE, betting.order[2], 20)
    return Dealer(betting, shuffled(random.getrandbits(32)))


def random_action(random, betting):
    to_call, smallest, largest = betting.options(betting.actor)
    draw = random.random()
    if largest and draw < 0.35:
        return Action.RAISE, random.choice((smallest, largest, random.randint(smallest, largest)))
    if not to_call:
        return Action.CHECK, 0
    return Action.CALL if draw < 0.75 else Action.FOLD, 0


def random_states(random, hands):
    for _ in range(hands):
        dealer = random_dealer(random)
        while not dealer.betting.finished:
            yield dealer.state
            dealer.act(*random_action(random, dealer.betting))
