"""The shortest way to write a hold'em range in the notation that players read: `QQ+,AJs+,KQ`.

This is a weighted set cover. The terms on offer are single hands, runs of a kicker, runs of
connectors and pairs, and the wildcard families. A set of combos is an int with a bit for each.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import combinations, combinations_with_replacement, groupby, product
from typing import NamedTuple

from ohscript.cards import DECK, RANK_LETTERS, SUIT_LETTERS, Card, card_name, mask_of
from ohscript.errors import RangeError
from ohscript.ranges.pasteable import pasteable_text
from ohscript.ranges.range import Range
from ohscript.ranges.tree import ACE
from ohscript.ranges.weights import FULL_WEIGHT, WEIGHT_DECIMALS, decimal_text

MOST_PARTIAL_COVERS = 150
"""Kept at each step of the search, which is exact as long as there are no more."""
MOST_SEARCHED_WEIGHTS = 20
"""Each weight takes a search of its own. With more, as in a solver's export, hands are listed."""

_COMBOS = sorted(
    combinations(DECK, 2), key=lambda two: sorted((card & 15 for card in two), reverse=True)
)[::-1]
_BITS = {mask_of(two): 1 << index for index, two in enumerate(_COMBOS)}
_ALL = (1 << len(_COMBOS)) - 1
_SUIT_PAIRS = list(product(range(4), repeat=2))
# How two ranks are written, and the suits that they then have.
_STYLES: dict[str, list[tuple[int, ...]]] = {
    "{}{}": _SUIT_PAIRS,
    "{}{}s": [(suit, suit) for suit in range(4)],
    "{}{}o": [(high, low) for high, low in _SUIT_PAIRS if high != low],
    **{f"{{}}{SUIT_LETTERS[a]}{{}}{SUIT_LETTERS[b]}": [(a, b)] for a, b in _SUIT_PAIRS},
}
_CLASS_STYLES = ("{}{}", "{}{}s", "{}{}o")


class CoverTerm(NamedTuple):
    text: str
    combos: int
    is_contested: bool = False
    """Alone it would be refused as ambiguous, like `K9+`."""


class SpanLine(NamedTuple):
    """Hands from which a span can be cut, best first."""

    hands: list[CoverTerm]
    takes_plus: bool
    takes_minus: bool = False
    plus_is_contested: bool = False


@cache
def _holding(card: Card) -> int:
    return sum(bit for mask, bit in _BITS.items() if mask >> card & 1)


def _hand(style: str, high: int, low: int) -> CoverTerm:
    masks = {1 << 16 * a + high | 1 << 16 * b + low for a, b in _STYLES[style]}
    text = style.format(RANK_LETTERS[high], RANK_LETTERS[low])
    return CoverTerm(text, sum(_BITS.get(mask, 0) for mask in masks))


@cache
def _with_one_card() -> list[CoverTerm]:
    """`AK:As` and `AK!As`, for every starting hand and each of its cards."""
    terms = []
    for style, (low, high) in product(_CLASS_STYLES, combinations_with_replacement(range(13), 2)):
        if high > low or style == "{}{}":
            text, combos, _ = _hand(style, high, low)
            for card in (card for card in DECK if card & 15 in (high, low)):
                terms.append(CoverTerm(f"{text}:{card_name(card)}", combos & _holding(card)))
                terms.append(CoverTerm(f"{text}!{card_name(card)}", combos & ~_holding(card)))
    return terms


@cache
def _lines() -> list[SpanLine]:
    lines = []
    for style, suits in _STYLES.items():
        hand = partial(_hand, style)
        has_pairs = style == "{}{}" or (len(suits) == 1 and suits[0][0] < suits[0][1])
        for high in range(ACE, 0, -1):
            kickers = [hand(high, low) for low in range(high - 1, -1, -1)]
            lines.append(
                SpanLine(kickers, True, False, high < ACE and style not in _CLASS_STYLES[1:])
            )
        for gap in range(0 if has_pairs else 1, ACE):
            gapped = [hand(high, high - gap) for high in range(ACE, gap - 1, -1)]
            lines.append(SpanLine(gapped, takes_plus=gap <= 1, takes_minus=gap == 0))
    families = [
        CoverTerm(f"{RANK_LETTERS[rank]}*", _holding_rank(rank)) for rank in range(ACE, -1, -1)
    ]
    cards = [SpanLine([CoverTerm(f"*:{card_name(card)}", _holding(card))], False) for card in DECK]
    return [SpanLine([CoverTerm("*", _ALL)], False), SpanLine(families, True), *lines, *cards]


def _holding_rank(rank: int) -> int:
    return _joined(_holding(16 * suit + rank) for suit in range(4))


def _joined(sets: Iterable[int]) -> int:
    union = 0
    for members in sets:
        union |= members
    return union


def _terms_within(allowed: int) -> Iterator[CoverTerm]:
    yield from (term for term in _with_one_card() if not term.combos & ~allowed)
    for line in _lines():
        for fits, group in groupby(line.hands, lambda hand: not hand.combos & ~allowed):
            run = list(group) if fits else []
            yield from run
            if len(run) > 1:
                combos = _joined(hand.combos for hand in run)
                if line.takes_plus and run[0] is line.hands[0]:
                    yield CoverTerm(f"{run[-1].text}+", combos, line.plus_is_contested)
                if line.takes_minus and run[-1] is line.hands[-1]:
                    yield CoverTerm(f"{run[0].text}-", combos)
                yield CoverTerm(f"{run[0].text}-{run[-1].text}", combos)


def _first(combos: int) -> int:
    return (combos & -combos).bit_length()


def _cover(wanted: int, allowed: int, *, contested: bool) -> list[str]:
    """The fewest characters of terms that hold all of `wanted` and nothing outside `allowed`."""
    by_length = sorted(
        _terms_within(allowed), key=lambda term: (len(term.text), -term.combos.bit_count())
    )
    terms: list[CoverTerm] = []
    for term in by_length:
        useful = term.combos & wanted
        if (
            useful
            and (contested or not term.is_contested)
            and all(useful & ~kept.combos for kept in terms)
        ):
            terms.append(term._replace(combos=useful))
    # Partial covers by the first combo that they lack, then by all that they lack.
    covers: dict[int, dict[int, tuple[int, tuple[CoverTerm, ...]]]] = {
        _first(wanted): {wanted: (0, ())}
    }
    while steps := covers.keys() - {0}:
        step = min(steps)
        fitting = [term for term in terms if term.combos >> step - 1 & 1]
        best = sorted(
            covers.pop(step).items(), key=lambda item: 8 * item[1][0] + item[0].bit_count()
        )
        for lacking, (length, chosen) in best[:MOST_PARTIAL_COVERS]:
            for term in fitting:
                rest, longer = lacking & ~term.combos, length + len(term.text) + 1
                rivals = covers.setdefault(_first(rest), {})
                if rest not in rivals or longer < rivals[rest][0]:
                    rivals[rest] = longer, (*chosen, term)
    return [term.text for term in sorted(covers[0][0][1], key=_reading_order)]


def _reading_order(term: CoverTerm) -> tuple[bool, bool, int]:
    """Pairs, then suited hands, then the others."""
    is_pair = term.text[0] == term.text[1:2]
    return not is_pair, term.text[2:3] != "s", _first(term.combos)


def _grouped(terms: Sequence[str]) -> str:
    return (
        terms[0] if len(terms) == 1 and not {":", "!"} & set(terms[0]) else f"({','.join(terms)})"
    )


def _spellings(wanted: int, allowed: int, *, contested: bool) -> Iterator[list[str]]:
    """Lists of terms for the same hands: plainly, as all but some hands, and as all but cards."""
    yield _cover(wanted, allowed, contested=contested)
    if wanted.bit_count() > len(_COMBOS) // 2 and allowed != _ALL:
        yield [f"*!{_grouped(_cover(_ALL & ~allowed, _ALL & ~wanted, contested=contested))}"]
    ranks = {card & 15 for card in DECK if _holding(card) & wanted}
    absent = [
        card
        for card in DECK
        if card & 15 in ranks and not _holding(card) & wanted and _holding(card) & ~allowed
    ]
    if absent:
        terms = _cover(wanted, allowed | _joined(map(_holding, absent)), contested=contested)
        yield [_grouped(terms) + "".join(f"!{card_name(card)}" for card in absent)]


def _text(levels: Mapping[float, int], blocked: int, *, contested: bool) -> str:
    terms = []
    allowed = blocked
    # A hand takes the largest weight of its terms, so lighter terms may overlap heavier ones.
    for weight in sorted(levels, reverse=True):
        allowed |= levels[weight]
        spellings = list(_spellings(levels[weight], allowed, contested=contested))
        if weight < FULL_WEIGHT:
            # `@0.5` would be refused, since it looks like a half.
            mark = f"@{decimal_text(weight)}"
            mark = f":{decimal_text(weight / FULL_WEIGHT)}" if weight < 1 else mark
            spellings = [
                [(spelling[0] if len(spelling) == 1 else _grouped(spelling)) + mark]
                for spelling in spellings
            ]
        terms += min(spellings, key=lambda spelling: len(",".join(spelling)))
    return ",".join(terms)


def shortest_text(hands: Range) -> str:
    """Text that gives the same hands and weights, with the same board and dead cards."""
    if hands.game.family != "holdem":
        raise RangeError("unsupported", "only a hold'em range has a shortest text")
    levels: dict[float, int] = {}
    weights = dict(zip(*(values.tolist() for values in hands.combos()), strict=True))
    for mask, weight in weights.items():
        levels[weight] = levels.get(weight, 0) | _BITS[mask]
    if not levels:
        return ""
    if len(levels) > MOST_SEARCHED_WEIGHTS:
        shares = {mask: weight / FULL_WEIGHT for mask, weight in weights.items()}
        return pasteable_text(shares, hands.board + hands.dead, WEIGHT_DECIMALS + 2).replace(
            " ", ""
        )
    blocked = _joined(map(_holding, hands.board + hands.dead))
    text = _text(levels, blocked, contested=True)
    try:
        if Range(text, board=hands.board, dead=hands.dead).weights() == hands.weights():
            return text
    except RangeError:
        pass
    return _text(levels, blocked, contested=False)
