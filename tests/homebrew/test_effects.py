"""What a d6 effect changes, for whom, and for how long."""

import pytest
from icepool import d6

from tests.d6.rig import crew, deals, expect, fight, gun, meets, past, pilot, ship, sniper, told, twin_sniper


def once(effect, red, blue, rounds=1, **setting):
    """Red's `hand` brings the effect about in round 1, before anything else."""
    red = red | {"crew": {"hand": crew("it")} | red["crew"]}
    return fight(rounds, red=red, blue=blue, homebrew={"actions": {"it": {"limit": 1, "success": effect}}}, **setting)


def shooter(**parts):
    return ship(gun=gun(), ace=pilot("attack", mec=3), **parts)


@pytest.mark.parametrize(
    ("amount", "dice", "needed"), [(2, 3, 10), (-2, 3, 14), ("1D", 4, 12), ("-1D+3", 2, 9), ("4D", 5, 12)]
)
def test_attack_by_a_number_or_by_dice_within_the_cap_of_2d(amount, dice, needed):
    deals(once({"attack": amount}, shooter(), ship(defense=12)), meets(dice, needed))


@pytest.mark.parametrize(
    ("amount", "roll"), [(3, 2 @ d6 + 3), ("2D-1", 4 @ d6 - 1), ("-1D", d6), ("-5D+6", 0 @ d6 + 6)]
)
def test_damage_by_a_number_or_by_dice(amount, roll):
    deals(once({"damage": amount}, sniper("2D"), ship(armor=4)), past(roll, 4))


def test_damage_is_added_before_scale():
    deals(once({"damage": 3}, sniper(10), ship(scale="speeder")), 26)


@pytest.mark.parametrize(("amount", "defense"), [(3, 0 @ d6 + 13), (-3, 0 @ d6 + 7), ("1D", d6 + 10), ("-1D", 10 - d6)])
def test_defense_by_a_number_or_by_a_roll(amount, defense):
    deals(once({"defense": amount, "on": "target"}, shooter(), ship(defense=10)), (3 @ d6 >= defense).probability(True))


@pytest.mark.parametrize(("amount", "armor"), [(3, 10), (-3, 4), (-9, 0), ("half", 3), ("1D", 10.5), ("half + 2", 5)])
def test_armor_by_a_number_a_roll_or_half(amount, armor):
    deals(once({"armor": amount, "on": "target"}, sniper(20), ship(armor=7)), 20 - armor)


@pytest.mark.parametrize(("amount", "chance"), [(3, meets(3, 10)), ("1D", meets(4, 13))])
def test_checks_but_not_attacks(amount, chance):
    red = shooter(damage_taken=900, fixer=crew("jury-rig", tec=3, vehicles=2))
    scenario = once({"checks": amount}, red, ship(defense=12), jury_rig_dice=0)
    expect(scenario, {"resolve_left.red": 100 + 2 * chance, "damage.red": meets(3, 12)})


def test_resolve_regained_stops_at_the_maximum():
    expect(once({"resolve": "1D"}, ship(damage_taken=3), ship()), {"resolve_left.red": 1000 - past(3 - d6, 0)})


def test_an_ally_is_the_first_other_vehicle_of_the_side_in_the_fight():
    allies = {"a": sniper(10, side="red"), "b": sniper(20, side="red")}
    scenario = once({"damage": 5, "on": "ally"}, sniper(1), ship(), ties="file order", **allies)
    assert sorted(told(scenario, "damage", "damage")) == [1, 15, 20]


def test_copies_help_each_other():
    red = sniper(1, count=3)
    assert told(once({"damage": 5, "on": "ally"}, red, ship(), ties="file order"), "damage", "damage") == [1, 6, 1]


def hits_by(scenario, attacker, field):
    """One field of each of the attacker's damage rolls."""
    return [value for target, value in told(scenario, "damage", "target", field) if target != attacker]


@pytest.mark.parametrize(
    ("time", "bonuses"),
    [
        ({}, "110000"),
        ({"until": "next attack"}, "100000"),
        ({"until": "end of turn"}, "110000"),
        ({"rounds": 2}, "111100"),
        ({"until": "end of fight"}, "111111"),
    ],
)
@pytest.mark.parametrize(("on", "attacker"), [("self", "red"), ("target", "blue")])
def test_how_long_a_bonus_to_damage_lasts(time, bonuses, on, attacker):
    twin = twin_sniper(gun(0), gun(0))
    assert hits_by(once({"damage": 1, "on": on, **time}, twin, twin, 3), attacker, "bonus") == list(map(int, bonuses))


@pytest.mark.parametrize(
    ("time", "acting_first", "acting_last"),
    [
        ({}, "110000", "001100"),
        ({"until": "hit"}, "100000", "001000"),
        ({"until": "hit or next turn"}, "100000", "001000"),
        ({"until": "end of turn"}, "000000", "000000"),
        ({"until": "end of round"}, "110000", "000000"),
        ({"rounds": 2}, "111100", "001111"),
    ],
)
def test_how_long_a_bonus_to_armor_lasts(time, acting_first, acting_last):
    for first, armor in ("red", acting_first), ("blue", acting_last):
        scenario = once({"armor": 1, **time}, ship(), twin_sniper(gun(), gun()), 3, first=first)
        assert hits_by(scenario, "blue", "armor") == list(map(int, armor))


@pytest.mark.parametrize(("until", "armor"), [("hit", 1), ("hit or next turn", 0)])
def test_a_bonus_until_hit_waits_for_one(until, armor):
    blue = ship(gun=gun(), ace=pilot({"do": "attack", "from_round": 3}, gunnery=50))
    assert hits_by(once({"armor": 1, "until": until}, ship(), blue, 3), "blue", "armor") == [armor]


@pytest.mark.parametrize(("stack", "damage"), [("best", [12, 12, 12]), ("add", [12, 14, 16])])
@pytest.mark.parametrize("sign", [1, -1])
def test_repeats_add_up_or_only_the_best_counts(stack, damage, sign):
    action = {"success": {"damage": 2 * sign, "until": "end of fight", "stack": stack}}
    scenario = fight(3, red=sniper(10, hand=crew("it")), blue=ship(), homebrew={"actions": {"it": action}})
    assert told(scenario, "damage", "damage") == [10 + sign * (dealt - 10) for dealt in damage]


def test_effects_of_different_entries_add_up():
    actions = {"a": {"success": {"damage": 2}}, "b": {"success": {"damage": 3}}}
    deals(fight(red=sniper(10, one=crew("a"), two=crew("b")), blue=ship(), homebrew={"actions": actions}), 15)
