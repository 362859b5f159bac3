"""Work that is cached while packing must never leak from one fight into another."""

import pytest

import analyzer
from analyzer import rules
from analyzer.engine import plans
from analyzer.studies.experiment import legal
from analyzer.studies.stats import stats


@pytest.mark.parametrize("name", ["d6-gear", "d6-capital", "genesys-starter", "genesys-minions", "genesys-jump"])
def test_a_variant_is_packed_as_if_it_were_the_first(name):
    fight = analyzer.load(name)
    program = rules.game(fight.rules).program
    numbers = {stat.path: fight.get(stat.path) for stat in stats(fight)}
    changed = (legal(fight, {path: n + 1}) for path, n in numbers.items() if isinstance(n, int))
    variants = [fight, *filter(None, changed)]
    in_turn = [program(variant).code.words.tolist() for variant in variants]
    assert len(set(map(tuple, in_turn))) > 5
    for variant, words in zip(variants, in_turn, strict=True):
        plans._shelf.cache_clear()
        program.__globals__["block_of"].cache_clear()
        assert program(variant).code.words.tolist() == words
