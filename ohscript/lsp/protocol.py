"""Messages that are malformed or come too early: each request still gets its answer."""

import logging
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol


class Protocol(LanguageServerProtocol):
    _has_begun = False

    def structure_message(self, data: dict[str, Any]) -> Any:
        try:
            return super().structure_message(data)
        except JsonRpcException as error:
            if "id" in data and "method" in data:
                self._send_response(data["id"], error=error.to_response_error())
            raise

    def handle_message(self, message: Any) -> None:
        method = getattr(message, "method", None)
        self._has_begun |= method == types.INITIALIZE
        if self._has_begun or method == types.EXIT:
            super().handle_message(message)
        elif method and hasattr(message, "id"):
            code = types.ErrorCodes.ServerNotInitialized
            error = types.ResponseError(code, "`initialize` must come first")
            self._send_response(message.id, error=error)


class _OneLine(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        heading = record.getMessage().partition("\n")[0][:200]
        cause = record.exc_info and record.exc_info[1]
        return f"{heading}" + (f": {cause}" if cause else "")


def log_briefly() -> None:
    """pygls logs a traceback even for a refused rename, and editors show that log."""
    handler = logging.StreamHandler()
    handler.setFormatter(_OneLine())
    logging.basicConfig(handlers=[handler])
