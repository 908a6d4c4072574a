"""Each symbol is read with only what it declares, since every cache trusts that declaration."""

from datetime import datetime
from itertools import permutations
from random import Random

import pytest

import ohscript
from ohscript.cards import DECK, hand_class, mask_of
from ohscript.game.moves import CALL, CHECK, Dealing
from ohscript.game.state import GameState
from ohscript.symbols import registry
from ohscript.symbols.depends import Depends
from tests.game.random_hands import random_action, random_dealer

FORMULA = (
    "##listX##\nAA KK AKs\n##list0##\nQQ\n##f$range##\n0\n##f$prwin_number_of_iterations##\n20"
)
OFFERS = {
    Depends.BETTING: "betting table host hero street chips_per_unit deciding opponent_ranges",
    Depends.BOARD: "board board_mask",
    Depends.HOLE: "hole hole_mask",
    Depends.SEED: "seed spend_trials",
    Depends.CHANCE: "draw",
    Depends.EARLIER_TURNS: "last_turn turn_times",
    Depends.EARLIER_HANDS: "history statistics",
    Depends.FORMULA: "hand_list",
    Depends.EFFECT: "log request_formula plugins",
    Depends.SUITS | Depends.BETTING | Depends.NAMES: "state",
}
# The game and the formula's text are the same wherever a value is reused.
ALWAYS = "omaha defines mentions warn"


class Hidden:
    def _refuse(self, *_):
        raise AssertionError("it reads a name, a card or an id that it does not declare")

    __bool__ = __eq__ = __contains__ = __iter__ = __len__ = __and__ = __rand__ = _refuse
    __hash__ = __getitem__ = __str__ = _refuse


def public_betting(betting, depends):
    betting = betting.copy()
    betting.board = betting.board_mask = Hidden()
    betting.log = [
        m._replace(cards=Hidden()) if m.kind is Dealing.BOARD else m for m in betting.log
    ]
    seats = betting.table.seats
    if not depends & Depends.NAMES:
        seats = tuple(seat and seat._replace(name=Hidden()) for seat in seats)
    betting.table = betting.table._replace(seats=seats, hand_id=Hidden())
    return betting


class Restricted:
    """Other symbols are read in the same context, so they must fit the declaration too."""

    def __init__(self, look, symbol):
        self.facts, self._look, self._symbol = {}, look, symbol
        self.turn_before = None
        offered = [words for needs, words in OFFERS.items() if needs in symbol.depends]
        for field in " ".join((ALWAYS, *offered)).split():
            setattr(self, field, getattr(look, field))
        if symbol.depends & Depends.BETTING:
            self.betting = public_betting(look.betting, symbol.depends)
            self.table = self.betting.table

    def __getitem__(self, name):
        if name.startswith(("f$", "list")):
            assert self._symbol.depends & Depends.FORMULA
            assert name in self._symbol.uses
            return self._look[name]
        other = registry.find(name)
        # A formula may redefine OpenPPL's symbols, and that must not reach a built-in one.
        assert self._symbol.is_library or not other.is_library
        return 0 if other.holdem_only and self.omaha else other.read(self)


def every_symbol():
    found = filter(None, map(registry.find, registry.all_names()))
    return [symbol for symbol in found if symbol.value is None]


def looks():
    """At every street of all games, cash and tournament, in a session that has seen hands."""
    random, session = Random(5), ohscript.loads(FORMULA).session(on_warning=lambda _: None)
    for number in range(45):
        dealer = random_dealer(random)
        betting, street = dealer.betting, number % 5 or 2
        while not betting.finished and (betting.street < street or random.random() < 0.6):
            passive = CALL if betting.to_call(betting.actor) else CHECK
            dealer.act(*random_action(random, betting) if random.random() < 0.3 else (passive,))
        if not betting.finished:
            time = datetime(2024, 5, 1, 12, number)
            yield session.look(dealer.state.replace(tournament=number % 2, time=time))
        session.observe(dealer.play(lambda state: random_action(random, state.betting)))
    for spot in SPOTS:
        yield session.look(GameState.parse(spot))


# Made hands and draws that random deals seldom give.
SPOTS = (
    *("Kh2c on Qh7h3h", "9h2c on Qh7h3h5d", "AhKh on Qh7h2c", "9h8d on Ts7c2d", "9h2d on Ts8c7d"),
    *("7h7d on 7c2d2hKsKd", "AhKd on Ks7c2dAc", "6h5h on 9h8h7h", "Jh9d on Ts8c7d6h5s"),
    *("Jh2c on Qh7h3h", "Th2c on Qh7h3h", "JhTh on Qh7h2c", "Jh2h on Kh7h3c", "QsQd on 9h7c2d"),
    *("PLO; BTN AhKh9d8d; BTN call, BB check; Qh7hTd", "PLO8; BTN Ah2h3d8d; BTN call; 4h7h5d"),
)


def test_a_symbol_reads_only_what_it_declares():
    symbols, faults = every_symbol(), {}
    for look in looks():
        for symbol in symbols:
            if symbol.depends & Depends.EFFECT or not (symbol.holdem_only and look.omaha):
                try:
                    value = symbol.read(Restricted(look, symbol))
                    assert symbol.depends & Depends.EFFECT or value == look[symbol.name]
                except (AttributeError, AssertionError) as error:
                    faults[symbol.name] = str(error)[:90]
    assert faults == {}


@pytest.mark.parametrize("ranks", [(12, 11), (12, 12), (7, 2), (3, 0)])
def test_only_symbols_that_say_so_tell_the_combos_of_a_starting_hand_apart(ranks):
    session = ohscript.loads(FORMULA).session(on_warning=lambda _: None)
    state = GameState.parse("6max; CO AhKh; UTG raise 3")
    symbols = [
        symbol.name
        for symbol in every_symbol()
        if symbol.depends & (Depends.HOLE | Depends.SUITS | Depends.EFFECT) == Depends.HOLE
    ]
    seen, differing = {}, set()
    for hole in permutations([card for card in DECK if card & 15 in ranks], 2):
        if mask_of(card & 15 for card in hole) == mask_of(ranks):
            look = session.look(GameState(state.betting, state.hero, hole))
            for name in symbols:
                if seen.setdefault((hand_class(*hole), name), look[name]) != look[name]:
                    differing.add(name)
    assert differing == set()
