"""A formula's leaks as one self-contained page."""

from typing import Any

from ohscript.analysis.leaks import LeaksResult
from ohscript.play.records import failure_warning
from ohscript.web.page import build_page


def leaks_view(result: LeaksResult) -> dict[str, Any]:
    """What the page and the studio both show."""
    return {
        "verdict": result.verdict(),
        "notes": [*result.notes()],
        "warnings": [str(failure_warning(message)) for message in result.failures],
        "patch": [*result.patch_notes()],
        "leaks": result.rows(),
    }


def leaks_page(result: LeaksResult) -> bytes:
    title, data = f"Leaks of {result.plan.entrants[0].name}", leaks_view(result)
    styles = ("base.css", "report.css", "leaks.css")
    return build_page(title, "leaks.js", styles, data, data["verdict"])
