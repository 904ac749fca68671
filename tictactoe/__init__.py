"""Tic-tac-toe: networks of threshold units, examined on every position against minimax."""
