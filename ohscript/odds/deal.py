"""What an equity question deals: each player's cards, the board and the dead cards."""

import re
from collections.abc import Mapping, Sequence, Sized
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from ohscript.cards import CardMask, cards_in, cards_text, mask_of, parse_cards
from ohscript.errors import CardError, Error, RangeError
from ohscript.native.hands import Hands
from ohscript.native.showdowns import MOST_TALLIED, RULES, ShowdownRules
from ohscript.odds.sources import checked_range, hands_of_range
from ohscript.ranges.games import game_named
from ohscript.ranges.table_cards import together_or_either

if TYPE_CHECKING:
    from ohscript.ranges.range import Range

# Every dialect reads these alike, so they need neither the range parser nor numpy.
_PLAIN_CARDS = re.compile(r"(?:[2-9TJQKA][shdc])*", re.IGNORECASE | re.ASCII)
_ANY_CARDS = "*"
# Only an exact answer is worth listing a range of more combos for.
MOST_LISTED = 300_000
# In hands looked at: about a second.
SEARCH_STEPS, STEPS_A_FILTER = 5 * 10**8, 2_000


class CardSource:
    """Known cards, which may be none, or one combo of a range. The rest is dealt at random."""

    def __init__(self, known: CardMask = 0, combos: "Range | None" = None) -> None:
        self.known, self.range = known, combos
        self.count: int = 1 if combos is None else combos.count
        self.size: int = known.bit_count() if combos is None else combos.size

    @cached_property
    def hands(self) -> Hands:
        if self.range is None:
            return Hands.of(self.size, [(self.known, 1)])
        return hands_of_range(self.range)


class EquityDeal(NamedTuple):
    game: str
    rules: ShowdownRules
    players: tuple[CardSource, ...]
    board: CardSource
    dead: CardSource
    dialects: tuple[str, ...]  # by player; empty for plain cards and `*`
    notes: tuple[str, ...]

    @property
    def sources(self) -> tuple[CardSource, ...]:
        return (*self.players, self.board, self.dead)

    @property
    def known(self) -> CardMask:
        return sum([source.known for source in self.sources])


def no_deal(
    reason: str = "every choice of hands from these ranges uses a card twice",
) -> RangeError:
    return RangeError("no-deal", f"no possible deal: {reason}")


def refuse_if_impossible(deal: EquityDeal) -> None:
    """Raises if a search of bounded length proves that the hands always clash."""
    import numpy as np

    steps = 0

    def may_fit(ranges: list[Any]) -> bool:
        nonlocal steps
        if not ranges:
            return True
        narrowest, *others = sorted(ranges, key=len)
        for taken in narrowest:
            steps += sum(len(hands) + STEPS_A_FILTER for hands in others)
            if steps > SEARCH_STEPS or may_fit([hands[hands & taken == 0] for hands in others]):
                return True
        return False

    listed = (source.hands for source in deal.sources if source.count <= MOST_LISTED)
    if not may_fit([np.unique(np.frombuffer(hands.masks, np.uint64)) for hands in listed]):
        raise no_deal()


def read_deal(
    players: Sequence["str | Range"], game: str, board: str, dead: str, options: Mapping[str, Any]
) -> EquityDeal:
    """`options` are those of `Range`, for the players given as text."""
    name = game_named(game).name
    if name not in RULES:
        raise RangeError("unsupported", f"`{game}` is not a game; choose from {', '.join(RULES)}")
    rules = RULES[name]
    if isinstance(players, str) or not isinstance(players, Sized):
        raise Error('equity takes a list of hands or ranges, such as ["AhKh", "QQ+"]')
    if not 2 <= len(players) <= MOST_TALLIED:
        raise Error(f"equity takes 2 to {MOST_TALLIED} hands or ranges, not {len(players)}")
    if not isinstance(board, str) or not isinstance(dead, str):
        raise Error('the board and the dead cards are text, such as "Qh7h2c"')
    if board.strip() and not rules.board_size:
        raise RangeError("unsupported", f"{game_named(name).title} has no board")

    reader = _DealReader(name, options)
    removed = reader.table_cards(dead, "dead", range(53))
    shared = reader.table_cards(board, "board", (0, 3, 4, 5))
    _refuse_repeat(shared.known & removed.known, "on the board and among the dead cards")
    needed = len(players) * rules.hole_size + rules.board_size + removed.size
    if needed > 52:
        raise no_deal(f"it takes {needed} cards, and the deck has 52")

    sources, held = [], 0
    for player in players:
        source = reader.player(player, shared.known, removed.known)
        _refuse_repeat(source.known & shared.known, "in a hand and on the board")
        _refuse_repeat(source.known & removed.known, "in a hand and among the dead cards")
        if source.known & held:
            raise no_deal(f"{_first_card(source.known & held)} appears twice, in two hands")
        held |= source.known
        sources.append(source)
    readings = tuple(reader.dialects), tuple(dict.fromkeys(reader.notes))
    return EquityDeal(name, rules, tuple(sources), shared, removed, *readings)


class _DealReader:
    def __init__(self, game: str, options: Mapping[str, Any]) -> None:
        self._game, self._options = game, options
        self.dialects: list[str] = []
        self.notes: list[str] = []

    def table_cards(self, text: str, kind: str, sizes: Sequence[int]) -> CardSource:
        if plain := _plain_cards(text.strip(), sizes):
            return plain
        from ohscript.ranges.range import Range, exact_cards

        if (cards := exact_cards(text, kind, self._options["defs"])) is not None:
            return CardSource(mask_of(cards))
        choices = Range(text, kind, defs=self._options["defs"])
        note = f"{kind} `{text}` is a range: each deal takes one of its {choices.count:,} combos"
        self.notes.append(note)
        return _source_of(choices, 0)

    def player(self, player: "str | Range", board: CardMask, dead: CardMask) -> CardSource:
        if isinstance(player, str):
            rules = RULES[self._game]
            sizes = (rules.hole_size,) if rules.board_size else range(3, 8)
            if plain := CardSource() if player == _ANY_CARDS else _plain_cards(player, sizes):
                self.dialects.append("")
                return plain
            if self._options["dialect"] == "auto":
                _refuse_hand_with_commas(player, sizes)
            from ohscript.ranges.range import Range

            player = Range(player, self._game, cards_in(board), cards_in(dead), **self._options)
        hands = checked_range(player, self._game)
        self.dialects.append(hands.dialect)
        self.notes += hands.notes
        return _source_of(hands, board | dead)


def _plain_cards(text: str, sizes: Sequence[int]) -> CardSource | None:
    if len(text) // 2 not in sizes or not _PLAIN_CARDS.fullmatch(text):
        return None
    try:
        return CardSource(mask_of(parse_cards(text)))
    except CardError as error:
        raise RangeError("duplicate-card", str(error)) from None


def _refuse_hand_with_commas(text: str, sizes: Sequence[int]) -> None:
    """As a range, `Ah, Kh` is every hand with either card."""
    words = [word.strip() for word in text.split(",")]
    if len(words) in sizes and all(
        len(word) == 2 and _PLAIN_CARDS.fullmatch(word) for word in words
    ):
        raise together_or_either(text, tuple(parse_cards(word)[0] for word in words))


def _source_of(hands: "Range", removed: CardMask) -> CardSource:
    if not hands.count:
        raise no_deal(f"`{hands.text[:60]}`: {hands.explain_empty()}")
    if (cards := hands.exact) is not None:
        return CardSource(mask_of(cards))
    if hands.is_everything and not mask_of(hands.board + hands.dead) & ~removed:
        return CardSource()
    return CardSource(combos=hands)


def _first_card(cards: CardMask) -> str:
    return cards_text(cards_in(cards)[:1])


def _refuse_repeat(cards: CardMask, where: str) -> None:
    if cards:
        raise RangeError("duplicate-card", f"{_first_card(cards)} appears twice, {where}")
