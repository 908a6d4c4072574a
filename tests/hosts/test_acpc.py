"""The ACPC player, on loopback: against a recorded dealer, and one that runs on pokerkit."""

import io
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pokerkit
import pytest
from pokerkit import Automation

import ohscript
from ohscript.runtime.setup import Setup
from ohscript.tools.hosts import acpc
from tests.support import SHARED, needs_shared

BY_HAND = (Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING)
AUTOMATIC = tuple(automation for automation in Automation if automation not in BY_HAND)
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "shdc"]


@contextmanager
def dealer(deal):
    """Runs `deal(send, receive)` for one player, and gives the port and the future result."""

    def serve(server):
        with server.accept()[0] as link, link.makefile("rb") as lines:
            link.settimeout(30)
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            assert lines.readline() == b"VERSION:2.0.0\r\n"
            return deal(
                lambda line: link.sendall(f"{line}\r\n".encode()),
                lambda: lines.readline().decode().removesuffix("\r\n"),
            )

    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as thread:
        server.settimeout(30)
        yield server.getsockname()[1], thread.submit(serve, server)


def deal_hand(send, receive, number, players, fixed):
    """The player's payoff and answers. The others play at random; pokerkit refuses bad play."""
    random, hero = Random(number), number % players
    game = pokerkit.FixedLimitTexasHoldem if fixed else pokerkit.NoLimitTexasHoldem
    stakes = ((5, 10), 10, 20, 10_000) if fixed else ((50, 100), 100, 20_000)
    state = game.create_state(AUTOMATIC, True, 0, *stakes, players)
    deck = random.sample(DECK, len(DECK))
    holes = [deck.pop() + deck.pop() for _ in range(players)]
    for hole in holes:
        state.deal_hole(hole)
    betting, board, answers, folded = "", "", [], set()
    while True:
        while state.can_burn_card("??"):
            state.burn_card("??")
            cards = "".join(deck.pop() for _ in range(1 if board else 3))
            state.deal_board(cards)
            betting, board = f"{betting}/", f"{board}/{cards}"
        showdown = not state.status and len(folded) < players - 1
        shown = [
            hole if at == hero or (showdown and at not in folded) else ""
            for at, hole in enumerate(holes)
        ]
        line = f"MATCHSTATE:{hero}:{number}:{betting}:{'|'.join(shown)}{board}"
        send(line)
        if not state.status:
            return state.payoffs[hero], answers
        actor = state.actor_index
        earlier = -state.payoffs[actor] - state.bets[actor]
        smallest = state.min_completion_betting_or_raising_to_amount
        if actor == hero:
            echo, _, action = receive().rpartition(":")
            assert echo == line
            answers.append(action)
        elif smallest and betting.count("r") < 3 and random.random() < 0.3:
            action = "r" if fixed else f"r{earlier + smallest}"
        else:
            action = "f" if state.checking_or_calling_amount and random.random() < 0.3 else "c"
        betting += action
        if action == "f":
            assert state.checking_or_calling_amount
            folded.add(actor)
            state.fold()
        elif action == "c":
            state.check_or_call()
        else:
            state.complete_bet_or_raise_to(None if fixed else int(action[1:]) - earlier)


@pytest.mark.parametrize(("players", "fixed"), [(2, False), (3, False), (2, True), (3, True)])
def test_it_plays_legally_and_knows_what_it_won(cli, players, fixed):
    def deal(send, receive):
        send("# a comment")
        return [deal_hand(send, receive, number, players, fixed) for number in range(30)]

    game = ("--game", "limit") if fixed else ()
    with dealer(deal) as (port, result):
        outcome = cli("acpc", "six-max", "127.0.0.1", port, *game, "--format", "json")
    assert [row["won"] for row in outcome.rows] == [won for won, _ in result.result()]
    assert {action[0] for _, answers in result.result() for action in answers} == set("fcr")


def test_a_save_takes_effect_at_a_later_hand(cli, tmp_path):
    bot = tmp_path / "bot.ohf"
    bot.write_text("##f$preflop##\nFold")

    def deal(send, receive):
        answers = []
        for number in range(300):
            send(f"MATCHSTATE:1:{number}::|AhKh")
            answers.append(receive().rpartition(":")[2])
            if answers[-1] != "f":
                return answers
            if not number:
                bot.write_text("##f$preflop##\n3")
            time.sleep(0.05)
        return answers

    with dealer(deal) as (port, result):
        cli("acpc", bot, "127.0.0.1", port)
    assert (result.result()[0], result.result()[-1]) == ("f", "r300")


@needs_shared
@pytest.mark.parametrize("seat", [1, 2])
def test_it_answers_exactly_the_turns_of_the_sample_transcript(cli, seat):
    text = (SHARED / "histories/acpc/2p.nolimit.transcript.txt").read_text()
    traffic = re.findall(rf"(?m)^(TO|FROM) {seat} at \S+ (MATCHSTATE\S+)", text)
    turns = [line.rpartition(":")[0] for way, line in traffic if way == "FROM"]

    def deal(send, receive):
        return [
            send(line) if way == "TO" else receive().rpartition(":")[0] for way, line in traffic
        ]

    game = SHARED / "histories/acpc/holdem.nolimit.2p.reverse_blinds.game"
    with dealer(deal) as (port, result):
        outcome = cli("acpc", "six-max", "127.0.0.1", port, "--game", game)
    assert list(filter(None, result.result())) == turns
    assert outcome.out.startswith("10 hands")


def answers(line, body="RaiseMin", definition="nolimit"):
    session = ohscript.loads(f"##f$flop##\n{body}").session()
    sent = io.BytesIO()
    list(acpc.play(io.BytesIO(line.encode()), sent, session, Setup(), definition, print))
    return sent.getvalue().decode().split()[1:]


def test_a_raise_is_written_as_the_total_for_the_hand():
    line = "MATCHSTATE:1:0:r300c/r500:|AhKh/2c7d9s"
    assert answers(line) == [f"{line}:r700"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("HELLO", "not a match state"),
        ("MATCHSTATE:1:0:r:|AhKh", "not a raise of this game's limit"),
        ("MATCHSTATE:1:0:r90000:|AhKh", "see --game"),
        ("MATCHSTATE:5:0::|AhKh", "do not match"),
    ],
)
def test_a_state_that_does_not_fit_is_refused(line, cause):
    with pytest.raises(ohscript.Error, match=cause):
        answers(line)


def test_a_game_that_is_not_holdem_is_refused():
    with pytest.raises(ohscript.Error, match="numranks"):
        acpc.check_definition("limit\nnumranks = 3\n")
