"""Trees to test with, and what a tree means, plainly."""

from hypothesis import strategies as st

NAMES = ("a", "b", "c")
# Those that algebra treats specially, those that rounding does, and those that overflow.
CONSTANTS = (0.0, 1.0, -1.0, 2.0, -3.0, 10.0, 0.1, 0.5, 1e15, -1e15, 1e-300, 5e-324)


def trees(names=NAMES, constants=CONSTANTS, operators="+-*/", leaves=20):
    def branches(children):
        pairs = st.tuples(children, children) | children.map(lambda twin: (twin, twin))
        return st.builds(
            lambda op, pair: (op, *pair[0], *pair[1]), st.sampled_from(operators), pairs
        )

    leaf = st.tuples(st.sampled_from(names) | st.sampled_from(constants))
    return st.recursive(leaf, branches, max_leaves=leaves)


def value(tree, terminals):
    nodes = iter(tree)

    def read():
        node = next(nodes)
        if isinstance(node, float):
            return node
        if node not in ("+", "-", "*", "/"):
            return float(terminals[node])
        a, b = read(), read()
        return {"+": a + b, "-": a - b, "*": a * b, "/": a / b if b != 0 else 1.0}[node]

    result = read()
    assert next(nodes, None) is None, "it is more than one tree"
    return result


def same(a, b):
    return a == b or (a != a and b != b)
