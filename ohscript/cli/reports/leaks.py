"""A formula's leaks for the terminal."""

from collections.abc import Iterator

from ohscript.analysis.leaks import LeaksResult
from ohscript.runtime.wording import short_place, shortened


def leaks_report(result: LeaksResult) -> Iterator[str]:
    for number, leak in enumerate(result.leaks, start=1):
        gain = f"{leak.gain:+.2f} ± {leak.ci95:.2f} bb/100"
        yield f"{number}. {short_place(leak.rule)}: {gain}, from {leak.share:.2%} of hands"
        if leak.rule:
            yield f"   rule:    {shortened(leak.rule.text, 100)}"
        elif leak.function:
            yield f"   rule:    none of {leak.function} answers"
        yield f"   when:    {leak.when}"
        yield f"   instead: {leak.instead}"
        yield f"   spot:    {leak.spot} => now {leak.was}"
        for place, text, _ in leak.paste:
            yield f"   Paste {place}:"
            yield text  # not indented, since a header must start its line
        yield ""
