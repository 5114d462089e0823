"""A replay as a GIF. The page's own renderer draws it, in a browser that has no window."""

import os
import queue
import shutil
import subprocess
import tempfile
import time

from websockets.sync.server import ServerConnection

from fireteam.core.errors import InputError
from fireteam.viewer.packing import Json
from fireteam.viewer.pages import render
from fireteam.viewer.server import serving

_BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
)
_MOST_BYTES = 2**28
_MOST_SECONDS = 300
_POLL_SECONDS = 0.2


def find_browser() -> str:
    chosen = os.environ.get("FIRETEAM_BROWSER")
    for name in [chosen] if chosen else _BROWSERS:
        if path := shutil.which(name):
            return path
    raise InputError(
        f"A GIF needs Chrome, Chromium or Edge, and found {f'no {chosen}' if chosen else 'none'}. "
        "Set FIRETEAM_BROWSER to its path, or save the replay as .html and press its GIF button."
    )


def film(replay: Json, start_tick: int) -> bytes:
    browser = find_browser()
    page = render("film.html", title="GIF", data={"replay": replay, "startTick": start_tick})
    answers: queue.Queue[str | bytes] = queue.Queue()

    def talk(connection: ServerConnection) -> None:
        answers.put(connection.recv())

    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    with (
        serving({"/": page}.get, talk, 0, _MOST_BYTES) as address,
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile,
        subprocess.Popen(
            [browser, *_FLAGS, *as_root, f"--user-data-dir={profile}", address],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            # Out of the terminal's reach, since `play` finishes a GIF after Ctrl-C.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        ) as process,
    ):
        try:
            answer = _wait_for(answers, process)
        finally:
            process.terminate()
    if isinstance(answer, str):
        raise OSError(f"{browser} made no GIF: {answer}")
    return answer


def _wait_for(answers: "queue.Queue[str | bytes]", process: "subprocess.Popen[bytes]") -> str | bytes:
    deadline = time.monotonic() + _MOST_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            return answers.get(timeout=_POLL_SECONDS)
        except queue.Empty:
            continue
    return "it took too long" if process.returncode is None else f"it quit with status {process.returncode}"
