import json
import re
import subprocess
from contextlib import ExitStack

from tests.bridges.peers import PATIENCE, free_ports
from tests.support import FIRETEAM


def test_when_the_controllers_process_is_killed_another_takes_over(tmp_path, visit):
    with ExitStack() as stack:

        def start(command, *arguments):
            process = subprocess.Popen(
                [*FIRETEAM, command, "deathmatch-4v4", "--json", "--set=game.time_limit=60", *arguments],
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        def wait_for(process, pattern):
            return next(found for text in process.stderr if (found := re.search(pattern, text)))[1]

        server = start("serve", "--port=0", "--lockstep", "--map=pillars", f"--out={tmp_path / 'game.html'}")
        port, radio = wait_for(server, r"Listening on 127.0.0.1:(\d+)"), free_ports(4)
        options = ["command", f"--server={port}", *(f"--radio={each}" for each in radio)]
        first, *others = (start("bot", *options, f"--number={number}") for number in (1, 2, 3, 4))
        since = float(wait_for(first, r"([\d.]+) s: blue_1 is the controller"))
        wait_for(others[0], r"(blue_2) is a member")
        first.kill()
        (result, log), *bots = (process.communicate(timeout=PATIENCE) for process in (server, *others))
        assert [process.returncode for process in (server, *others)] == [0] * 4

    game = json.loads(result)
    assert (game["ticks"], log.count("is gone")) == (3600, 1)
    assert game["score"] > 0
    assert {(each["score"], each["enemy_score"]) for each in (json.loads(out) for out, _ in bots)} == {
        (game["score"], game["enemy_score"])
    }
    took_over = float(re.search(r"([\d.]+) s: blue_2 is the controller", bots[0][1])[1])
    assert since < took_over < 30
    joined = [
        float(each) for _, said in bots[1:] for each in re.findall(r"([\d.]+) s: \w+ is a member", said)
    ]
    assert max(joined) > took_over
    assert visit(tmp_path / "game.html").get_by_text("blue 2").count() > 0
