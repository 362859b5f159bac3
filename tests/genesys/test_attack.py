"""An attack's pool: range, silhouette, speed, Defense zones and arcs."""

import pytest

from tests.genesys.rig import fight, pool, pools, run

ZONES = {"fore": 1, "aft": 2, "port": 3, "starboard": 4}


@pytest.mark.parametrize(("band", "dice"), [("short", 1), ("medium", 2), ("long", 3), ("extreme", 4), ("strategic", 5)])
@pytest.mark.parametrize("moving", [{}, {"b_flee_when": "damaged"}])
def test_difficulty_by_range(band, dice, moving):
    assert pool(fight(range=band, **moving)) == "ggg" + "p" * dice


def test_at_engaged_gunnery_is_barred_and_ranged_heavy_is_3():
    assert pools(fight(range="engaged")) == []
    assert pool(fight(range="engaged", a_gun_skill="ranged heavy", a_pilot_ranged_heavy=1)) == "yggppp"


def test_only_gunnery_reaches_strategic():
    assert pools(fight(range="strategic", a_gun_skill="ranged heavy", a_speed=0)) == []


@pytest.mark.parametrize(("target", "dice"), [(0, 3), (1, 3), (2, 2), (4, 2), (5, 1), (9, 1)])
def test_a_target_two_silhouettes_away_changes_the_difficulty(target, dice):
    assert pool(fight(b_silhouette=target)) == "ggg" + "p" * dice


@pytest.mark.parametrize(
    ("larger", "dice"), [(-3, 1), (-2, 1), (-1, 2), (0, 2), (1, 2), (2, 3), (3, 4), (4, 5), (5, 5)]
)
def test_difficulty_by_silhouette_replaces_range_and_size(larger, dice):
    scenario = fight(a_silhouette=3 + larger, range="extreme", options={"difficulty": "silhouette"})
    assert pool(scenario) == "ggg" + "p" * dice


def test_the_difficulty_tables_can_be_overridden():
    assert pool(fight(**{"options.range_difficulty.medium": 4})) == "gggpppp"
    assert pool(fight(**{"options.target_upgrades": [0, 2]})) == "gggrr"


@pytest.mark.parametrize(("speed", "bad"), [(0, "pp"), (4, "pp"), (5, "rp"), (6, "rp"), (7, "rr"), (12, "rr")])
def test_a_fast_target_upgrades_the_difficulty(speed, bad):
    assert pool(fight(b_speed=speed)) == "ggg" + bad


def test_upgrades_from_all_sources_add_up():
    assert pool(fight(b_speed=7, b_pilot_adversary=1, a_does=["evade", "attack"])) == "gggrrr"


def test_vehicles_start_at_top_speed_unless_told():
    assert pool(fight(b_speed=7, b_starting_speed=5)) == "gggrp"
    assert pool(fight(b_speed=7, options={"starting_speed": "half"})) == "gggpp"


@pytest.mark.parametrize(("defense", "dice"), [(1, 1), (4, 4), (6, 4), ({"fore": 1, "aft": 2}, 2), ({"port": 3}, 0)])
def test_a_small_target_takes_its_best_zone_up_to_4(defense, dice):
    assert pool(fight(b_defense=defense)) == "gggpp" + "k" * dice


@pytest.mark.parametrize("zone", ZONES)
def test_a_large_target_is_hit_where_it_faces_or_is_approached(zone):
    large = {"b_silhouette": 5, "b_defense": ZONES}
    assert pool(fight(b_facing=zone, **large)) == "gggp" + "k" * ZONES[zone]
    assert pool(fight(b_facing="port", a_approach=zone, **large)) == "gggp" + "k" * ZONES[zone]


def test_a_large_attacker_cannot_pick_its_approach():
    assert pool(fight(a_silhouette=5, a_approach="aft", b_silhouette=5, b_defense=ZONES)) == "gggppk"


def test_handling_never_touches_gunnery():
    duel = {"b_does": ["attack"], "max_rounds": 3}
    assert run(fight(a_handling=3, b_handling=-2, **duel)).estimates == run(fight(**duel)).estimates


@pytest.mark.parametrize(
    ("changes", "fires"),
    [
        ({"a_gun_arcs": ["aft"]}, False),
        ({"a_gun_arcs": ["aft"], "a_facing": "aft"}, False),
        ({"a_gun_arcs": ["aft"], "options": {"small_arcs": "any"}}, True),
        ({"a_gun_arcs": "all"}, True),
        ({"a_silhouette": 5}, True),
        ({"a_silhouette": 5, "a_facing": "port"}, False),
        ({"a_silhouette": 5, "a_facing": "port", "a_gun_arcs": ["aft", "port"]}, True),
        ({"a_silhouette": 5, "b_approach": "aft"}, False),
        ({"a_silhouette": 5, "b_approach": "aft", "a_gun_arcs": "aft"}, True),
        ({"a_gun_range": "short", "a_speed": 0}, False),
    ],
)
def test_the_weapon_must_reach_and_bear(changes, fires):
    assert bool(pools(fight(**changes))) == fires
