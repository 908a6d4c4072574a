"""Which hands the viewer is given. `web/hands.js` filters those that it has in the same way."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ohscript.analysis.replay.games import GameKind
from ohscript.cards import cards_text
from ohscript.game.hand import Hand, Turn
from ohscript.play.records import TurnRecord
from ohscript.runtime.wording import short_place


class Search(NamedTuple):
    """An empty field matches all."""

    text: str = ""  # each word is in the id, a name, or a turn's position, cards or rule
    game: str = ""  # as the report names it
    street: str = ""
    rule: str = ""  # the place of one that the player disagrees with

    def finds(
        self,
        hand: Hand,
        game: GameKind,
        positions: Mapping[int, str],
        turns: Sequence[tuple[Turn, TurnRecord]],
    ) -> bool:
        if not any(self):
            return True
        words, has_turn = [hand.id, *hand.players], False
        for (state, played, _, _), record in turns:
            decision = record.decision
            rule = decision.rule if decision else None
            words += positions[state.hero], cards_text(state.hole), short_place(rule)
            words.append(rule.text if rule else "")
            disagrees = decision is not None and decision.action is not played.action
            if not self.rule or (disagrees and self.rule == short_place(rule)):
                has_turn |= self.street in ("", state.street)
        text = " ".join(words).lower()
        has_words = all(word in text for word in self.text.lower().split())
        return has_turn and has_words and self.game in ("", str(game))
