"""Brains that users write: a function from a belief to an intent."""
