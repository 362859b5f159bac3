"""Jury-Rig, and the end of the encounter."""

import pytest
from icepool import d6

from tests.d6.rig import PASS, crew, expect, fight, meets, pilot, ship, sniper, told, wreck


def rigging(*hands, rounds=1, lost=900, **options):
    people = {f"hand{n}": hand for n, hand in enumerate(hands)}
    return fight(rounds, red=ship(damage_taken=lost, **people), blue=ship(), **options)


@pytest.mark.parametrize("stats", [{"str": 3, "computers": 4}, {"tec": 3, "vehicles": 4, "dex": 6, "mec": 6, "per": 6}])
def test_a_tn_15_check_regains_the_rank(stats):
    expect(rigging(crew("jury-rig", **stats), jury_rig_dice=0), {"resolve_left.red": 100 + 4 * meets(3, 11)})


def test_the_tn_is_20_while_downed():
    scenario = fight(red=wreck(hand=crew("jury-rig", pc=True, tec=4, vehicles=4)), blue=ship(), jury_rig_dice=0)
    expect(scenario, {"resolve_left.red": 1 + 3 * meets(4, 16)})


def test_it_stops_at_the_maximum_and_is_not_legal_there():
    scenario = rigging(crew("jury-rig", vehicles=4), rounds=4, lost=6, **PASS)
    assert told(scenario, "regains", "amount") == [4, 2]
    assert told(scenario, "action", "round") == [1, 2]


def test_a_second_person_may_try_only_if_the_first_failed():
    scenario = rigging(crew("jury-rig", tec=3, vehicles=4), crew("jury-rig", tec=4, vehicles=2), jury_rig_dice=0)
    first = meets(3, 11)
    expect(scenario, {"resolve_left.red": 100 + 4 * first + 2 * (1 - first) * meets(4, 13)})


@pytest.mark.parametrize(("cost", "dice"), [("once", 2), ("each use", 6)])
def test_it_costs_2d_at_the_end_of_the_encounter(cost, dice):
    scenario = rigging(crew("jury-rig", vehicles=4), rounds=3, jury_rig_cost=cost, **PASS)
    expect(scenario, {"resolve_left.red": 112 - 3.5 * dice})


def test_the_cost_leaves_at_least_1():
    left = (8 - 2 @ d6).map(lambda resolve: max(resolve, 1))
    expect(rigging(crew("jury-rig", vehicles=4), lost=996, **PASS), {"resolve_left.red": left.mean()})


def test_a_vehicle_that_gained_nothing_pays_nothing():
    expect(rigging(crew("jury-rig"), **PASS), {"resolve_left.red": 100})


@pytest.mark.parametrize(("options", "resolve"), [({}, 1), ({"downed_recovery": 4}, 4)])
def test_a_downed_vehicle_gains_1_resolve_at_the_end(options, resolve):
    expect(fight(red=wreck(helm=pilot(pc=True)), blue=ship(), **options), {"resolve_left.red": resolve})


def test_the_recovery_comes_before_the_cost():
    red = wreck(hand=crew("jury-rig", pc=True, vehicles=1))
    left = (5 - 2 @ d6).map(lambda resolve: max(resolve, 1))
    expect(fight(red=red, blue=sniper(1), downed_recovery=5, **PASS), {"resolve_left.red": left.mean()})


def test_a_destroyed_vehicle_does_not_recover():
    expect(fight(red=sniper(5), blue=ship(resolve=5)), {"resolve_left.blue": 0, "destroyed.blue": 1})
