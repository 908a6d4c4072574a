"""Reading PHH, and writing PHH and Open Hand History."""

from datetime import datetime
from decimal import Decimal
from random import Random

import pytest
from pokerkit import HandHistory

from ohscript.game.betting import Betting
from ohscript.game.dealer import Dealer, shuffled
from ohscript.game.moves import CALL, CHECK, FOLD, RAISE
from ohscript.game.table import Limit, Seat, Table, Variant
from ohscript.histories import ohh_text, phh_text
from tests.histories.rooms import PHH
from tests.histories.writing import (
    STARS,
    changed,
    everything,
    facts,
    one,
    played,
    posts,
    skip_of,
    whole,
    won,
)

GAMES = [
    (Variant.HOLDEM, Limit.NO_LIMIT),
    (Variant.HOLDEM, Limit.POT_LIMIT),
    (Variant.HOLDEM, Limit.FIXED_LIMIT),
    (Variant.OMAHA, Limit.POT_LIMIT),
]


def test_a_hand_with_only_the_required_fields():
    hand = one(PHH)
    assert played(hand) == ["p3 raise to 6", "p1 fold", "p2 fold"]
    assert [turn.action_index for turn in hand.all_turns()] == [5, 6, 7]
    assert (hand.table.unit, hand.hero, won(hand)) == (1, None, {"p3": 5})


def test_a_hand_without_an_id_gets_one_that_no_card_changes():
    assert one(PHH).id == one(PHH.replace("AhKd", "2c2d")).id != one(PHH.replace("6 #", "7 #")).id


def test_seats_give_the_chairs():
    hand = one(PHH + "seats = [8, 2, 5]\nseat_count = 9\n")
    assert (hand.betting.order, len(hand.table.seats), hand.table.button) == ((7, 1, 4), 9, 4)


def test_heads_up_the_arrays_are_reversed():
    text = changed(PHH, "[0, 0, 0]", "[0, 3]", "[1, 2, 0]", "[1, 2]", "200, 300", "200")
    hand = one(text[: text.index("actions")] + "actions = ['p2 f']")
    assert posts(hand) == [
        ("table_ante", "p1", 3),
        ("small_blind", "p2", 1),
        ("big_blind", "p1", 2),
    ]


@pytest.mark.parametrize(("third", "kind"), [(4, "straddle"), (-2, "extra_blind")])
def test_a_third_blind(third, kind):
    assert posts(one(changed(PHH, "[1, 2, 0]", f"[1, 2, {third}]")))[2] == (kind, "p3", abs(third))


@pytest.mark.parametrize(
    ("stack", "unit"), [("100.0", "1"), ("100.5", "0.01"), ("100.125", "0.001")]
)
def test_the_chip_is_as_fine_as_the_amounts(stack, unit):
    assert one(changed(PHH, "100", stack)).table.unit == Decimal(unit)


def test_an_unknown_stack_is_deep():
    assert one(changed(PHH, "100", "inf")).table.seats[0].stack == 2000


def test_a_hand_may_stop_early():
    hand = one(changed(PHH, ", 'p2 f'", ""))
    assert (len(played(hand)), hand.winnings) == (2, {})


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("'NT'", "'F7S'", "cannot play stud"),
        ("antes = [0, 0, 0]\n", "", "`antes` is missing"),
        ("[1, 2, 0]", "[1, 2]", "2 items for 3 players"),
        ("'p1 f'", "'p1 folds'", "`p1 folds` is not a PHH action"),
        ("'p1 f'", "'p4 f'", "a player that the hand does not have"),
        ("cbr 6", "cbr 600", "p3 cannot put in 600"),
        ("min_bet = 2", "min_bet = = 2", "at line 4"),
        ("min_bet = 2", "min_bet = 2\nfinishing_stacks = [99, 198, 310]", "the pot is 5"),
    ],
)
def test_faults_are_named(old, new, reason):
    assert reason in skip_of(changed(PHH, old, new)).message


def test_a_bad_table_does_not_stop_the_others():
    hands = everything(f"[1]\n{PHH}\n[2]\nvariant = ]\n\n[3]\n{PHH}[_mine]\nx = 1\n")
    assert [(hand.line, facts(hand)["skipped"]) for hand in hands] == [
        (1, None),
        (9, "unreadable"),
        (12, None),
    ]


def test_the_time_of_day():
    text = f"{PHH}time = 20:04:11\nday = 9\nmonth = 3\nyear = 2024\n"
    assert one(text).host.time == datetime(2024, 3, 9, 20, 4, 11)


def dealt_hand(seed):
    random = Random(seed)
    variant, limit = random.choice(GAMES)
    stacks = [random.choice((3, 9, 40, 201)) for _ in range(random.randint(2, 6))]
    seats = tuple(Seat(f"Player {n}", stack) for n, stack in enumerate(stacks))
    ante = random.choice((0, 0, 1))
    table = Table(seats, seed % len(seats), 2, 4, ante, Decimal(1), variant, limit, str(seed))
    betting = Betting(table._replace(raise_caps=(4, 4)) if limit is Limit.FIXED_LIMIT else table)
    betting.post_blinds(table_ante=seed % 4 == 0)

    def player(state):
        to_call, smallest, largest = state.betting.options(state.hero)
        if largest and random.random() < 0.3:
            return RAISE, random.randint(smallest, largest)
        return random.choice((FOLD, CALL, CALL)) if to_call else CHECK, 0

    return Dealer(betting, shuffled(seed)).play(player)


def test_pokerkit_plays_written_hands_to_the_same_payouts():
    hands = [dealt_hand(seed) for seed in range(80)]
    text = "".join(phh_text(hand, number) for number, hand in enumerate(hands, 1))
    for hand, history in zip(hands, HandHistory.loads_all(text), strict=True):
        *_, end = history
        assert (end.status, end.stacks) == (False, history.finishing_stacks), hand.id


@pytest.mark.parametrize("write", [phh_text, ohh_text])
def test_dealt_hands_read_back_the_same(write):
    for hand in map(dealt_hand, range(150)):
        assert whole(one(write(hand))) == whole(hand)


@pytest.mark.parametrize("write", [phh_text, ohh_text])
def test_any_name_reads_back_and_no_control_code_is_written(write):
    hand = one(STARS.replace("Big", '\x1b[2J\x9b \\ "é\' {"ohh": 𝄞'))
    assert whole(one(write(hand))) == whole(hand)
    assert not {"\x1b", "\x9b"} & set(write(hand))


@pytest.mark.parametrize("write", [phh_text, ohh_text])
def test_a_skipped_hand_stays_skipped(write):
    skip = skip_of(changed(STARS, "pot $7.25", "pot $9"))
    assert facts(skip_of(write(skip))) == facts(skip)


@pytest.mark.parametrize("note", ['"""\n[flop]\nhe bet\n"""', "'''\n[2]\n'''", "[\n[1],\n[2]\n]"])
def test_a_value_of_several_lines_begins_no_hand(note):
    assert whole(one(f"{PHH}_note = {note}\n")) == whole(one(PHH))
    hands = everything(f"# Monday,\n[1]\n_note = {note}\n{PHH}\n[2]\n{PHH}hand = 2\n")
    assert [played(hand) for hand in hands] == [played(one(PHH))] * 2


def test_a_text_that_is_left_open_does_not_swallow_the_next_hand():
    hands = everything(f'[1]\n{PHH}_note = """\n[2]\n{PHH}')
    assert [facts(hand)["skipped"] for hand in hands] == ["cut off", None]


def test_turns_before_an_unknown_board_are_kept():
    hand = one(changed(PHH, "'p2 f'", "'p2 cc', 'd db ??????', 'p2 cc', 'p3 cbr 10', 'p2 f'"))
    assert (played(hand), hand.winnings) == (["p3 raise to 6", "p1 fold", "p2 call"], {})


def test_an_unknown_board_after_the_last_bet_keeps_the_result():
    text = changed(
        PHH, "cbr 6", "cbr 300", "'p2 f'", "'p2 cc', 'd db ??????', 'd db ??', 'd db ??'"
    )
    assert won(one(f"{text}finishing_stacks = [99, 401, 100]\n")) == {"p2": 401}
