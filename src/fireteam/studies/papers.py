"""What a report says of the paper behind a built-in study."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from fireteam.studies.charts import Figure, influence_vectors_figures, shared_perception_figures
from fireteam.studies.claims.shared_perception import PAPER_P, preset
from fireteam.studies.findings import Findings


@dataclass(frozen=True)
class Paper:
    authors: str
    title: str
    question: str
    terms: Mapping[str, str]  # The words of its claims that a reader may not know.
    figures: Callable[[Findings], Iterator[Figure]]
    # The part that repeats its tests, and by scenario, its p-values and the numbers of its trees' figures.
    tested_part: str | None = None
    tests_table: str = ""
    p_values: Mapping[str, str] = field(default_factory=dict)
    tree_figures: Mapping[str, str] = field(default_factory=dict)


PAPERS = {
    "shared-perception": Paper(
        "Doherty and O'Riordan",
        "Effects of Shared Perception on the Evolution of Squad Behaviors",
        "whether evolved squads do better when their bots tell each other what they sense",
        {
            "sharing": "What one bot senses reaches all its allies.",
            "FOV, distance": "A bot's field of view in degrees, and how far it sees. 180/50 is FOV 180 at "
            "distance 50.",
            "generic teams": "Hand-coded teams that were not evolved, as a yardstick. In these claims "
            "they share, which the paper leaves open.",
            "fitness": "The score by which the search ranks teams. Lower is better.",
            "roles, tree": "A role is a way of behaving, such as drawing fire. A tree guesses from a team's "
            "roles whether it shares.",
        },
        shared_perception_figures,
        tested_part="evolved",
        tests_table="Table II",
        p_values={preset(*sight): p for sight, p in PAPER_P.items()},
        tree_figures={preset(90, 50): "Figure 11", preset(90, 500): "Figure 12"},
    ),
    "influence-vectors": Paper(
        "Gołuński and Wąsiewicz",
        "Tactical assessment in a squad of intelligent bots",
        "whether bots that steer by influence beat a game's own bots, and whether a leader makes them better",
        {
            "influence bots": "Each steers by the pull and push of the bots and items that it knows of.",
            "native bots": "The game's own. Here they are the hand-coded bots named desirability.",
            "TI": "A bot's measure of how its fight stands. Thresholds on it say when to flee or chase.",
            "controller": "The leader of a commanded team, who orders maneuvers by radio.",
            "authoritarian, mixed": "When its targets are gone, a bot waits for orders, or picks its own.",
            "lead": "The team's score less the enemy's, at the end of a game.",
            "control": "The same games with one thing taken away, or given to both sides.",
        },
        influence_vectors_figures,
    ),
}
