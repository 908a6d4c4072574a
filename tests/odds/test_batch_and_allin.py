import numpy as np
import pytest

import ohscript
from ohscript.odds.allin import allin_shares
from ohscript.odds.batch import pokervals
from ohscript.odds.equity import equity
from tests.native.plain import mask


def test_hands_as_text_masks_or_arrays_of_any_shape():
    texts, values = ["AhKh", "7c7d"], [0x100EDC72, 0x040777C2]
    masks = [mask(text) for text in texts]
    for hands in (texts, masks, np.array(texts), np.array(masks), np.array(masks, ">u8")):
        assert pokervals(hands, "Qh7h2h").tolist() == values
    assert pokervals(np.array([masks] * 3).T, "Qh7h2h").tolist() == [[v] * 3 for v in values]
    assert pokervals([]).tolist() == []
    assert pokervals(["AhKsQsJs"], "Qh7h2h3h", omaha=True).tolist() == [0x010CCE73]


@pytest.mark.parametrize(
    "hands", ["AhKh", 5, [-1], [1.5], np.array([-1]), np.zeros((2, 7), np.uint8), ["AhAh"]]
)
def test_what_is_not_hands_is_refused(hands):
    with pytest.raises(ohscript.CardError):
        pokervals(hands)


@pytest.mark.parametrize(
    ("game", "hands", "board", "dead"),
    [
        ("holdem", ["AhKh", "QsQd"], "", ""),
        ("holdem", ["AhKh", "QsQd"], "", "QcJh"),
        ("holdem", ["AhKh", "QsQd", "7c6c"], "Qh7h2c", "9h8h"),
        ("plo8", ["As2s3dKd", "QhQcJhTc"], "4h5c9d", ""),
    ],
)
def test_allin_shares_are_the_sampled_equity(game, hands, board, dead):
    shares = allin_shares(game, [*map(mask, hands)], mask(board), mask(dead))
    found = equity(hands, game, board, dead, exact=False, error=0.001)
    assert shares == pytest.approx(found.equity, abs=0.004)


def test_an_uncontested_pot():
    assert allin_shares("holdem", [mask("7h2c")], dead=mask("AhAd")) == [1]
