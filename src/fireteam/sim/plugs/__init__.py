"""Brains that are compiled apart from the engine, and only for the games that have them."""
