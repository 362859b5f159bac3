"""What is filled in where `weapons`, `actions` or the whole crew is left out."""

import pytest

import analyzer
from tests.d6.rig import PASS, fight, gun, ship, told

TWO_GUNS = {"light": gun("2D"), "heavy": gun("4D")}


def person(role, **stats):
    return {"role": role} | stats


def weapons(**parts):
    return {seat.key: seat.weapons for seat in fight(red=ship(**parts), blue=ship()).seats("red")}


def actions(role, parts=None, **stats):
    """In a fight where nobody moves or burns."""
    scenario = fight(red=ship(**parts or {}, a=person(role, **stats)), blue=ship())
    return [str(entry) for entry in scenario.seat("red", "a").actions if entry.do not in scenario.idle_actions]


def test_weapons_that_nobody_lists_are_shared_among_pilot_and_gunners_who_list_none():
    people = {
        "a": person("pilot"),
        "b": person("crew"),
        "c": person("gunner", weapons=["light"]),
        "d": person("gunner"),
    }
    assert weapons(**TWO_GUNS, third=gun("3D"), **people) == {"a": ["heavy"], "b": [], "c": ["light"], "d": ["third"]}


def test_with_too_few_weapons_gunners_come_before_the_pilot():
    assert weapons(only=gun(), a=person("pilot"), b=person("gunner")) == {"a": [], "b": ["only"]}


def test_a_spare_weapon_goes_to_someone_who_can_fire_two():
    found = weapons(**TWO_GUNS, third=gun("3D"), a=person("pilot"), b=person("gunner", mec=4))
    assert found == {"a": ["heavy"], "b": ["third", "light"]}


def test_nothing_goes_to_someone_who_never_attacks():
    assert weapons(**TWO_GUNS, a=person("pilot", actions=["defend"]), b=person("gunner"))["b"] == ["heavy", "light"]


def test_the_strongest_weapon_is_judged_at_its_scale():
    assert weapons(flak=gun("4D", scale="speeder"), cannon=gun("3D"), a=person("pilot")) == {"a": ["cannon", "flak"]}


@pytest.mark.parametrize(
    ("extra", "crew"),
    [({}, {"pilot": ["heavy"], "gunner": ["light"]}), ({"single_seat": True}, {"pilot": ["heavy", "light"]})],
)
def test_a_vehicle_with_no_crew_gets_a_pilot_and_a_gunner_for_each_further_weapon(extra, crew):
    scenario = fight(red={"resolve": 9, "weapons": TWO_GUNS, **extra}, blue=ship())
    assert {seat.key: seat.weapons for seat in scenario.seats("red")} == crew
    assert [scenario.get(f"red.crew.pilot.{key}") for key in ("mec", "tec", "gunnery", "drive", "pc")] == [
        3,
        3,
        2,
        2,
        False,
    ]


@pytest.mark.parametrize(
    ("role", "stats", "listed"),
    [
        ("pilot", {"mec": 4}, ["attack", "defend"]),
        ("pilot", {"per": 4}, ["aim", "attack", "defend"]),
        ("pilot", {"mec": 4, "per": 4}, ["attack", "defend"]),
        ("pilot", {"mec": 6, "per": 4}, ["attack", "defend"]),
        ("gunner", {}, ["attack"]),
        ("gunner", {"mec": 4}, ["aim", "attack"]),
    ],
)
def test_pilots_and_gunners_attack_and_use_their_free_actions(role, stats, listed):
    assert actions(role, {"gun": gun()}, pilot=2, gunnery=2, **stats) == listed


def test_a_second_attack_comes_before_aim():
    assert actions("gunner", TWO_GUNS, mec=4, per=4, gunnery=2) == ["attack"]


@pytest.mark.parametrize(
    ("stats", "listed"),
    [
        ({"tec": 2, "vehicles": 2}, []),
        ({"tec": 4, "vehicles": 3, "dex": 4, "pc": True}, ["jury-rig (when downed)"]),
        ({"tec": 5, "vehicles": 5}, ["jury-rig"]),
    ],
)
def test_crew_repair_when_that_is_worth_it_and_otherwise_protect(stats, listed):
    assert actions("crew", **stats) == [*listed, "adjust deflectors"]


def test_a_pilot_out_of_reach_dashes_first_and_then_takes_the_free_attack():
    red = ship(gun=gun(range="medium"), a=person("pilot", mec=4))
    assert told(fight(red=red, blue=ship(), range="extreme", **PASS), "attack", "zone") == [1]


@pytest.mark.parametrize(("tec", "rank"), [(2, 2), (3, 2), (4, 4), (5, 5)])
def test_the_default_for_crew_is_within_3_points_of_the_better_simple_list(tec, rank):
    """It is a rule of thumb that knows nothing of the foe, and at 4D+4 the two lists are nearly equal."""
    boat = ship(resolve=24, armor=3, gun=gun("3D+2"), ace=person("pilot", mec=3, pilot=2, gunnery=2))
    boat["crew"]["hand"] = person("crew", dex=3, tec=tec, vehicles=rank)
    scenario = fight(50, red=boat, blue=boat, first=None)
    for listed in ["adjust deflectors"], ["jury-rig", "adjust deflectors"]:
        rival = scenario.set({"blue.crew.hand.actions": listed})
        assert analyzer.run(rival, 50_000)["win.red"].value > 0.47
