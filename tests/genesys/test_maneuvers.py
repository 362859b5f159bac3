"""Each maneuver."""

import pytest

from tests.genesys.rig import aboard, example, fight, pool, pools, taken, told


def once(do, **details):
    return {"do": do, "until_round": 1, **details}


LATER = {"do": "attack", "from_round": 2}


def test_aim_gives_a_boost_on_the_next_attack_only():
    assert pools(fight(a_does=[once("aim"), "attack"], max_rounds=2)) == ["gggbpp", "gggpp"]


def test_two_aims_in_a_row_give_two_boosts_and_no_more():
    assert pool(fight(a_does=["aim", {"do": "aim", "pay": "strain"}, "attack"])) == "gggbbpp"
    scenario = fight(a_does=["aim", {"do": "attack", "from_round": 3}], max_rounds=3)
    assert (pool(scenario), taken(scenario)) == ("gggbbpp", [["aim"], ["aim"], ["attack"]])


def test_another_maneuver_between_two_aims_leaves_one_boost():
    assert pool(fight(a_does=["aim", once("brace"), LATER], max_rounds=2)) == "gggbpp"


@pytest.mark.parametrize(("armor", "dice"), [(0, "gggpp"), (50, "gggbpp")])
def test_a_hit_past_armor_spoils_aim(armor, dice):
    scenario = fight(a_does=[once("aim"), LATER], b_does=["attack"], a_armor=armor, max_rounds=2)
    assert pools(scenario, example(scenario, lambda roll: roll.hit).duel, vehicle="a") == [dice]


def test_evade_upgrades_attacks_at_and_from_it_until_the_pilots_next_turn_starts():
    scenario = fight(a_does=[once("evade"), "attack"], b_does=["attack"], max_rounds=2)
    assert pools(scenario) == ["gggrp", "gggrp", "gggpp", "gggpp"]


def gunner_before_pilot(*listed, **changes):
    scenario = fight(a_pilot_role="gunner", max_rounds=3, **changes)
    return scenario.set({"a.crew.helm": {"role": "pilot", "actions": list(listed)}})


def test_a_gunner_who_acts_before_the_pilot_meets_last_rounds_evade():
    assert pools(gunner_before_pilot(once("evade"))) == ["gggpp", "gggrp", "gggpp"]


def test_stay_on_target_upgrades_attacks_from_and_at_it_until_the_pilots_next_turn_ends():
    scenario = fight(a_does=[once("stay on target"), "attack"], b_does=["attack"], a_speed=3, max_rounds=2)
    scenario = aboard(scenario, "a", "gus", "gunner", "attack")
    assert pools(scenario) == ["yggpp"] * 4 + ["gggpp"] * 2


def test_stay_on_target_taken_every_turn_neither_lapses_nor_stacks():
    scenario = fight(a_does=["stay on target", "attack"], b_does=["attack"], a_speed=3, max_rounds=3)
    assert pools(scenario) == ["yggpp"] * 6


@pytest.mark.parametrize(
    ("maneuver", "changes"),
    [
        ("evade", {"a_speed": 0}),
        ("evade", {"a_starting_speed": 0}),
        ("stay on target", {"a_speed": 2}),
        ("stay on target", {"a_speed": 3, "a_silhouette": 5}),
        ("accelerate", {}),
        ("decelerate", {"a_starting_speed": 0}),
        ("reposition", {}),
        ("angle deflectors", {"a_defense": {"fore": 1}}),
    ],
)
def test_a_maneuver_whose_needs_are_not_met_is_passed_over(maneuver, changes):
    assert taken(fight(a_does=[maneuver, "aim", "attack"], **changes)) == [["aim", "attack"]]


def bracing(**changes):
    return fight(**{"first": "b", "b_does": [once("brace")], "max_rounds": 2} | changes)


def test_brace_turns_up_to_silhouette_damage_into_strain():
    shot = example(bracing(), lambda roll: roll.successes == 1)
    assert (shot.total("system strain", "b"), shot.total("hull trauma", "b")) == (3, 3)
    assert example(bracing(b_strain=1), lambda roll: roll.hit).total("system strain", "b") == 1
    assert not example(bracing(), lambda roll: roll.hit, round=2).told("braced")


@pytest.mark.parametrize(("limit", "amounts"), [("in all", [3]), ("each attack", [3, 3])])
def test_braces_limit(limit, amounts):
    scenario = aboard(bracing(options={"brace_limit": limit}, max_rounds=1), "a", "gus", "gunner", "attack")
    duel = next(duel for duel in range(99) if told(scenario, "outcome", "hit", duel) == [1, 1])
    assert told(scenario, "braced", "amount", duel) == amounts


def test_brace_cuts_a_critical_by_10_for_each_strain():
    scenario = bracing(a_spend=["critical"], a_gun_critical=1, b_armor=5)
    shot = example(scenario, lambda r: (r.successes, r.advantage) == (1, 1) and r.told("critical")[0]["d100"] > 20)
    (critical,) = shot.told("critical")
    assert critical["total"] == critical["d100"] - 20


@pytest.mark.parametrize(
    ("do", "by", "speed", "strain"), [("accelerate", 1, 4, []), ("accelerate", 9, 6, [2]), ("decelerate", 2, 1, [1])]
)
def test_changing_speed_by_n_costs_n_less_1_strain(do, by, speed, strain):
    scenario = fight(a_does=[{"do": do, "by": by}], a_speed=6, a_starting_speed=3)
    assert (told(scenario, "speed", "speed"), told(scenario, "system strain", "amount")) == ([speed], strain)


def test_reposition_moves_one_band():
    scenario = fight(a_does=["reposition", "attack"], range="extreme", a_speed=1, a_keep_range="short")
    assert told(scenario, "move", "band") == [3, 2]


def test_angle_deflectors_moves_a_point_to_the_zone_that_is_hit():
    small = fight(first="b", b_does=["angle deflectors"], b_defense=1, max_rounds=2)
    assert pools(small) == ["gggppkk"] * 2
    large = small.set({"b.silhouette": 5, "b.facing": "port", "max_rounds": 4})
    assert pools(large) == ["gggpkk", "gggpkkk", "gggpkkkk", "gggpkkkk"]
    assert pools(large.set({"options.deflectors_stack": False})) == ["gggpkk"] * 4


def test_angle_deflectors_takes_the_point_from_another_zone():
    listed = [{"do": "angle deflectors", "to": "aft"}]
    assert pool(fight(first="b", b_does=listed, b_silhouette=5, b_defense={"fore": 2, "port": 1})) == "gggpk"
