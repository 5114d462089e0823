"""A level as kernels read it: walls, a grid that finds them, and graphs of waypoints."""

from typing import Annotated

from fireteam.core.limits import MAX_DOORS, MAX_MARKERS, MAX_ROUTE_POINTS, MAX_ROUTES, MAX_WALLS
from fireteam.jit.lanes import WIDTH
from fireteam.jit.records import Aligned, Array, Pool, Record

MAX_CELLS_A_SIDE = 1024
MAX_NODES = 400_000
MAX_LIST_ENTRIES = 8_000_000  # Of each of the three kinds: a cell's walls, a cell's nodes, a node's links.
MAX_FIELD_ENTRIES = 16_000_000  # Items times nodes.
MAX_START_CHOICES = 16
MAX_GRAPHS = 8
MAX_CELL_LISTS = 2 * (MAX_CELLS_A_SIDE**2 + 1)  # Cells times graphs.
MAX_TABLE_NODES = 1_000  # Up to this many nodes in a graph, every route is worked out beforehand.
MAX_TABLE_ENTRIES = 2 * MAX_TABLE_NODES**2
MAX_SPOTS = 400_000  # A level that has more is thinned out, like the next.
MAX_PATCHES = 2048
MAX_SPOT_CELLS_A_SIDE = 256
RAYS = 32
MAX_SWITCHES = 4 * MAX_DOORS
SLICES = 1024


class Wall(Record):
    """A line segment that blocks from both sides."""

    x: float
    y: float
    span_x: float
    span_y: float
    inverse_square: float  # 1 over its length squared.


_Column = Annotated[Array[float], WIDTH]


class Neighbours(Aligned):
    """A batch of eight walls near a cell, as lanes. A cell's batches go from near to far."""

    x: _Column
    y: _Column
    span_x: _Column
    span_y: _Column
    inverse_square: _Column
    number: _Column
    horizon: float  # The walls of later batches, and of none, are at least this far from the cell.
    following: int  # The cell's next batch, or NONE.


class WallTable(Record):
    """Each axis is cut into thin slices. Adjacent slices that meet the same walls share a column or a row."""

    slices_per_length: float
    row_length: int
    column_of: Annotated[Array[int], SLICES]
    row_of: Annotated[Array[int], SLICES]
    sums: Pool[int]  # The walls that each entry meets, summed over the entries above and to the left.


class Switch(Record):
    x: float
    y: float
    half_side: float
    door: int


class Graph(Record):
    """The waypoints for one size of body. The graphs share the level's lists, and no link joins two."""

    radius: float  # Its routes leave room for a body this large.
    node_start: int
    node_end: int
    first_cell: int  # Where its cells begin in `first_nodes`.


class Waypoint(Record):
    x: float
    y: float
    first_link: int  # Its links end where the next node's start.
    region_start: int  # Nodes that can reach each other are numbered together, up to `region_end`.
    region_end: int
    graph: int
    table_row: int  # Add a node of the same graph to get the entry for the walk to it.
    is_gate: bool  # A step in passing a door: it may be neither skipped nor joined from elsewhere.


class Link(Record):
    node: int
    cost: float


class Landmark(Record):
    x: float
    y: float


class Patrol(Record):
    stop_count: int
    stops: Annotated[Array[Landmark], MAX_ROUTE_POINTS]


class Spot(Record):
    """A place to stand, and what can be seen from it along each of a fixed fan of rays."""

    x: float
    y: float
    peek_x: float  # Where to fire from: a step past a wall's corner, or else the spot itself.
    peek_y: float
    node: int  # A waypoint of the first graph that it can walk straight to, or NONE.
    low_cover: int  # The mask of the rays that meet low cover close by.
    near_walls: int  # The same for walls.
    sight: Annotated[Array[float], RAYS]  # From where it fires. Infinite for as far as was looked.


class BakedSpots(Record):
    """Listed by the cells of a coarse grid. They are baked only for players that ask for positions."""

    spot_count: int
    patch_count: int
    cell_size: float
    columns: int
    rows: int
    patches: Annotated[Array[int], MAX_PATCHES]  # The spots that a search of the level looks at.
    first_spots: Annotated[Array[int], MAX_SPOT_CELLS_A_SIDE**2 + 1]
    spots: Pool[Spot]


class Level(Aligned):
    """With no inner walls or doors, only its size, named places and spots are used."""

    width: float
    height: float
    has_walls: bool
    radius: float  # Of the largest body.
    wall_margin: float
    cell_size: float
    cells_per_length: float
    columns: int
    rows: int
    # The walls come in three runs: those that block everything, low cover, and the edges of gaps.
    opaque_count: int
    cover_end: int
    wall_count: int
    door_count: int
    switch_count: int
    marker_count: int
    graph_count: int
    node_count: int
    has_table: bool
    has_neighbours: bool
    door_speed: float
    stride: float  # A cell's neighbours are all that can be in the way of a walk this long, centred in it.
    graphs: Annotated[Array[Graph], MAX_GRAPHS]  # The first is for the largest body.
    doors: Annotated[Array[Wall], MAX_DOORS]
    switches: Annotated[Array[Switch], MAX_SWITCHES]
    markers: Annotated[Array[Landmark], MAX_MARKERS]
    patrols: Annotated[Array[Patrol], MAX_ROUTES]
    wall_tables: Annotated[Array[WallTable], 2]  # Of the opaque walls, and of all if there are more.
    baked: BakedSpots
    walls: Annotated[Array[Wall], MAX_WALLS]
    neighbours: Pool[Neighbours]  # Each cell's first batch, and then the rest.
    nodes: Pool[Waypoint]
    # Where each cell's list begins in the array that follows. It ends where the next cell's begins.
    first_walls: Pool[int]
    cell_walls: Pool[int]  # The walls within `wall_margin` of the cell.
    first_nodes: Pool[int]
    cell_nodes: Pool[int]  # The nodes around it, nearest first.
    links: Pool[Link]
    # For two nodes: the length of the walk from one to the other, and the last node on the way.
    table_costs: Pool[float]
    table_previous: Pool[int]
    item_costs: Pool[float]  # By row * node_count + node, with a row for each item of each arrangement.


def graph_for(level: Level, radius: float) -> int:
    """The graph for the smallest size that leaves room for a body."""
    roomy = (graph for graph in range(level.graph_count) if level.graphs[graph].radius >= radius)
    return min(roomy, key=lambda graph: level.graphs[graph].radius, default=0)
