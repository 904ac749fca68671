"""Graphviz text."""

from collections.abc import Iterable, Sequence

_POSITIVE, _NEGATIVE = "#1F66B3", "#B4500B"  # as on the page


def digraph(lines: Iterable[str]) -> str:
    return "\n  ".join(["digraph genome {", 'node [fontname="Helvetica"];', *lines]) + "\n}\n"


def weighted_edges(links: Sequence[tuple[str | int, str | int, float]]) -> list[str]:
    """From (source, target, weight). Colour is the weight's sign, and width its size."""
    heaviest = max((abs(weight) for *_, weight in links), default=0) or 1
    return [
        f'"{source}" -> "{target}" [color="{_NEGATIVE if weight < 0 else _POSITIVE}", '
        f'tooltip="{weight:g}", penwidth={0.3 + 3 * (abs(weight) / heaviest):.2f}];'
        for source, target, weight in links
    ]
