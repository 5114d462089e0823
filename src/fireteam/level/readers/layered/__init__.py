"""Deciding what the layers of a Tiled or LDtk map mean in a game. Nothing is guessed without saying so."""

from dataclasses import replace

from fireteam.core.errors import InputError
from fireteam.level.floorplan import FloorPlan, Obstacles, Part
from fireteam.level.readers.layered import arena, remarks
from fireteam.level.readers.layered.choices import STATED, apply_layer_options, apply_table
from fireteam.level.readers.layered.conventions import Verdict, Verdicts, by_convention, layer_verdict
from fireteam.level.readers.layered.drawing import Drawing
from fireteam.level.readers.layered.keys import Addresses
from fireteam.level.readers.layered.listing import Row, rows_of
from fireteam.level.readers.layered.places import with_all_places
from fireteam.level.readers.layered.rivals import settle_rivals
from fireteam.level.readers.layered.sides import assign_sides
from fireteam.level.readers.layered.solids import Frame, all_but, check_corners, solid_plan
from fireteam.level.readers.meanings import (
    BARRIERS,
    COVER,
    ELSEWHERE,
    FLOOR,
    GAP,
    NOTHING,
    SPAWN,
    WALL,
    Meaning,
    stated_elsewhere,
)
from fireteam.level.readers.options import MapOptions
from fireteam.level.readers.outside import ground_of
from fireteam.level.readers.shapes import joined


def plan_of(drawing: Drawing, options: MapOptions) -> FloorPlan:
    addresses = Addresses(drawing)
    verdicts = by_convention(drawing, options)
    settle_rivals(drawing, verdicts)
    apply_layer_options(drawing, verdicts, options)
    assign_sides(drawing, verdicts, options.sides)
    strays = apply_table(drawing, verdicts, options, addresses)
    check_corners(drawing.source, (piece for piece, each in verdicts.items() if each.role in BARRIERS))
    frame = arena.frame_of(drawing, verdicts)
    elsewhere = _elsewhere(drawing, verdicts, frame, options)
    rows = rows_of(drawing, verdicts, addresses)
    remarks.refuse_doubts(drawing, rows)
    if not (elsewhere or options.solid or _speaks_of_walls(drawing, verdicts, options)):
        raise remarks.no_walls_error(drawing, frame, rows)
    plan, inferred = _barriers(drawing, verdicts, frame, elsewhere, options)
    elsewhere = elsewhere or inferred
    plan = replace(
        plan,
        notes=(*drawing.notes, *remarks.notes_of(drawing, verdicts)),
        warnings=(*strays, *remarks.warnings_of(rows), *remarks.on_the_margin(inferred)),
        parts=(
            *map(_part, rows),
            *([Part(ELSEWHERE, elsewhere.role, elsewhere.reason)] if elsewhere else []),
        ),
        unused_layers=tuple(
            layer.name
            for layer in drawing.layers
            if all(verdicts[each].role == NOTHING for each in layer.pieces)
        ),
    )
    return with_all_places(plan, drawing, verdicts, options.kinds)


def _part(row: Row) -> Part:
    reason = f"{row.amount}: {row.verdict.reason}" if row.pieces else row.verdict.reason
    return Part(row.key, str(row.verdict.meaning), reason)


def _speaks_of_walls(drawing: Drawing, verdicts: Verdicts, options: MapOptions) -> bool:
    """An empty layer of walls says that there are none."""
    of_layers = [layer_verdict(layer, options) for layer in drawing.layers]
    is_all_stated = bool(options.meaning) and all(each.reason == STATED for each in verdicts.values())
    is_stated = any(each.role in BARRIERS and each.reason == STATED for each in verdicts.values())
    return (
        is_all_stated
        or is_stated
        or any(each and each.role == WALL for each in (*of_layers, *verdicts.values()))
    )


def _elsewhere(drawing: Drawing, verdicts: Verdicts, frame: Frame, options: MapOptions) -> Verdict | None:
    """What lies off the floor, if the scenario or the floor itself says."""
    roles = {verdict.role for verdict in verdicts.values()}
    if stated := stated_elsewhere(options):
        return Verdict(Meaning(stated), STATED)
    if options.floor:
        if FLOOR not in roles:
            raise InputError(f"{drawing.source}: --floor names no tiles or shapes.")
        return Verdict(Meaning(WALL), "level.floor says so")
    if arena.find_outlines(drawing, verdicts, frame):
        return Verdict(Meaning(WALL), "it is outside the arena's outline")
    if FLOOR in roles and not _speaks_of_walls(drawing, verdicts, options):
        return Verdict(Meaning(WALL), "the map has a floor, and no walls")
    return None


def _barriers(
    drawing: Drawing, verdicts: Verdicts, frame: Frame, elsewhere: Verdict | None, options: MapOptions
) -> tuple[FloorPlan, Verdict | None]:
    """The walls, cover and gaps, and what the margin round the walls was taken for, if that was in doubt."""

    def gathered(role: str) -> FloorPlan:
        chosen = ((each, [p for p in each.pieces if verdicts[p].role == role]) for each in drawing.layers)
        return solid_plan(frame, [each for each in chosen if each[1]], as_floor=role == FLOOR)

    plans, roles = {role: gathered(role) for role in BARRIERS}, {each.role for each in verdicts.values()}
    inferred = None
    if elsewhere is None and SPAWN not in roles and not options.has_starts:
        plan = _combined(plans, frame)
        if (ground := ground_of(plan)).is_unclear:
            elsewhere = inferred = arena.judge_margin(drawing, verdicts, plan, ground.margin)
    if elsewhere and elsewhere.role in BARRIERS:
        if FLOOR in roles:  # Water is often painted where there is no floor, and it must not become a wall.
            rest = all_but(frame, [gathered(FLOOR), plans[COVER], plans[GAP]]).solid
        else:
            rest = ground_of(_combined(plans, frame)).margin
        plans[elsewhere.role] = joined(plans[elsewhere.role], rest, frame.source)
    return _combined(plans, frame), inferred


def _combined(plans: dict[str, FloorPlan], frame: Frame) -> FloorPlan:
    cover, gaps = (
        Obstacles(each.walls, each.solid) if len(each.walls) else Obstacles()
        for each in (plans[COVER], plans[GAP])
    )
    return replace(plans[WALL], cover=cover, gaps=gaps, tiled=True, origin=frame.origin)
