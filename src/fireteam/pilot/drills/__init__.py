"""Drills: tactical goals, broken down at each think into a plain goal, a stance, and where to look."""
