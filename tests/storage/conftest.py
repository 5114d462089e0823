import shutil

import pytest

from fireteam.match.runner import Runner
from tests.support import ROOT


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A copy of a user's folder as the first release left it, as the working directory."""
    copy = shutil.copytree(ROOT / "tests" / "fixtures" / "project-format-1", tmp_path / "project")
    monkeypatch.chdir(copy)
    return copy


@pytest.fixture
def games_played(monkeypatch):
    """The size of each batch of games that this process plays."""
    batches, play = [], Runner.play_seated

    def counted(runner, seating, lineups, seeds, *rest):
        batches.append(len(seeds))
        return play(runner, seating, lineups, seeds, *rest)

    monkeypatch.setattr(Runner, "play_seated", counted)
    return batches
