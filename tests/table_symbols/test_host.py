"""Symbols that the host supplies, and those with effects."""

import pytest

import ohscript
from ohscript.game.host import Host
from tests.table_symbols.helpers import expect, state_of


def test_only_the_last_flag_is_on():
    expect(state_of("AhKh", flags=[19]), "f19=1 f18=0 f0=0 fmax=19 flagbits=0x80000")
    expect(state_of("AhKh", flags=[0, 5], f3=True, f5=False), "f0=1 f19=0 fmax=3 flagbits=9")
    expect("AhKh", "fmax=-1 flagbits=0")


@pytest.mark.parametrize(
    "name",
    [
        *(name for name in Host._fields if name.startswith(("mtt_", "elapsed"))),
        *("buyin", "prizepool", "prizepoolmultiplier", "session", "attached_hwnd", "nchairs"),
        *("colourcode0", "colourcode9", "debug0", "debug9"),
    ],
)
def test_a_number_from_the_host_survives_json(name):
    state = ohscript.GameState.from_json(state_of("AhKh", **{name: 7}).to_json())
    assert ohscript.evaluate(name, state) == 7 != ohscript.evaluate(name, state_of("AhKh"))


@pytest.mark.parametrize(
    "name",
    [
        "istournament",
        "ismtt",
        "isdon",
        "isfinaltable",
        "isrush",
        "islobby",
        "ispopup",
        "isautopost",
    ],
)
def test_a_truth_from_the_host(name):
    expect("AhKh", f"{name}=0")
    expect(state_of("AhKh", **{name: True}), f"{name}=1")


@pytest.mark.parametrize("change", [{"f20": True}, {"f1": 2}, {"colourcode10": 1}, {"debug0": "x"}])
def test_bad_host_fields_are_refused(change):
    with pytest.raises(ohscript.Error):
        state_of("AhKh", **change)


def test_defaults():
    expect("AhKh", "version=14.1 debug0=-1 debug9=-1 colourcode9=0 nchairs=2 elapsedtoday=0")


def test_site_and_network_are_lower_cased_and_the_title_is_not():
    expect(
        state_of("AhKh", sitename="Kitchen", network="HomeNet", title="Big Table"),
        "sitename$kit=1 sitename$Kit=0 network$menet=1 network$x=0 title$Big=1 title$big=0",
    )


@pytest.mark.parametrize(
    ("host", "pool", "multiplier"),
    [({}, 20, 2), ({"prizepool": 60}, 60, 6), ({"prizepoolmultiplier": 4}, 40, 4)],
)
def test_prize_pool_and_multiplier_follow_from_each_other(host, pool, multiplier):
    expect(state_of("AhKh", buyin=10, **host), f"prizepool={pool} prizepoolmultiplier={multiplier}")


@pytest.mark.parametrize(
    ("host", "true"),
    [
        ({"title": "Kitchen 1/2"}, ""),
        ({"title": "Cup - LEVEL 3"}, "istournament issng"),
        ({"title": "Sunday Freeroll"}, "istournament ismtt"),
        ({"title": "Double or Nothing"}, "istournament isdon"),
        ({"title": "Satellite ticket run"}, "istournament ismtt isdon"),
        ({"title": "Sunday Freeroll", "tournament": False}, ""),
        ({"buyin": 5}, "istournament issng"),
        ({"sitename": "DDPoker"}, "istournament issng"),
        ({"mtt_players_remaining": 6}, "istournament issng"),
        ({"mtt_players_remaining": 7}, "istournament ismtt"),
    ],
)
def test_the_kind_of_game(host, true):
    names = ("istournament", "issng", "ismtt", "isdon")
    expect(state_of("6max; BTN AhKh", **host), " ".join(f"{n}={int(n in true)}" for n in names))


def test_log_and_msgbox_write_to_the_decision_when_they_are_reached():
    strategy = ohscript.loads(
        "##f$preflop##\nWHEN 0 AND log$Never Fold FORCE\n"
        "WHEN log$a_Bb AND NOT msgbox$a_Bb_C_D_N_UB AND isfinalanswer Call FORCE"
    )
    decision = strategy.session().decide(state_of("AhKh"))
    assert (decision.action, list(decision.log)) == ("call", ["a_Bb", "a b,.\n_B"])
    expect("AhKh", "isfinalanswer=0")


@pytest.mark.parametrize(
    "name",
    [
        "log$",
        "msgbox$",
        "title$",
        "chair$",
        "hi_pot1",
        "hi_balance",
        "hi_balance5",
        "hi_pokerval0",
        "f20",
        "fx",
        "bet5",
        "ac_betpos",
        "isrushx",
        "balance10",
        "pt_vpip",
        "pt_vpip10",
        "pt_vpip_headsup",
        "pt_aggr_factor0",
    ],
)
def test_names_are_exact(name):
    with pytest.raises(ohscript.FormulaError):
        ohscript.evaluate(name, state_of("AhKh"))


def test_a_plugin_gets_the_state_and_a_missing_one_warns():
    warnings = []
    plugins = {"pot": lambda state: state.pot, "junk": lambda _: None}
    session = ohscript.loads("##notes##").session(plugins=plugins, on_warning=warnings.append)
    expect("AhKh", "dll$pot=3 dll$other=0", session)
    assert [warning.code for warning in warnings] == ["no-plugin"]
    with pytest.raises(ohscript.Error, match="not a number"):
        session.evaluate("dll$junk", state_of("AhKh"))


def test_loadformula_switches_to_a_neighbour(tmp_path):
    (tmp_path / "short.ohf").write_text("##f$preflop##\nRaiseMax")
    (tmp_path / "bot.ohf").write_text(
        "##f$select_formula_file##\nStackSize < 10 && loadformula$short$ohf\n##f$preflop##\nCall"
    )
    session = ohscript.load(tmp_path / "bot.ohf").session()
    assert session.decide(state_of("AhKh")).action == "call"
    assert session.decide(state_of("2max 8bb; BTN QhQd")).action == "raise"


def draws(name, spot, seeds=range(1)):
    strategy = ohscript.loads("##notes##")
    return [strategy.session(seed).evaluate(name, state_of(spot)) for seed in seeds]


@pytest.mark.parametrize(
    ("name", "different"),
    [
        ("randomhand", 1),
        ("randomround1", 1),
        ("randomround4", 1),
        ("randomround", 2),
        ("randomheartbeat", 3),
    ],
)
def test_how_long_a_draw_lasts(name, different):
    start = "2max; BTN AhKh"
    turns = (start, f"{start}; BTN call, BB raise 3", f"{start}; BTN call; Qs7d2c")
    assert len({draws(name, turn)[0] for turn in turns}) == different


def test_random_is_drawn_for_each_read_and_each_name_has_its_own_stream():
    assert draws("random - random", "AhKh") != [0]
    names = ("randomhand", "randomround", "randomround1", "randomround4", "randomheartbeat")
    assert len({draws(name, "AhKh")[0] for name in names}) == len(names)


def test_draws_are_uniform_within_four_standard_errors():
    count = 900
    assert sum(draws("random", "AhKh", range(count))) / count == pytest.approx(
        0.5, abs=4 * (1 / 12 / count) ** 0.5
    )
    percents = draws("Random", "AhKh", range(count))
    assert set(percents) <= set(range(101))
    below = sum(percent < 30 for percent in percents) / count
    assert below == pytest.approx(0.3, abs=4 * (0.21 / count) ** 0.5)
