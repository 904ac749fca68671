"""Tetris in plain Python, which `export` joins into one file. Tests hold it to the kernels."""
