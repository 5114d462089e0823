"""The typed tree language of `.squad` files: its nodes, and parsing, printing and simplifying."""
