"""Where servers listen unless they are told otherwise."""

LOOPBACK = "127.0.0.1"
GAMEBOTS_PORT = 3000
MAX_PORT = 65_535
