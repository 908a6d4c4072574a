import pytest

from tests.limits.process import finish, needs_linux, start
from tests.support import ROOT

REPLAY = "replay", "starter", next(ROOT.glob("examples/*.txt")), "--as-tests"
FIND = "find", "starter", "--tries", "50", "--as-tests"


@needs_linux
@pytest.mark.parametrize(
    "command, ending", [(REPLAY, ""), (REPLAY, "  # a remark"), (REPLAY, "\n"), (FIND, "")]
)
def test_tests_appended_by_the_shell_do_not_join_the_last_line(cli, tmp_path, command, ending):
    spots = tmp_path / "more.spots"
    spots.write_text(f"AhKh => ispair = false{ending}")
    with spots.open("ab") as output:
        finish(start(*command, stdout=output))
    results = cli("test", "starter", spots, "--format", "json").rows
    statuses = [row["status"] for row in results if row["file"] == str(spots)]
    assert len(statuses) == 1 + len(cli(*command).out.splitlines()) > 1
    assert "error" not in statuses
