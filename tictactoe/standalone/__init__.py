"""Tic-tac-toe in plain Python, with no dependencies. `export` joins these modules into one file."""
