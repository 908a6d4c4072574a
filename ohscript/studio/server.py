"""Serves the page, and answers its questions: JSON in, JSON out, at `/api/NAME`."""

import asyncio
import json
import socket
from collections.abc import Callable
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from ohscript.errors import Error
from ohscript.files import MEGABYTE
from ohscript.json_input import converted, parsed
from ohscript.studio import chart, decision, find, formula, hands, improve, ranges, spot, symbols
from ohscript.studio.guard import LOOPBACK, Guard
from ohscript.studio.question import Answer, Malformed, PageQuestion, Withdrawn
from ohscript.studio.workspace import Workspace
from ohscript.web.page import FOLDER as SHARED_FOLDER

USUAL_PORT = 8642
MAX_QUESTION = 4 * MEGABYTE
_CHECK_SECONDS = 0.1

ANSWERERS: dict[str, Callable[[PageQuestion], Answer]] = {
    "formula": formula.next_save,
    "lint": formula.findings,
    "spot": spot.describe,
    "edit": spot.edit,
    "decision": decision.decide,
    "why-not": decision.about_rule,
    "find": find.spot_for_rule,
    "symbols": symbols.look_up,
    "watches": symbols.watches,
    "pin": symbols.pin,
    "chart": chart.draw,
    "chart-way": chart.open_way,
    "hands": hands.replay,
    "range": ranges.describe,
    "board": ranges.read_board,
    "paint": ranges.paint,
    "equity": ranges.showdown,
    "improve-choices": improve.choices,
    "improve-start": improve.start,
    "improve-progress": improve.progress,
    "improve-stop": improve.stop,
}
# Not `mimetypes`: on Windows it reads the registry, where .js is often plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def _page_files() -> dict[str, Path]:
    """By address. A request picks one of these, and is never made into a path."""
    own = Path(__file__).with_name("page")
    folders = {"": own, "web/": SHARED_FOLDER}
    return {"": own / "index.html"} | {
        prefix + file.name: file
        for prefix, folder in folders.items()
        for file in folder.iterdir()
        if file.suffix in _TYPES
    }


def _listen(port: int | None) -> socket.socket:
    """Without a port: the usual one, under which the browser keeps its settings, or any other."""
    try:
        return socket.create_server((LOOPBACK, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        reason = str(error.strerror).partition(" (")[0]
        raise Error(f"port {port} cannot be used: {reason}") from None


class Studio:
    """Listens from the start, so `address` may be opened before `run` is called."""

    def __init__(self, workspace: Workspace, port: int | None = None) -> None:
        self._workspace = workspace
        self._files = _page_files()
        self._socket = _listen(port)
        host, port = self._socket.getsockname()
        self.address = f"http://{host}:{port}/"
        routes = [
            Route("/api/{name}", self._answer, methods=["POST"]),
            Route("/{name:path}", self._file),
        ]
        config = uvicorn.Config(
            Guard(Starlette(routes=routes), port),
            lifespan="off",
            ws="none",
            proxy_headers=False,
            access_log=False,
            log_level="error",
            timeout_graceful_shutdown=2,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Until Ctrl-C or `stop`."""
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True

    def _file(self, request: Request) -> Response:
        file = self._files.get(request.path_params["name"])
        if file is None:
            raise HTTPException(404)
        return Response(file.read_bytes(), media_type=_TYPES[file.suffix])

    async def _answer(self, request: Request) -> Response:
        answerer = ANSWERERS.get(request.path_params["name"])
        if answerer is None:
            raise HTTPException(404)
        try:
            question = PageQuestion(self._workspace, await _fields(request))
            work = asyncio.create_task(asyncio.to_thread(_as_json, answerer, question))
            while not (await asyncio.wait([work], timeout=_CHECK_SECONDS))[0]:
                if self._server.should_exit or await request.is_disconnected():
                    question.withdrawn.set()
            return Response(work.result(), media_type="application/json")
        except Malformed as error:
            raise HTTPException(400, ascii(str(error))) from None
        except (Withdrawn, ClientDisconnect):
            raise HTTPException(503) from None


async def _fields(request: Request) -> dict[str, object]:
    # Another site's form can post only other types.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_QUESTION:
            raise HTTPException(413, f"the text is over the limit of {MAX_QUESTION // MEGABYTE} MB")
    fields = parsed(bytes(body), "the question", Malformed)
    return converted(fields, dict[str, object], "a question", Malformed)


def _as_json(answerer: Callable[[PageQuestion], Answer], question: PageQuestion) -> str:
    """A slip in what the user typed is an answer like any other."""
    question.carry_on()
    try:
        answer = answerer(question)
    except Error as error:
        answer = {"error": str(error)}
    return json.dumps(answer, default=float, separators=(",", ":"), allow_nan=False)
