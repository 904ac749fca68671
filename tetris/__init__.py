"""Tetris: players that rate every place where a piece could land."""
