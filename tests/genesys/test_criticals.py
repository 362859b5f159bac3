"""The critical roll, each row of both tables at its lowest and highest roll, and components."""

from functools import cache

import pytest

from tests.genesys.rig import aboard, example, fight, pools, run, taken, told
from tests.support import assert_rate, events

WOUND = {"takes": "free", "limit": 1, "success": {"critical": 1, "on": "target"}}
ROUNDS = 4


def wounding(**changes):
    """In round 1 a gives b a critical. Then each round a fires and does no harm, and b aims and fires back."""
    base = {
        "homebrew": {"actions": {"wound": WOUND}},
        "a_does": ["wound", "attack"],
        "a_gun_damage": 0,
        "b_does": ["aim", "attack"],
        "b_defense": {"fore": 3, "aft": 1},
        "b_armor": 20,
        "b_speed": 5,
        "b_hull": 11,
        "max_rounds": ROUNDS,
    }
    return fight(**base | changes)


@cache
def duel_with(d100):
    scenario = wounding(max_rounds=1)
    return next(duel for duel in range(2000) if _d100(scenario, duel) == d100)


_D100S = {}


def _d100(scenario, duel):
    if duel not in _D100S:
        _D100S[duel] = told(scenario, "critical", "d100", duel)[0]
    return _D100S[duel]


def at(total, scenario):
    """The scenario and the duel in which the roll comes to this."""
    earlier = max(-(-(total - 100) // 10), 0)
    return scenario.set({"b.criticals": earlier}), duel_with(total - 10 * earlier)


def symptoms(total, scenario):
    """All that differs from a fight with no critical."""
    scenario, duel = at(total, scenario)

    def seen(scenario):
        return {
            "against": pools(scenario, duel, vehicle="a"),
            "fires": pools(scenario, duel, vehicle="b"),
            "strain": sum(told(scenario, "system strain", "amount", duel)),
            "speed": told(scenario, "speed", "speed", duel),
            "out": told(scenario, "out", "round", duel),
        }

    unhurt = seen(scenario.set({"a.crew.pilot.actions": ["attack"]}))
    return {key: value for key, value in seen(scenario).items() if value != unhurt[key]}


def against(dice):
    return {"against": [dice] * ROUNDS}


AIMED, UNAIMED = "gggbpp", "gggpp"
BREAKS_UP = {"against": ["gggrpkkk"] * 2, "fires": [AIMED] * 2, "out": [2]}
VAPORIZED = {"against": [], "fires": [], "out": [1]}
SLOWING = {"speed": [4, 3, 2, 1]}
STAR_WARS = [
    (1, 9, {"strain": 1}),
    (10, 18, {"fires": ["gggbppk", *[AIMED] * 3]}),
    (19, 27, against("gggrpkk")),
    (28, 36, {"fires": [UNAIMED, *[AIMED] * 3]}),
    (37, 45, {"fires": ["gggppkk", *[AIMED] * 3]}),
    (46, 54, {"fires": ["gggbbpp", AIMED]}),
    (55, 63, against("gggrpkk")),
    (64, 72, {}),
    (73, 81, {}),
    (82, 90, against("gggrp")),
    (91, 99, against("gggppkkk") | {"speed": [4]}),
    (100, 108, against("gggrp") | {"strain": 2}),
    (109, 117, against("gggppkkk") | {"speed": [0], "fires": [UNAIMED] * ROUNDS}),
    (118, 126, {"fires": []}),
    (127, 133, {}),
    (134, 138, {}),
    (139, 144, {"strain": 2}),
    (145, 153, BREAKS_UP),
    (154, 400, VAPORIZED),
]
GENESYS = [
    (1, 18, {"strain": 3}),
    (19, 36, {}),
    (37, 54, {}),
    (55, 63, {}),
    (64, 72, SLOWING | {"against": ["gggrpkkk", *["gggppkkk"] * 3]}),
    (73, 81, against("gggrp")),
    (82, 108, {"fires": []}),
    (109, 126, {}),
    (127, 138, SLOWING | {"against": ["gggrp", *["gggpp"] * 3], "fires": []}),
    (139, 144, {}),
    (145, 153, BREAKS_UP),
    (154, 400, VAPORIZED),
]
OTHER_TABLE = {"options": {"critical_table": "genesys"}}


@pytest.mark.parametrize(("low", "high", "expected"), STAR_WARS)
def test_star_wars_rows(low, high, expected):
    assert symptoms(low, wounding()) == symptoms(high, wounding()) == expected


@pytest.mark.parametrize(("low", "high", "expected"), GENESYS)
def test_genesys_rows(low, high, expected):
    scenario = wounding(a_does=["wound", {"do": "attack"}], b_hull=1000, **OTHER_TABLE)
    assert symptoms(low, scenario) == symptoms(high, scenario) == expected


@pytest.mark.parametrize(("total", "strain"), [(19, 1), (55, 2), (82, 4), (100, 2)])
def test_with_no_defense_shield_rows_give_strain(total, strain):
    assert symptoms(total, wounding(b_defense=0)) == {"strain": strain}


@pytest.mark.parametrize(("total", "fore", "port"), [(19, 2, 2), (55, 2, 1), (82, 0, 1), (100, 0, 0)])
def test_which_zones_each_shield_row_strips(total, fore, port):
    scenario = wounding(b_silhouette=5, b_defense={"fore": 3, "port": 2})
    wingman = scenario.get("vehicles.a") | {"side": "a", "approach": "port"}
    scenario, duel = at(total, scenario.set({"vehicles.c": wingman, "c.crew.pilot.actions": ["attack"]}))
    assert [pools(scenario, duel, vehicle=name)[-1].count("k") for name in "ac"] == [fore, port]


@pytest.mark.parametrize(
    ("total", "changes", "armor"),
    [(100, {}, 20), (100, {"b_defense": 0}, 19), (37, OTHER_TABLE, 0), (54, OTHER_TABLE, 0), (127, OTHER_TABLE, 0)],
)
def test_rows_that_take_armor(total, changes, armor):
    scenario, duel = at(total, wounding(a_pilot_agility=9, b_hull=1000, **changes))
    assert set(told(scenario, "damage", "armor", duel, target="b")) == {armor}


@pytest.mark.parametrize(("total", "changes", "strain"), [(10, {}, 1), (18, OTHER_TABLE, 3)])
def test_rows_that_strain_the_crew(total, changes, strain):
    for threshold, paid in (strain + 2, [2]), (strain + 1, []):
        listed = ["evade", {"do": "aim", "pay": "strain"}]
        scenario, duel = at(total, wounding(b_does=listed, b_pilot_strain=threshold, **changes))
        assert told(scenario, "second maneuver", "strain", duel) == paid


@pytest.mark.parametrize(("total", "boosts"), [(72, True), (73, False), (81, False)])
def test_power_fluctuations_bar_strain_by_choice(total, boosts):
    scenario, duel = at(total, wounding(b_does=["boost shields"]))
    assert any(taken(scenario, duel, "b")) == boosts


@pytest.mark.parametrize("total", [134, 138])
@pytest.mark.parametrize(
    ("changes", "out"),
    [
        ({"b_hull_trauma": 5, "b_system_strain": 50}, []),
        ({"b_hull_trauma": 6}, [1]),
        ({"b_system_strain": 51}, [1]),
        ({"b_hull_trauma": 6, "options": {"halving_rounds": "up"}}, []),
    ],
)
def test_destabilized_halves_both_thresholds(total, changes, out):
    assert symptoms(total, wounding(**changes)).get("out", []) == out


def test_top_speed_stays_at_least_1():
    assert symptoms(91, wounding(b_speed=1)) == {}


@pytest.mark.parametrize(
    ("total", "reading", "setbacks"), [(55, "becomes -3", 3), (63, "drops by 3", 2), (127, "becomes -3", 3)]
)
def test_navigation_damaged(total, reading, setbacks):
    options = {"critical_table": "genesys", "poor_handling": reading}
    scenario, duel = at(total, wounding(b_does=["gain the advantage"], b_handling=1, options=options))
    assert pools(scenario, duel, "action", vehicle="b")[0].count("k") == setbacks


@pytest.mark.parametrize(
    ("total", "barred"), [(64, "accelerate"), (109, "decelerate"), (126, "decelerate"), (127, "decelerate")]
)
def test_rows_that_bar_a_change_of_speed(total, barred):
    scenario = wounding(b_does=[barred], b_starting_speed=3, b_hull=1000, **OTHER_TABLE)
    assert not any(taken(*at(total, scenario), "b"))
    assert any(taken(*at(19, scenario), "b"))


@pytest.mark.parametrize(
    ("whom", "aims"), [("pilot", ["gus"]), ("pilot maneuvers", ["pilot", "gus"]), ("everyone", [])]
)
def test_whom_a_ban_on_maneuvers_covers(whom, aims):
    scenario = aboard(wounding(options={"no_maneuvers_for": whom}, max_rounds=1), "b", "gus", "gunner", "aim")
    scenario, duel = at(28, scenario)
    assert told(scenario, "aim", "person", duel) == aims


@pytest.mark.parametrize(
    ("component", "total", "expected"),
    [
        ("engines", 46, {"speed": [4, 5], "against": ["gggppkkk"] * 2 + ["gggrpkkk"] * 2}),
        ("engines", 118, against("gggppkkk") | {"speed": [4]}),
        ("shields", 46, {"against": ["gggrpkk"] * 2 + ["gggrpkkk"] * 2}),
        ("shields", 118, against("gggrpkk")),
        ("bridge", 118, {"fires": []}),  # a small vehicle has none, so its weapon goes
    ],
)
def test_the_attacker_picks_the_component(component, total, expected):
    assert symptoms(total, wounding(a_component=component)) == expected


@pytest.mark.parametrize(("total", "evades"), [(46, [3, 4]), (118, [])])
def test_without_its_bridge_it_has_no_pilot_maneuvers(total, evades):
    scenario, duel = at(total, wounding(a_component="bridge", b_silhouette=5, b_does=["evade", "attack"]))
    assert told(scenario, "action", "round", duel, action="evade") == evades
    assert len(pools(scenario, duel, vehicle="b")) == ROUNDS


def test_by_default_it_is_the_most_damaging_working_weapon():
    guns = {"b.weapons.heavy": {"damage": 9}, "b.weapons.light": {"damage": 1}}
    scenario, duel = at(118, wounding(**guns))
    assert told(scenario, "weapon offline", "weapon", duel) == ["heavy"]
    spent = {"first": "b", "b.weapons.heavy.qualities": ["Limited Ammo 1"], "b.crew.pilot.weapons": ["heavy"]}
    assert told(scenario.set(spent), "weapon offline", "weapon", duel) == ["gun"]


def test_the_d100_is_fair_and_each_earlier_critical_adds_10():
    assert_rate(run(wounding(b_criticals=8, max_rounds=1)), "lost_by_critical.b", 0.27)
    result = run(wounding(b_criticals=8, max_rounds=1))
    assert_rate(result, "breaking_up.b", 0.09)
    assert result["criticals.b"].value == 9


def pluses(shot):
    return [event["total"] - event["d100"] for event in shot.told("critical")]


def test_further_purchases_on_one_hit_add_10_to_one_roll():
    scenario = fight(a_spend=["critical"], a_gun_critical=1)
    assert pluses(example(scenario, lambda roll: roll.bought == {"critical": 3})) == [20]


@pytest.mark.parametrize(("further", "expected"), [("next hit", [0, 20]), ("same hit", [20])])
def test_each_hit_can_have_its_own_roll(further, expected):
    linked = {"a_has": ["Linked 1", "Accurate 3"], "options": {"further_criticals": further}}
    scenario = fight(a_spend=["linked", "critical"], a_gun_critical=1, **linked)
    assert pluses(example(scenario, lambda roll: roll.bought == {"linked": 1, "critical": 3})) == expected


def test_rows_can_be_moved_changed_and_added():
    rows = {"Vaporized": {"roll": 100}, "jostled": {"strain": 7}, "gremlins": {"roll": 5, "effects": "weapon lost"}}
    scenario = wounding(options={"star_wars_criticals": rows})
    assert symptoms(100, scenario) == VAPORIZED
    assert symptoms(10, scenario)["strain"] == 7
    assert symptoms(5, scenario) == {"fires": []}
    assert events(*at(5, scenario), "critical")[0]["result"] == "gremlins"


@pytest.mark.parametrize(("damage", "lost"), [(5, "quad"), (4, "gun")])
def test_the_weapon_hit_has_the_highest_base_damage_and_qualities_break_ties(damage, lost):
    quad = {"damage": damage, "qualities": ["Linked 3", "Breach 2"]}
    scenario, duel = at(46, wounding(**{"b.weapons.quad": quad}))
    assert told(scenario, "weapon offline", "weapon", duel) == [lost]
