"""Genetic programming of squads, behind ask and tell."""
