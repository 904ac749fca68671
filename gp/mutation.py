"""Small random changes to one tree."""

from gp.crossover import pick_node, rounded_like
from gp.growth import Nursery
from gp.tree import OPERATORS, Tree, end_of, replaced, subtree

_NEW_LEVELS = 3  # of a random subtree, at most
_GRAFTS_AT_ROOT = 0.9
_GRAFTS_OF_ONE_TERMINAL = 0.7


def regrow(tree: Tree, nursery: Nursery) -> Tree:
    return replaced(tree, nursery.rng.randrange(len(tree)), nursery.tree(_NEW_LEVELS))


def swap_node(tree: Tree, nursery: Nursery) -> Tree:
    index = nursery.rng.randrange(len(tree))
    node = nursery.operator() if tree[index] in OPERATORS else nursery.leaf()
    return (*tree[:index], node, *tree[index + 1 :])


def graft(tree: Tree, nursery: Nursery) -> Tree:
    """A small constant changes little, so a new idea can get in and grow later."""
    rng = nursery.rng
    index = 0 if rng.random() < _GRAFTS_AT_ROOT else rng.randrange(len(tree))
    idea: Tree = (nursery.terminal(),)
    if rng.random() >= _GRAFTS_OF_ONE_TERMINAL:
        idea = (nursery.operator(), *idea, nursery.terminal())
    return replaced(tree, index, ("+", *subtree(tree, index), "*", nursery.constant(), *idea))


def prune(tree: Tree, nursery: Nursery) -> Tree:
    index = pick_node(tree, nursery.rng)
    if tree[index] not in OPERATORS:
        return tree
    operand = nursery.rng.choice((index + 1, end_of(tree, index + 1)))
    return replaced(tree, index, subtree(tree, operand))


def nudge(tree: Tree, nursery: Nursery) -> Tree:
    rng, settings, nodes = nursery.rng, nursery.settings, list(tree)
    for index, node in enumerate(tree):
        if isinstance(node, float) and rng.random() < settings.constant_mutation:
            scale = max(abs(node), 2.0) if node.is_integer() else abs(node)  # or 0 would stick
            step = scale * rng.gauss(0, settings.mutation_power)
            nodes[index] = rounded_like(node, node + step, rng)
    return tuple(nodes)
