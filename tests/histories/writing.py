"""Small histories to vary, and ways to read them."""

from ohscript.histories import Skip, hand_row, parse_hands

# The pot is 1.50 from each of two and the small blind, then 2 from each: 7.25.
STARS = """\
PokerStars Hand #101:  Hold'em No Limit ($0.25/$0.50 USD) - 2024/03/09 20:04:11 ET
Table 'Example' 6-max Seat #1 is the button
Seat 1: Hero ($50 in chips)
Seat 2: Small ($62.35 in chips)
Seat 4: Big ($40 in chips)
Small: posts small blind $0.25
Big: posts big blind $0.50
*** HOLE CARDS ***
Dealt to Hero [Ah Kd]
Hero: raises $1 to $1.50
Small: folds
Big: calls $1
*** FLOP *** [Ks 7d 2c]
Big: checks
Hero: bets $2
Big: calls $2
*** TURN *** [Ks 7d 2c] [9h]
Big: checks
Hero: bets $5
Big: folds
Uncalled bet ($5) returned to Hero
Hero collected $6.90 from pot
*** SUMMARY ***
Total pot $7.25 | Rake $0.35
Board [Ks 7d 2c 9h]
Seat 1: Hero (button) collected ($6.90)
Seat 2: Small (small blind) folded before Flop
Seat 4: Big (big blind) folded on the Turn
"""

# Heads-up and all in before the flop, for a pot of 80. The run-out and the result are to follow.
ALL_IN = """\
PokerStars Hand #102:  Hold'em No Limit ($0.25/$0.50 USD) - 2024/03/09 20:05:11 ET
Table 'Example' 6-max Seat #1 is the button
Seat 1: Hero ($50 in chips)
Seat 4: Big ($40 in chips)
Hero: posts small blind $0.25
Big: posts big blind $0.50
*** HOLE CARDS ***
Dealt to Hero [Ah Ad]
Hero: raises $49.50 to $50 and is all-in
Big: calls $39.50 and is all-in
Uncalled bet ($10) returned to Hero
"""


def changed(text, *pairs):
    """`text` with each old text replaced by the new one after it."""
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text


def everything(text):
    found = []
    for hand in parse_hands(text, on_skip=found.append):
        found.append(hand)
    return found


def one(text):
    (hand,) = parse_hands(text, strict=True)
    return hand


def skip_of(text):
    (skip,) = everything(text)
    assert isinstance(skip, Skip)
    return skip


def facts(item):
    return {key: value for key, value in hand_row(item).items() if key not in ("file", "line")}


def won(hand):
    table = hand.table
    return {table.name_at(chair): float(table.money(n)) for chair, n in hand.winnings.items()}


def posts(hand):
    """Each post as (kind, name, money)."""
    table = hand.table
    return [
        (
            move.kind.value,
            table.name_at(move.chair) if move.chair >= 0 else "house",
            float(table.money(move.paid)),
        )
        for move in hand.betting.log
        if type(move.kind).__name__ == "Post"
    ]


def played(hand):
    return [f"{turn.player} {turn.played}" for turn in hand.all_turns()]


def whole(hand):
    """All that a hand is."""
    holes = {chair: tuple(cards) for chair, cards in hand.holes.items()}
    return hand.table, hand.betting.log, holes, dict(hand.winnings), hand.hero, hand.host
