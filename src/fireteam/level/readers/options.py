"""What a scenario tells a map reader."""

from dataclasses import dataclass

SPAWN = "spawn"
ZONE = "zone"
COVER = "cover"
GAP = "gap"


@dataclass(frozen=True)
class MapOptions:
    kinds: tuple[str, ...] = ()  # Of the scenario's items.
    sides: tuple[str, ...] = ()
    legend: tuple[tuple[str, str], ...] = ()
    solid: tuple[str, ...] = ()
    floor: tuple[str, ...] = ()
    spawn_layer: str = ""
    item_layer: str = ""
    cover_layer: tuple[str, ...] = ()
    gap_layer: tuple[str, ...] = ()
