"""The settings of the influence and command brains: temperaments, maneuvers, and who has which."""
