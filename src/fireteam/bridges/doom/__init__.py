"""Team deathmatch against the built-in bots of ViZDoom."""
