"""Bounds that the command line checks before it loads anything heavy."""

MAX_SEED = 2**53 - 1  # the largest whole number that JavaScript holds exactly
MAX_GENERATIONS = 10_000_000
