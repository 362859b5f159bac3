"""Each action with a check, and the two barrages."""

import pytest

from tests.genesys.rig import aboard, check, example, expect, fight, pools, rolls, run, taken, told
from tests.support import assert_mean

GAIN = "gain the advantage"


def once(do, **details):
    return {"do": do, "until_round": 1, **details}


def passed(roll):
    return roll.hit


def level(**changes):
    """Speed gives no Piloting upgrades here, so that the difficulty shows plainly."""
    return fight(**{"a_speed": 4, "b_speed": 4, "a_does": [GAIN], "options.piloting_upgrades": [0]} | changes)


@pytest.mark.parametrize(("theirs", "dice"), [(1, 1), (3, 1), (4, 2), (5, 3), (6, 4), (9, 4)])
def test_gain_the_advantage_is_harder_against_the_faster(theirs, dice):
    assert check(level(b_speed=theirs), GAIN).pool == "ggg" + "p" * dice


@pytest.mark.parametrize(
    ("speed", "bad"), [(0, "pp"), (1, "pp"), (2, "pp"), (3, "rp"), (4, "rp"), (5, "rr"), (6, "rr"), (7, "rrp")]
)
def test_speed_upgrades_piloting(speed, bad):
    assert check(fight(a_speed=7, a_starting_speed=speed, b_speed=speed, a_does=[GAIN]), GAIN).pool == "ggg" + bad


@pytest.mark.parametrize(("handling", "dice"), [(2, "gggbbpp"), (-1, "gggppk")])
def test_handling_adds_to_piloting(handling, dice):
    assert check(level(a_handling=handling), GAIN).pool == dice


@pytest.mark.parametrize("unfit", [{"a_speed": 3}, {"a_silhouette": 5}])
def test_gain_the_advantage_needs_a_small_fast_vehicle(unfit):
    assert taken(level(**unfit)) == [[]]


def test_the_advantage_gives_two_upgrades_each_way_and_is_not_gained_twice():
    scenario = level(a_does=[GAIN, "attack"], b_does=["attack"], max_rounds=2)
    assert pools(scenario, check(scenario, GAIN, passed).duel) == ["gggrr", "yygpp", "gggrr"]


@pytest.mark.parametrize(("gains", "after"), [(False, ["gggpp", "gggpp"]), (True, ["gggrr", "yygpp"])])
def test_the_foe_undoes_it_at_1_more_difficulty(gains, after):
    listed = [once(GAIN), "attack"]
    scenario = level(a_does=listed, b_does=listed, max_rounds=2, **{"options.undoing_gains": gains})
    duel = next(duel for duel in range(99) if told(scenario, "check", "passed", duel) == [1, 1])
    assert pools(scenario, duel, "action") == ["gggpp", "gggppp"]
    assert pools(scenario, duel) == after


def repairing(entry="damage control", **changes):
    return aboard(fight(a_strain=10, a_hull=20, **changes), "a", "kit", "crew", entry, intellect=3, mechanics=1)


@pytest.mark.parametrize(
    ("harm", "dice"),
    [
        ({"a_system_strain": 4}, 1),
        ({"a_system_strain": 5}, 2),
        ({"a_system_strain": 10}, 2),
        ({"a_hull_trauma": 9}, 1),
        ({"a_hull_trauma": 10}, 2),
    ],
)
def test_damage_control_is_harder_from_half_the_threshold(harm, dice):
    assert check(repairing(**harm), "damage control").pool == "ygg" + "p" * dice


def test_damage_control_is_hardest_above_the_threshold():
    scenario = repairing(first="b", b_does=["attack"], b_has=["Ion"], b_gun_damage=20)
    assert pools(scenario, example(scenario, passed).duel, "action") == ["yggppp"]


def test_damage_control_removes_a_strain_for_each_success():
    assert_mean(run(repairing(a_system_strain=3)), "strain_left.a", 7 + expect("yggp", lambda s, *_: min(max(s, 0), 3)))


def test_damage_control_repairs_the_hull_once_a_fight():
    scenario = repairing(a_hull_trauma=9, max_rounds=2)
    fails, mended = expect("yggp", lambda s, *_: s < 1), expect("yggp", lambda s, *_: max(s, 0))
    assert_mean(run(scenario), "hull_left.a", 11 + mended * (1 + fails))
    assert_mean(run(scenario.set({"options.hull_repair": "one attempt"})), "hull_left.a", 11 + mended)


@pytest.mark.parametrize(
    ("on", "harm"), [(None, "system strain"), ("strain", "system strain"), ("hull", "hull trauma")]
)
def test_damage_control_sees_to_strain_first_unless_told(on, harm):
    scenario = repairing({"do": "damage control", "on": on}, a_system_strain=3, a_hull_trauma=3)
    assert check(scenario, "damage control", lambda roll: roll.successes == 2).total(harm, "a") == -2


def test_damage_control_is_passed_over_with_nothing_to_repair():
    assert taken(repairing()) == [["attack"]]


def boosting(**changes):
    scenario = fight(**{"first": "b", "b_defense": 1, "max_rounds": 4} | changes)
    return aboard(scenario, "b", "kit", "crew", once("boost shields"), intellect=4)


@pytest.mark.parametrize("successes", [0, 1, 3])
def test_boost_shields_gives_a_defense_for_a_round_for_each_success(successes):
    roll = check(boosting(), "boost shields", lambda roll: roll.successes == successes)
    assert (roll.pool, roll.total("system strain", "b")) == ("ggggppp", 1)
    assert pools(boosting(), roll.duel) == ["gggppkk"] * successes + ["gggppk"] * (4 - successes)


def test_boost_shields_needs_defense_and_keeps_to_the_cap():
    assert taken(boosting(b_defense=0), vehicle="b")[0] == []
    assert pools(boosting(b_defense=4), check(boosting(), "boost shields", passed).duel)[0] == "gggppkkkk"


def test_a_failed_boost_may_cost_nothing():
    scenario = boosting(options={"failed_boost_strains": False})
    assert check(scenario, "boost shields", lambda roll: not roll.hit).total("system strain", "b") == 0
    assert check(scenario, "boost shields", passed).total("system strain", "b") == 1


def test_an_entry_need_not_renew_what_still_stands():
    scenario = boosting(max_rounds=3).set({"b.crew.kit.actions": [{"do": "boost shields", "renew": False}]})
    duel = check(scenario, "boost shields", lambda roll: roll.successes == 2).duel
    assert told(scenario, "action", "round", duel) == [1, 3]


@pytest.mark.parametrize(("successes", "gunners"), [(0, 0), (1, 1), (2, 1), (3, 2)])
def test_fire_discipline_boosts_a_gunner_and_one_more_for_each_two_extra_successes(successes, gunners):
    scenario = aboard(aboard(fight(), "a", "gus", "gunner", "attack"), "a", "hal", "gunner", "attack")
    scenario = aboard(scenario, "a", "kit", "crew", "fire discipline", willpower=4, discipline=1, leadership=2)
    roll = check(scenario, "fire discipline", lambda roll: roll.successes == successes)
    assert roll.pool == "ygggppp"
    assert pools(scenario, roll.duel) == ["gggbpp"] * gunners + ["gggpp"] * (3 - gunners)


def test_fire_discipline_gives_one_gunner_only_one_boost():
    scenario = aboard(fight(max_rounds=2), "a", "kit", "crew", once("fire discipline"), presence=5, leadership=3)
    roll = check(scenario, "fire discipline", lambda roll: roll.successes >= 3)
    assert pools(scenario, roll.duel) == ["gggbpp", "gggpp"]


def test_each_fire_discipline_boosts_the_gunner_anew():
    scenario = aboard(
        fight(max_rounds=3, options={"difficulties": {"fire_discipline": 0}}),
        *("a", "kit", "crew", "fire discipline"),
        presence=10,
        leadership=10,
    )
    assert pools(scenario) == ["gggbpp"] * 3


@pytest.mark.parametrize(("successes", "bad"), [(0, "rr"), (1, "rp"), (2, "pp")])
def test_co_pilot_downgrades_the_pilots_next_piloting(successes, bad):
    scenario = aboard(fight(a_speed=5, b_speed=5, a_does=[GAIN]), "a", "kit", "crew", "co-pilot", agility=4)
    roll = check(scenario, "co-pilot", lambda roll: roll.successes == successes)
    assert pools(scenario, roll.duel, "action") == ["ggggrr", "ggg" + bad]


@pytest.mark.parametrize(("qualities", "first"), [(["Guided 1"], "gggrp"), ([], "gggpp")])
def test_spoof_missiles_upgrades_guided_attacks_for_a_round(qualities, first):
    scenario = aboard(fight(first="b", a_has=qualities, max_rounds=2), "b", "kit", "crew", once("spoof missiles"))
    roll = check(scenario, "spoof missiles", passed)
    assert (roll.pool, pools(scenario, roll.duel)) == ("ggppp", [first, "gggpp"])


def broadside(**changes):
    base = {"a_silhouette": 5, "b_silhouette": 5, "a_does": ["concentrated barrage"], "a_spend": ["barrage"]}
    scenario = fight(**base | changes)
    gun = scenario.get("a.weapons.gun")
    others = {"twin": gun, "stern": gun | {"arcs": "aft"}, "heavy": gun | {"damage": 9}}
    return aboard(
        scenario.set({f"a.weapons.{key}": raw for key, raw in others.items()}), "a", "gus", "gunner", "attack"
    )


def test_a_concentrated_barrage_fires_like_weapons_in_one_arc_as_one_attack():
    assert told(broadside(), "barrage", "weapons") == [3]
    assert told(broadside(), "attack", "person") == ["pilot"]


def test_an_advantage_adds_their_number_to_one_hit():
    scenario = broadside(b_armor=7, a_has=["Linked 1"], a_spend=["barrage", "linked"])

    def damage(s, a, tr, de):
        return (s > 0) * (max(s - 2 + 3 * (a > 0), 0) + (a > 2) * max(s - 2, 0))

    assert_mean(run(scenario), "damage.a", expect("gggpp", damage))


@pytest.mark.parametrize("unfit", [{"a_silhouette": 4}, {"b_silhouette": 4}, {"a_speed": 4}])
def test_a_concentrated_barrage_needs_two_large_vehicles_and_a_low_speed(unfit):
    assert told(broadside(**unfit), "attack", "person") == ["gus"]


def blanket(**changes):
    base = {"first": "b", "b_silhouette": 5, "b_does": [once("blanket barrage")], "b_gun_damage": 9, "max_rounds": 2}
    return fight(**base | {"range": "long", "a_armor": 2} | changes)


@pytest.mark.parametrize(("successes", "advantage", "bad"), [(0, 2, "pp"), (1, 1, "rp"), (1, 2, "rr")])
def test_a_blanket_barrage_upgrades_small_attackers_until_its_next_turn(successes, advantage, bad):
    roll = check(blanket(), "blanket barrage", lambda r: (r.successes, r.advantage) == (successes, advantage))
    assert (roll.pool, pools(blanket(), roll.duel)) == ("gggpp", ["ggg" + bad, "gggpp"])
    assert pools(blanket(a_silhouette=5), roll.duel)[0] == "gggppp"


@pytest.mark.parametrize(
    ("advantage", "despairs", "rounding", "trauma"), [(-3, 0, "up", 3), (-2, 0, "down", 2), (-1, 1, "up", 7)]
)
def test_their_threat_and_despair_are_hits_from_it(advantage, despairs, rounding, trauma):
    scenario = blanket(a_threat=["strain"], options={"blanket_rounding": rounding})
    shot = example(scenario, lambda r: "r" in r.pool and (r.advantage, r.despairs) == (advantage, despairs))
    assert (shot.total("hull trauma", "a"), shot.total("system strain", "a")) == (trauma, advantage % 2)


@pytest.mark.parametrize("unfit", [{"b_silhouette": 4}, {"b_speed": 4}])
def test_a_blanket_barrage_needs_a_large_slow_vehicle(unfit):
    assert not rolls(blanket(**unfit), kind="action")
