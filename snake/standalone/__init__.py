"""Snake in plain Python, with no dependencies.

`export` joins these modules into one file, and the benchmarks time the kernels against them.
"""
