"""Starting and ending the process that runs ViZDoom, and talking to it."""

import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

from fireteam.core.errors import InputError

# With process and mount namespaces too, no engine or shared memory can outlive its match.
_ISOLATION = ("unshare", "--map-root-user", "--net", "--mount", "--pid", "--fork", "--kill-child")
_SILENCE_SECONDS = 90.0
_CLOSING_SECONDS = 25.0
_LAST_WORDS = 400


class Doom:
    def __init__(self, process: "subprocess.Popen[str]", log: Path) -> None:
        assert process.stdin
        assert process.stdout
        self._input, self._log = process.stdin, log
        self._lines: queue.SimpleQueue[str] = queue.SimpleQueue()
        self.reader = threading.Thread(target=self._read, args=(process.stdout,), daemon=True)
        self.reader.start()

    def tell(self, message: object) -> None:
        with suppress(OSError):  # If it has died, the next view says so.
            print(json.dumps(message), file=self._input, flush=True)

    def next_view(self) -> dict[str, Any]:
        try:
            view: dict[str, Any] = json.loads(self._lines.get(timeout=_SILENCE_SECONDS))
        except queue.Empty:
            view = {"error": f"it did nothing for {_SILENCE_SECONDS:g} s"}
        if "error" in view:
            last_words = " ".join(self._log.read_text(errors="replace")[-_LAST_WORDS:].split())
            raise ChildProcessError(
                f"ViZDoom failed: {view['error'].rstrip('.')}. Its last words: {last_words}"
            )
        return view

    def _read(self, output: IO[str]) -> None:
        with output:
            for text in output:
                self._lines.put(text)
        self._lines.put(json.dumps({"error": "it ended early"}))


def launcher(open_port: bool) -> tuple[str, ...]:
    """The command prefix that isolates ViZDoom from the network, or none if only `open_port` allows a run.

    Raises InputError if ViZDoom is not installed, or if it cannot be isolated and `open_port` is off.
    """
    if find_spec("vizdoom") is None:
        raise InputError("doom needs ViZDoom. In Fireteam's folder, run: pip install '.[doom]'")
    with suppress(OSError, subprocess.CalledProcessError):
        subprocess.run([*_ISOLATION, "true"], check=True, capture_output=True)
        return _ISOLATION
    if not open_port:
        raise InputError(
            "ViZDoom listens for UDP on every network interface, and it cannot be given a network namespace "
            "of its own here. Behind a firewall that you trust, pass --open-port."
        )
    return ()


@contextmanager
def running(prefix: tuple[str, ...], wad: bytes, bots: str, setup: dict[str, object]) -> Iterator[Doom]:
    with tempfile.TemporaryDirectory(prefix="fireteam-doom-") as name:
        folder = Path(name)
        (folder / "_vizdoom").mkdir()  # Engines that race to make it can fail.
        (folder / "level.wad").write_bytes(wad)
        (folder / "rivals.cfg").write_text(bots, encoding="ascii")
        with (folder / "log").open("w") as log:
            process = subprocess.Popen(
                [*prefix, sys.executable, "-P", str(Path(__file__).with_name("players.py"))],
                cwd=folder,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,  # So that Ctrl-C reaches only us, and it can close in order.
            )
        doom = Doom(process, folder / "log")
        try:
            # Doom splits its arguments at spaces, so the bots' path is one from its working folder.
            doom.tell(setup | {"wad": "level.wad", "bots": "./rivals.cfg", "is_isolated": bool(prefix)})
            yield doom
        finally:
            _end(process)
            doom.reader.join(_CLOSING_SECONDS)


def _end(process: "subprocess.Popen[str]") -> None:
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()
    try:
        process.wait(_CLOSING_SECONDS)
    except subprocess.TimeoutExpired:
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
