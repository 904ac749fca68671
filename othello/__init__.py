"""Othello, played by a formula that rates the board after each legal move."""
