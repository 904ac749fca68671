"""Runs, their storage and the command line. Only the catalog names a game."""
