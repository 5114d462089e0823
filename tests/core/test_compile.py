import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fireteam
from fireteam.core.compile import source_fingerprint
from fireteam.core.records import Record, dtype_of

PACKAGE = Path(fireteam.__file__).parent
PROGRAM = """
import logging
from fireteam.core.compile import entry_point, warm_up
from fireteam.core.maths import length
logging.basicConfig(level=logging.INFO, format="%(message)s")

@entry_point
def diagonal(x, y):
    return length(x, y)

warm_up(diagonal, 0.0, 0.0)
print(diagonal(3.0, 4.0))
"""


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a small compiled program against a copy of the package."""
    shutil.copytree(PACKAGE, tmp_path / "fireteam", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "program.py").write_text(PROGRAM)
    monkeypatch.setenv("FIRETEAM_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("NUMBA_DISABLE_JIT", raising=False)

    def run_program():
        done = subprocess.run([sys.executable, "program.py"], cwd=tmp_path, capture_output=True, text=True)
        return done.stdout.strip(), "Compiling the engine" in done.stderr

    return run_program


def test_compiles_once_and_again_when_a_callee_in_another_file_changes(run, tmp_path):
    assert run() == ("5.0", True)
    assert run() == ("5.0", False)
    maths = tmp_path / "fireteam" / "core" / "maths.py"
    maths.write_text(maths.read_text().replace("root(x * x + y * y)", "x + y"))
    assert run() == ("7.0", True)


def test_runs_uncached_when_no_folder_can_be_written(run, tmp_path):
    (tmp_path / "cache").write_text("A file is in the way.")
    assert run() == run() == ("5.0", True)


def test_numba_settings_get_their_own_cache(monkeypatch):
    plain = source_fingerprint(PACKAGE)
    monkeypatch.setenv("NUMBA_CPU_NAME", "some other")
    assert source_fingerprint(PACKAGE) != plain


def test_a_field_that_numpy_would_hide_is_refused():
    class Box(Record):
        size: int

    with pytest.raises(TypeError, match="size"):
        dtype_of(Box)
