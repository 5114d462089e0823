"""Capacities of the compiled engine.

Compiled code has no bounds checks, so input is held to these before anything is allocated.
"""

TICKS_PER_SECOND = 60

MAX_BOTS = 32
MAX_WEAPONS = 8
MAX_ITEMS = 128
MAX_SHOTS = 32_768
MAX_MESSAGES = 2**17  # In the air at once. A power of two.

MAX_TILES = 1024  # On each side of a level.
MAX_WALLS = 50_000
MAX_SPAWNS = 256
MAX_DOORS = 32
MAX_MARKERS = 64
MAX_ROUTES = 16
MAX_ROUTE_POINTS = 64  # In each route.

MAX_TREE_NODES = 10_000
MAX_TREE_DEPTH = 100

MAX_SEED = 2**63 - 1
MAX_GAMES = 10_000_000
MAX_BUDGET = 10**12
MAX_GENERATIONS = 100_000
MAX_JOBS = 1024
MAX_VECTORS = 100_000
MAX_WORLDS = 4096
MAX_INPUT_BYTES = 64 * 2**20
