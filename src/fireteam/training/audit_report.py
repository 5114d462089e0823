"""The page and the files that `audit` leaves behind."""

import json
from pathlib import Path

from fireteam.core.errors import InputError
from fireteam.core.files import write_atomically
from fireteam.core.outputs import AUDIT, REPORT, SQUAD, check_output
from fireteam.match.lineups import Player
from fireteam.match.recording import Recorder
from fireteam.match.runner import Runner
from fireteam.match.session import Session
from fireteam.training.audit_result import Audit
from fireteam.training.auditing import worst_opponent
from fireteam.training.report_opening import audit_values, played_text, spread_text, weakness_text
from fireteam.viewer.pages import render
from fireteam.viewer.replay_data import replay_data
from fireteam.viewer.report_words import player_text

PAGE, _FIGURES, _COUNTER = "audit.html", "audit.json", "counter.squad"


def make_room(folder: Path) -> None:
    """Refuse, before any game is played, a folder in which something would be lost."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: it is a file, and an audit needs a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, kind in ((PAGE, REPORT), (_FIGURES, AUDIT), (_COUNTER, SQUAD)):
        check_output(folder / name, kind)
    if (folder / _COUNTER).exists() and (folder / _COUNTER).read_bytes() != _last_counter(folder):
        raise InputError(
            f"{folder / _COUNTER}: no audit wrote this as it stands. Move it, or choose another folder."
        )


def _last_counter(folder: Path) -> bytes:
    try:
        return str(json.loads((folder / _FIGURES).read_bytes())["counter"]).encode()
    except (OSError, ValueError, LookupError):
        return b""


def save_audit(folder: Path, audit: Audit, runner: Runner, player: Player, name: str) -> None:
    against, opponent = worst_opponent(audit, runner.scenario)
    session = Session(runner.scenario, runner.stage, player, opponent, audit.worst_seed)
    replay = replay_data(session, Recorder(session).finish(), f"{name} against {against}")
    game = played_text(runner.scenario, "each opponent below in turn")
    page = render(
        "audit.html",
        title=f"Audit of {name}",
        played=f"The squad is {player_text(name)}. {game}",
        answer=spread_text(audit),
        weakness=weakness_text(audit),
        against=against,
        data={"replay": replay},
        **audit_values(audit),
    )
    write_atomically(folder / PAGE, page)
    if audit.counter:
        write_atomically(folder / _COUNTER, audit.counter)
    else:
        (folder / _COUNTER).unlink(missing_ok=True)  # It was the last audit's, whose figures are replaced.
    write_atomically(folder / _FIGURES, json.dumps(audit.to_dict(), indent=1) + "\n")
