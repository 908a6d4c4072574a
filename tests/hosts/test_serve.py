import io
import json
import sys
from pathlib import Path

import pytest

import ohscript
from ohscript import GameState
from ohscript.analysis.diff.random_hands import random_hand
from ohscript.histories import phh_text
from tests.running import running

BOT = """
    ##f$ini_function_on_handreset##
    me_inc_hands
    ##f$preflop##
    WHEN f0 Call FORCE
    WHEN Others RaiseTo 2 + me_re_hands + 10 * pt_hands_bigblindchair FORCE
    ##f$flop##
    WHEN Others RaiseTo nchairs FORCE
"""
STATE = json.loads(GameState.parse("AhKh").to_json())


@pytest.fixture
def serve(cli, write, monkeypatch):
    def run(*requests):
        lines = [r if isinstance(r, bytes) else json.dumps(r).encode() for r in requests]
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\r\n".join(lines))))
        bot = BOT.replace("pt_hands_bigblindchair", "(pt_hands_bigblindchair > 0)")
        result = cli("serve", write("bot.ohf", bot))
        assert result.status == 0
        return result.rows

    return run


@pytest.mark.parametrize(
    "request_",
    [b"\xef\xbb\xbfAhKh", "AhKh", STATE, {"spot": "AhKh"}, {"state": STATE}, {**STATE, "table": 1}],
)
def test_each_form_of_a_state_is_decided(serve, request_):
    (reply,) = serve(b"", request_)
    assert (reply["action"], reply["amount"], reply["rule"]["line"]) == ("raise", 6, 5)


def test_a_request_in_the_windows_code_page_keeps_its_accents(serve):
    (reply,) = serve('{"table": "café", "spot": "AhKh"}'.encode("cp1252"))
    assert reply["table"] == "café"


def test_each_table_has_its_own_memory(serve):
    hands = [("a", "AhKh"), ("a", "AhQh"), ("b", "AhJh"), ("a", "AhQh"), ("a", "AhTh")]
    requests = [{"id": n, "table": table, "spot": spot} for n, (table, spot) in enumerate(hands)]
    again = {"table": "a", "spot": "AhTh", "hand": 7}
    replies = serve(*requests, again, {"table": "a", "close": True}, again)
    assert [reply.get("amount") for reply in replies] == [6, 8, 6, 8, 10, 12, None, 6]
    assert [(reply["id"], reply["table"]) for reply in replies[:3]] == [
        (0, "a"),
        (1, "a"),
        (2, "b"),
    ]


def test_a_finished_hand_reaches_the_statistics_once(serve):
    history = phh_text(random_hand(["2max"], 0, 0))
    replies = serve({"history": history}, {"history": history, "table": "b"}, "AhKh")
    assert [reply.get("recorded") for reply in replies] == [1, 0, None]
    assert replies[-1]["amount"] == 26


def test_given_and_why(serve):
    (reply,) = serve({"spot": "AhKh", "given": {"f0": 1.0}, "why": True})
    assert reply["action"] == "call"
    assert reply["why"][0]["terms"]["shown"][0]["facts"] == ["pinned"]


BAD_REQUESTS = [
    (b"AhAh", "twice"),
    (b"\xff\xfe\x00", "send UTF-8"),
    (b'{"spot": ', "not valid JSON"),
    (b"[" * 100_000, "nests too deeply"),
    (b"x" * (3 << 20), "limit of 1 MB"),
    ([1], "spot text or a JSON object"),
    ({}, "exactly one of"),
    ({"spott": "AhKh"}, "did you mean `spot`"),
    ({"spot": 5}, "must be spot text"),
    ({"spot": "AhQh", "table": []}, "`table` must be"),
    ({"spot": "AhQh", "given": {"prwinn": 1}}, "did you mean"),
    ({"spot": "AhQh", "given": {"prwin": []}}, "must be given a number"),
    ({"spot": "6max; BB AhKh; ..."}, "not hero's turn"),
    ({"state": {**STATE, "version": 9}}, "version 9"),
    ({"history": "no hand at all"}, "no hand"),
    ({"history": ""}, "empty"),
]


def test_a_bad_request_gets_an_error_and_changes_nothing(serve):
    *errors, last = serve(*(request for request, _ in BAD_REQUESTS), "AhKh")
    for reply, (_, cause) in zip(errors, BAD_REQUESTS, strict=True):
        assert cause in reply["error"]
    assert last["amount"] == 6


def test_a_save_takes_effect_with_the_next_hand(write):
    def save_map(name):
        Path("site.tm").write_bytes(ohscript.load_tablemap(name).data)

    save_map("6max")
    with running("serve", write("bot.ohf", BOT), "--tablemap", "site.tm") as server:
        assert server.ask("BTN AhKh")["version"] == 1
        save_map("9max")
        server.until("version 2", server.err)
        write("bot.ohf", "##f$flop##\nWHEN")
        assert "bot.ohf:2" in server.until("version 2 plays on", server.err)
        same_hand = server.ask("BTN AhKh; BTN call; Qh7h2c")
        next_hand = server.ask("BTN AhQh; BTN call; Jh7h2c")
        assert [(r["version"], r["amount"]) for r in (same_hand, next_hand)] == [(1, 12), (2, 18)]
        server.process.stdin.close()
        assert server.process.wait(60) == 0
