"""Small histories and formulas whose replays can be worked out by eye."""

from random import Random

from ohscript.game.dealer import Dealer
from ohscript.game.table import Seat, Table
from ohscript.histories import phh_text

TIGHT = """##f$preflop##
WHEN $AA OR $AK RaiseTo 3 FORCE
WHEN $22 RaiseMax FORCE
WHEN Others Fold FORCE
##f$flop##
WHEN pokerval >= onepair Call FORCE
"""


def phh(number, holes, actions, players=("Sam", "Bea", "Ann"), extra=""):
    """Three players with 200 each, at blinds of 1 and 2. The last has the button."""
    deals = [f"d dh p{seat} {cards}" for seat, cards in enumerate(holes.split(), 1)]
    names = ", ".join(f'"{name}"' for name in players)
    return (
        f"[{number}]\nvariant = 'NT'\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\n"
        f"min_bet = 2\nstarting_stacks = [200, 200, 200]\n"
        f"actions = {deals + actions.split(', ')}\nhand = {number}\nplayers = [{names}]\n{extra}\n"
    )


# Ann opens aces as the formula would; then limps 72o, which it folds, and goes on to the flop;
# then folds AK, which it raises.
HANDS = [
    phh(1, "7c2d 8c3d AhAd", "p3 cbr 5, p1 f, p2 f"),
    phh(2, "9c2d 8c3d 7h2h", "p3 cc, p1 f, p2 cc, d db KsQs4d, p2 cbr 20, p3 cc"),
    phh(3, "???? 8c3d AhKd", "p3 f, p1 cbr 6, p2 f"),
]
# Ann wins the blinds with aces; limps 72o, calls 20 on the flop and gives up; steals with 93o.
LOSSES = [
    HANDS[0],
    HANDS[1].replace("'p3 cc']", "'p3 cc', 'd db 9d', 'p2 cbr 40', 'p3 f']"),
    phh(3, "7c2d 8c3d 9h3h", "p3 cbr 6, p1 f, p2 f"),
]
# Ann's kings are all in on the turn against aces, and hit the river.
ALL_IN = phh(
    6,
    "???? AcAd KhKs",
    "p3 cc, p1 f, p2 cc, d db 2c7d9h, p2 cc, p3 cc, d db 3s, p2 cbr 198, p3 cc, d db Kd",
)
OMAHA = phh(8, "???????? ???????? AhAdKsQs", "p3 f, p1 f").replace("'NT'", "'PO'")


def dealt_history(count):
    """Seeded hands of four players who take turns at the button, as PHHS."""

    def player(state):
        action = choice([*state.legal_actions, state.legal_actions[1]])
        return action, state.betting.options(state.hero).min_raise

    choice, texts = Random(5).choice, []
    seats = tuple(Seat(name, 200) for name in ("Ann", "Bea", "Cy", "Dee"))
    for number in range(1, count + 1):
        table = Table(seats, number % 4, 1, 2, hand_id=str(number))
        texts.append(phh_text(Dealer.seeded(table, number).play(player), number) + "\n")
    return texts
