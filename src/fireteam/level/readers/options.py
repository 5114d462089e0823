"""What a scenario tells a map reader."""

from dataclasses import dataclass

RADIUS_IN_METRES = 0.35  # Of a body, on a map that is measured in metres.


@dataclass(frozen=True)
class MapOptions:
    """Beside the first four, these are the keys of the scenario's level that have their names."""

    kinds: tuple[str, ...] = ()  # Of the scenario's items.
    sides: tuple[str, ...] = ()
    radius: float = 0.0  # Of its largest body.
    has_starts: bool = False
    scale: float | None = None
    legend: tuple[tuple[str, str], ...] = ()
    meaning: tuple[tuple[str, str], ...] = ()
    solid: tuple[str, ...] = ()
    floor: tuple[str, ...] = ()
    spawn_layer: str = ""
    item_layer: str = ""
    square_tiles: bool = False
    ldtk_level: str = ""
    storey: float | None = None
    up: str = ""
