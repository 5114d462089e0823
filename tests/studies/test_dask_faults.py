"""What a user is told when a real Dask cluster, on loopback, cannot play a study."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import ExitStack

import pytest

from fireteam.scenario.rules import RULES_VERSION
from tests.support import FIRETEAM

PATIENCE = 240
STUDY = """
population = 12
generations = 6
games = 4
test_games = 40
runs = 2
game.time_limit = 20
"""


class Cluster:
    def __init__(self, folder, running):
        self._folder, self._running, self._card = folder, running, folder / "scheduler.json"

    def _start(self, *command, **options):
        process = self._running.enter_context(subprocess.Popen(list(map(str, command)), **options))
        self._running.callback(process.kill)
        return process

    def _dask(self, program, *arguments, rules):
        """`rules` is the rules version of this machine's Fireteam, or None if it has none."""
        site, environment = self._folder / f"site-{rules}", dict(os.environ)
        if rules != RULES_VERSION:  # A bare package of that name hides the real one.
            (site / "fireteam").mkdir(parents=True, exist_ok=True)
            (site / "fireteam" / "__init__.py").touch()
            environment["PYTHONPATH"] = str(site)
        if rules not in (None, RULES_VERSION):
            (site / "fireteam" / "scenario").mkdir()
            (site / "fireteam" / "scenario" / "rules.py").write_text(f"RULES_VERSION = {rules}")
        return self._start(
            *(sys.executable, "-m", f"distributed.cli.dask_{program}", *arguments, "--host", "127.0.0.1"),
            *("--scheduler-file", self._card, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"),
            env=environment,
        )

    def scheduler(self, rules=RULES_VERSION):
        process, deadline = self._dask("scheduler", "--port", 0, rules=rules), time.monotonic() + PATIENCE
        while not (self._card.exists() and self._card.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        self.address = json.loads(self._card.read_text())["address"]
        return process

    def worker(self, rules=RULES_VERSION):
        return self._dask(
            "worker", "--nthreads", 1, "--no-nanny", "--local-directory", self._folder, rules=rules
        )

    def study(self, *arguments):
        (file := self._folder / "study.toml").write_text(STUDY)
        command = "study", file, "--out", self._folder / "out", "--scheduler", self.address, *arguments
        study = self._start(*FIRETEAM, *command, stderr=subprocess.PIPE, encoding="utf-8")
        alarm = threading.Timer(PATIENCE, study.kill)  # So that a silent wait fails its test.
        self._running.callback(alarm.cancel)
        alarm.start()
        return study


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as running:
        yield Cluster(tmp_path, running)


def read_until(study, words):
    assert any(words in line for line in study.stderr)


def last_words(study):
    """Its exit status and its last line, once it is known that Dask added none."""
    *before, last = study.stderr.read().splitlines()
    assert not [line for line in before if "Traceback" in line or "distributed" in line]
    return study.wait(PATIENCE), last


def test_it_says_whenever_it_has_no_worker_and_goes_on_when_one_comes(cluster):
    cluster.scheduler(rules=None)  # It only passes the runs on.
    study = cluster.study("--runs", 10)
    read_until(
        study, f"has no workers, so the study waits for one. Start one with: dask worker {cluster.address}"
    )
    worker = cluster.worker()
    read_until(study, "Run ")
    worker.kill()
    read_until(study, "has no workers")
    cluster.worker()
    assert last_words(study)[0] == 0


@pytest.mark.parametrize(
    ("rules", "complaint"), [(None, "it cannot load Fireteam"), (0, "its Fireteam has rules version 0")]
)
def test_a_worker_that_joins_without_our_fireteam_is_named(cluster, rules, complaint):
    cluster.scheduler()
    study = cluster.study()
    read_until(study, "runs to play")
    cluster.worker(rules)
    status, line = last_words(study)
    assert (status, line.startswith("error: worker tcp://127.0.0.1:"), complaint in line) == (2, True, True)


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_a_scheduler_that_dies_in_a_study_is_one_line(cluster, ending):
    scheduler = cluster.scheduler()
    cluster.worker()
    study = cluster.study("--runs", 40)
    read_until(study, "Run ")
    getattr(scheduler, ending)()
    assert last_words(study) == (1, f"error: the scheduler at {cluster.address} was lost.")


def test_a_scheduler_that_dies_while_the_study_waits_is_one_line(cluster):
    scheduler = cluster.scheduler()
    study = cluster.study()
    read_until(study, "has no workers")
    scheduler.kill()
    assert last_words(study) == (1, f"error: the scheduler at {cluster.address} was lost.")
