"""The plain words in which reports explain a game, its players, a search and the roles."""

import re
from collections.abc import Iterable
from importlib import resources

from fireteam.scenario.model import Scenario
from fireteam.scenario.opponents import PLAYERS, STAND_INS
from fireteam.scenario.rules import Scoring
from fireteam.teams.generic import GENERIC
from fireteam.teams.team import COMMAND, DESIRABILITY

# What a title calls each built-in player, and the rest of what it is.
_BUILT_IN = {
    DESIRABILITY: ("hand-coded bots", "that each attack, heal, arm or explore, whichever they rate highest"),
    "influence": (
        "lone influence bots",
        "that each steer by the pull and push of what they know, with no leader",
    ),
    COMMAND: ("a commanded team", "whose leader orders maneuvers by radio"),
    PLAYERS: (
        "stand-in players",
        "in six scripted styles of human play, one of which is drawn for each game",
    ),
    GENERIC: ("generic teams", "of hand-coded bots in two groups, each of which favours two goals"),
}
METHODS = {
    "race": "breeds squads, and stops testing the weak ones early",
    "league": "breeds squads and their enemies against each other, and keeps a mix of the best squads",
    "numbers": "tunes the numbers of a given squad, and keeps its shape",
    "paper": "breeds squads by Doherty and O'Riordan's genetic programming",
}
MANEUVERS = {
    "focus_fire": "All shoot at one enemy, and close in once it is near.",
    "charge": "All run at one enemy in a wedge, and nobody retreats.",
    "flank": "Half hold the front while the rest go round the side.",
    "pincer": "Two wings go in together from the left and the right.",
    "encircle": "They form a ring round one enemy.",
    "bait": "The healthiest goes close while the rest wait behind.",
    "regroup": "They gather in a tight ring.",
    "fall_back": "They form a line far from the enemies.",
}
_ROLES = {
    "decoy": "draws the enemy's aim, close to it and away from allies",
    "evader": "stays far from the enemy, and lives",
    "health_preserver": "keeps its health, and lives",
    "cohesive": "stays close to an ally",
}
_MOST_SIDES_NAMED = 3


def listed(words: Iterable[str], last_joint: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {last_joint} {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def sides_text(scenario: Scenario) -> str:
    """Who fights whom, with the squad's side first."""

    def side(name: str) -> str:
        return f"“{name}” ({counted(scenario.sides[name].count, 'bot')})"

    others = scenario.other_sides
    if len(others) > _MOST_SIDES_NAMED:
        return (
            f"{side(scenario.side_name)} against {len(others)} other sides ({len(scenario.other_bots)} bots)"
        )
    return f"{side(scenario.side_name)} against {listed(map(side, others))}"


def goal_text(scenario: Scenario) -> str:
    """How a game is won, and what happens when its time is up."""
    game, objective = scenario.game, scenario.objective
    if objective.scoring is Scoring.REACHING:
        stay = f" and staying there for {game.reach_time:g} seconds" if game.reach_time else ""
        ways = [f"An attacker wins by reaching the zone{stay}"]
    elif objective.has_limit:
        unit = "seconds alone in the zone" if objective.has_place else "kills"
        ways = [f"The first side to {game.score_limit:g} {unit} wins"]
    else:
        ways = ["The side with the most kills wins"] if objective.is_scored else []
    if game.respawn is None:
        ways.append(
            "A side also wins by being the last one standing" if ways else "The last side standing wins"
        )
    else:
        ways[-1] += ", and the fallen return"
    by_score = "the higher score wins" if objective.is_scored else "the game is drawn"
    at_the_end = f"“{game.defender}” wins" if game.defender else by_score
    return f"{'. '.join(ways)}. After {round(game.time_limit, 1):g} seconds, {at_the_end}."


def player_title(name: str) -> str:
    """A built-in player in a few plain words, and any other by its name."""
    return _BUILT_IN[name.lower()][0] if name.lower() in _BUILT_IN else name


def player_meaning(name: str) -> str:
    """What a built-in player is, or "" for a user's own."""
    name = name.lower()
    kind, _, variant = name.partition(":")
    if name in STAND_INS:
        return f"a scripted player that {_style_of(variant)}"
    if kind == COMMAND and variant:
        how = f": {MANEUVERS[variant].lower().rstrip('.')}" if variant in MANEUVERS else ""
        return f"a commanded team whose leader always orders {variant}{how}"
    return " ".join(_BUILT_IN.get(kind, ()))


def player_text(name: str) -> str:
    return f"{meaning} (“{name}”)" if (meaning := player_meaning(name)) else name


def _style_of(stand_in: str) -> str:
    """The first clause of the comment in its file."""
    text = (resources.files("fireteam.tactics.stand_ins") / f"{stand_in}.squad").read_text(encoding="utf-8")
    clause = re.split(r"[.:]", text.partition("# ")[2])[0]
    return clause[0].lower() + clause[1:]


def role_meaning(role: str) -> str:
    return _ROLES.get(role) or f"deals damage with the {role.removesuffix('_attacker').replace('_', ' ')}"
