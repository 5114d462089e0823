"""Playing an experiment's trials on every core, into a file of JSON lines, so that it can be stopped."""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path


def parser_for(description, out):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--out", type=Path, default=out)
    parser.add_argument("--jobs", type=int, help="by default, one for each core")
    return parser


def stored(path):
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines())) if path.exists() else []


def play_all(played, trials, options):
    """Each trial is a named tuple, and `played` makes a row of it. Those in the file are not played again."""
    done = {json.dumps(row["trial"]) for row in stored(options.out)}
    left = [trial for trial in dict.fromkeys(trials) if json.dumps(trial._asdict()) not in done]
    with ProcessPoolExecutor(options.jobs) as workers:
        jobs = {workers.submit(played, trial): trial for trial in left}
        for job in as_completed(jobs):
            with options.out.open("a", encoding="utf-8", newline="\n") as file:
                print(json.dumps({"trial": jobs[job]._asdict(), **job.result()}), file=file)
