"""A spot in which the rule on a line fires."""

from ohscript.analysis.find.question import Question
from ohscript.analysis.find.search import SpotSearch
from ohscript.studio.question import Answer, PageQuestion


def spot_for_rule(question: PageQuestion) -> Answer:
    """`given` has the values that the spot needs, and that its text cannot say."""
    now = question.now.loaded()
    wanted = Question(now.program, question.get("line", int), question.file(), None, None)
    search = SpotSearch(now.version.strategy, now.setup, wanted)
    for _ in search.run():
        question.carry_on()
    result = search.result()
    if result.spots:
        found = result.spots[0]
        return {"spot": found.spot, "given": dict(found.given), "own_line": found.own_line}
    miss = result.missed[0]
    return {"reason": miss.reason, "is_dead": miss.is_dead, "nearest": miss.nearest}
