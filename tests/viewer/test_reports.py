import os
import subprocess
import sys

import pytest

import fireteam
from fireteam.storage.maneuver_table import stored_form
from tests.support import EXAMPLE, FIRETEAM
from tests.viewer.layout import assert_readable, terms

PAINTED = """canvas => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red > 1.5 * data[at + 1] && red > 50).length;
}"""


def test_a_runs_report(visit, tmp_path):
    run = fireteam.evolve("juggernaut", out=tmp_path, population=20, generations=3, games=4, test_games=50)
    page = visit(tmp_path / "report.html")
    low, high = run.ci95
    assert page.locator(".rates tr").nth(1).locator("td").all_inner_texts()[1:3] == [
        f"{run.win_rate:.1%}",
        f"{low:.1%} to {high:.1%}",
    ]
    assert page.locator("figure > svg").count() == 3
    lines = [line.strip() for line in str(run.squad).splitlines() if line.startswith(" ")]
    assert page.locator("main > .cards .listing li").all_inner_texts() == lines
    visits, deaths = (page.locator(f"[data-heat={name}]").evaluate(PAINTED) for name in ("visits", "deaths"))
    assert visits > deaths > 0
    assert int(page.locator(".where").inner_text().split()[-1]) in run.evaluation["seed"]


def test_a_tables_report(visit, tmp_path):
    scenario = fireteam.load_scenario("deathmatch-4v4", settings={"game.score_limit": 5})
    learning = fireteam.learn(scenario, out=tmp_path / "table.json", games=100, test_games=10)
    page = visit(learning.report)
    columns = page.locator("td:has(.chosen)").evaluate_all("cells => cells.map(cell => cell.cellIndex)")
    assert [stored_form(learning.table).statistics.maneuvers[at - 1] for at in columns] == list(
        learning.table.choices.values()
    )
    assert page.locator("figure > svg").count() == 2
    assert page.locator(".mark.order").count() > 0
    assert "lone influence bots that" in terms(page, ".opening")["What was played"]
    assert set(learning.table.choices.values()) <= terms(page, ".terms").keys()
    assert_readable(page)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pseudo-terminal, and the BROWSER variable")
@pytest.mark.parametrize("at_a_terminal", [True, False])
def test_a_browser_opens_only_from_a_terminal(at_a_terminal, tmp_path):
    opener = tmp_path / "opener"
    opener.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    opener.chmod(0o755)
    ends = os.openpty()
    stream = ends[1] if at_a_terminal else subprocess.DEVNULL
    command = [*FIRETEAM, "watch", "juggernaut", EXAMPLE, "--out", tmp_path / "game.html"]
    subprocess.run(command, stdin=stream, stdout=stream, env={**os.environ, "BROWSER": opener}, check=True)
    for end in ends:
        os.close(end)
    opened = [path.read_text().strip() for path in tmp_path.glob("opened")]
    assert opened == [(tmp_path / "game.html").as_uri()] * at_a_terminal
