"""Grids of runs: their files, the executors that play them, and what follows from their results."""
