"""Real processes, really stopped."""

import signal
import subprocess
import sys
import time

import pytest

from tests.api.test_evolving import contents, snapshot
from tests.support import FIRETEAM, heed_ctrl_c, run_cli

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and file size limits")

RUN = (
    "evolve",
    "juggernaut",
    "--set=game.time_limit=12",
    "--no-unseen",
    "--test-games=50",
    "--method=paper",
    "--population=30",
    "--games=6",
    "--generations=30",
    "--log-games",
    "--out",
)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    assert run_cli(*RUN, folder).returncode == 0
    return contents(folder)


def start(folder, generations):
    """A run that has finished some generations and is still going."""
    process = subprocess.Popen(
        [*FIRETEAM, *RUN, folder],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=heed_ctrl_c,
    )
    table = folder / "generations.csv"
    while not table.exists() or table.read_text().count("\n") <= generations:
        assert process.poll() is None
        time.sleep(0.005)
    return process


def test_ctrl_c_then_kill_then_resume(tmp_path, unbroken):
    process = start(tmp_path, 3)
    process.send_signal(signal.SIGINT)
    errors = process.communicate()[1]
    assert process.returncode == 130
    assert "the same command resumes" in errors
    assert "Traceback" not in errors
    for generations in (8, 15):
        process = start(tmp_path, generations)
        process.kill()
        process.communicate()
    assert not (tmp_path / "best.squad").exists()
    assert run_cli(*RUN, tmp_path, "--jobs=1").returncode == 0
    assert contents(tmp_path) == unbroken


@pytest.mark.parametrize(("most_bytes", "file"), [(15_000, "checkpoint.json"), (150_000, "games.csv")])
def test_a_full_disk_then_resume(most_bytes, file, tmp_path, unbroken):
    import resource

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    done = run_cli(*RUN, tmp_path, preexec_fn=limit_files, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert done.returncode == 1
    assert f"{file}: File too large" in done.stderr
    assert "Traceback" not in done.stderr
    assert run_cli(*RUN, tmp_path).returncode == 0
    assert contents(tmp_path) == unbroken


def test_a_folder_in_use_is_refused_and_left_untouched(tmp_path, unbroken):
    process = start(tmp_path, 1)
    process.send_signal(signal.SIGSTOP)
    try:
        time.sleep(0.2)  # A write that the kernel has begun may still finish.
        before = snapshot(tmp_path)
        done = run_cli(*RUN, tmp_path)
        assert snapshot(tmp_path) == before
    finally:
        process.send_signal(signal.SIGCONT)
        process.communicate()
    assert done.returncode == 2
    assert "another run is using it" in done.stderr
    assert contents(tmp_path) == unbroken
