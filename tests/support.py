"""Where the tests find outside material. A test that needs it skips when it is absent."""

import gzip
import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
OPENHOLDEM = Path(os.environ.get("OPENHOLDEM_DIR") or ROOT / "no-openholdem")

# A library that keeps the default bot out: where no rule answers, hero checks or folds.
NO_DEFAULT_BOT = "".join(f"##Default{name}##\n0\n" for name in ("Preflop", "Flop", "Turn", "River"))

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="needs the recorded vectors and histories in ../shared"
)
needs_openholdem = pytest.mark.skipif(
    not OPENHOLDEM.is_dir(),
    reason="needs OPENHOLDEM_DIR: a checkout of github.com/OpenHoldem/openholdembot",
)


def shared_rows(name):
    """The rows of a JSON Lines file under ../shared, or none where that folder is absent."""
    if not SHARED.is_dir():
        return []
    opener = gzip.open if name.endswith(".gz") else open
    with opener(SHARED / name, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]
