"""Declared d6 qualities: triggers, conditions and ratings."""

import pytest

from tests.d6.rig import deals, expect, fight, gun, meets, pilot, ship, sniper, told, twin_sniper, wreck

HARDER = {"trigger": "on a hit", "effect": {"damage": 2}}


def having(quality, red, blue=None, rounds=1, **setting):
    return fight(rounds, red=red, blue=blue or ship(), homebrew={"qualities": {"It": quality}}, **setting)


def shooter(damage=1):
    return ship(gun=gun(damage, "it"), ace=pilot("attack", mec=3))


def test_before_the_roll_changes_this_attack_only():
    red = ship(a=gun(1, "it"), b=gun(), ace=pilot("attack", mec=4))
    quality = {"trigger": "before the roll", "effect": [{"attack": "1D"}, {"defense": -2, "on": "target"}]}
    deals(having(quality, red, ship(defense=18)), meets(5, 16) + meets(4, 18))


def test_on_a_hit_changes_this_hit_or_if_it_lasts_the_later_ones():
    red = twin_sniper(gun(10, "it"), gun(10))
    assert told(having(HARDER, red), "damage", "damage") == [12, 10]
    lasting = {"trigger": "on a hit", "effect": {"damage": 2, "until": "end of turn"}}
    assert told(having(lasting, red), "damage", "damage") == [10, 12]


def test_on_a_miss_helps_the_next_attack():
    plain, helped = meets(3, 12), meets(3, 8)
    scenario = having({"trigger": "on a miss", "effect": {"attack": 4}}, shooter(), ship(defense=12), 2)
    deals(scenario, plain + plain * plain + (1 - plain) * helped)


@pytest.mark.parametrize(("armor", "left"), [(9, 903), (10, 900)])
def test_on_damage_needs_some_to_get_past_armor(armor, left):
    scenario = having(
        {"trigger": "on damage", "effect": {"resolve": 3}}, sniper(10, "it", damage_taken=100), ship(armor=armor)
    )
    expect(scenario, {"resolve_left.red": left})


def test_on_being_hit_changes_that_hit_and_can_strike_back():
    quality = {
        "trigger": "on being hit",
        "effect": [{"armor": 3}, {"damage": -1, "on": "target"}, {"resolve": -2, "on": "target"}],
    }
    expect(having(quality, sniper(10), ship(qualities=["it"])), {"damage.red": 6, "resolve_left.red": 998})


def test_turn_start():
    quality = {"trigger": "turn start", "effect": [{"resolve": 2}, {"resolve": -1, "on": "target"}]}
    scenario = having(quality, ship(damage_taken=5, qualities=["it"]), rounds=4)
    expect(scenario, {"resolve_left.red": 1000, "resolve_left.blue": 996})


def test_a_vehicles_own_quality_works_for_all_its_weapons():
    deals(having(HARDER, twin_sniper(gun(10), gun(10), qualities=["it"])), 24)


@pytest.mark.parametrize(("written", "damage"), [("it", 12), ("It 3", 16), ("it 0", 10)])
def test_its_rating_is_its_rank(written, damage):
    deals(having({"trigger": "on a hit", "effect": {"damage": "2 x rank"}}, sniper(10, written)), damage)


def test_a_margin():
    deals(having(HARDER | {"margin": 4}, shooter(), ship(defense=9)), meets(3, 9) + 2 * meets(3, 13))


@pytest.mark.parametrize(
    ("condition", "blue", "setting", "works"),
    [
        ({"within": "close"}, ship(), {}, False),
        ({"within": "close"}, ship(), {"range": "close"}, True),
        ({"beyond": "medium"}, ship(), {}, False),
        ({"beyond": "medium"}, ship(), {"range": "long"}, True),
        ({"scale": "tank"}, ship(), {}, False),
        ({"scale": ["speeder", "tank"]}, ship(scale="tank"), {}, True),
        ({"target_downed": True}, ship(), {}, False),
        ({"target_downed": True}, wreck(a=pilot(pc=True)), {}, True),
        ({"target_downed": False}, wreck(a=pilot(pc=True)), {}, False),
        ({"against": "kinetic"}, ship(), {}, False),
        ({"against": ["ion", "energy"]}, ship(), {}, True),
        ({"unless": "Unbreakable"}, ship(qualities=["Unbreakable"]), {}, False),
        ({"unless": "Unbreakable"}, ship(qualities=["Absorptive"]), {}, True),
        ({"when": "damaged"}, ship(), {}, False),
        ({"from_round": 2}, ship(), {}, False),
    ],
)
def test_conditions(condition, blue, setting, works):
    assert told(having(HARDER | condition, sniper(10, "it"), blue, **setting), "damage", "damage") == [10 + 2 * works]


def test_on_being_hit_its_conditions_are_about_the_attacker():
    quality = {"trigger": "on being hit", "against": "kinetic", "scale": "small starship", "effect": {"armor": 4}}
    scenario = having(quality, twin_sniper(gun(10), gun(10, type="kinetic")), ship(scale="tank", qualities=["it"]))
    assert told(scenario, "damage", "armor") == [0, 4]


@pytest.mark.parametrize(("limit", "times"), [("once a turn", "1010"), ("once a fight", "1000"), (3, "1110")])
def test_a_limit(limit, times):
    scenario = having(HARDER | {"limit": limit}, twin_sniper(gun(0, "it"), gun(0, "it")), rounds=2)
    assert told(scenario, "damage", "damage") == [2 * int(used) for used in times]
