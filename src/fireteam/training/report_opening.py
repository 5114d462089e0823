"""The sentences that open a squad's report: what was played, how good the squad is, and what beats it."""

from typing import NamedTuple

from fireteam.analysis.intervals import unpaired_difference
from fireteam.match.games import Games
from fireteam.scenario.model import Scenario
from fireteam.training.audit_result import COUNTER, OTHER_STARTS, Audit, Record
from fireteam.training.audit_warnings import MOST_HUDDLING, MOST_IDLING, MOST_REVERSALS
from fireteam.viewer.report_words import counted, goal_text, listed, player_meaning, sides_text

_AUDITS_OWN = {
    COUNTER: "tactics that a search bred for the enemy, to beat this very squad",
    OTHER_STARTS: "the scripted players, with every start and item moved",
}
_MOST_NAMED = 3


class Row(NamedTuple):
    """A row of a table of win rates."""

    name: str
    games: Games | Record
    meaning: str = ""


def opponent_meaning(name: str) -> str:
    return _AUDITS_OWN.get(name) or player_meaning(name)


def audit_values(audit: Audit | None) -> dict[str, object]:
    """What `audit_findings.html` shows."""
    records = audit.records if audit else {}
    return {
        "audit": audit,
        "audit_rows": [Row(name, record, opponent_meaning(name)) for name, record in records.items()],
        "limits": {"reversals": MOST_REVERSALS, "huddling": MOST_HUDDLING, "idling": MOST_IDLING},
    }


def played_text(scenario: Scenario, enemy: str) -> str:
    return (
        f"It plays the side {sides_text(scenario)} on the level “{scenario.level.title}”. "
        f"The enemy is played by {enemy}. {goal_text(scenario)}"
    )


def result_text(games: Games | Record) -> str:
    low, high = games.ci95
    return (
        f"wins {games.win_rate:.1%} of {counted(games.games, 'game')} "
        f"(95% interval {low:.1%} to {high:.1%}), loses {games.losses:,} and draws {games.draws:,}"
    )


def comparison_text(games: Games, rival: str, theirs: Games) -> str:
    """Whether a win rate stands apart from a rival's, by Newcombe's interval of their difference."""
    low, high = unpaired_difference((theirs.wins, theirs.games), (games.wins, games.games))
    words = "is better than" if low > 0 else "is worse than" if high < 0 else "cannot be told apart from"
    return f"That {words} the {theirs.win_rate:.1%} of {rival} in its place."


def spread_text(audit: Audit) -> str:
    rates = [record.win_rate for record in audit.records.values()]
    ahead = sum(record.wins > record.losses for record in audit.records.values())
    return (
        f"It wins from {min(rates):.1%} to {max(rates):.1%} of its games, and wins more than it loses "
        f"in {ahead} of the {len(rates)} match-ups."
    )


def weakness_text(audit: Audit) -> str:
    beaters = [name for name, record in audit.records.items() if record.losses > record.wins]
    worst, record = audit.worst_opponent, audit.records[audit.worst_opponent]
    meaning = f", {opponent_meaning(worst)}" if opponent_meaning(worst) else ""
    text = f"It does worst against “{worst}”{meaning}. There it {result_text(record)}."
    if not beaters:
        tried = counted(audit.games, "game")
        return f"Nothing that was tried in {tried} beats it, but a longer audit may. {text}"
    if not (others := [name for name in beaters if name != worst]):
        return text
    whom = listed(f"“{name}”" for name in others) if len(others) <= _MOST_NAMED else f"{len(others)} others"
    return f"{text} It {'also ' * (worst in beaters)}loses more than it wins against {whom}."


def unaudited_text(games: Games) -> str:
    known = "This enemy does, more often than not" if games.losses > games.wins else "That is not known yet"
    return f"{known}. This run had no audit, and the command “fireteam audit” looks for its weak points."
