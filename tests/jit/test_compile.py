import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import fireteam
from fireteam.jit.cache_folder import sources_of
from fireteam.jit.records import Record, dtype_of

PACKAGE = Path(fireteam.__file__).parent
PROGRAM = """
import logging
from fireteam.jit.calls import warm_up
from fireteam.jit.decorators import entry_point
from fireteam.core.maths import length
logging.basicConfig(level=logging.INFO, format="%(message)s")

@entry_point
def diagonal(x, y):
    return length(x, y)

@entry_point
def area(x, y):
    return x * y

print(warm_up(diagonal, 3.0, 4.0), warm_up(area, 3.0, 4.0))
"""
COMPILED, LOADED = ("5.0 12.0", True), ("5.0 12.0", False)
# Root may write anywhere, unless it gives that up.
BOUND_BY_MODES = (
    ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    if sys.platform == "linux" and os.geteuid() == 0
    else []
)
# Each takes the bytes of a file, and those of the other function's.
DAMAGE = {
    "emptied": lambda own, _: b"",
    "truncated": lambda own, _: own[: len(own) // 2],
    "one bit flipped in the machine code": lambda own, _: flipped(own, own.find(b"\xc3", own.find(b"ELF"))),
    "one bit flipped at the start": lambda own, _: flipped(own, 0),
    "swapped": lambda _, others: others,
}


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 1]) + content[place:][1:]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a small compiled program against a copy of the package. Gives its output, and if it compiled."""
    shutil.copytree(PACKAGE, tmp_path / "fireteam", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "program.py").write_text(PROGRAM)
    monkeypatch.setenv("FIRETEAM_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("NUMBA_DISABLE_JIT", raising=False)

    def run_program(*prefix):
        command = [*prefix, sys.executable, "program.py"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip(), "Compiling the engine" in done.stderr

    return run_program


def test_compiles_once_and_again_when_a_callee_in_another_file_changes(run, tmp_path):
    assert run() == COMPILED
    assert run() == LOADED
    maths = tmp_path / "fireteam" / "core" / "maths.py"
    maths.write_text(maths.read_text().replace("root(x * x + y * y)", "x + y"))
    assert run() == ("7.0 12.0", True)


def test_runs_uncached_when_no_folder_can_be_written(run, tmp_path):
    (tmp_path / "cache").write_text("A file is in the way.")
    assert run() == run() == COMPILED


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_cache_mends_itself(run, tmp_path, kind):
    run()
    files = [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]
    codes = sorted(files, key=lambda path: path.stat().st_size)[-2:]
    contents = [path.read_bytes() for path in codes]
    for path, own, others in zip(codes, contents, reversed(contents), strict=True):
        path.write_bytes(DAMAGE[kind](own, others))
    assert run() == COMPILED
    assert run() == LOADED


@pytest.mark.skipif(sys.platform == "win32", reason="a folder's mode does not stop writing there")
def test_a_read_only_cache_is_used_and_what_it_lacks_is_compiled(run, tmp_path):
    run()
    cache = tmp_path / "cache"
    for path in [cache, *cache.rglob("*")]:
        path.chmod(0o555)
    assert subprocess.run([*BOUND_BY_MODES, "touch", cache / "new"], capture_output=True).returncode != 0
    assert run(*BOUND_BY_MODES) == LOADED
    (tmp_path / "program.py").write_text(PROGRAM.replace("x * y", "x + y"))
    assert run(*BOUND_BY_MODES) == ("5.0 7.0", True)


def test_numba_settings_get_their_own_cache(run, monkeypatch):
    assert run() == COMPILED
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    assert run() == COMPILED


@pytest.mark.parametrize("module", ["sim.play_games", "sim.plugs.influence_brain", "level.build_kernels"])
def test_the_hash_covers_every_module_that_an_entry_point_loads(module):
    listing = "print(*(m.__file__ for n, m in sys.modules.items() if n.startswith('fireteam.')), sep='\\n')"
    command = [sys.executable, "-c", f"import sys, fireteam.{module}; {listing}"]
    loaded = {Path(line) for line in subprocess.check_output(command, text=True).splitlines()}
    entry = PACKAGE / f"{module.replace('.', '/')}.py"
    hashed = set(sources_of(entry))
    assert {path for path in loaded - hashed if path.name != "__init__.py"} == {entry}
    assert not any("cli" in path.parts[len(PACKAGE.parts) :] for path in hashed)


def test_only_one_folder_uses_numbas_private_api():
    users = {path.parent for path in PACKAGE.rglob("*.py") if "numba.core" in path.read_text("utf-8")}
    assert users == {PACKAGE / "jit" / "_numba"}


def test_a_field_that_numpy_would_hide_is_refused():
    class Box(Record):
        size: int

    with pytest.raises(TypeError, match="size"):
        dtype_of(Box)
