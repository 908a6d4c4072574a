"""Writes ohscript/game/state.schema.json from the types in ohscript/game/state_shape.py."""

import json
from pathlib import Path

from ohscript.game import state_shape

if __name__ == "__main__":
    file = Path(state_shape.__file__).with_name("state.schema.json")
    file.write_text(json.dumps(state_shape.schema(), indent=2) + "\n", "utf-8", newline="\n")
