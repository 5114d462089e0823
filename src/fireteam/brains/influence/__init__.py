"""The IV paper's lone bot (2.1 and 3): influence vectors, and a state machine that acts on them."""
