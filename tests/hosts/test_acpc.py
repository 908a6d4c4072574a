"""The ACPC player, on loopback: against a recorded dealer, and one that runs on pokerkit."""

import re
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random

import pokerkit
import pytest
from pokerkit import Automation

import ohscript
from ohscript.histories.acpc_game import read_definition
from tests.running import running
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

    game = ("--limit", "fl") if fixed else ()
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
        outcome = cli("acpc", "six-max", "127.0.0.1", port, "--game-file", game)
    assert list(filter(None, result.result())) == turns
    assert outcome.out.startswith("10 hands")


HAND = ("MATCHSTATE:1:0::|AhKh", "MATCHSTATE:1:0:f:|AhKh")
GAME = "GAMEDEF\nnolimit\nnumPlayers = 2\nstack = 500 500\nblind = 100 50\nEND GAMEDEF\n"


@pytest.fixture
def sit(cli, write):
    """Sends the lines and hangs up. Gives the outcome, and the player's answers."""
    write("bot.ohf", "##f$preflop##\nRaiseMax\n##f$flop##\nRaiseMin")

    def run(lines, *words):
        def serve():
            with server.accept()[0] as link, link.makefile("rb") as answers:
                link.sendall("".join(f"{line}\r\n" for line in lines).encode())
                link.shutdown(socket.SHUT_WR)
                with suppress(ConnectionError):
                    return [line.decode().strip().rpartition(":")[2] for line in answers][1:]

        with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as thread:
            server.settimeout(30)
            answers = thread.submit(serve)
            return cli("acpc", "bot.ohf", *server.getsockname(), *words), answers.result()

    return run


def test_a_raise_is_written_as_the_total_for_the_hand(sit):
    assert sit(["MATCHSTATE:1:0:r300c/r500:|AhKh/2c7d9s"])[1] == ["r700"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("HELLO", "not a match state"),
        ("MATCHSTATE:1:1:r:|AhKh", "not a raise of this game's limit"),
        ("MATCHSTATE:1:1:r90000:|AhKh", "see --game-file"),
        ("MATCHSTATE:5:1::|AhKh", "do not match"),
        ("MATCHSTATE:0:1::AhKh", "do not match"),
        ("MATCHSTATE:1:1::|Ah", "it shows 1"),
        ("MATCHSTATE:1:1:cc/cc/cc/cc:AhKh|AhKh/2c3c4c/5d/9s", "a card twice"),
        pytest.param("c" * 70_000, "more than 65,536", id="long"),
    ],
)
def test_a_state_that_does_not_fit_is_refused_after_the_result_so_far(sit, line, cause):
    outcome, _ = sit([*HAND, line])
    assert (outcome.status, outcome.out) == (2, "1 hand, -0.5 big blinds\n")
    assert cause in outcome.err


def test_a_dealer_that_hangs_up_early_is_pointed_out(sit):
    assert "before any hand" in sit([])[0].err
    assert "middle of a hand" in sit(HAND[:1])[0].err
    assert sit(HAND)[0].err == ""


@pytest.mark.parametrize(
    "saved",
    [
        GAME.encode("utf-16"),
        GAME.replace(" = ", "=").replace("\n", "\r").encode("utf-8-sig"),
        GAME.replace(" ", "\t").upper().encode(),
        GAME.replace("500 500", "500\xa0500 # très court").encode("cp1252"),
    ],
)
def test_a_game_file_is_read_however_it_is_saved(sit, saved):
    Path("mon jeu.game").write_bytes(saved)
    assert sit(HAND, "--game-file", "mon jeu.game")[1] == ["r500"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("500 500", "5,000 5,000", "my.game:4: `stack` takes whole numbers"),
        ("500 500", "500", "my.game:4: formulas need a stack for each player"),
        ("stack", "stacks", "did you mean `stack`"),
        ("stack", "# stack", "no line `stack = ...`"),
        ("100 50", "50 100", "my.game:5: formulas need the big blind first"),
        ("END GAMEDEF", "numRanks = 3", "my.game:6: formulas need `numRanks = 13`"),
        ("END GAMEDEF", "firstPlayer = 1 1 1 1", "`firstPlayer = 2 1 1 1`"),
        ("nolimit", "limit\nmaxRaises = 3 4 4 4\nraiseSize = 2 2 4 4", "`raiseSize = 100 100 4 4`"),
        ("nolimit", "", "neither `limit` nor `nolimit`"),
    ],
)
def test_a_game_that_would_be_misplayed_is_refused(write, old, new, message):
    with pytest.raises(ohscript.Error, match=re.escape(message)):
        read_definition(write("my.game", GAME.replace(old, new)))


def test_slips_are_told_before_it_connects(cli):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = unused.getsockname()
        assert "no dealer answers" in cli("acpc", "starter", *address).err
        assert "`prwin`?" in cli("acpc", "starter", *address, "--set", "prwn=1").err
        assert "1 to 65535" in cli("acpc", "starter", address[0], address[1] + 65_536).err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_each_hand_is_printed_at_once_and_ctrl_c_gives_the_result():
    def deal(send, receive):
        send(HAND[1])
        receive()

    with (
        dealer(deal) as (port, _),
        running("acpc", "starter", "127.0.0.1", str(port), "--format", "json") as player,
    ):
        assert player.row() == {"hand": "0", "won": -50}
        player.process.send_signal(signal.SIGINT)
        assert player.until("1 hand", player.err) == "1 hand, -0.5 big blinds\n"
        assert player.process.wait(60) == 130


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("END GAMEDEF", "numRounds = 4", "no `firstPlayer` line.*`firstPlayer = 2 1 1 1`"),
        # The big blind, 3 and 4 small bets, and twice 4 big ones.
        ("nolimit", "limit\nraiseSize = 100 100 200 200\nmaxRaises = 3 4 4 4", "`stack`.*2400"),
    ],
)
def test_a_game_that_the_dealer_plays_another_way_is_refused(write, old, new, message):
    with pytest.raises(ohscript.Error, match=message):
        read_definition(write("my.game", GAME.replace(old, new)))


def test_a_no_limit_game_keeps_to_its_cap_on_raises(sit, write):
    capped = GAME.replace("500 500", "5000 5000\nmaxRaises = 2 1") + "stack = 1 1 (not read)"
    states = ("0:0:r200:AhKh|", "1:1:r200r300:|AhKh", "1:2:cc/r200:|AhKh/2c7d9s")
    lines = [f"MATCHSTATE:{state}" for state in states]
    assert sit(lines, "--game-file", write("my.game", capped))[1] == ["r5000", "c", "c"]
