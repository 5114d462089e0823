"""The compiled game: its tick loop, state, referee and objectives. `match/` drives it from Python."""
