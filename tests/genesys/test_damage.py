"""Damage, Armor, scale, and going out of the fight."""

import pytest

from tests.genesys.rig import aboard, example, expect, fight, passes, pools, rolls, run, told
from tests.support import assert_mean, assert_rate


@pytest.mark.parametrize("armor", [0, 4, 7])
def test_a_hit_deals_base_damage_and_successes_less_armor(armor):
    result = run(fight(b_armor=armor))
    assert_mean(result, "damage.a", expect("gggpp", lambda s, *_: (s > 0) * max(5 + s - armor, 0)))
    assert_mean(result, "stopped.a", expect("gggpp", lambda s, *_: 0 < s <= armor - 5) / passes("gggpp"))


def test_armor_and_successes_count_for_each_hit():
    shot = example(
        fight(a_has=["Linked 1"], a_spend=["linked"], b_armor=3), lambda r: r.successes == 2 and r.advantage > 1
    )
    assert shot.total("hull trauma", "b") == 2 * (5 + 2 - 3)


@pytest.mark.parametrize(("damage", "armor"), [(9, 0), (18, 1), (28, 1), (18, 2)])
def test_a_personal_weapon_deals_a_point_for_each_ten_past_armor(damage, armor):
    result = run(fight(a_gun_scale="personal", a_gun_damage=damage, b_armor=armor))
    assert_mean(result, "damage.a", expect("gggpp", lambda s, *_: (s > 0) * max((damage + s - 10 * armor) // 10, 0)))


def test_it_is_out_when_trauma_exceeds_the_threshold():
    result, kills = run(fight(b_hull=7)), expect("gggpp", lambda s, *_: s > 2)
    for metric in "out", "lost_by_hull", "destroyed", "one_attack_kill", "out_before_acting":
        assert_rate(result, f"{metric}.b", kills)
    assert_rate(result, "any_critical.b", 0)
    assert_mean(result, "hull_left.b", expect("gggpp", lambda s, *_: 7 if s < 1 else max(2 - s, 0)))


def test_a_damaged_vehicle_is_no_one_attack_kill():
    assert_rate(run(fight(b_hull=7, b_hull_trauma=1)), "one_attack_kill.b", 0)


@pytest.mark.parametrize("why", [{"b_silhouette": 4}, {"b_pilot_pc": True}])
def test_a_larger_vehicle_or_a_pcs_takes_one_critical_and_is_disabled(why):
    result = run(fight(b_hull=1, **why))
    for metric in "out", "disabled", "any_critical":
        assert_rate(result, f"{metric}.b", passes("gggpp"))
    assert_rate(result, "destroyed.b", 0)


def test_that_last_critical_can_destroy_it():
    result = run(fight(b_hull=1, b_pilot_pc=True, b_criticals=6))
    assert_rate(result, "destroyed.b", passes("gggpp") * 0.16)
    assert_rate(result, "disabled.b", passes("gggpp") * 0.84)
    assert_rate(result, "any_wrecked.b", passes("gggpp"))


def test_a_win_is_safe_if_no_vehicle_with_a_pc_is_out():
    scenario = fight(first="b", b_does=["attack"], b_hull=1, a_hull=1)
    wingman = {"vehicles.c": scenario.get("vehicles.a") | {"side": "a", "hull": 100}}
    hit = passes("gggpp")
    result = run(scenario.set(wingman | {"a.crew.pilot.pc": True}))
    assert_rate(result, "safe_win.a", (1 - hit) * (1 - (1 - hit) ** 2))
    assert_rate(result, "win.a", (1 - hit) * (1 - (1 - hit) ** 2) + hit * hit)
    result = run(scenario.set(wingman))
    assert result["safe_win.a"] == result["win.a"] != result["clean_win.a"]


def test_strain_above_the_threshold_takes_it_out():
    result = run(fight(a_has=["Ion"], b_strain=7))
    assert_rate(result, "lost_by_strain.b", expect("gggpp", lambda s, *_: s > 2))
    assert_rate(result, "lost_by_hull.b", 0)


def stalled(**changes):
    """b is ionised in round 1, and repairs from round 2."""
    jolt = {"success": {"system_strain": 4, "on": "target"}, "takes": "free", "limit": 1}
    scenario = fight(
        homebrew={"actions": {"jolt": jolt}},
        a_does=["jolt", "attack"],
        b_does=["attack"],
        b_strain=3,
        b_speed=5,
        b_defense=1,
        max_rounds=3,
        **changes,
    )
    return aboard(scenario, "b", "kit", "crew", {"do": "damage control", "from_round": 2})


def test_with_damage_control_it_stays_in_with_no_weapons_no_defense_and_speed_0():
    repair = example(stalled(), lambda roll: roll.hit, "action", action="damage control", round=2)
    assert pools(stalled(), repair.duel, vehicle="a") == ["gggpp", "gggpp", "gggrpk"]
    assert [shot.round for shot in rolls(stalled(), repair.duel, vehicle="b")] == [2, 3]
    assert told(stalled(), "speed", "speed", repair.duel) == [0, 5]
    assert told(stalled(options={"stall_stops": True}), "speed", "speed", repair.duel) == [0]


def test_the_option_for_when_strain_takes_it_out():
    assert_rate(run(stalled(options={"strained_out": "always"})), "out.b", 1)
    assert_rate(run(fight(a_has=["Ion"], b_strain=0, options={"strained_out": "never"})), "out.b", 0)


def test_both_going_out_in_one_action_is_a_draw():
    result = run(fight(b_hull=1, a_strain=0, a_threat=["strain"]))
    assert_rate(result, "draw", expect("gggpp", lambda s, a, *_: s > 0 and a < 0))
    assert_rate(result, "win.b", expect("gggpp", lambda s, a, *_: s < 1 and a < 0))
