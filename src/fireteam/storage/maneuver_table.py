"""Learned tables of maneuvers."""

import os
from dataclasses import dataclass
from pathlib import Path

from fireteam.core.outputs import TABLE, save_output
from fireteam.storage.table_file import StoredTable, read_table


@dataclass(frozen=True)
class ManeuverTable:
    """What `learn` has found. It plays wherever a squad goes, and `str(table)` says what it does when."""

    _stored: StoredTable

    @property
    def games(self) -> int:
        """All that it has learned from."""
        return self._stored.games

    @property
    def choices(self) -> dict[str, str]:
        """The maneuver for each situation."""
        statistics = self._stored.statistics
        return {each: statistics.best(each) for each in statistics.situations if statistics.is_known(each)}

    def save(self, path: str | os.PathLike[str]) -> None:
        save_output(path, TABLE, self._stored.as_json())

    def __str__(self) -> str:
        statistics = self._stored.statistics
        width = max(map(len, self.choices)), max(map(len, statistics.maneuvers))
        lines = []
        for situation, maneuver in self.choices.items():
            cell = statistics.statistic(situation, maneuver)
            tries = "1 try" if cell.count == 1 else f"{cell.count:,} tries"
            record = f"{cell.mean:+.2f} a span, over {tries}" if cell.count else "never met"
            lines.append(f"When {situation + ':':<{width[0] + 1}} {maneuver:<{width[1]}}  ({record})")
        return "\n".join(lines)


def load_table(path: str | os.PathLike[str]) -> ManeuverTable:
    """A table that `learn` has saved."""
    return ManeuverTable(read_table(Path(path)))


def stored_form(table: ManeuverTable) -> StoredTable:
    return table._stored
