"""A studio on a free loopback port, for the length of a test."""

import threading
from contextlib import contextmanager

from ohscript.studio.server import Studio
from ohscript.studio.workspace import Workspace


@contextmanager
def running(*arguments, port=0, **options):
    """Takes the arguments of `Workspace`, and gives the address."""
    with Workspace(*arguments, **options) as workspace:
        studio = Studio(workspace, port)
        thread = threading.Thread(target=studio.run)
        thread.start()
        try:
            yield studio.address
        finally:
            studio.stop()
            thread.join()
