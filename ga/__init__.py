"""Optimisers for vectors of numbers. They know no game."""
