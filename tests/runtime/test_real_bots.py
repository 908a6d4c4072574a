"""What real bots do in recorded hands, decision by decision."""

import csv
from decimal import Decimal
from functools import cache
from random import Random

import pytest

import ohscript
from ohscript.histories import parse_hands
from ohscript.play.driver import attempt
from tests.game.random_hands import random_action, random_dealer
from tests.support import (
    NO_DEFAULT_BOT,
    OPENHOLDEM,
    SHARED,
    needs_openholdem,
    needs_shared,
    shared_rows,
)

pytestmark = [needs_shared, needs_openholdem]

HEADER, *ROWS = shared_rows("vectors/bots.jsonl.gz") or [{"bots": []}]


@cache
def recorded_turns():
    hands = []
    for row in shared_rows("vectors/hands.jsonl.gz")[1:]:
        (hand,) = parse_hands(row["phh"])
        turns = hand.turns(row["hero"])
        hands.append({t.action_index: t.state.replace(tournament=row["tournament"]) for t in turns})
    return hands


def file_name(path):
    return path.rpartition("/")[2]


@pytest.mark.parametrize("bot", HEADER["bots"], ids=lambda bot: file_name(bot["bot"]))
def test_every_recorded_decision_matches(bot):
    added = "".join(f"##{name}##\n{body}\n" for name, body in bot["add"].items())
    layers = [NO_DEFAULT_BOT, *(OPENHOLDEM / path for path in bot["load"])]
    strategy = ohscript.loads(added or "##notes##", layers)
    wrong = []
    for row in (row for row in ROWS if row["bot"] == bot["bot"]):
        session = strategy.session(on_warning=lambda _: None)
        for expected in row["decisions"]:
            state = recorded_turns()[row["hand"]][expected["action_index"]]
            decision = session.decide(state, expected["given"])
            amount = expected["amount"] and Decimal(str(round(expected["amount"], 6)))
            if (decision.action, decision.amount) != (expected["action"], amount):
                wrong.append((row["hand"], str(state), expected, decision))
    assert wrong == []


def loadable_bots():
    if not SHARED.is_dir():
        return []
    with (SHARED / "vectors/bot-loading.tsv").open(encoding="utf-8") as file:
        return [row["path"] for row in csv.DictReader(file, delimiter="\t") if row["ours"] == "yes"]


@pytest.mark.parametrize("path", loadable_bots(), ids=file_name)
def test_each_bot_plays_a_thousand_hands(path):
    """One chair is the bot's, at tables of every size and game; the dealer refuses illegal play."""
    session, failed = ohscript.load(OPENHOLDEM / path).session(), False
    random, decisions = Random(path), 0
    for _ in range(1000):
        dealer = random_dealer(random)
        betting = dealer.betting
        while not betting.finished:
            if betting.actor == betting.order[0]:
                record, session.player_state = attempt(
                    session.setup, session.player_state, dealer.state
                )
                dealer.act(record.action, record.chips)
                failed |= record.error is not None
                decisions += 1
            else:
                dealer.act(*random_action(random, betting))
        session.observe(dealer.hand())
    # This bot's `f$rais` calls itself through `f$headsupflop`.
    assert failed == (file_name(path) == "jvs-limit-bot-03.ohf")
    assert decisions > 800
