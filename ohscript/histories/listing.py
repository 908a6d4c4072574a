"""The facts of a hand, played or skipped, as one row."""

from ohscript.cards import card_name
from ohscript.game.hand import Hand
from ohscript.game.moves import Action
from ohscript.histories.export import full_record
from ohscript.histories.ledger import tally
from ohscript.histories.money import as_money
from ohscript.histories.stream import Skip


def hand_row(hand: Hand | Skip) -> dict[str, object]:
    """What could not be read of a skipped hand is None."""
    record = full_record(hand)
    ledger, hero = tally(record), record.hero
    hole = record.own_cards if hero is None else record.holes.get(hero)
    decisions = sum(
        isinstance(entry.kind, Action) and entry.name == hero for entry in ledger.entries
    )
    net = ev_net = None
    if isinstance(hand, Hand) and hero is not None:
        net, ev_net = hand.net.get(hero), hand.ev_net.get(hero)
    return {
        "id": record.id,
        "variant": record.variant or None,
        "limit": record.limit or None,
        "players": len(record.dealt or ()) or None,
        "hero": hero,
        "hero_cards": [card_name(card) for card in hole] if hole else None,
        "board": [card_name(card) for card in record.board],
        "big_blind": as_money(record.big_blind) or None,
        "hero_decisions": None if hero is None else decisions,
        "total_pot": as_money(ledger.pot) if ledger.entries else None,
        "hero_net": net,
        "hero_ev_net": ev_net,
        "skipped": hand.kind if isinstance(hand, Skip) else None,
        "reason": hand.message if isinstance(hand, Skip) else None,
        "file": hand.file,
        "line": hand.line,
    }
