"""Shields, Absorptive and Unbreakable."""

import pytest

from tests.d6.rig import deals, expect, fight, gun, pilot, ship, sniper, told, twin_sniper, wreck

SHIELD = ["Energy Shield"]


def hitting(weapon, blue, rounds=1, **options):
    return fight(rounds, red=ship(gun=weapon, ace=pilot("attack", gunnery=50)), blue=blue, **options)


@pytest.mark.parametrize("shield", ["energy", "kinetic"])
@pytest.mark.parametrize("kind", ["energy", "kinetic", "ion", "other"])
def test_a_shield_adds_3_armor_against_its_type(shield, kind):
    deals(hitting(gun(10, type=kind), ship(armor=1, qualities=[f"{shield} shield"])), 6 if shield == kind else 9)


def test_it_burns_out_for_6_more_where_that_prevents_downed_and_then_is_gone():
    scenario = hitting(gun(10), ship(resolve=14, qualities=SHIELD, helm=pilot(pc=True)), 3)
    assert told(scenario, "damage", "armor") == [3, 9, 0]


def test_it_is_kept_where_burning_it_would_not_help():
    assert told(hitting(gun(19), ship(resolve=10, qualities=SHIELD)), "damage", "armor") == [3]


@pytest.mark.parametrize(
    ("damage", "rank", "armor", "fate"),
    [(8, 1, 3, 0), (8, 0, 9, 0), (10, 0, 3, 1), (14, 1, 9, 0), (15, 1, 3, 1)],
)
def test_it_burns_out_where_that_prevents_a_fate(damage, rank, armor, fate):
    scenario = hitting(gun(damage), wreck(qualities=SHIELD, helm=pilot(pc=True, pilot=rank)))
    assert told(scenario, "damage", "armor") == [armor]
    expect(scenario, {"fate.blue": fate})


@pytest.mark.parametrize(("policy", "armor"), [("to save", [3, 9]), ("at once", [9, 0]), ("never", [3, 3])])
def test_when_to_burn_it_out_is_an_assumption(policy, armor):
    assert (
        told(hitting(gun(10), ship(resolve=14, qualities=SHIELD), 2, shields_burn_out=policy), "damage", "armor")
        == armor
    )


def test_burning_one_shield_out_leaves_the_other():
    blue = ship(qualities=["Energy Shield", "Kinetic Shield"])
    scenario = fight(2, red=twin_sniper(gun(10), gun(3, type="kinetic")), blue=blue, shields_burn_out="at once")
    assert told(scenario, "damage", "armor") == [9, 3, 0, 3]


def test_the_amounts_are_house_rules():
    options = {"shield_armor": 1, "burn_out_armor": 2, "absorptive_armor": 4, "shields_burn_out": "at once"}
    deals(hitting(gun(20, "Explosive"), ship(qualities=[*SHIELD, "Absorptive"]), **options), 13)


def test_absorptive_adds_5_armor_against_explosive():
    scenario = fight(red=twin_sniper(gun(10, "Explosive"), gun(10)), blue=ship(armor=1, qualities=["Absorptive"]))
    assert told(scenario, "damage", "armor") == [6, 1]


def test_unbreakable_is_immune_to_breaking():
    deals(fight(2, red=sniper(10, "Breaking"), blue=ship(armor=8, qualities=["Unbreakable"])), 4)


def test_unbreakable_ignores_piercing_once_between_its_turns():
    scenario = fight(2, red=sniper(10, "Piercing", count=3), blue=ship(armor=8, qualities=["Unbreakable"]))
    assert told(scenario, "damage", "armor") == [8, 4, 4] * 2
