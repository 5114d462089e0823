"""Controls to the next world, and the world to beliefs: motion, weapons, items, senses and radio."""
