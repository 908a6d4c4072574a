"""A small formula whose answers can be read off its text."""

MARKUP = "<img src=x onerror=alert(1)>"
BOT = f"""\
##listBig##
AA KK AKs AKo

##f$preflop##
// {MARKUP}
WHEN listBig AND Raises <= 1 RaiseTo 9 FORCE
WHEN /* 🂡 */ AmountToCall <= 3 AND PairInHand Call FORCE
WHEN Others Fold FORCE

##f$flop##
WHEN HaveTopPair BetPot FORCE
WHEN Others Check FORCE

##f$debug##
= AmountToCall * 2
"""
RAISE_LINE, CALL_LINE, FOLD_LINE, FLOP_LINE = 6, 7, 8, 11
CALLING_BOT = BOT.replace("RaiseTo 9", "Call")
BROKEN_BOT = BOT.replace("Raises <=", "Raisez <=")

# Hero folds seven-deuce, as the bot does, and then ace-king, which the bot raises.
HISTORY = "".join(
    f"""[{number}]
variant = "NT"
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [200, 200, 200]
players = ["{MARKUP}", "Blind", "Hero"]
hand = {number}
actions = ["d dh p1 ????", "d dh p2 ????", "d dh p3 {cards}", "p3 f", "p1 f"]
"""
    for number, cards in enumerate(("7h2c", "AsKd"), 1)
)
