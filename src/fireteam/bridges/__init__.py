"""Other people's programs in our games."""
