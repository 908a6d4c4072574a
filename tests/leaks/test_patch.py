"""Each style of file gets rules in that style, which win back what it loses."""

import pytest

import ohscript
from ohscript.runtime import default_bot
from tests.leaks.push_or_fold import BEST, EQUITY, exact_rate, search

PREFLOP = "##f$preflop##\n"
# A formula, and what the patch must add to it.
STYLES = {
    "when": (f"{PREFLOP}// A remark.\nWHEN ispair OR hand$AK RaiseMax FORCE", "WHEN "),
    "guards": (f"{PREFLOP}WHEN InSmallBlind\n  WHEN ispair RaiseMax FORCE // Go.", "WHEN Others"),
    "one line": (f"{PREFLOP}WHEN ispair RaiseMax FORCE WHEN Others Fold FORCE", "WHEN "),
    "handed on": (f"{PREFLOP}WHEN Others RETURN f$plan FORCE\n##f$plan##\n##f$flop##", "WHEN "),
    "no street": ("##f$flop##\nCall", PREFLOP),
    "ladder": (f"{PREFLOP}[ispair ? RaiseMax :\n Fold]", "] ? "),
    "truth value": (f"{PREFLOP}hand$AK || hand$AA", "] ? "),
    "too loose": (f"{PREFLOP}WHEN ispair OR NOT ispair RaiseMax FORCE", "(ispair OR NOT ispair)"),
    "oh-script": ("##f$allin##\nispair\n##f$call##\nispair || hand$AK", "f$leak1"),
    "loose oh-script": ("##f$allin##\n1\n##f$call##\nispair || call > 0", "f$leak1 ? 0 :"),
    "one reads another": ("##f$allin##\nf$call\n##f$call##\ncall > 0", "[call > 0]"),
    "no f$call": ("##f$allin##\nWHEN ispair RETURN true FORCE", PREFLOP),
    "overruled": (f"##f$allin##\n1\n{PREFLOP}WHEN Others Call FORCE", "WHEN f$leak1 Fold"),
    "shanky": ("custom\npreflop\nwhen hand = AA raisemax force\nwhen others fold force", "WHEN "),
    "2012": ("PREFLOP\nWHEN hand = AA RaiseMax FORCE\nWHEN Others Fold FORCE\n", "WHEN "),
}


@pytest.fixture(autouse=True)
def folding_default_bot(monkeypatch):
    """What the shipped strategies would play where no rule answers is not the subject here."""
    folder = ohscript.loads(f"{PREFLOP}Fold").program
    monkeypatch.setattr(default_bot, "shipped_program", lambda name: folder)


def share_won_back(before, after):
    rate = exact_rate(before)
    return (exact_rate(after) - rate) / (exact_rate(ohscript.loads(BEST)) - rate)


@pytest.mark.parametrize("style", STYLES)
def test_styles(style, tmp_path):
    text, mark = STYLES[style]
    (tmp_path / "bot.ohf").write_text(text)
    bot = ohscript.load(tmp_path / "bot.ohf")
    search(bot, 800).write_patch(tmp_path / "new.ohf")
    new = (tmp_path / "new.ohf").read_text()
    assert share_won_back(bot, ohscript.load(tmp_path / "new.ohf")) > 0.5
    assert new.count(mark) > text.count(mark)
    remaining = iter(new)
    assert all(character in remaining for character in text)  # nothing is taken out


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_the_copy_keeps_encoding_line_ends_and_comments(encoding, tmp_path):
    text = "##f$preflop##\r\n\t// Très serré, à revoir après l'été.\r\n\tWHEN Others Fold FORCE\r\n"
    bot = tmp_path / "bot.ohf"
    bot.write_bytes(text.encode(encoding))
    search(bot, 400).write_patch(tmp_path / "new.ohf")
    new = (tmp_path / "new.ohf").read_bytes().decode(encoding)
    assert bot.read_bytes() == text.encode(encoding)
    assert new.count("\n") == new.count("\r\n")
    assert new.startswith("##f$preflop##\r\n\t// Leak 1: ")
    assert text.partition("\n")[2] in new


def test_a_librarys_rule_is_mended_in_the_users_file(tmp_path):
    library, bot = tmp_path / "base.ohf", tmp_path / "bot.ohf"
    library.write_text(
        rules := "##f$preflop##\nWHEN f$equity > 0.7 RaiseMax FORCE\nWHEN Others Fold FORCE\n"
    )
    bot.write_text(f"// ohscript: library base.ohf\n{EQUITY}")
    result = search(bot, patch=tmp_path / "new.ohf")
    assert (result.leaks[0].rule.file, result.leaks[0].rule.line) == (str(library), 3)
    assert library.read_text() == rules
    assert share_won_back(ohscript.load(bot), ohscript.load(tmp_path / "new.ohf")) > 0.7
    (tmp_path / "other").mkdir()
    with pytest.raises(ohscript.FileError, match="same folder"):
        search(bot, patch=tmp_path / "other/new.ohf")


def test_a_second_patch_takes_new_names(tmp_path):
    text = "##listLeak1##\nAA\n##f$preflop##\nWHEN listLeak1 RaiseMax FORCE\n"
    result = search(ohscript.loads(text), 400)
    result.write_patch(tmp_path / "new.ohf")
    assert (result.leaks[0].rule, result.leaks[0].function) == (None, "f$preflop")
    new = (tmp_path / "new.ohf").read_text()
    assert (new.count("##listLeak1##"), new.count("##listLeak2##")) == (1, 1)
