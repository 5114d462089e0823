"""A real scheduler, real workers and a real driver, each really killed."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

import fireteam
from tests.support import DOORS, FIRETEAM, cli_json

PATIENCE = 240
STUDY = f"""
map = {json.dumps(str(DOORS))}
population = 12
generations = 6
games = 4
test_games = 40
runs = 6
game.time_limit = 20
[grid]
share = [false, true]
"""


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("study") / "study.toml"
    path.write_text(STUDY)
    return path


@pytest.fixture(scope="module")
def digest(file):
    return fireteam.study(file, out=file.parent / "local").digest


@pytest.fixture
def start():
    with ExitStack() as running:

        def process(*command):
            started = running.enter_context(subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE))
            running.callback(started.kill)
            return started

        yield process


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def finished_in(folder):
    results = folder / "results.jsonl"
    return results.read_bytes().count(b"\n") - 1 if results.exists() else 0


def test_on_dask_with_a_worker_and_then_the_driver_killed(file, digest, start, tmp_path):
    card, out = tmp_path / "scheduler.json", tmp_path / "out"
    on_loopback = (
        "--host",
        "127.0.0.1",
        "--scheduler-file",
        card,
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
    )
    start(sys.executable, "-m", "distributed.cli.dask_scheduler", "--port", 0, *on_loopback)
    wait_until(lambda: card.exists() and card.read_text().endswith("}"))
    worker = sys.executable, "-m", "distributed.cli.dask_worker", "--nthreads", 1, "--no-nanny", *on_loopback
    workers = [start(*worker, "--local-directory", tmp_path) for _ in range(2)]
    command = "study", file, "--out", out, "--scheduler", json.loads(card.read_text())["address"]
    driver = start(*FIRETEAM, *command)
    wait_until(lambda: finished_in(out) >= 2)
    workers[0].kill()
    then = finished_in(out)
    wait_until(lambda: finished_in(out) >= then + 3)
    driver.kill()
    driver.wait()
    left = 12 - finished_in(out)
    found = cli_json(*command, timeout=PATIENCE)
    assert (found["digest"], found["played"], left > 0) == (digest, left, True)


def test_a_killed_local_driver_leaves_no_worker_and_resumes(file, digest, start, tmp_path):
    driver = start(*FIRETEAM, "study", file, "--out", tmp_path, "--jobs", 2)
    wait_until(lambda: finished_in(tmp_path) >= 2)
    workers = psutil.Process(driver.pid).children()
    driver.kill()
    assert len(workers) >= 2
    wait_until(
        lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in workers)
    )
    found = cli_json("study", file, "--out", tmp_path, "--jobs", 1)
    assert (found["digest"], 0 < found["played"] <= 10) == (digest, True)
