"""A formula's leaks as one self-contained page."""

from ohscript.analysis.leaks import LeaksResult
from ohscript.web.page import build_page


def leaks_page(result: LeaksResult) -> bytes:
    verdict = result.verdict()
    data = {
        "verdict": verdict,
        "notes": [*result.notes()],
        "patch": [*result.patch_notes()],
        "leaks": result.rows(),
    }
    title = f"Leaks of {result.plan.entrants[0].name}"
    return build_page(title, "leaks.js", ("base.css", "report.css", "leaks.css"), data, verdict)
