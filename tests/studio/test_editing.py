import random
from types import SimpleNamespace

import pytest

from ohscript import GameState
from ohscript.errors import Error, StateError
from ohscript.studio import spot as spot_answers
from ohscript.studio.question import PageQuestion

OPENED = "6max; BTN AhKh; UTG raise 3"
FLOP = f"{OPENED}, BTN call; Qh7h2c: UTG bet 4"


def edited(spot, edit, **fields):
    fields |= {"spot": spot, "edit": edit}
    return spot_answers.edit(PageQuestion(SimpleNamespace(now=None), fields))


@pytest.mark.parametrize(
    ("spot", "edit", "fields", "expected"),
    [
        (OPENED, "call", {}, f"{OPENED}, BTN call; ..."),
        (OPENED, "raise", {"to": " 9bb"}, f"{OPENED}, BTN raise 9; ..."),
        (OPENED, "raise", {"to": "50 %"}, f"{OPENED}, BTN raise 6.75; ..."),
        (OPENED, "raise", {"to": "Pot"}, f"{OPENED}, BTN raise 10.5; ..."),
        ("AhKh on Qh7h2c", "opponent", {}, "HU; BTN AhKh; BTN call, BB check; Qh7h2c; ..."),
        (
            "HU; BB AhKh; BTN call, BB check; Qh7h2c",
            "opponent",
            {},
            "HU; BB AhKh; BTN call, BB check; Qh7h2c: BB check; ...",
        ),
        (
            "6max CO=40; BTN AhKh; UTG straddle, CO raise 6",
            "stack",
            {"value": "50"},
            "6max 50bb CO=40; BTN AhKh; UTG straddle, CO raise 6",
        ),
        (
            "6max CO=40; BTN AhKh; UTG straddle",
            "players",
            {"value": 9},
            "9max CO=40; BTN AhKh; UTG straddle",
        ),
        ("3max 0.5bb; BTN AhKh", "stack", {"value": "10"}, "3max 10bb; BTN AhKh"),
        (OPENED, "rewind", {"place": 0}, "6max; BTN AhKh; ..."),
        (f"{OPENED}; ...", "skip", {}, OPENED),
        ("6max; BB AhKh; ...", "skip", {}, "6max; BB AhKh; SB call"),
        (FLOP, "cards", {"hole": "2s2d", "board": "Qh7h2c"}, FLOP.replace("AhKh", "2s2d")),
        (FLOP, "cards", {"hole": "AhKh", "board": "9s8s7s"}, FLOP.replace("Qh7h2c", "9s8s7s")),
        (FLOP, "cards", {"hole": "AhKh", "board": ""}, OPENED),
        (FLOP, "cards", {"hole": "AhKh", "board": "Qh7h2c3d"}, f"{FLOP}, BTN call; 3d"),
        ("AhKh", "cards", {"hole": "AhKh", "board": "Qh7h2c3d4d"}, "AhKh on Qh7h2c3d4d"),
        (OPENED, "position", {"value": "BB"}, "6max; BB AhKh; UTG raise 3"),
        (FLOP, "position", {"value": "CO"}, "6max; CO AhKh; UTG raise 3"),
        (FLOP, "stack", {"value": "20"}, FLOP.replace("6max", "6max 20bb")),
        (OPENED, "stack", {"value": "2"}, "6max 2bb; BTN AhKh"),
        (OPENED, "game", {"value": "fl-holdem"}, "6max FL; BTN AhKh"),
        (OPENED, "game", {"value": "pl-omaha"}, "6max PLO; BTN AhKhAsKs; UTG raise 3"),
        ("6max; UTG AhKh", "players", {"value": 2}, "AhKh"),
        (
            "6max mtt 50/100 bb-ante 1 15bb; CO AhKh; UTG call",
            "players",
            {"value": 9},
            "9max mtt 50/100 bb-ante 1 15bb; CO AhKh",
        ),
    ],
)
def test_a_click_gives_the_spot_that_one_would_type(spot, edit, fields, expected):
    assert GameState.parse(edited(spot, edit, **fields)["text"]) == GameState.parse(expected)


@pytest.mark.parametrize(
    ("edit", "fields", "reason"),
    [
        ("raise", {"to": "5"}, "the minimum is"),
        ("raise", {"to": "lots"}, "not an amount"),
        ("check", {}, "cannot check"),
        ("stack", {"value": "0"}, "without chips"),
        ("players", {"value": 11}, "2 to 10"),
        ("cards", {"hole": "QhKh", "board": "Qh7h2c"}, "Qh appears twice"),
        ("cards", {"hole": "AhKh", "board": "Qh7h"}, "3 to 5 cards"),
    ],
)
def test_an_impossible_click_is_refused(edit, fields, reason):
    with pytest.raises(StateError, match=reason):
        edited(FLOP, edit, **fields)


def test_the_sizes_on_offer():
    # The pot is 4.5, and 7.5 after calling 3.
    sizes = edited(OPENED, "skip")["options"]["sizes"]
    shares = {"⅓ pot": "5.5", "½ pot": "6.75", "⅔ pot": "8", "¾ pot": "8.62", "Pot": "10.5"}
    assert sizes == {"Min": "5", **shares, "All in": "100"}
    assert edited("6max FL; BTN AhKh", "skip")["options"]["sizes"] == {"Min": "2"}


def test_whatever_the_page_offers_can_be_clicked():
    chance = random.Random(1)
    view = edited("9max ante 0.1 UTG=7 CO=12.5; HJ AhKh; UTG straddle", "skip")
    for _ in range(600):
        offers = [
            ("skip", {}),
            ("opponent", {}),
            ("position", {"value": chance.choice(view["positions"])}),
            chance.choice(
                [
                    ("players", {"value": chance.randint(2, 10)}),
                    ("game", {"value": chance.choice([*spot_answers.GAMES])}),
                    ("stack", {"value": chance.choice(["0.5", "1", "8", "100"])}),
                ]
            ),
            *(("rewind", {"place": entry["place"]}) for entry in view["log"][-1:]),
        ]
        if options := view["options"]:
            offers += [("call" if options["to_call"] else "check", {})] * 6
            offers += [("fold", {})] * bool(options["to_call"])
            offers += [
                ("raise", {"to": to}) for to in options["sizes"].values() if options["raise"]
            ]
        elif not view["finished"]:
            board = "2c3c4c5c6c"[: max(6, 2 * len(view["moment"]["board"]) + 2)]
            hole = "".join(view["table"]["seats"][view["hero"]]["cards"])
            offers += [("cards", {"hole": hole, "board": board})] * 6
        edit, fields = chance.choice(offers)
        try:
            view = edited(view["text"], edit, **fields)
        except Error as error:
            pytest.fail(f"{view['text']}, then {edit} {fields}: {error}")
