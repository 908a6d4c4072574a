from tests.replay.samples import HANDS, TIGHT, phh

SUMMARY = ("--summary", "--format", "json")


def figures(lines, *keys):
    return {line["name"]: tuple(line[key] for key in keys) for line in lines}


def test_agreement_by_street_and_position(replay):
    # Without a default bot, a turn that no rule answers is checked or folded.
    formula = f"{TIGHT}##DefaultFlop##\nWHEN 0 Call FORCE\n"
    [report] = replay("--all-players", *SUMMARY, formula=formula).rows
    keys = ("decisions", "agreed", "no_rule", "after_disagreement")
    assert figures(report["by_street"], *keys) == {"preflop": (8, 6, 0, 0), "flop": (2, 0, 2, 1)}
    assert figures(report["by_position"], *keys) == {
        "BTN": (4, 1, 1, 1),
        "SB": (2, 2, 0, 0),
        "BB": (4, 3, 1, 0),
    }
    assert report["actions"]["call"] == {"fold": 2, "check": 0, "call": 0, "raise": 0}
    assert report["cards_unknown"] == 1


def test_disagreements_come_largest_pot_first_in_big_blinds(replay):
    high_stakes = phh(4, "7c2d 8c3d AhAd", "p3 f, p1 f").replace("[1, 2, 0]", "[50, 100, 0]")
    hands = [high_stakes.replace("min_bet = 2", "min_bet = 100"), *HANDS]
    [report] = replay("--hero", "Ann", *SUMMARY, "--top", 3, hands=hands).rows
    listed = [(row["hand"], row["street"]) for row in report["disagreements"]]
    assert listed == [("2", "flop"), ("4", "preflop"), ("2", "preflop")]
    assert [row["action_index"] for row in report["unanswered"]] == [8]


def test_rule_coverage(replay):
    rows = replay("--hero", "Ann", "--coverage", "--format", "json").rows
    counts = [(row["line"], row["reached"], row["fired"]) for row in rows]
    assert counts == [(2, 3, 2), (3, 1, 0), (4, 1, 1), (6, 1, 0)]


def test_the_strategys_style_leaves_out_turns_it_would_not_have_come_to(replay):
    hands = [
        *HANDS,
        phh(4, "9c2d 8c3d 7h2h", "p3 cc, p1 cbr 8, p2 f, p3 cbr 30, p1 f"),
        phh(5, "9c2d AhAd 7h2h", "p3 cbr 4, p1 f, p2 cc", ("Sam", "Ann", "Bea")),
    ]
    [report] = replay("--hero", "Ann", *SUMMARY, hands=hands).rows
    keys = ("player_took", "player_chances", "strategy_took", "strategy_chances")
    assert figures(report["style"], *keys) == {
        "VPIP": (4, 5, 3, 5),
        "PFR": (2, 5, 3, 5),
        "3-bet": (1, 2, 1, 1),
    }


def test_text_lists_the_turns_and_ends_with_the_summary(replay):
    out = replay("--hero", "Ann").out
    words = [" ".join(line.split()) for line in out.splitlines()]
    assert "* BTN Ann AhKd preflop 1.5 fold raise 3 bot.ohf:2" in words
    assert "Rule coverage: of 4 rules, 4 reached, 2 fired, 2 never fired" in words
    assert "VPIP 66.7% 3 66.7% 3" in words
    assert "preflop 3 1 33.3% 0 0" in words
    assert words[-1] == "3 hands, 4 decisions, 25.0% agreement, 0 skipped"
    assert out.endswith(replay("--hero", "Ann", "--summary").out)
