"""Selects the variants of each question to export."""

from collections.abc import Iterable
from random import Random

from mlquiz.bank.catalog import Catalog
from mlquiz.bank.metadata import QuestionMetadata
from mlquiz.exporters.request import VariantGroup
from mlquiz.questions.variant import Variant

_TWIN_PAIR_SIZE = 2


def select_variant_groups(
    catalog: Catalog, entries: Iterable[QuestionMetadata], variant_count: int, seed: int
) -> list[VariantGroup]:
    """A twin is always included. A larger `variant_count` selects a superset of the draws."""
    return [
        VariantGroup(_select_variants(catalog, entry, variant_count, seed)) for entry in entries
    ]


def _select_variants(
    catalog: Catalog, entry: QuestionMetadata, variant_count: int, seed: int
) -> tuple[Variant, ...]:
    if entry.variant_count <= _TWIN_PAIR_SIZE:
        return tuple(catalog.load_variants(entry))
    variants_by_content: dict[tuple[object, ...], Variant] = {}  # Two draws can look the same.
    rng = Random(f"{seed}/{entry.uid}")
    for index in rng.sample(range(entry.variant_count), entry.variant_count):
        variant = catalog.load_variant(entry, index)
        prompts = ((part.prompt, part.figure) for part in variant.parts)
        variants_by_content.setdefault((variant.stem, variant.figure, *prompts), variant)
        if len(variants_by_content) == variant_count:
            break
    return tuple(variants_by_content.values())
