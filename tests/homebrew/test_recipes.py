"""docs/homebrew.md: each recipe does what it claims, and the page covers the whole vocabulary."""

import re

import pytest

import analyzer
from analyzer import rules
from analyzer.scenario import describe
from analyzer.scenario.fields import keys_of
from analyzer.scenario.homebrew import LIMITS, TRIGGERS
from analyzer.simulation.runner import Runner
from tests.support import ROOT, SIGMAS

PAGE = (ROOT / "docs" / "homebrew.md").read_text("utf-8")
FILES = {name: text for text, name in re.findall(r"```toml\n(# (\S+)\.toml\n.*?)```", PAGE, re.DOTALL)}
UP, DOWN = 1, -1
# Beside the first, which is the point of having it, each claim is about how the rule works.
CLAIMS = {
    "overcharge": {"win.red": UP, "rounds": DOWN},
    "afterburner": {"fled.red": UP, "destroyed.red": DOWN},
    "jammer": {"win.red": UP, "hit_rate.blue": DOWN},
    "ion": {"win.red": UP, "hit_rate.blue": DOWN},
    "regenerating": {"win.red": UP, "resolve_left.red": UP},
    "ram": {"win.red": UP, "attacks.red": DOWN, "draw": UP},
    "tracking": {"win.red": UP, "hit_rate.red": UP},
    "reactive": {"win.red": UP, "stopped.blue": UP},
    "corrosive": {"win.red": UP, "rounds": DOWN},
    "cover": {"win.red": UP, "stopped.blue": UP},
    "concussive": {"win.red": UP, "hit_rate.blue": DOWN},
    "hot-shot": {"win.red": UP, "strain_left.red": DOWN},
    "slicing": {"win.red": UP, "lost_by_strain.blue": UP},
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recipes")
    for name, text in FILES.items():
        (folder / f"{name}.toml").write_text(text, "utf-8")
    return folder


def test_every_recipe_has_a_claim():
    assert set(CLAIMS) == {name for name, text in FILES.items() if "[variants.with-it]" in text}


@pytest.mark.parametrize("name", CLAIMS)
def test_a_recipe_changes_the_fight_as_it_claims(name, folder):
    scenario = analyzer.load(folder / f"{name}.toml")
    changed = scenario.variant("with-it")
    assert describe.warnings(scenario) == []
    assert len(describe.homebrew_in_use(changed)) == 1
    _, sample = Runner().compare(scenario, [changed], list(CLAIMS[name]), 100_000)
    for metric, direction in CLAIMS[name].items():
        change = sample.change(metric)
        assert change.value * direction > SIGMAS / 1.96 * change.half_width, (metric, change)


def test_the_invention_is_even_at_the_number_that_the_page_gives(folder):
    scenario, path = analyzer.load(folder / "evasive.toml"), "homebrew.actions.evasive-course.success.defense"
    wins = [analyzer.run(scenario.set({path: defense}), 50_000)["win.red"].value for defense in range(9)]
    best = min(range(9), key=lambda defense: abs(wins[defense] - 0.5))
    assert f"The answer is {best}." in PAGE
    assert wins[scenario.get(path)] > 0.55


def keys_under(table):
    for key, nested in keys_of(table).items():
        yield key
        yield from keys_under(nested.table) if nested else ()


@pytest.mark.parametrize("game", rules.names())
def test_the_page_covers_the_vocabulary(game):
    homebrew = keys_of(rules.model(game))["homebrew"].table
    effect = keys_of(keys_of(homebrew)["qualities"].table)["effect"].table
    code = " ".join(re.findall(r"`([^`\n]+)`", PAGE))
    assert [word for word in (*keys_under(homebrew), *TRIGGERS, *LIMITS, *effect.durations) if word not in code] == []
