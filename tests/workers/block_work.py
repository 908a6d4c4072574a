"""Work for worker processes to import."""

import os
import signal
import time
from multiprocessing.connection import Connection
from pathlib import Path

from ohscript.errors import StateError


def times(factor, number):
    time.sleep(0.02 * (number % 3 == 0))
    return factor * number


def die_once(folder, number):
    """The first worker to get block 5 is killed."""
    mark = Path(folder, "died")
    if number == 5 and not mark.exists():
        mark.touch()
        os.kill(os.getpid(), getattr(signal, "SIGKILL", signal.SIGTERM))
    return number


def die_while_answering(folder, number):
    """The first worker to get block 5 is killed when half of its answer has been sent."""
    mark = Path(folder, "died")
    if number == 5 and not mark.exists():
        mark.touch()

        def send_half(pipe, message):
            os.write(pipe.fileno(), message[: len(message) // 2])
            os.kill(os.getpid(), signal.SIGKILL)

        Connection._send = send_half
    return number


def always_die(_, number):
    os._exit(1)


def refuse_three(_, number):
    if number == 3:
        raise StateError("three is refused")
    return number


def stall_after_first(_, number):
    time.sleep(600 * (number > 0))
    return number
