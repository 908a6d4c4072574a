"""What PHH's `antes` and `blinds_or_straddles` stand for, for its reader and its writer."""

from collections.abc import Sequence
from functools import lru_cache

from ohscript.game.moves import Post
from ohscript.histories.money import Amount
from ohscript.histories.posts import half_blind
from ohscript.histories.record import (
    Event,
)


@lru_cache(maxsize=64)
def _blind_kinds(blinds: tuple[Amount, ...]) -> dict[int, Post]:
    """What each item of `blinds_or_straddles` is. pokerkit writes a new player's post below 0."""
    regular = [index for index, blind in enumerate(blinds) if blind > 0]
    kinds = {}
    if regular[:2] == [0, 1]:
        small = int(len(blinds) == 2 and blinds[0] > blinds[1])
        kinds = {small: Post.SMALL_BLIND, 1 - small: Post.BIG_BLIND}
    elif regular:
        kinds = {regular[0]: Post.BIG_BLIND}
    for index, blind in enumerate(blinds):
        if blind and index not in kinds:
            straddles = blind >= max(blinds[:index], default=0) and blind > 0
            kinds[index] = Post.STRADDLE if straddles else Post.EXTRA_BLIND
    return kinds


@lru_cache(maxsize=64)
def stated_blinds(blinds: tuple[Amount, ...], smallest_bet: Amount) -> tuple[Amount, Amount]:
    sizes = {kind: blinds[index] for index, kind in _blind_kinds(blinds).items()}
    big = sizes.get(Post.BIG_BLIND, smallest_bet)
    return sizes.get(Post.SMALL_BLIND) or half_blind(big), big


def forced_bets(
    names: Sequence[str],
    stacks: Sequence[Amount | None],
    antes: Sequence[Amount],
    blinds: tuple[Amount, ...],
    trimmed: bool,
) -> list[Event]:
    """The posts that PHH's two arrays stand for. Heads-up, both are reversed."""
    if len(names) == 2:
        names, stacks = names[::-1], stacks[::-1]
    posts: list[Event] = []
    if any(antes):
        paid = [min(ante, stack or ante) for ante, stack in zip(antes, stacks, strict=True)]
        kind = Post.ANTE if trimmed or len(set(paid)) == 1 else Post.TABLE_ANTE
        most = sorted(paid)[-2:][0] if trimmed else max(paid)
        posts = [(kind, name, min(ante, most)) for name, ante in zip(names, paid, strict=True)]
        posts = [post for post in posts[:: -1 if len(names) == 2 else 1] if post[2]]
    return posts + [(kind, names[n], abs(blinds[n])) for n, kind in _blind_kinds(blinds).items()]
