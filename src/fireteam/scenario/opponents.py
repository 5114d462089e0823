"""The names that a scenario's usual `opponent` can have."""

PLAYERS = "players"  # One of the stand-ins, drawn for each game.
STAND_INS = tuple(
    f"player:{style}" for style in ("rusher", "camper", "kiter", "peeker", "flanker", "cautious")
)
FORMAT_1_OPPONENT = "desirability"
OPPONENTS = (PLAYERS, *STAND_INS, FORMAT_1_OPPONENT, "influence", "command")
