"""Belief to intent. Any brain can play on any side."""
