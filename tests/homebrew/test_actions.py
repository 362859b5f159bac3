"""Declared d6 actions: who, when, at what cost, and with what check."""

import pytest

from tests.d6.rig import crew, deals, expect, fight, gun, gunner, meets, pilot, ship, sniper, told, wreck

HARDER = {"damage": 2}


def taking(action, rounds=1, red=None, blue=None, **setting):
    """Unless told otherwise, a crew member takes the action each turn, and then the pilot hits for 10."""
    red = red or sniper(10, hand=crew("it", tec=3, dex=2, vehicles=2, computers=1))
    return fight(rounds, red=red, blue=blue or ship(), homebrew={"actions": {"it": action}}, **setting)


def test_with_no_check_it_always_works():
    deals(taking({"success": HARDER}), 12)


def test_a_check_takes_the_best_attribute_and_skill_and_leads_to_success_or_failure():
    check = {"attributes": ["dex", "tec"], "skills": ["computers", "vehicles"], "tn": 14}
    scenario = taking({"check": check, "success": {"damage": "2 x rank"}, "failure": {"resolve": -1}})
    expect(scenario, {"damage.red": 10 + 4 * meets(3, 12), "resolve_left.red": 999 + meets(3, 12)})


def test_a_check_may_use_the_helm_rank_and_maneuverability():
    check = {"attributes": "mec", "skills": "helm", "maneuverability": True, "tn": 14}
    red = ship(scale="tank", maneuverability=1, gun=gun(10), ace=pilot("it", "attack", mec=4, drive=3, gunnery=50))
    deals(taking({"check": check, "success": {"damage": "helm rank"}}, red=red), 10 + 3 * meets(4, 10))


@pytest.mark.parametrize(("check", "needed"), [({}, 8), ({"downed_tn": 12}, 12)])
def test_the_tn_may_differ_while_downed(check, needed):
    red = sniper(10, resolve=5, damage_taken=5, hand=crew("it", pc=True, tec=3))
    deals(
        taking({"check": {"attributes": "tec", "tn": 8, **check}, "success": HARDER}, red=red),
        10 + 2 * meets(3, needed),
    )


def test_diverted_power_and_points_help_a_declared_check():
    hand = crew("it", per=3, knowledge_points=1, knowledge_on="crew action")
    red = sniper(10, armor=4, power=crew({"do": "divert power", "to": "sensors"}), hand=hand)
    action = {"check": {"attributes": "per", "skills": "sensors", "tn": 18}, "success": HARDER}
    deals(taking(action, red=red, crew_tn=0), 10 + 2 * meets(4, 14))


def test_a_cost_is_paid_pass_or_fail_but_never_with_the_last_resolve():
    action = {"cost": {"resolve": 2}, "check": {"attributes": "tec", "tn": 99}, "success": HARDER}
    scenario = taking(action, 5, red=ship(resolve=6, hand=crew("it")))
    assert told(scenario, "loses", "resolve") == [4, 2]


@pytest.mark.parametrize(("takes", "attacks"), [("action", 0), ("free", 1)])
def test_a_free_one_leaves_the_action(takes, attacks):
    red = ship(gun=gun(), ace=gunner("it", "attack"))
    expect(taking({"takes": takes, "success": HARDER}, red=red), {"attacks.red": attacks})


def test_a_free_one_counts_towards_the_two_a_turn():
    red = ship(a=gun(), b=gun(), ace=gunner("it", "attack", mec=4))
    expect(taking({"takes": "free", "success": HARDER}, red=red), {"attacks.red": 1})


@pytest.mark.parametrize(
    ("limit", "takers"),
    [({}, "aabbaabb"), ("once a turn", "abab"), ("once a round", "aa"), ("once a fight", "a"), (3, "aab")],
)
def test_a_limit_holds_for_the_whole_vehicle(limit, takers):
    action = {"takes": "free", "success": HARDER} | ({"limit": limit} if limit else {})
    scenario = taking(action, 2, red=ship(a=crew("it", "it"), b=crew("it", "it")))
    assert "".join(told(scenario, "action", "person")) == takers


def test_one_success_a_round_lets_another_try_after_a_failure():
    action = {
        "limit": "one success a round",
        "check": {"attributes": "tec", "tn": 4},
        "success": HARDER | {"stack": "add"},
    }
    deals(taking(action, red=sniper(10, a=crew("it"), b=crew("it"))), 10 + 2 * 0.75)


def test_each_copy_has_its_own_uses():
    deals(taking({"limit": 1, "success": HARDER}, 2, red=sniper(10, count=3, hand=crew("it"))), 66)


@pytest.mark.parametrize(
    ("condition", "rounds"),
    [
        ({"when": "damaged"}, [2, 3, 4]),
        ({"below": 0.6}, [3, 4]),
        ({"from_round": 2, "until_round": 3}, [2, 3]),
        ({"within": "medium"}, [3, 4]),
        ({"beyond": "medium"}, [1, 2]),
        ({"beyond": "close", "within": "long"}, [2, 3]),
    ],
)
def test_conditions(condition, rounds):
    """Red starts its turns at Extreme, Long, Medium and Close, with 20, 15, 10 and 5 Resolve."""
    red = ship(resolve=20, keep_range="close", hand=crew("it"))
    scenario = taking({"success": HARDER, **condition}, 4, red=red, blue=sniper(5), range="extreme")
    assert told(scenario, "action", "round") == rounds


def test_a_move_is_taken_only_while_the_vehicle_wants_to_move():
    red = ship(keep_range="close", helm=pilot("it"))
    scenario = taking({"success": {"move": 2}}, 2, red=red, range="extreme")
    assert told(scenario, "move", "round", "band") == [(1, 2), (1, 0)]
    assert told(scenario, "action", "round") == [1]


def test_resolve_lost_to_an_effect_ignores_armor_and_scale_and_can_force_a_fate():
    action = {"success": {"resolve": "-2D", "on": "target"}}
    red = ship(hand=crew("it"))
    expect(taking(action, red=red, blue=ship(armor=18, scale="structure")), {"resolve_left.blue": 993})
    expect(taking(action, red=red, blue=wreck(a=pilot(pc=True, pilot=1))), {"fate.blue": meets(2, 6)})


def test_two_vehicles_that_destroy_each_other_draw():
    action = {"success": [{"resolve": -5, "on": "target"}, {"resolve": -5}]}
    expect(taking(action, red=ship(resolve=5, hand=crew("it")), blue=ship(resolve=5)), {"draw": 1})


@pytest.mark.parametrize(("makeshift", "left"), [(False, 105), (True, 98)])
def test_makeshift_resolve_costs_2d_afterwards(makeshift, left):
    red = ship(damage_taken=900, hand=crew("it"))
    expect(taking({"success": {"resolve": 5, "makeshift": makeshift}}, red=red), {"resolve_left.red": left})


def test_an_effect_can_start_a_fire_or_end_one():
    actions = {"light": {"limit": 1, "success": {"burning": 1, "on": "target"}}, "douse": {"success": {"burning": -1}}}
    blue = ship(hand=crew({"do": "douse", "from_round": 2}))
    scenario = fight(5, red=ship(hand=crew("light")), blue=blue, homebrew={"actions": actions})
    expect(scenario, {"resolve_left.blue": 993})
