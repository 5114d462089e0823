"""Belief and intent to controls: the goal hierarchy, target and weapon choice, and aiming."""
