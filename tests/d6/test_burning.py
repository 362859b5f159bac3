"""Burning, and putting it out."""

import pytest

from tests.d6.rig import PASS, crew, expect, fight, gun, gunner, meets, pilot, ship, sniper, told


def torch(damage=5, **parts):
    """Sets its target alight in round 1, and then holds its fire."""
    return ship(gun=gun(damage, "Burning"), ace=pilot({"do": "attack", "until_round": 1}, gunnery=50), **parts)


def loses(scenario, resolve):
    expect(scenario, {"resolve_left.blue": 1000 - resolve})


@pytest.mark.parametrize(("options", "dice"), [({}, 1), ({"burning_dice": 2}, 2)])
def test_it_deals_1d_past_armor_at_the_start_of_each_of_the_targets_turns(options, dice):
    loses(fight(3, red=torch(), blue=ship(armor=4), **options), 1 + 3 * 3.5 * dice)


def test_it_needs_a_hit_that_cost_resolve():
    loses(fight(3, red=torch(), blue=ship(armor=5)), 0)


@pytest.mark.parametrize(("scaled", "fire"), [(False, 3.5), (True, 7)])
def test_it_is_not_scaled(scaled, fire):
    loses(fight(red=torch(), blue=ship(scale="speeder"), burning_scaled=scaled), 10 + fire)


@pytest.mark.parametrize(("stacks", "dice"), [(False, 3), (True, 6)])
def test_it_does_not_stack(stacks, dice):
    loses(fight(3, red=sniper(1, "Burning"), blue=ship(), burning_stacks=stacks), 3 + 3.5 * dice)


@pytest.mark.parametrize(
    ("rank", "options", "fate"), [(0, {}, 1), (1, {}, 1 / 6), (0, {"burning_forces_fates": False}, 0)]
)
def test_it_can_force_a_fate(rank, options, fate):
    expect(fight(red=torch(10), blue=ship(resolve=10, helm=pilot(pc=True, pilot=rank)), **options), {"fate.blue": fate})


def test_it_can_end_the_duel_before_the_target_acts():
    expect(fight(red=torch(), blue=sniper(resolve=9)), {"win.red": 0.5, "attacks.blue": 0.5})


@pytest.mark.parametrize("role", [pilot, gunner, crew])
def test_anyone_can_end_it_with_tec_and_vehicles_against_tn_10(role):
    blue = ship(hand=role("extinguish", tec=2, vehicles=2, computers=6))
    loses(fight(2, red=torch(), blue=blue), 5 + 3.5 + 3.5 * (1 - meets(2, 8)))


def test_extinguish_takes_an_action_and_only_while_it_burns():
    blue = ship(gun=gun(), helm=pilot("extinguish", "attack"))
    assert told(fight(2, red=torch(), blue=blue, **PASS), "attack", "round", "vehicle") == [(1, "red"), (2, "blue")]


def test_its_tn_is_a_house_rule():
    loses(fight(2, red=torch(), blue=ship(hand=crew("extinguish")), extinguish_tn=4), 5 + 3.5 + 3.5 / 2)


def test_at_the_top_of_the_round_fires_burn_in_the_order_of_initiative():
    """Both are left with 1 Resolve and alight, so whoever burns first loses."""
    scenario = fight(2, red=torch(resolve=6), blue=torch(resolve=6), first="blue", crew_phase="top of round")
    expect(scenario, {"win.red": 1})
