"""Minion groups."""

import pytest

from tests.genesys.rig import aboard, example, expect, fight, pool, pools, run, told
from tests.support import assert_mean, assert_rate


@pytest.mark.parametrize(("minions", "dice"), [(1, "gggpp"), (2, "yggpp"), (4, "yyypp"), (6, "yyyggpp")])
def test_the_rank_is_the_survivors_less_1(minions, dice):
    assert pool(fight(a_minions=minions, a_pilot_gunnery=2)) == dice


@pytest.mark.parametrize(("trauma", "dice"), [(6, "yyypp"), (7, "yygpp"), (12, "yygpp"), (13, "yggpp"), (24, "gggpp")])
def test_it_loses_a_craft_for_each_multiple_of_hull_exceeded(trauma, dice):
    assert pool(fight(a_minions=4, a_hull=6, a_hull_trauma=trauma)) == dice
    dent = {"actions": {"dent": {"success": {"hull_trauma": trauma, "on": "target"}}}}
    assert pool(fight(a_minions=4, a_hull=6, first="b", homebrew=dent, b_does=["dent"])) == dice


def test_it_is_out_when_the_last_multiple_is_exceeded():
    result = run(fight(b_minions=2, b_hull=4))
    assert_rate(result, "out.b", expect("gggpp", lambda s, *_: s > 3))
    assert_mean(result, "minions_left.b", expect("gggpp", lambda s, *_: 2 - (s > 0) - (s > 3)))


def test_it_makes_one_attack():
    assert len(pools(aboard(fight(a_minions=3), "a", "gus", "gunner", "attack"))) == 1


def test_a_critical_adds_hull_and_1_with_no_roll_once_a_hit():
    scenario = fight(b_minions=4, b_hull=20, a_spend=["critical"], a_gun_critical=1)
    shot = example(scenario, lambda roll: (roll.successes, roll.advantage) == (1, 2))
    assert (shot.total("hull trauma", "b"), shot.told("critical")) == (6 + 21, [])


def test_a_repair_brings_no_craft_back():
    mend = {"actions": {"mend": {"success": {"hull_trauma": -50}}}}
    scenario = fight(a_minions=3, a_hull=6, a_hull_trauma=10, homebrew=mend, a_does=["mend"])
    assert told(scenario, "hull trauma", "total") == [7]


def test_strain_may_count_as_trauma():
    scenario = fight(b_minions=2, a_has=["Ion"], options={"minion_strain": "as hull trauma"})
    assert example(scenario, lambda roll: roll.successes == 1).total("hull trauma", "b") == 6


@pytest.mark.parametrize(("counts", "dice"), [(False, "gg"), (True, "yyg")])
def test_initiative_may_use_the_groups_rank(counts, dice):
    assert told(fight(first=None, a_minions=4, options={"minion_initiative": counts}), "roll", "pool")[0] == dice
