"""The ground that a game is played on, and the questions that anyone may ask of it."""
