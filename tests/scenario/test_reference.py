"""The reference pages keep step with the models."""

import re

import pytest

import analyzer
from analyzer import rules
from analyzer.rules.d6 import words
from analyzer.rules.d6.options import Options
from analyzer.scenario.describe import all_rulings
from analyzer.scenario.fields import OneOf, keys_of, marker, shown
from analyzer.simulation.result import metrics_of
from tests.support import ROOT

SCENARIOS, D6 = ((ROOT / "docs" / name).read_text("utf-8") for name in ("scenarios.md", "d6.md"))
CODE = re.findall(r"`([^`\n]+)`", SCENARIOS)


def words_of(table):
    """Its keys and the names that they choose from, but for the tables that have pages of their own."""
    for key, nested in keys_of(table).items():
        yield key
        yield from getattr(marker(table, key, OneOf), "names", ())
        yield from words_of(nested.table) if nested and key not in ("options", "homebrew") else ()


@pytest.mark.parametrize("game", rules.names())
def test_the_scenario_page_has_every_key(game):
    missing = [word for word in words_of(rules.model(game)) if not any(re.search(rf"\b{word}\b", c) for c in CODE)]
    assert missing == []


@pytest.mark.parametrize("ships", [("courier", "patrol-boat"), ("x-wing", "tie-fighter")])
def test_the_scenario_page_has_every_metric(ships):
    scenario = analyzer.duel(*ships).set({f"{ships[0]}.crew.hero": {"role": "crew", "pc": True}})
    listed = {code.partition(".")[0] for code in CODE}
    kinds = {name.partition(".")[0] for name in metrics_of(scenario)}
    assert {kind for kind in kinds if kind not in listed and kind.removeprefix("any_") not in listed} == set()


def test_the_d6_page_has_each_option_with_its_default_and_alternatives():
    expected = []
    for _, ruling in all_rulings(Options()):
        key = ruling.path.removeprefix("options.")
        default = dict(getattr(Options(), key)) if isinstance(ruling.value, dict) else ruling.value
        cells = [f"`{key}`", ruling.text, f"`{shown(default)}`"]
        if ruling.kind != "house rule":
            assert ruling.others, f"{key} has no alternative"
            cells = [cells[0], ruling.kind, *cells[1:], ", ".join(f"`{shown(other)}`" for other in ruling.others)]
        expected.append(f"| {' | '.join(cells)} |")
    tables = D6.partition("## Readings and assumptions")[2]
    assert [line for line in tables.splitlines() if line.startswith("| `")] == expected


def test_the_d6_page_has_each_action_fate_and_quality():
    names = *words.ACTIONS, *words.FATES, *words.SCALES, *words.WEAPON_QUALITIES, *words.VEHICLE_QUALITIES
    assert [name for name in names if name not in D6] == []
