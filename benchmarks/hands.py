"""Hands to read and replay. No two are alike, so that no cache knows them."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from random import Random

import ohscript
from ohscript.cards import DECK, card_name
from ohscript.files import shipped_folder
from ohscript.game.dealer import Dealer
from ohscript.game.moves import RAISE, Action
from ohscript.game.table import Seat, Table
from ohscript.histories import phh_text

HERO = "Player1"
CARD = re.compile(r"(?<=[\[ ])[2-9TJQKA][hdcs](?=[\] ])")


def pokerstars_hands() -> Iterator[str]:
    """The example session over and over, with new ids, cards and stacks."""
    hands = (shipped_folder("examples") / "session.txt").read_text().split("\n\n\n")
    names, random = [card_name(card) for card in DECK], Random(1)
    for number in count():
        text = re.sub(r"#\d+:", f"#{number + 1}:", hands[number % len(hands)], count=1)
        other = dict(zip(names, random.sample(names, len(names)), strict=True))
        text = CARD.sub(lambda card, other=other: other[card[0]], text)
        if "all-in" not in text:
            text = re.sub(
                r"\$[\d.]+(?= in chips)", lambda _: f"${random.uniform(100, 200):.2f}", text
            )
        yield text.rstrip() + "\n\n\n\n"


def phhs_hands() -> Iterator[str]:
    """Six players who fold 70% of the time (or check for free), call 15% and raise 15%."""
    draw = Random(1).random

    def player(state: ohscript.GameState) -> tuple[Action, int]:
        fold, passive, *more = state.legal_actions
        luck = draw()
        if luck < 0.15 and more:
            return RAISE, state.betting.options(state.hero).min_raise
        return (passive if luck < 0.3 or not state.to_call else fold), 0

    seats = tuple(Seat(f"Player{chair + 1}", 10_000) for chair in range(6))
    for number in count(1):
        table = Table(seats, number % 6, 50, 100, unit=Decimal(1), hand_id=str(number))
        yield phh_text(Dealer.seeded(table, number).play(player), number)
