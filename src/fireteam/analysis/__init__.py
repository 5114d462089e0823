"""Statistics on games that have been played."""
