"""Plain Python, which `export` joins into one file.

The kernels compile `bits`, `layers` and `weights` as they are, for four boards at a time (see
lanes.py), so the rules and each terminal are defined once. Those three keep to what lanes can do.
"""
