"""What a scenario tells a map reader."""

from dataclasses import dataclass

SPAWN = "spawn"
ZONE = "zone"


@dataclass(frozen=True)
class MapOptions:
    kinds: tuple[str, ...] = ()  # Of the scenario's items.
    sides: tuple[str, ...] = ()
    legend: tuple[tuple[str, str], ...] = ()
    solid: tuple[str, ...] = ()
    floor: tuple[str, ...] = ()
    spawn_layer: str = ""
    item_layer: str = ""
