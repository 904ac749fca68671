"""The `genome` of a genome file of kind `formula`."""

from collections.abc import Collection

from core.arrays import Json
from core.documents import Document, validate
from core.errors import BadInput, BadText
from gp.notation import prefix
from gp.parser import parse
from gp.settings import GpSettings
from gp.tree import Tree, depth

KIND = "formula"


class _Genome(Document):
    formula: str


def encode(tree: Tree) -> Json:
    return {"formula": prefix(tree)}


def decode(genome: Json, terminals: Collection[str]) -> Tree:
    text = validate(_Genome, genome, "genome").formula
    try:
        return parse(text, terminals)
    except BadText as mistake:
        raise BadText(f"genome.formula: {mistake}", *mistake.span) from None


def check_breedable(tree: Tree, settings: GpSettings) -> None:
    for name, has, noun in (("max_size", len(tree), "nodes"), ("max_depth", depth(tree), "levels")):
        if has > (limit := getattr(settings, name)):
            raise BadInput(
                f"genome.formula: it has {has:,} {noun} but this run allows {limit:,}; "
                f"set {name} to at least {has}"
            )
