"""The inputs that each search starts from, made of the project's own files."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from fuzz.targets import RANGE_SETTINGS, SPOTS, TITLES
from ohscript import GameState, read_hands
from ohscript.histories import Reading, ohh_text, phh_text

ROOT = Path(__file__).parent.parent
SESSION = ROOT / "examples" / "session.txt"


def _texts(*patterns: str) -> list[str]:
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [path.read_text("utf-8", "replace") for path in paths]


def _quoted(*patterns: str) -> list[str]:
    """What the docs and tests put in backticks or quotes: examples, right and wrong."""
    found = (re.findall(r'[`"]([^`"\n]{2,200})[`"]', text) for text in _texts(*patterns))
    return sorted({words for each in found for words in each})


def formula() -> Iterator[str]:
    for text in _texts("formulas/*.ohf", "tests/lint/cases/*.ohf"):
        yield from re.split("(?m)^(?=##)", re.sub("// .*", "", text))
    for words in _quoted("docs/language.md", "tests/language/*.py", "tests/runtime/*.py"):
        text = words.replace("\\n", "\n")
        yield text if "##" in text else f"##f$preflop##\n{text}"
    names = re.findall(r"(?m)^\| `([^`]+)`", *_texts("docs/symbols.md"))
    for start in range(0, len(names), 15):
        yield "##f$flop##\nWHEN " + " + ".join(names[start : start + 15]) + " > 1 Call FORCE"


def hand_range() -> Iterator[str]:
    for number, text in enumerate(_quoted("docs/ranges*.md", "tests/ranges/test_language.py")):
        yield chr(number % len(RANGE_SETTINGS)) + text


def spot() -> Iterator[str]:
    yield from _quoted("docs/spots.md", "tests/game/test_spots.py")
    yield from (GameState.parse(text).to_json() for text in SPOTS)
    for hand in islice(read_hands(SESSION), 10):
        for turn in hand.turns():
            yield from (str(turn.state), turn.state.to_json())


def tablemap() -> Iterator[str]:
    return (f"{text}\n// {title}" for text in _texts("tablemaps/*.tm") for title in TITLES)


def history() -> Iterator[str]:
    yield from (raw.text for raw in islice(Reading([SESSION]).raw_hands(), 10))
    for hand in islice(read_hands(SESSION), 5):
        yield from (phh_text(hand), ohh_text(hand))
    yield from (text[:6000] for text in _texts("tests/histories/samples/**/*.*"))


def vary() -> Iterator[str]:
    yield from ("f$margin=0..0.3", "'f$margin = -1.5..4:0.5'")


SEEDS = {
    "formula": formula,
    "range": hand_range,
    "spot": spot,
    "tablemap": tablemap,
    "history": history,
    "vary": vary,
}
