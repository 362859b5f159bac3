"""A replay says what a player could not work out from the names alone."""

import pytest

from analyzer.rules.genesys import narration, words
from tests.genesys.rig import example, fight, told
from tests.genesys.test_criticals import at, wounding


def test_every_explanation_is_of_a_real_name():
    assert {*narration.PURCHASES} <= {*words.SPEND, *words.THREAT}
    assert {*narration.EFFECTS} <= {*words.CRITICAL_EFFECTS}


@pytest.mark.parametrize(("qualities", "armor"), [([], "less Armor 3:"), (["Breach 2"], "less Armor 1 (down from 3):")])
def test_armor_that_is_breached_shows_its_rating(qualities, armor):
    shot = example(fight(a_has=qualities, b_armor=3), lambda roll: roll.hit)
    assert armor in shot.told("damage")[0]["text"]


def test_threat_is_spent_by_the_foe():
    shot = example(fight(a_threat=["setback self"]), lambda roll: roll.bought)
    text = "2 Threat spent by the foe on: setback self (a Setback on their own next check)."
    assert shot.told("spend")[0]["text"] == text


@pytest.mark.parametrize(
    ("total", "said"),
    [(1, "Mechanical Stress."), (10, "1 strain to all aboard"), (37, "2 Setback"), (64, "no effect on a duel")],
)
def test_a_critical_says_what_it_does(total, said):
    scenario, duel = at(total, wounding())
    assert said in told(scenario, "critical", "text", duel)[0]
