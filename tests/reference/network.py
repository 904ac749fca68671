"""A genome's JSON, computed by recursion straight from the format's definition."""

import math
from functools import cache

ACTIVATIONS = {
    "identity": lambda z: z,
    "relu": lambda z: z if z > 0 else 0.0,
    "clamped": lambda z: max(-1.0, min(1.0, z)),
    "abs": abs,
    "hat": lambda z: max(0.0, 1 - abs(z)),
    "tanh": lambda z: math.tanh(2.5 * z),
    "sigmoid": lambda z: 1 / (1 + math.exp(-max(-60, min(60, 5 * z)))),
}


def outputs(genome, inputs):
    nodes = {node["id"]: node for node in genome["nodes"]}

    @cache
    def value(node):
        if node < 0:
            return inputs[-1 - node]
        total = 0.0
        for link in genome["connections"]:
            if link["enabled"] and link["to"] == node:
                total += link["weight"] * value(link["from"])
        return ACTIVATIONS[nodes[node]["activation"]](nodes[node]["bias"] + total)

    return [value(output) for output in range(len(genome["outputs"]))]
