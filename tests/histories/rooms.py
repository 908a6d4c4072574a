"""One hand as each room writes it."""

import csv
import io
import json

from tests.histories.writing import STARS, changed

PHH = """\
variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [100, 200, 300]
actions = ['d dh p1 ????', 'd dh p2 AhKd', 'd dh p3 7c7d', \
'', '# a note', 'p3 cbr 6 # open', 'p1 f', 'p2 f']
"""
PARTY_OLD = """\
***** Hand History for Game 101 *****
$50 USD NL Texas Hold'em - Saturday, March 09, 20:04:11 CET 2024
Table Example (Real Money)
Seat 1 is the button
Total number of players : 3/6
Seat 4: Big ( $40 USD )
Seat 1: Hero ( $50 USD )
seat 2: Small ( $62.35 USD )
Small posts small blind [$0.25 USD].
Big posts big blind [$0.50 USD].
** Dealing down cards **
Dealt to Hero [  Ah Kd ]
Hero raises [$1.50 USD]
Small folds
Small: Big folds
Big calls [$1 USD]
** Dealing Flop ** [ Ks, 7d, 2c ]
Big checks
Hero bets [$2 USD]
Big calls [$2 USD]
** Dealing Turn ** [ 9h ]
Big checks
Hero bets [$5 USD]
Big folds
Hero wins $11.90 USD
"""
PARTY_NEW = """\
***** Hand History For Game 17abc101 *****
0.25/0.50 Texas Holdem Game Table (NL) - Sat Mar 09 20:04:11 EST 2024
Table Example (Real Money) -- Seat 1 is the button
Total number of players : 3/6
Seat 1: Hero ($50)
Seat 2: Small ($62.35)
Seat 4: Big ($40)
Small posts small blind (0.25)
Big posts big blind (0.50)
** Dealing down cards **
Dealt to Hero [ Ah, Kd ]
Hero raises 1.50 to 1.50
Small folds
Big calls (1)
** Dealing Flop ** :  [ Ks, 7d, 2c ]
Big checks
Hero bets (2)
Big calls (2)
** Dealing Turn ** :  [ 9h ]
Big checks
Hero bets (5)
Big folds
** Summary **
Main Pot: $6.90 Rake: $0.35
Hero balance $53.40, bet $8.50, collected $11.90, net +$3.40
Small balance $62.10, lost $0.25 (folded)
Big balance $36.50, lost $3.50 (folded)
"""
PACIFIC = changed(
    PARTY_OLD,
    *("***** Hand", "***** 888poker Hand", "Small: Big folds\n", "", "seat 2", "Seat 2"),
    *(
        "$50 USD NL Texas Hold'em - Saturday, March 09, 20:04:11 CET 2024",
        "$0.25/$0.50 Blinds No Limit Holdem - *** 09 03 2024 20:04:11",
    ),
    *("Hero wins $11.90 USD", "** Summary **\nHero collected [ $6.90 ]", " USD", "", "].", "]"),
    *("[  Ah Kd ]", "[ Ah, Kd ]", "Flop", "flop", "Turn", "turn", "Example", "Example 6 Max"),
)
WINAMAX = """\
Winamax Poker - CashGame - HandId: #1-2-101 - Holdem no limit (0.25€/0.50€) - 2024/03/09 20:04:11
Table: 'Example' 6-max (real money) Seat #1 is the button
Seat 1: Hero (50€)
Seat 2: Small (62.35€)
Seat 4: Big (40€)
*** ANTE/BLINDS ***
Small posts small blind 0.25€
Big posts big blind 0.50€
Dealt to Hero [Ah Kd]
*** PRE-FLOP ***
Hero raises 1€ to 1.50€
Small folds
Big calls 1€
*** FLOP *** [Ks 7d 2c]
Big checks
Hero bets 2€
Big calls 2€
*** TURN *** [Ks 7d 2c][9h]
Big checks
Hero bets 5€
Big folds
Hero collected 11.90€ from pot
*** SUMMARY ***
Total pot 11.90€ | Rake 0.35€
"""
WPN = changed(
    STARS,
    *(
        "PokerStars Hand #101:  Hold'em No Limit ($0.25/$0.50 USD)",
        "Hand #101 - Holdem(No Limit) - $0.25/$0.50",
    ),
    *(
        "Table 'Example'",
        "Example",
        " in chips",
        "",
        "posts",
        "posts the",
        "raises $1 ",
        "raises $1.50 ",
    ),
    *(
        "Hero: ",
        "Hero ",
        "Small: ",
        "Small ",
        "Big: ",
        "Big ",
        "Hero collected $6.90 from pot\n",
        "",
    ),
    *("pot $7.25", "pot $6.90", "(button) collected ($6.90)", "did not show and won $6.90"),
)
WPN_OLD = """\
Game started at: 2024/3/9 20:4:11
Game ID: 101 0.25/0.50 Example (Hold'em) 6-max
Seat 1 is the button
Seat 1: Hero (50).
Seat 2: Small (62.35).
Seat 4: Big (40).
Player Small has small blind (0.25)
Player Big has big blind (0.50)
Player Small received a card.
Player Hero received card: [Ah]
Player Hero received card: [Kd]
Player Hero raises (1.50)
Player Small folds
Player Big calls (1)
*** FLOP ***: [Ks 7d 2c]
Player Big checks
Player Hero bets (2)
Player Big calls (2)
*** TURN ***: [Ks 7d 2c] [9h]
Player Big checks
Player Hero bets (5)
Player Big folds
Uncalled bet (5) returned to Hero
------ Summary ------
Pot: 6.90. Rake 0.30. JP fee 0.05
*Player Hero mucks (does not show cards). Bets: 3.50. Collects: 6.90. Wins: 3.40.
"""
IGNITION = """\
Ignition Hand #101 TBL#7 HOLDEM No Limit - 2024-03-09 20:04:11
Seat 1: Dealer [ME] ($50 in chips)
Seat 2: Small Blind ($62.35 in chips)
Seat 4: Big Blind ($40 in chips)
Dealer  [ME] : Set dealer [1]
Small Blind : Small Blind $0.25
Big Blind : Big blind $0.50
*** HOLE CARDS ***
Dealer  [ME] : Card dealt to a spot [Ah Kd]
Small Blind : Card dealt to a spot [3h 8d]
Big Blind : Card dealt to a spot [7h 6h]
Dealer  [ME] : Raises $1.50 to $1.50
Small Blind : Folds(timeout)
Big Blind : Calls $1
*** FLOP *** [Ks 7d 2c]
Big Blind : Checks
Dealer  [ME] : Bets $2
Big Blind : Call $2
*** TURN *** [Ks 7d 2c] [9h]
Big Blind : Checks
Dealer  [ME] : Bets $5
Big Blind : Folds
Dealer  [ME] : Return uncalled portion of bet $5
Dealer  [ME] : Hand result $6.90
*** SUMMARY ***
Total Pot($7.25)
Board [Ks 7d 2c 9h ]
"""
IGNITION_2012 = changed(
    IGNITION, "*** FLOP *** [Ks 7d 2c]\n", "", "*** TURN *** [Ks 7d 2c] [9h]\n", "", "$1.50 to ", ""
)
IPOKER = """\
<?xml version="1.0" encoding="utf-16"?><session sessioncode="1"><general>
<gametype>Holdem SL €0,25/€0,50</gametype><nickname>Hero</nickname><tablesize>6</tablesize>
</general>
<game gamecode="101"><general><startdate>09.03.2024 20:04:11</startdate><players>
<player seat="1" name="Hero" chips="€50" dealer="1" win="€6,90" bet="€8,50"/>
<player name="Small" seat="2" chips="€62,35" dealer="0" win="€0" bet="€0,25"/>
<player seat="4" name="Big" chips="€40" dealer="0" win="€0" bet="€3,50"/></players></general>
<round no="0"><action no="2" player="Big" type="2" sum="€0,50"/>
<action no="1" player="Small" type="1" sum="€0,25"/></round>
<round no="1"><cards type="Pocket" player="Big">X X</cards>
<action no="5" player="Big" type="3" sum="€1"/><action no="4" player="Small" type="0" sum="€0"/>
<cards type="Pocket" player="Hero">HA DK</cards><action no="3" player="Hero" type="23" sum="€1,50"/>
</round><round no="2"><cards type="Flop">SK D7 C2</cards><action no="6" player="Big" type="4"/>
<action no="8" player="Big" type="3" sum="€2"/><action no="7" player="Hero" type="5" sum="€2"/>
</round><round no="3"><cards type="Turn">H9</cards><action no="9" player="Big" type="4"/>
<action no="10" player="Hero" type="5" sum="€5"/><action no="11" player="Big" type="0"/></round>
</game></session>
"""
POKERNOW = """\
-- starting hand #1 (id: x1)  (No Limit Texas Hold'em) (dealer: "Hero @ a") --
Player stacks: #1 "Hero @ a" (50.00) | #2 "Small @ b" (62.35) | #4 "Big @ c" (40.00)
Your hand is A♥, K♦
"Small @ b" posts a small blind of 0.25
"Big @ c" posts a big blind of 0.50
"Hero @ a" raises to 1.50
"Small @ b" folds
"Big @ c" calls 1.50
Flop:  [K♠, 7♦, 2♣]
"Big @ c" checks
"Hero @ a" bets 2.00
"Big @ c" calls 2.00
Turn: K♠, 7♦, 2♣ [9♥]
"Big @ c" checks
"Hero @ a" bets 5.00
"Big @ c" folds
Uncalled bet of 5.00 returned to "Hero @ a"
"Hero @ a" collected 7.25 from pot
-- ending hand #1 --
"Hero @ a" shows a A♥.
Undealt cards: K♠, 7♦, 2♣, 9♥ [3♣]
"""


def pokernow(log, newest_first=True):
    rows = [
        (entry, f"2024-03-09T20:{n // 60:02}:{n % 60:02}.000Z", n)
        for n, entry in enumerate(log.splitlines())
    ]
    file = io.StringIO()
    csv.writer(file).writerows([("entry", "at", "order"), *(rows[::-1] if newest_first else rows)])
    return file.getvalue()


def ohh(small_blinds_raise):
    """The small blind makes it 1.50, adding 1.25, and the big blind calls and then folds."""
    actions = [
        (0, "Post SB", 0.25),
        (1, "Post BB", 0.5),
        (0, "Raise", small_blinds_raise),
        (1, "Call", 1),
    ]
    flop = [(1, "Check", 0), (0, "Bet", 2), (1, "Fold", 0), (0, "Payout", 3)]
    hand = {
        "game_number": "101",
        "game_type": "Holdem",
        "bet_limit": {"bet_type": "NL"},
        "site_name": False,
        "dealer_seat": 1,
        "hero_player_id": 0,
        "tournament": True,
        "small_blind_amount": 0.25,
        "big_blind_amount": 0.5,
        "table_size": "2",
        "tournament_info": {"buyin_amount": 10, "fee_amount": 1, "type": "MTT"},
        "players": [
            {"id": n, "seat": n + 1, "name": name, "starting_stack": 50}
            for n, name in enumerate(("Hero", "Big"))
        ],
        "rounds": [
            {
                "street": street,
                "cards": cards,
                "actions": [
                    dict(zip(("player_id", "action", "amount"), row, strict=True)) for row in rows
                ],
            }
            for street, cards, rows in (
                ("Preflop", "", actions),
                ("Flop", ["Ks", "7d", "2c"], flop),
            )
        ],
        "pots": [{"amount": 3, "player_wins": [{"player_id": 0, "win_amount": 3}]}],
    }
    return json.dumps({"ohh": hand}, indent=2)


COINPOKER = changed(
    STARS.replace("$", "₮"),
    "PokerStars Hand #101:  Hold'em No Limit (₮0.25/₮0.50 USD) -",
    "CoinPoker Hand #101: NLH (₮0.25/₮0.50)",
    "Dealt to Hero",
    "Dealt to Small\nDealt to Big\nDealt to Hero",
    "Uncalled bet (₮5) returned to Hero",
    "Hero: RETURN ₮5",
    "Board [Ks 7d 2c 9h]",
    "Hand was run once\nBoard [ Ks 7d 2c 9h ]",
).partition("Seat 1: Hero (button)")[0]
UNIBET = """\
Unibet Hand #101 - 0.25/0.50 - No Limit Hold'Em - UTC 20:04:11 2024/03/09
Table "7" 6-max
*** Seated players ***
Seat 1: Hero[Unibet_00ab] (€50)
Seat 2: Small (€62.35)
Seat 4: Big (€40)
*** Blinds and button ***
Hero[Unibet_00ab] has the button
Small posts small blind €0.25
Big posts big blind €0.50
*** Hole cards ***
Dealt in Small
Dealt in Big
Dealt to Hero[Unibet_00ab] [Ah Kd]
*** Preflop ***
Hero[Unibet_00ab] raises €1.50 to €1.50
Small folds  (timed out)
Big calls €1
*** Flop *** [Ks 7d 2c]
Big checks
Hero[Unibet_00ab] bets €2
Big calls €2
*** Turn *** [Ks 7d 2c] [9h]
Big checks
Hero[Unibet_00ab] bets €5
Big folds
Uncalled bet returned to Hero[Unibet_00ab]: €5
Hero[Unibet_00ab] wins €6.90
*** Summary ***
Total pot €7.25 Rake €0.35
"""
BETCLIC = """\
*** HEADER ***
Site: Betclic.fr
Game Mode: Cash Game
Game Type: NL Texas Hold'em
Game Name: NLHE 0.25/0.50 6 Max
Hand ID: 101
Date & Time: 2024-03-09 20:04:11 (UTC)
Blinds: €0.25/€0.50
Total Pot: €12.25
Rake: €0.35
*** PLAYERS ***
Seat 1: Hero (€50.00) [BTN Hero]
Seat 2: Small (€62.35) [SB]
Seat 4: Big (€40.00) [BB]
*** HOLE CARDS ***
Hero: [Ah Kd]
*** PRE-FLOP ***
20:04:11 - Small: Posts SB €0.25
20:04:11 - Big: Posts BB €0.50
20:04:12 - Hero: Raises to €1.50
20:04:13 - Small: Disconnected
20:04:13 - Small: Folds
20:04:14 - Big: Calls €1.00
*** FLOP *** [Ks 7d 2c]
20:04:15 - Big: Checks
20:04:16 - Hero: Bets €2.00
20:04:17 - Big: Calls €2.00
*** TURN *** [Ks 7d 2c 9h]
20:04:18 - Big: Checks
20:04:19 - Hero: Bets €5.00
20:04:20 - Big: Folds
*** SUMMARY ***
Hero wins main pot of €11.90
"""
BETONLINE = """\
BetOnline Poker Game #101: Hold'em No Limit ($0.25/0.50) - 2024/03/09 20:04 Eastern Standard Time
Table 'Example' 6-Max, Seat #0 is the button
Seat 3: Big (40.00 in chips) - Big Blind
Seat 0: Hero (50.00 in chips) - The button
Seat 1: Small (62.35 in chips) - Small Blind
Hero: ante processed 0.00
Small: posts small blind 0.25
Big: posts big blind 0.50
*** HOLE CARDS ***
Dealt to Hero [Ah Kd]
Hero: raises 1.50 to 1.50
Small: folds
Big: calls 1.00
*** FLOP *** [Ks 7d 2c]
Big: checks
Hero: bets 2.00
Big: calls 2.00
*** TURN *** [Ks 7d 2c][9h]
Big: checks
Hero: bets 5.00
Big: folds
Uncalled bet (5.00) returned to Hero
*** SUMMARY ***
Total pot 6.90 | Rake 0.35
Board [Ks 7d 2c 9h]
Seat 0: Hero collected (6.90)
"""
IPOKER_TEXT = """\
GAME #101 Version:25.1 Uncalled:Y Texas Hold'em NL €0.25/€0.50 2024-03-09 20:04:11/GMT
Table Example
Table Size 6
Seat 1: Hero (€50.00 in chips) DEALER
Seat 2: Small (€62.35 in chips)
Seat 4: Big (€40.00 in chips)
Small: Post SB €0.25
Big: Post BB €0.50
*** HOLE CARDS ***
Dealt to Hero [HA DK]
Hero: Raise (NF) €1.50
Small: Fold
Big: Call €1.00
*** FLOP *** [SK D7 C2]
Big: Check
Hero: Bet €2.00
Big: Call €2.00
*** TURN *** [H9]
Big: Check
Hero: Bet €5.00
Big: Fold
*** SUMMARY ***
Total pot €6.90 Rake €0.35
Hero: wins €6.90
"""

ROOMS = {
    "party old": PARTY_OLD,
    "party new": PARTY_NEW,
    "888": PACIFIC,
    "winamax": WINAMAX,
    "wpn": WPN,
    "wpn old": WPN_OLD,
    "ignition": IGNITION,
    "ignition 2012": IGNITION_2012,
    "ipoker": IPOKER,
    "ipoker text": IPOKER_TEXT,
    "coinpoker": COINPOKER,
    "unibet": UNIBET,
    "betclic": BETCLIC,
    "betonline": BETONLINE,
    "pokernow": pokernow(POKERNOW),
    "pokernow, sorted": pokernow(POKERNOW, newest_first=False),
}
