"""A recorded game, which can be saved as a page or a GIF."""

import html
import os
from pathlib import Path

from fireteam.core.errors import InputError
from fireteam.core.limits import TICKS_PER_SECOND
from fireteam.core.outputs import REPLAY, check_output, save_output
from fireteam.match.games import COLUMNS, Games
from fireteam.viewer.packing import Json
from fireteam.viewer.pages import render

_NOTEBOOK_HEIGHT = 680


class Replay:
    """A recorded game. In a notebook it shows itself."""

    def __init__(self, data: Json, outcome: Games) -> None:
        self._data = data
        self.outcome = outcome

    @property
    def seed(self) -> int:
        return int(self.outcome["seed"][0])

    @property
    def html(self) -> str:
        """A whole page, which needs no other file and no network."""
        return self._page(0)

    def save(self, path: str | os.PathLike[str], *, start: float = 0.0) -> None:
        """Write a `.html` page or a `.gif`, which begins `start` seconds into the game."""
        is_gif = check_replay_name(path) == ".gif"
        seconds = (self._data["world"]["x"]["shape"][0] - 1) / TICKS_PER_SECOND
        if start != 0 and not 0 < start < seconds:
            raise InputError(
                f"start must be from 0 to under this replay's {seconds:.1f} seconds, not {start}."
            )
        tick = round(start * TICKS_PER_SECOND)
        if is_gif:
            from fireteam.viewer.gif import film

            save_output(path, REPLAY, film(self._data, tick))
        else:
            save_output(path, REPLAY, self._page(tick))

    def _page(self, start_tick: int) -> str:
        data = {"replay": self._data, "startTick": start_tick}
        return render("watch.html", title=self._data["title"], data=data)

    def to_dict(self) -> dict[str, object]:
        (row,) = self.outcome.rows()
        return {**dict(zip(COLUMNS, row, strict=True)), "digest": self.outcome.digest}

    def _repr_html_(self) -> str:
        return (
            f'<iframe srcdoc="{html.escape(self.html)}" sandbox="allow-scripts allow-downloads" '
            f'title="Replay" style="width: 100%; height: {_NOTEBOOK_HEIGHT}px; border: 0"></iframe>'
        )


def check_replay_name(path: str | os.PathLike[str]) -> str:
    """Its suffix, once it is known that a replay could be saved there."""
    check_output(path, REPLAY)
    return Path(path).suffix.lower()
