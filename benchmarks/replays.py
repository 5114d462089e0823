"""What recording costs while it is off, and how fast replays open and draw. These are parts of run.py."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

import fireteam
from fireteam.viewer.gif import find_browser

EXAMPLE = Path(__file__).parent.parent / "examples/decoy-and-sniper.squad"
ROUNDS = 150
OPENINGS = 5
LAPTOP = {"width": 1366, "height": 700}

# Plays a burst of games for each line that it reads. When "bare", no recording is compiled in.
BURSTS = """
import sys, time
from fireteam.bot import trail
from fireteam.jit import decorators
if sys.argv[1] == "bare":
    trail.is_kept = decorators.kernel(lambda _: False)
import fireteam
with fireteam.Simulator("juggernaut", jobs=1) as simulator:
    for _ in sys.stdin:
        start = time.process_time()
        simulator.play([sys.argv[2]], games=40)
        print(time.process_time() - start, flush=True)
"""

# From the start of one frame to the start of the next, so painting counts. The frames span the whole match.
FRAMES = """async ({ replay }, zoom) => {
    for (const input of replay.switches) input.checked = true;
    replay.select(0);
    replay.renderer.camera.fit();
    replay.renderer.camera.zoomBy(zoom);
    const starts = [];
    for (let frame = 0; frame <= 1000; frame++) {
        await new Promise(requestAnimationFrame);
        starts.push(performance.now());
        replay.seek((frame * replay.recording.lastTick) / 1000);
    }
    return starts.slice(1).map((start, frame) => start - starts[frame]);
}"""


def recording(_):
    def burst(process):
        print(file=process.stdin, flush=True)
        return float(process.stdout.readline())

    def start(way, cache):
        command = [sys.executable, "-c", BURSTS, way, EXAMPLE]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(command, text=True, env={**os.environ, **cache}, **pipes)

    with (
        tempfile.TemporaryDirectory() as cache,
        start("shipped", {}) as shipped,
        start("bare", {"FIRETEAM_CACHE": cache}) as bare,
    ):
        ratios = [burst(shipped) / burst(bare) for _ in range(ROUNDS)]
    low, middle, high = quantiles(ratios)
    print(f"  quartiles of {ROUNDS} pairs: {low:.3f} to {high:.3f}")
    yield "time with recording off, over an engine compiled without it", middle, "<=", 1.02


def pages(arguments):
    from playwright.sync_api import sync_playwright

    large = next(arguments.maps.rglob("AR0011SR.map")) if arguments.maps else "rooms"
    short = fireteam.load_scenario("deathmatch-5v5", map="rooms", settings={"game.time_limit": 5000 / 60})
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser())

        def opened(path):
            page = browser.new_page(viewport=LAPTOP, reduced_motion="reduce")
            page.goto(path.as_uri())
            return page, float(page.locator("body[data-ready]").get_attribute("data-ready"))

        path = Path(folder, "replay.html")
        fireteam.watch(short, "command", against="influence").save(path)
        yield "5,000 ticks of 5v5, MB", path.stat().st_size / 1e6, "<=", 1
        yield "opening it, median s", median(opened(path)[1] for _ in range(OPENINGS)) / 1000, "<=", 1
        replay = fireteam.watch(
            fireteam.load_scenario("deathmatch-5v5", map=large), "command", against="influence"
        )
        replay.save(path)
        (page, milliseconds), megabytes = opened(path), path.stat().st_size / 1e6
        print(f"  a whole match: {replay.outcome.ticks} ticks, {megabytes:.1f} MB, {milliseconds:.0f} ms")
        for label, zoom in (("whole level", 1), ("following a bot", 4)):
            frames = page.locator(".replay").evaluate(FRAMES, zoom)
            yield f"95th percentile of frames, {label}, ms", quantiles(frames, n=20)[-1], "<=", 33
