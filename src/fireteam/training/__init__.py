"""The loops behind `evolve` and `learn`: what they train on, how they resume, and the final test."""
