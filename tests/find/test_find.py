"""Each formula here has rules that random hands hardly ever reach. `decide` is the judge."""

import pytest

import ohscript
from ohscript.analysis.find.question import Question
from ohscript.analysis.find.search import SpotSearch
from ohscript.runtime.layers import shipped_strategies
from ohscript.runtime.setup import Setup


def preflop(*rules):
    return ohscript.loads("##f$preflop##\n" + "\n".join(rules) + "\nWHEN Others Fold FORCE\n")


def decided(strategy, found, seed=0):
    return strategy.session(seed).decide(found.spot, found.given)


def fires(strategy, spot, rule):
    frame = strategy.session().trace(ohscript.GameState.parse(spot)).frame
    return any(strategy.program.rule(*firing) == rule for firing in frame.trail if firing[1] >= 0)


@pytest.mark.parametrize("name", shipped_strategies())
def test_every_rule_of_a_shipped_strategy_is_reached(name):
    strategy = ohscript.load(name)
    question = Question(strategy.program, None, "", None, None)
    search = SpotSearch(strategy, Setup(), question)
    for _ in search.run():
        if len(search.finds) == len(
            question.goals
        ):  # making the spots plainer would take most of the time
            break
    result = search.result()
    assert result.missed == ()
    lines = shipped_strategies()[name].read_text().splitlines()
    whens = {number for number, text in enumerate(lines, 1) if text.strip().startswith("WHEN ")}
    assert result.spots and whens <= {found.rule.line for found in result.spots}
    for found in result.spots:
        assert fires(strategy, found.spot, found.rule)
        assert strategy.session().decide(found.spot) == found.decision


@pytest.mark.parametrize(
    "street, condition",
    [
        ("preflop", "hand$72 AND issuited AND Raises = 4 AND InCutOff"),
        ("preflop", "StackSize = 137 AND nplayersdealt = 7 AND Calls = 3"),
        ("preflop", "AmountToCall > 61 AND AmountToCall < 62"),
        ("preflop", "f3 AND f17 AND NOT f4"),
        ("preflop", "randomhand < 0.004"),
        ("preflop", "isomaha AND hand$AAKK"),
        ("preflop", "istournament AND BigBlindSize > 700 AND ante > 0"),
        ("preflop", "OpponentsLeftSittingOut AND Raises = 0"),
        ("flop", "HaveQuads AND Opponents = 4 AND BotRaisedBeforeFlop"),
        ("turn", "HaveSet AND FlushPossible AND BotsActionsOnThisRound = 2"),
        ("river", "HaveNuts AND npcbits = 0 AND Raises = 1"),
        ("river", "isroyalflush AND AmountToCall > PotSize / 3"),
    ],
)
def test_a_rare_rule_is_reached(street, condition):
    strategy = ohscript.loads(f"##f${street}##\nWHEN {condition} Call FORCE\n")
    (found,) = ohscript.find(strategy, 2, seed=3, tries=4000).spots
    assert found.given == {}
    assert decided(strategy, found, seed=3).rule.line == 2


def test_it_gets_past_earlier_rules_and_into_called_functions():
    strategy = ohscript.loads("""
##listWide##
AA KK QQ JJ TT 99 88 77 66 55 44 33 AKs AQs
##listWider##
AA KK QQ JJ TT 99 88 77 66 55 44 33 AKs AQs 52s
##f$preflop##
WHEN listWide Call FORCE
WHEN InButton
    WHEN StackSize < 7 AND f$short RETURN f$shove FORCE
##f$short##
Raises = 2 ? nplayersdealt > 7 : 0
##f$shove##
WHEN listWider RaiseMax FORCE
""")
    (found,) = ohscript.find(strategy, 13).spots
    state = ohscript.GameState.parse(found.spot)
    assert (sorted(state.cards[::2]), state.position) == (["2", "5"], "BTN")
    assert decided(strategy, found).rule.line == 13


def test_a_variable_is_set_on_an_earlier_street():
    strategy = ohscript.loads("""##f$flop##
WHEN HaveSet AND Bets = 1 AND nsuitedcommon = 3 SET user_trap
WHEN Others Call FORCE
##f$river##
WHEN user_trap AND HaveQuads RaiseMax FORCE
""")
    (found,) = ohscript.find(strategy, 5).spots
    assert decided(strategy, found).rule.line == 5


def test_a_line_in_a_nested_choice_means_its_own_arm():
    strategy = ohscript.loads("##f$call##\nispair ? (\nrankhi == 9 ? 1 :\n0) :\n0\n")
    (found,) = ohscript.find(strategy, 3).spots
    assert ohscript.GameState.parse(found.spot).cards[::2] == "99"


def test_what_a_spot_cannot_say_is_given_as_pins():
    strategy = preflop(
        "WHEN pt_hands_raischair > 200 AND pt_pfr_raischair > 0.4 AND me_re_tilt = 3 Call FORCE"
    )
    (found,) = ohscript.find(strategy, 2, tries=1000).spots
    assert set(found.given) == {"pt_hands_raischair", "pt_pfr_raischair", "me_re_tilt"}
    assert found.given["pt_pfr_raischair"] <= 1
    assert decided(strategy, found).rule.line == 2
    assert strategy.session().decide(found.spot).rule.line == 3


def test_no_pin_contradicts_a_stack_that_the_spot_gives():
    strategy = preflop("WHEN StartingStackSize_raischair < 5 AND AmountToCall > 50 Call FORCE")
    assert not ohscript.find(strategy, 2, tries=300)


def test_the_users_own_pins_hold():
    strategy = preflop("WHEN handsplayed > 5 Call FORCE")
    assert not ohscript.find(strategy, 2, given={"handsplayed": 1}, tries=300)


def test_it_finds_the_one_rule_that_folds_the_nuts():
    rules = [
        "WHEN Opponents = 3 AND AmountToCall > 150 AND PairOnBoard Fold FORCE",
        "WHEN HaveNuts Call FORCE",
    ]
    faulty, sound = (ohscript.loads("\n".join(["##f$river##", *r])) for r in (rules, rules[1:]))
    asked = {"where": "IsRiver AND HaveNuts", "action": "fold", "tries": 1500}
    (found,) = ohscript.find(faulty, **asked).spots
    assert (found.rule.line, decided(faulty, found).action) == (2, "fold")
    assert ohscript.evaluate("HaveNuts", found.spot)
    nothing = ohscript.find(sound, **asked)
    assert not nothing and "never with that action" in nothing.missed[0].reason


def test_a_turn_left_to_the_default_bot_is_found_and_said_to_be():
    strategy = ohscript.loads(
        "##f$preflop##\nWHEN NOT (hand$AA AND Raises = 1 AND StackSize = 77) Fold FORCE"
    )
    (found,) = ohscript.find(strategy, where="IsPreflop", action="call or raise", tries=2000).spots
    assert (found.rule, found.decision.state.cards[::2]) == (None, "AA")
    assert found.to_dict()["default_bot"]["cause"] == "no rule of f$preflop answers"
    assert repr(found).endswith("no rule: the default bot played>")


def test_own_line_leaves_out_hands_that_the_formula_would_have_folded():
    text = (
        "##f$preflop##\nWHEN ispair Call FORCE WHEN Others Fold FORCE\n"
        "##f$flop##\nWHEN {} AND didcallround1 Call FORCE"
    )
    unpaired, paired = (ohscript.loads(text.format(t)) for t in ("NOT ispair", "hand$44"))
    assert [found.own_line for found in ohscript.find(unpaired, 4, tries=300).spots] == [False]
    assert not ohscript.find(unpaired, 4, own_line=True, tries=500)
    (found,) = ohscript.find(paired, 4).spots
    assert found.own_line and ohscript.GameState.parse(found.spot).cards[::2] == "44"


@pytest.mark.parametrize(
    "name, table, holds",
    [
        ("omaha", (), "isomaha AND ispl"),
        ("fixed-limit", (), "isfl AND NOT isomaha"),
        ("sit-and-go", (), "istournament"),
        ("starter", (), "isnl AND NOT istournament AND NOT isomaha"),
        ("omaha", "3max", "isomaha AND nplayersdealt = 3"),
        ("starter", "no-posts", "isnl"),
        ("starter", "9max FL 40bb", "isfl AND nplayersdealt = 9 AND StackSize <= 40"),
    ],
)
def test_it_stays_at_the_formulas_own_game_or_the_given_table(name, table, holds):
    spots = ohscript.find(name, action="not fold", table=table, tries=150).spots
    assert spots and all(ohscript.evaluate(holds, found.spot) for found in spots)


def test_a_miss_names_the_terms_to_blame():
    strategy = preflop(
        "WHEN InButton AND nplayersdealt * 2 = 7 Call FORCE",
        "WHEN InBigBlind AND Raises = 1 AND pot < bblind * 2 AND StackSize > 9 Call FORCE",
        "WHEN ispair Call FORCE",
        "WHEN ispair AND InButton RaiseMax FORCE",
    )
    never, clash, shadowed = ohscript.find(strategy, tries=600).missed
    assert never.reason.endswith("it, `nplayersdealt * 2 = 7` (line 2) never held")
    assert "`pot < bblind * 2` (line 3)" in clash.reason and "never held" in clash.reason
    assert ohscript.GameState.parse(never.nearest).position == "BTN"
    assert [miss.is_dead for miss in (never, clash, shadowed)] == [False, False, True]


def test_a_miss_does_not_blame_one_of_several_ways_to_its_function():
    strategy = ohscript.loads("""##f$preflop##
WHEN rankhiplayer + ranklo = 28 RaiseMax FORCE
WHEN f$aces Call FORCE
##f$flop##
WHEN f$aces Call FORCE
##f$aces##
WHEN IsPreflop AND hand$AA RETURN 1 FORCE
""")
    (miss,) = ohscript.find(strategy, 7, tries=400).missed
    assert (
        "the conditions for calling f$aces" in miss.reason
        and "flop`" not in miss.reason.replace("IsPreflop", "")
    )


def test_only_the_rule_that_lint_marks_is_called_dead():
    strategy = ohscript.loads("""##f$flop##
WHEN HaveFlushDraw Call FORCE
WHEN HaveNutFlushDraw RaisePot FORCE
WHEN nplayersdealt * 2 = 7 RETURN (f0 ? 1 : f0 ? 2 : 3) FORCE
""")
    missed = ohscript.find(strategy, tries=600).missed
    assert [(miss.rule.line, miss.is_dead) for miss in missed] == [(3, True), (4, False)]


@pytest.mark.parametrize("table, chairs", [((), [10]), ("6max", [])])
def test_a_pin_never_deals_more_players_than_there_are_chairs(table, chairs):
    strategy = preflop("WHEN maxnplayersdealt = 10 AND nplayersdealt = 3 Call FORCE")
    spots = ohscript.find(strategy, 2, table=table, tries=500).spots
    assert [ohscript.evaluate("nchairs", found.spot) for found in spots] == chairs


def test_the_effort_is_a_count_and_the_seed_settles_the_result():
    first, again, other = (ohscript.find("starter", tries=200, seed=seed) for seed in (1, 1, 2))
    assert first.tries <= 200
    assert first.rows() == again.rows() != other.rows()


def test_a_spot_at_which_the_formula_fails_is_passed_over_and_reported():
    strategy = ohscript.loads(
        "##f$preflop##\nWHEN ispair AND f$on Fold FORCE\nWHEN Others Call FORCE\n##f$on##\nf$on"
    )
    result = ohscript.find(strategy, tries=400)
    assert [found.rule.line for found in result.spots] == [3]
    assert "f$on" in result.failures[0]
