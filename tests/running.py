"""`ohscript` as a process of its own, for the commands that run until they are stopped."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from queue import SimpleQueue

LONG_WAIT = 60


class Running:
    def __init__(self, process):
        self.process = process
        self.out, self.err = SimpleQueue(), SimpleQueue()
        self.readers = [
            threading.Thread(target=lambda s=stream, q=lines: [*map(q.put, s)], daemon=True)
            for stream, lines in ((process.stdout, self.out), (process.stderr, self.err))
        ]
        for reader in self.readers:
            reader.start()

    def row(self):
        return json.loads(self.out.get(timeout=LONG_WAIT))

    def ask(self, request):
        print(json.dumps(request), file=self.process.stdin, flush=True)
        return self.row()

    def until(self, words, lines=None):
        """The text up to the end of the first line that holds `words`."""
        read = [""]
        while words not in read[-1]:
            read.append((lines or self.out).get(timeout=LONG_WAIT))
        return "".join(read)


@contextmanager
def running(*words):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "ohscript", *words], text=True, **pipes
    ) as process:
        command = Running(process)
        try:
            yield command
        finally:
            process.kill()
            for reader in command.readers:
                reader.join()
