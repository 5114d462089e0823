"""Squads as source code for other engines."""
