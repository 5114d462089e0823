"""The runtime of the squads that Fireteam exported here. Each is a module, which holds its `AGENTS`."""

from .belief import Belief
from .crew import Crew
from .ground import Ground
from .level import Level
from .mind import Mind
from .point import Point
from .records import Body, Contact, Item, Pickup
from .squad import Squad

__all__ = ["Belief", "Body", "Contact", "Crew", "Ground", "Item", "Level", "Mind", "Pickup", "Point", "Squad"]
