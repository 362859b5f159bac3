"""Initiative, the order aboard, and what a turn can pay for."""

import pytest

import analyzer
from tests.genesys.rig import DICE, aboard, fight, run, taken, told
from tests.support import assert_rate, events

AIM_FOR_STRAIN = {"do": "aim", "pay": "strain"}


def both_fire(**changes):
    return fight(first=None, b_does=["attack"], **changes)


def beats(ours, theirs, tie):
    a, b = (
        sum((DICE[d] for d in p[1:]), DICE[p[0]]).map(lambda v: 100 * v[0] + v[1], star=False) for p in (ours, theirs)
    )
    return (a > b).mean() + tie * (a - b).probability(0)


@pytest.mark.parametrize(("pc", "tie"), [(False, 0.5), (True, 1)])
def test_initiative_goes_by_successes_then_advantage_then_a_pc_then_lot(pc, tie):
    scenario = both_fire(a_pilot_cool=1, b_pilot_presence=3, a_pilot_pc=pc)
    assert_rate(run(scenario), "first_shot.a", beats("yg", "ggg", tie))


@pytest.mark.parametrize("how", [{"a_surprised": True}, {"surprised": "A"}])
def test_the_surprised_roll_vigilance(how):
    scenario = both_fire(a_pilot_cool=1, a_pilot_willpower=4, a_pilot_vigilance=2, b_pilot_vigilance=2, **how)
    assert told(scenario, "roll", "pool")[:2] == ["yygg", "gg"]


def test_the_pilot_rolls_for_the_vehicle_once_a_duel():
    scenario = aboard(both_fire(max_rounds=3), "a", "kit", "crew", presence=5)
    assert told(scenario, "initiative", "vehicle") == ["a", "b"]
    assert told(scenario, "roll", "pool")[0] == "gg"
    assert told(scenario.set({"options.initiative_by": "best aboard"}), "roll", "pool")[0] == "ggggg"


def test_first_gives_a_side_the_first_slots():
    result = run(fight(first="b", b_count=2, b_does=["attack"], a_pilot_cool=5, a_hull=1, b_gun_damage=0))
    assert_rate(result, "first_shot.b", 1)


def test_crew_act_first_then_pilot_and_gunners_in_file_order():
    scenario = aboard(aboard(fight(), "a", "gus", "gunner", "attack"), "a", "kit", "crew", "fire discipline")

    def order(scenario):
        return [event["person"] for event in events(scenario) if event["event"] in ("attack", "action")]

    assert order(scenario) == ["kit", "pilot", "gus"]
    assert order(scenario.set({"options.crew_acts": "in file order"})) == ["pilot", "gus", "kit"]


@pytest.mark.parametrize(
    ("listed", "done"),
    [
        (["aim", "attack"], ["aim", "attack"]),
        (["attack", "evade"], ["attack", "evade"]),
        (["attack", "fire discipline"], ["attack"]),
        (["evade", "aim", "attack"], ["evade", "aim"]),
        (["attack", "evade", "aim"], ["attack", "evade"]),
        (["evade", AIM_FOR_STRAIN, "attack"], ["evade", "aim", "attack"]),
        (["evade", {"do": "aim", "pay": "nothing"}, "attack"], ["evade", "attack"]),
        (["evade", AIM_FOR_STRAIN, AIM_FOR_STRAIN, "aim", "attack"], ["evade", "aim", "attack"]),
    ],
)
def test_a_turn_is_an_action_and_a_maneuver_and_a_second_costs_strain_or_the_action(listed, done):
    assert taken(fight(a_does=listed)) == [done]


@pytest.mark.parametrize(
    ("changes", "turns"), [({}, 5), ({"a_pilot_strain": 5}, 2), ({"options": {"personal_strain": 6}}, 3)]
)
def test_a_person_has_10_strain_to_spend(changes, turns):
    done = taken(fight(a_does=["evade", AIM_FOR_STRAIN, "attack"], max_rounds=7, **changes))
    assert done == [["evade", "aim", "attack"]] * turns + [["evade", "attack"]] * (7 - turns)


def test_a_first_maneuver_costs_no_strain():
    assert taken(fight(a_does=[AIM_FOR_STRAIN, "attack"], a_pilot_strain=0)) == [["aim", "attack"]]


def test_a_small_vehicle_gets_a_second_pilot_maneuver_for_2_system_strain():
    scenario = fight(a_does=["evade", "brace"], max_rounds=2)
    assert taken(scenario) == [["evade", "brace"]] * 2
    assert told(scenario, "system strain", "amount") == [2, 2]


def test_a_large_vehicle_gets_one_pilot_maneuver():
    assert taken(fight(a_does=["evade", "brace", "attack"], a_silhouette=5)) == [["evade", "attack"]]


def test_nobody_strains_their_own_vehicle_out_of_the_fight():
    scenario = fight(a_does=["evade", "brace"], a_strain=3, max_rounds=2)
    assert taken(scenario) == [["evade", "brace"], ["evade"]]
    assert run(scenario.set({"options.strains_past_threshold": True}))["lost_by_strain.a"].value == 1


def test_each_weapon_fires_once_a_round():
    scenario = aboard(fight(max_rounds=2), "a", "gus", "gunner", "attack").set({"a.crew.gus.weapons": ["gun", "gus"]})
    assert told(scenario, "attack", "weapon") == ["gun", "gus"] * 2


def test_attack_fires_the_first_weapon_that_can():
    scenario = fight(a_gun_range="short", **{"a.weapons.far": {"damage": 1}}, a_pilot_weapons=["gun", "far"])
    assert told(scenario, "attack", "weapon") == ["far"]
    assert told(scenario.set({"range": "short"}), "attack", "weapon") == ["gun"]


def test_conditions_on_entries():
    listed = [{"do": "evade", "when": "damaged"}, {"do": "attack", "from_round": 2}]
    assert taken(fight(a_does=listed, max_rounds=2)) == [[], ["attack"]]
    assert taken(fight(a_does=listed, a_hull_trauma=1)) == [["evade"]]


def test_a_vehicle_with_no_crew_gets_ordinary_npcs_who_aim_and_attack():
    scenario = aboard(fight(), "a", "gus", "gunner").set({"a.crew": {}})
    assert told(scenario, "roll", "pool") == ["yggbpp"] * 2
    assert told(scenario.set({"a.single_seat": True}), "attack", "person") == ["pilot"]


def test_an_idle_passenger_changes_nothing():
    scenario = analyzer.load("genesys-starter")
    with_one = aboard(scenario, "freighter", "passenger", "crew")
    assert run(with_one).estimates == run(scenario).estimates
