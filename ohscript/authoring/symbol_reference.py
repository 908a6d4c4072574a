"""The registry as people look things up in it, by name or by words."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ohscript.authoring import poker_words
from ohscript.runtime import multiplexers
from ohscript.symbols import registry
from ohscript.symbols.depends import CHANCE, EARLIER_HANDS, SEED
from ohscript.symbols.registry import BadName, Bounds, Symbol, Unit

_LANGUAGE_TOPIC = "Names that a formula makes"
_LANGUAGE_NAMES = {
    "f$<name>": "The value of the formula's function of that name.",
    "list<name>": "True if your cards are on the formula's hand list of that name.",
    "user<name>": "A user variable: false until `SET` makes it true, and again in the next hand.",
    "me_re_<name>": "Reads a memory symbol: a number that starts at 0 and outlives the hand.",
    "me_st_<name>_<value>": "Stores a number (`2_5` is 2.5), or a name's value, in memory.",
    "me_add_<name>_<value> me_sub_<name>_<value>": "Adds to, or subtracts from, a memory symbol.",
    "me_inc_<name>": "Adds 1 to a memory symbol.",
    "f$$X f$$XX f$$XXx": "The function named after your cards: `f$A`, `f$AK` or `f$AKo`; else 0.",
    "<name>_<suffix>": "The name with the suffix's value on its end: `balance_dealerchair` is "
    "`balance3` with the button in chair 3. A suffix is a `…chair` symbol, a street, "
    "`currentround`, `previousround` or a suit. The whole is 0 if there is no such chair.",
}
_UNSAID_RANGES = (Unit.TRUTH, Unit.SHARE, Unit.BITS, Unit.ACTION, Unit.POKERVAL)


class Entry(NamedTuple):
    """Names that share one description."""

    labels: tuple[str, ...]  # as shown: `balance0..9`, `hand$<cards>`
    names: tuple[str, ...]  # each spelt out, or examples where they have no end
    topic: str
    doc: str
    unit: Unit | None = None
    bounds: Bounds | None = None
    notes: tuple[str, ...] = ()

    @property
    def value(self) -> str:
        """The unit and the range, in a few words."""
        low, high = self.bounds or (-math.inf, math.inf)
        words = [str(self.unit)] if self.unit else []
        if low == high:
            words.append(f"always {low:.12g}")
        elif math.isfinite(high) and (self.unit not in _UNSAID_RANGES):
            words.append(f"{low:.12g} to {high:.12g}")
        elif low == -1:
            words.append("or -1")
        return ", ".join((*words, *self.notes))


def _notes(symbol: Symbol) -> tuple[str, ...]:
    notes = {
        "ohscript only": symbol.is_ours,
        "hold'em only": symbol.holdem_only,
        "sampled": symbol.depends & (SEED | CHANCE),
        "remembers": symbol.depends & EARLIER_HANDS,
    }
    return tuple(note for note, holds in notes.items() if holds)


def _entry(members: Sequence[Symbol], labels: Iterable[str] = ()) -> Entry:
    first = members[0]
    return Entry(
        tuple(dict.fromkeys(labels or (member.series or member.name for member in members))),
        tuple(member.name for member in members),
        first.topic,
        " ".join(first.doc.split()),
        first.unit,
        first.bounds,
        _notes(first),
    )


def _grouped(symbols: Iterable[Symbol]) -> Iterator[Entry]:
    alike: dict[object, list[Symbol]] = {}
    for symbol in symbols:
        traits = (symbol.unit, symbol.bounds, _notes(symbol))
        alike.setdefault((symbol.module, symbol.doc, traits), []).append(symbol)
    return map(_entry, alike.values())


def _family_entries(family: registry.Family) -> Iterator[Entry]:
    members = [symbol for name in family.members() if (symbol := registry.find(name))]
    plain = [member for member in members if member.doc == family.doc]
    kinds = list(_grouped(plain))
    if len(kinds) == 1:
        yield kinds[0]._replace(labels=(family.form,))
    else:
        names = tuple(member.name for member in plain)
        yield Entry((family.form,), names, family.topic, " ".join(family.doc.split()))
    yield from _grouped(member for member in members if member.doc != family.doc)


def entries() -> list[Entry]:
    """By topic, OpenPPL's last, and within a topic as declared."""
    found = list(_grouped(registry.symbols().values()))
    for family in sorted(registry.families(), key=lambda family: family.prefix):
        found += _family_entries(family)
    for forms, doc in _LANGUAGE_NAMES.items():
        found.append(Entry(tuple(forms.split()), (), _LANGUAGE_TOPIC, doc))
    return sorted(found, key=lambda entry: (entry.topic.startswith("OpenPPL"), entry.topic))


def exact(name: str) -> Entry | None:
    """The entry of one name, which may be a family's member or end in a suffix."""
    stems = [stem + "1" * len(suffixes) for stem, suffixes in multiplexers.splits(name)]
    for spelling in (name, *stems):
        try:
            symbol = registry.find(spelling)
        except BadName:
            continue
        if symbol and spelling == name:
            return _entry([symbol], [name])
        if symbol:
            return _entry([symbol], [symbol.series or spelling])._replace(names=(name,))
    return None


def _meant_by(words: Sequence[str]) -> Iterator[Entry]:
    for name in poker_words.names_for(" ".join(words)):
        if doc := poker_words.EXPRESSIONS.get(name):
            yield Entry((name,), (name,), "An expression", doc, Unit.SHARE, (0, 1))
        elif entry := exact(name):
            yield entry


def search(words: Sequence[str]) -> list[Entry]:
    """What players mean by the words, then the entries that hold every word, in any case.

    Matches in a name come before those in the text.
    """
    named = exact(words[0]) if len(words) == 1 else None
    meant = [entry for entry in _meant_by(words) if entry != named]
    wanted = [word.lower() for text in words for word in text.split()]
    in_name, in_text = [], []
    for entry in entries():
        names = " ".join((*entry.labels, *entry.names)).lower()
        if all(word in names for word in wanted):
            in_name.append(entry)
        elif all(word in f"{names} {entry.topic} {entry.doc}".lower() for word in wanted):
            in_text.append(entry)
    listed = {entry.names for entry in meant}
    found = meant + [entry for entry in in_name + in_text if entry.names not in listed]
    if named is None:
        return found
    [name] = named.names
    home = next((entry for entry in found if name in entry.names and entry.unit), named)
    # The name asked for leads the names that share its entry.
    first = home._replace(
        labels=tuple(sorted(home.labels, key=name.__ne__)),
        names=tuple(sorted(home.names, key=name.__ne__)),
    )
    return [first, *(entry for entry in found if entry is not home)]
