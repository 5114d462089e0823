"""What passes between the engine, a brain and its pilot: belief, intent, controls and messages."""
