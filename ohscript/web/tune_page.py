"""The curves of a formula's constants as one self-contained page."""

from ohscript.analysis.tune import TuneResult
from ohscript.web.page import build_page


def tune_page(result: TuneResult) -> bytes:
    verdict = result.verdict()
    data = {
        "verdict": verdict,
        "notes": [*result.notes()],
        "patch": [*result.patch_notes()],
        "constants": result.rows(),
    }
    title = f"Constants of {result.plan.entrants[0].name}"
    styles = ("base.css", "report.css", "charts.css", "tune.css")
    return build_page(title, "tune.js", styles, data, verdict)
