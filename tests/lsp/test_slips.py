"""What a badly set up or faulty editor sends. One process gets it all, and must go on."""

import json
import re
import signal

import pytest

from tests.limits.process import finish, needs_linux, start

pytestmark = needs_linux


def framed(body):
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def message(method, params, **more):
    return framed(
        json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    )


def ask(name, request, uri, line=0, character=0):
    params = {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}
    return message(f"textDocument/{request}", params, id=name)


@pytest.fixture(scope="module")
def sent_back(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mes bots")
    (folder / "empty").mkdir()
    (folder / "base é.ohf").write_text("##f$shared##\r1\r", encoding="utf-16")
    uri = (folder / "été.ohf").as_uri()
    options = {"rootUri": folder.as_uri(), "initializationOptions": {"libraries": "base é.ohf"}}
    text = "\ufeff##f$mine##\rf$shared + pot"
    file = {"uri": uri, "languageId": "ohscript", "version": 1, "text": text}
    script = (
        ask("early", "hover", uri),
        message("initialize", {"capabilities": {}, "processId": None, **options}, id=1),
        ask("closed", "hover", uri),
        framed(b"{{{"),
        framed(b"[]"),
        message("textDocument/hover", {}, id="malformed"),
        message("textDocument/didOpen", {"textDocument": file}),
        ask("refused", "prepareRename", uri, 1, 12),
        ask("marked", "prepareRename", uri, 0, 3),
        ask("library", "hover", uri, 1, 3),
        ask("far", "hover", uri, 99, 99),
    )
    libraries = ("--library", folder / "empty", "--library", folder / "bsae.ohf")
    _, out, _ = finish(start("lsp", *libraries), b"".join(script))
    return [json.loads(body) for body in re.split(rb"(?:Content-.*\r\n)+\r\n", out)[1:]]


def answer(sent_back, name):
    return next(reply for reply in sent_back if reply.get("id") == name)


def test_each_bad_request_gets_its_error(sent_back):
    codes = {"early": -32002, "closed": -32803, "malformed": -32602, "refused": -32803}
    assert {name: answer(sent_back, name)["error"]["code"] for name in codes} == codes
    assert "error" not in answer(sent_back, "far")


def test_bad_libraries_are_named_and_the_good_one_loads(sent_back):
    shown = str([reply for reply in sent_back if reply.get("method") == "window/showMessage"])
    assert "empty: the folder has no" in shown
    assert "bsae.ohf: no such file" in shown
    assert "`f$shared`, line 1" in answer(sent_back, "library")["result"]["contents"]["value"]


def test_a_byte_order_mark_counts_as_a_column(sent_back):
    span = answer(sent_back, "marked")["result"]
    assert (span["start"]["character"], span["end"]["character"]) == (3, 9)


def test_ctrl_c_ends_it_while_its_input_is_open():
    with start("lsp") as process:
        process.stdin.write(ask("early", "hover", "untitled:1"))
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT


@pytest.mark.parametrize(("shuts_down", "status"), [(True, 0), (False, 1)])
def test_exit_has_the_protocols_status_and_prints_nothing(shuts_down, status):
    script = message("initialize", {"capabilities": {}, "processId": None}, id=1)
    script += message("shutdown", None, id=2) * shuts_down + message("exit", None)
    assert finish(start("lsp"), script)[::2] == (status, "")
