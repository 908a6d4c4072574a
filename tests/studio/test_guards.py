"""Every request here goes to the studio that the test has started."""

import http.client
import re
from urllib.parse import urlsplit

import pytest

from ohscript import GameState
from ohscript.studio.server import ANSWERERS, MAX_QUESTION

SEEN = {"seen": ""}


def test_it_listens_on_loopback(address):
    assert urlsplit(address).hostname == "127.0.0.1"  # as its socket reports


def test_only_its_own_host_names_are_answered(client):
    port = client.base_url.port
    own = (f"127.0.0.1:{port}", f"localhost:{port}", f"LOCALHOST:{port}")
    others = (f"evil.test:{port}", f"localhost.evil.test:{port}", "localhost", "127.0.0.1:1", "")
    for host in own + others:
        page = client.get("", headers={"Host": host})
        source = client.post("api/formula", json=SEEN, headers={"Host": host})
        assert [page.status_code, source.status_code] == [200 if host in own else 403] * 2, host
        assert ("listBig" in source.text) == (host in own)


def test_only_its_own_origin_is_answered(client):
    port = client.base_url.port
    own = f"http://127.0.0.1:{port}"
    for origin in (own, "http://evil.test", "null", "http://127.0.0.1:1", f"{own}.evil.test", ""):
        response = client.post("api/formula", json=SEEN, headers={"Origin": origin})
        assert response.status_code == (200 if origin == own else 403), origin
        assert "access-control-allow-origin" not in response.headers


def test_what_a_form_or_a_script_tag_can_send_is_refused(client):
    as_text = {"Content-Type": "text/plain"}
    assert client.post("api/formula", content='{"seen": ""}', headers=as_text).status_code == 415
    assert client.get("api/formula").status_code == 404


def test_the_page_may_load_nothing_from_elsewhere(client):
    policy = client.get("").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert set(re.findall(r" ([^ ;]+)(?=;|$)", policy)) == {"'none'", "'self'"}


def test_no_address_leads_to_another_file(address, bot):
    def status(path):
        # Unlike httpx, this sends the dots as they are.
        connection = http.client.HTTPConnection(urlsplit(address).netloc)
        connection.request("GET", path)
        with connection.getresponse() as response:
            connection.close()
            return response.status

    assert status("/app.js") == status("/web/table.js") == 200
    paths = ("/../server.py", "/%2e%2e/server.py", "/..%5cserver.py", "/__init__.py")
    for path in (*paths, "/web/page.py", "/web/../app.js", "/bot.ohf", f"/{bot.as_posix()}"):
        assert status(path) == 404, path


def test_no_question_reads_another_file(client, ask, bot):
    neighbour, state = bot.with_name("other.ohf"), bot.with_name("state.json")
    neighbour.write_text("##f$preflop##\nWHEN Others Call FORCE\n")
    state.write_text(GameState.parse("AhKh").to_json())
    assert [file["file"] for file in ask("formula", **SEEN)["files"]] == [str(bot)]
    assert list(ask("spot", spot=str(state))) == ["error"]
    question = {"spot": "AhKh", "file": str(neighbour), "line": 2}
    assert client.post("api/why-not", json=question).status_code == 400


@pytest.mark.parametrize("body", [b"[]", b"{", b"\xff", b"[" * 100_000, b'{"spot": 3}'], ids=len)
def test_a_malformed_question_is_refused(client, body):
    as_json = {"Content-Type": "application/json"}
    assert client.post("api/spot", content=body, headers=as_json).status_code == 400


def test_missing_fields_and_great_length_are_refused(client):
    need_none = {"lint", "hands", "improve-choices", "improve-progress", "improve-stop"}
    for name in ANSWERERS.keys() - need_none:
        assert client.post(f"api/{name}", json={}).status_code == 400, name
    assert client.post("api/spot", json={"spot": "x" * MAX_QUESTION}).status_code == 413
