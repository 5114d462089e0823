"""Scenarios: a game's rules as validated data, the presets, and the records that kernels read."""
