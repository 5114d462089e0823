"""Ctrl-C as a terminal sends it, to the driver and its workers alike, and a driver that is killed."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.studies.test_killing import finished_in, wait_until
from tests.support import FIRETEAM, heed_ctrl_c

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")

PATIENCE = 60
STUDY = "population = 12\ngenerations = 6\ngames = 4\ntest_games = 40\nruns = 500\n"
# Its workers are busy for ever, and more tasks wait than a pipe holds.
DRIVER = """
import sys, time
from fireteam.studies.executors import local_processes

def work(load):
    print("working", flush=True)
    time.sleep(3600)

try:
    with local_processes(2) as pool:
        futures = [pool.submit(work, bytes(1_000_000)) for _ in range(20)]
        try:
            futures[0].result()
        finally:
            for future in futures:
                future.cancel()
except KeyboardInterrupt:
    sys.exit(130)
"""


@contextmanager
def in_a_terminal(*command, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        command, preexec_fn=heed_ctrl_c, start_new_session=True, **pipes, **options
    ) as driver:
        try:
            yield driver
        finally:
            with suppress(ProcessLookupError):
                os.killpg(driver.pid, signal.SIGKILL)


def errors_after_ctrl_c(driver):
    """Workers hold the driver's pipes too, so this returns only when all have gone."""
    os.killpg(driver.pid, signal.SIGINT)
    errors = driver.communicate(timeout=PATIENCE)[1]
    assert driver.returncode == 130, errors
    return errors


def test_ctrl_c_ends_a_study_with_one_line(tmp_path):
    (tmp_path / "study.toml").write_text(STUDY)
    with in_a_terminal(
        *FIRETEAM, "study", "study.toml", "--out", "out", "--jobs", "2", cwd=tmp_path
    ) as driver:
        wait_until(lambda: finished_in(tmp_path / "out") >= 1)
        errors = errors_after_ctrl_c(driver)
    assert "Traceback" not in errors
    assert "the same command resumes" in errors.strip().splitlines()[-1]


def test_ctrl_c_is_silent_while_workers_are_busy():
    with in_a_terminal(sys.executable, "-c", DRIVER) as driver:
        driver.stdout.readline()
        assert errors_after_ctrl_c(driver) == ""


def test_ctrl_c_is_silent_while_workers_are_starting(tmp_path):
    """Python runs `sitecustomize` before all else, so this holds each worker at its very start."""
    hold = "import sys, time\nif '--process-name' in sys.orig_argv: print(flush=True); time.sleep(1)"
    (tmp_path / "sitecustomize.py").write_text(hold)
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    with in_a_terminal(sys.executable, "-c", DRIVER, env={**os.environ, "PYTHONPATH": paths}) as driver:
        assert driver.stdout.readline() == "\n"
        assert errors_after_ctrl_c(driver) == ""


def test_workers_end_with_a_killed_driver_even_if_their_parents_id_never_changes(tmp_path):
    """That is how Windows behaves."""
    (tmp_path / "sitecustomize.py").write_text("import os\nos.getppid = lambda first=os.getppid(): first")
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    with in_a_terminal(sys.executable, "-c", DRIVER, env={**os.environ, "PYTHONPATH": paths}) as driver:
        driver.stdout.readline()
        assert len(psutil.Process(driver.pid).children()) >= 2
        driver.kill()
        driver.communicate(timeout=PATIENCE)
