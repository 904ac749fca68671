"""Genetic programming: arithmetic formulas as trees. Knows no game."""
