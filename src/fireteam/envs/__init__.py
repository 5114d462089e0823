"""Environments for reinforcement learning: a batched one, and a PettingZoo one on top of it."""
