"""The published senses: one network reads all three moves, and has an output for each."""
