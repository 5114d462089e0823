"""A headless stock Firefox, driven by WebDriver BiDi. Playwright can drive only its own build."""

import json
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

PATIENCE = 60
POLL_SECONDS = 0.05
KEYS = {"Shift": "\ue008", "Escape": "\ue00c", "Space": " ", "End": "\ue010", "ArrowRight": "\ue014"}
PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}


def until(read, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := read()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(POLL_SECONDS)
    return found


@contextmanager
def running(program, folder):
    """Its profile and its downloads go in the folder."""
    preferences = PREFERENCES | {"browser.download.dir": str(folder)}
    lines = (f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            notice = folder / "WebDriverBiDiServer.json"
            port = json.loads(until(lambda: notice.exists() and notice.read_text(), "Firefox"))["ws_port"]
            with connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket, folder)
        finally:
            process.terminate()


class Firefox:
    """One tab. `faults` has its errors, and its requests for anything that was not opened."""

    def __init__(self, socket, downloads):
        self._socket, self._ids, self._allowed = socket, count(), ["data:", "blob:"]
        self.downloads, self.faults = downloads, []
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        events = ["log.entryAdded", "network.beforeRequestSent"]
        self._call("session.subscribe", events=events, contexts=[self._tab])

    def _call(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE))).get("id") != number:
            self._note(answer["params"])
        assert answer["type"] == "success", answer
        return answer["result"]

    def _note(self, event):
        if event.get("level") == "error":
            self.faults.append(event["text"])
        elif "request" in event and not event["request"]["url"].startswith(tuple(self._allowed)):
            self.faults.append(event["request"]["url"])

    def open(self, address, width=1366, height=700):
        self._allowed += [address, address.replace("http:", "ws:")]
        self._call(
            "browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height}
        )
        self._call("browsingContext.navigate", context=self._tab, url=address, wait="complete")
        self.wait_for("document.body.dataset.ready")

    def reload(self):
        self._call("browsingContext.reload", context=self._tab, wait="complete")
        self.wait_for("document.body.dataset.ready")

    def ask(self, expression):
        """`$` finds an element, and `replay` and `fight` are the page's."""
        script = f"""{{
            const $ = (selector) => document.querySelector(selector);
            const {{ replay, fight }} = $(".app") ?? {{}};
            JSON.stringify(({expression}) ?? null);
        }}"""
        answer = self._call(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def wait_for(self, expression):
        return until(lambda: self.ask(expression), expression)

    def text(self, selector):
        return self.ask(f"$({json.dumps(selector)}).innerText")

    def _act(self, kind, actions):
        self._call(
            "input.performActions",
            context=self._tab,
            actions=[{"type": kind, "id": kind, "actions": actions}],
        )

    def press(self, *chords):
        for chord in chords:
            keys = [KEYS.get(key, key) for key in chord.split("+")]
            strokes = [*(("keyDown", key) for key in keys), *(("keyUp", key) for key in reversed(keys))]
            self._act("key", [{"type": way, "value": key} for way, key in strokes])

    def mouse(self, x, y, *ways):
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        self._act("pointer", [move, *({"type": f"pointer{way}", "button": 0} for way in ways)])

    def box(self, selector):
        return self.ask(f"$({json.dumps(selector)}).getBoundingClientRect()")

    def click(self, selector):
        self.ask(f"$({json.dumps(selector)}).scrollIntoView({{ block: 'nearest' }})")
        box = self.box(selector)
        self.mouse(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, "Down", "Up")
