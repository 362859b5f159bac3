"""The steps of a turn, and what a person can pay for in one."""

import pytest

from tests.d6.rig import PASS, crew, fight, gun, gunner, pilot, ship, sniper, told
from tests.support import events


def doings(scenario, field=None):
    """What is done, in order, or by whom."""
    acts = [event for event in events(scenario) if event["event"] in ("action", "attack", "aim")]
    return [event[field] if field else event.get("action", event["event"]) for event in acts]


def turn_of(person, **options):
    return doings(fight(red=ship(a=gun(), b=gun(), c=gun(), ace=person), blue=ship(), **options))


def test_crew_act_first_and_then_pilot_and_gunners_together_in_file_order():
    people = {
        "top": gunner("aim"),
        "helm": pilot("defend"),
        "shields": crew("adjust deflectors"),
        "belly": gunner("aim"),
        "power": crew("divert power"),
    }
    assert doings(fight(red=ship(**people), blue=ship()), "person") == ["shields", "power", "top", "helm", "belly"]


@pytest.mark.parametrize(("phase", "armor"), [("own turn", [0, 6]), ("top of round", [6, 6])])
def test_the_crew_may_act_at_the_top_of_the_round(phase, armor):
    scenario = fight(2, red=sniper(), blue=ship(hand=crew("adjust deflectors")), crew_phase=phase, **PASS)
    assert told(scenario, "damage", "armor") == armor


def test_at_the_top_of_the_round_last_turns_effects_end_too():
    scenario = fight(2, red=sniper(), blue=ship(defense=8, helm=pilot("defend", pilot=2)), crew_phase="top of round")
    assert told(scenario, "outcome", "defense") == [8, 8]


@pytest.mark.parametrize(
    ("stats", "listed", "taken"),
    [
        ({}, "attack defend", "attack"),
        ({}, "aim attack", "aim"),
        ({"mec": 4}, "attack defend", "attack attack"),
        ({"mec": 4}, "defend attack", "defend attack"),
        ({"mec": 4}, "aim defend attack", "aim attack"),
        ({"per": 4}, "aim attack", "aim attack"),
        ({"per": 4}, "attack defend aim", "attack aim"),
        ({"mec": 4, "per": 4}, "aim attack defend", "aim attack"),
        ({"mec": 5}, "aim defend", "aim"),
        ({"mec": 6}, "aim defend", "aim defend"),
        ({"mec": 6, "per": 6}, "aim defend attack", "aim defend"),
    ],
)
def test_one_action_and_the_free_ones_but_never_more_than_two(stats, listed, taken):
    assert turn_of(pilot(*listed.split(), **stats)) == taken.split()


def test_the_free_actions_and_the_limit_are_house_rules():
    everything = pilot("aim", "defend", "attack", mec=2, per=2)
    options = {"free_attack_mec": 2, "free_aim_per": 2, "free_defend_mec": 2, "actions_a_turn": 4}
    assert turn_of(everything, **options) == ["aim", "defend", "attack", "attack"]


def test_a_list_is_read_once():
    assert turn_of(pilot("defend", mec=6)) == ["defend"]


def test_an_entry_that_is_not_legal_costs_nothing():
    assert doings(fight(red=ship(hand=crew("jury-rig", "extinguish", "divert power")), blue=ship())) == ["divert power"]


@pytest.mark.parametrize(
    ("condition", "rounds"),
    [
        ({"from_round": 3}, [3, 4, 5]),
        ({"until_round": 2}, [1, 2]),
        ({"when": "damaged"}, [2, 3, 4, 5]),
        ({"below": 0.5}, [4, 5]),
        ({"when": "downed"}, [5]),
        ({"when": "not downed", "from_round": 2}, [2, 3, 4]),
    ],
)
def test_conditions_on_an_entry(condition, rounds):
    """Red starts its turns with 20, 15, 10, 5 and 0 Resolve."""
    red = ship(resolve=20, helm=pilot({"do": "defend", **condition}, pc=True))
    assert told(fight(5, red=red, blue=sniper(5)), "action", "round") == rounds


@pytest.mark.parametrize(
    ("reading", "people"),
    [("crew", ["hand"]), ("crew and gunners", ["guns", "hand"]), ("anyone", ["helm", "guns", "hand"])],
)
def test_who_may_take_crew_actions(reading, people):
    red = ship(helm=pilot("adjust deflectors"), guns=gunner("adjust deflectors"), hand=crew("adjust deflectors"))
    assert doings(fight(red=red, blue=ship(), crew_actions_by=reading), "person") == people


@pytest.mark.parametrize(("mec", "taken"), [(3, ["divert power", "defend"]), (4, ["divert power", "defend", "attack"])])
def test_a_gunners_crew_action_comes_first_and_uses_their_action(mec, taken):
    red = ship(a=gun(), b=gun(), helm=pilot("defend"), guns=gunner("divert power", "attack", mec=mec))
    assert doings(fight(red=red, blue=ship(), crew_actions_by="crew and gunners")) == taken
