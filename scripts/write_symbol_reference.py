"""Writes docs/symbols.md from the symbols' declarations. Run it after changing one."""

from pathlib import Path

from ohscript.tools.symbol_reference import markdown

if __name__ == "__main__":
    page = Path(__file__).parent.parent / "docs" / "symbols.md"
    page.write_text(markdown(), encoding="utf-8", newline="\n")
