"""Reading a Genesys scenario: paths, mistakes, warnings and defaults."""

import pytest

from analyzer.errors import InputError
from analyzer.rules.genesys import tables, words
from analyzer.rules.genesys.options import Options
from analyzer.scenario import describe
from tests.genesys.rig import aboard, fight, taken
from tests.support import ROOT


def test_defense_is_one_number_to_get_and_set():
    scenario = fight(a_defense={"fore": 1, "aft": 2}, b_defense={"fore": 2, "port": 1}, b_silhouette=5, b_facing="port")
    assert [scenario.get(path) for path in ("a.defense", "b.defense", "b.defense.fore")] == [2, 1, 2]
    assert scenario.set({"b.defense": 3}).set({"b.defense.aft": 0}).vehicles["b"].zones == {
        "fore": 3,
        "aft": 0,
        "port": 3,
        "starboard": 3,
    }


def test_the_rules_own_spellings_are_accepted():
    gun = fight(a_gun_skill="Ranged (Heavy)", a_gun_scale="Planetary").vehicles["a"].weapons["gun"]
    assert (gun.skill, gun.scale) == ("ranged_heavy", "vehicle")


def test_defaults_can_be_read_by_path():
    scenario = fight(a_strain=None, a_spend=None)
    assert scenario.get("a.strain") == 1000
    assert scenario.get("a.spend")[0] == scenario.get("a.crew.pilot.spend")[0] == "blast"
    assert scenario.get("a.crew.pilot.brawn") == 2
    assert scenario.get("a.crew.pilot.free_maneuvers") == ["aim", "evade"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"a_resolve": 3}, "belongs to the d6 rules"),
        ({"a_pilot_mec": 3}, "belongs to the d6 rules"),
        ({"a_defense": "1/1"}, "fore = 1, aft = 0"),
        ({"a_gun_damage": "2D"}, "whole number"),
        ({"a_spend": ["linkd"]}, "Did you mean linked"),
        ({"a_spend": ["strain"]}, "Put it in `threat`"),
        ({"a_threat": ["strain", "Strain"]}, "a second time"),
        ({"a_has": ["Linked"]}, "needs a rating"),
        ({"a_has": ["Massive 1"]}, "vehicle's own"),
        ({"a_has": ["Stun Damage"]}, "not a quality"),
        ({"a_massive": 1}, "Massive 1"),
        ({"a_pilot_qualities": ["Linked 1"]}, "only Adversary"),
        ({"a_pilot_qualities": ["Adversary"]}, "only Adversary"),
        ({"a_pilot_qualities": ["Adversary 1"], "a_pilot_adversary": 2}, "Keep one"),
        ({"a_does": ["defend"]}, "not a Genesys action"),
        ({"a_does": ["co-pilot"]}, "only for the role"),
        ({"a_does": [{"do": "attack", "pay": "strain"}]}, "only for a maneuver"),
        ({"a_does": [{"do": "aim", "by": 2}]}, "only for accelerate and decelerate"),
        ({"a_does": [{"do": "angle deflectors", "to": "port"}]}, "only fore and aft"),
        ({"a_pilot_free_maneuvers": ["attack"]}, "not a maneuver"),
        ({"a_hull_trauma": 1001}, "above `hull`"),
        ({"a_starting_speed": 3}, "above `speed`"),
        ({"surprised": "c"}, "not a side"),
        ({"options.star_wars_criticals.fire.effects": ["explodes"]}, "cannot be"),
    ],
)
def test_mistakes(changes, message):
    with pytest.raises(InputError, match=message):
        fight(**changes)


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"a_does": ["evade", "aim", "attack"]}, "cannot take attack"),
        ({"a_does": ["stay on target", "attack"]}, "can never take stay on target"),
        ({"a_gun_arcs": "aft"}, "never fires"),
        ({"a_has": ["Vicious 1"]}, "does nothing to vehicles"),
        ({"a_defense": {"port": 1}}, "port and starboard"),
        ({"a_defense": 5}, "above 4"),
        ({"a_facing": "aft"}, "silhouette 5 or more"),
        ({"a_minions": 2, "a_pilot_gunnery": 1}, "minion group"),
        ({"a_silhouette": 5, "a_does": ["concentrated barrage"]}, "never buys barrage"),
    ],
)
def test_warnings(changes, warning):
    assert not describe.warnings(fight(b_does=["attack"]))
    assert any(warning in text for text in describe.warnings(fight(**changes)))


@pytest.mark.parametrize(
    ("changes", "why"),
    [({"b_armor": 30}, "Armor of 30"), ({"a_gun_arcs": "aft"}, "fore arc"), ({"range": "engaged"}, "engaged range")],
)
def test_why_a_vehicle_is_harmless(changes, why):
    assert fight().why_harmless("a", "b") is None
    assert why in fight(**changes).why_harmless("a", "b")


def test_crew_repair_first_and_otherwise_help():
    scenario = aboard(fight(a_defense=1), "a", "kit", "crew", intellect=4, mechanics=2).set(
        {"a.crew.kit.actions": None}
    )
    names = [entry.do for entry in scenario.seats("a")[1].actions]
    assert list(dict.fromkeys(names)) == ["damage control", "boost shields", "fire discipline"]


def test_a_fighters_pilot_aims_and_a_freighters_braces_while_it_has_strain_to_spare():
    assert taken(fight(a_does=None)) == [["aim", "attack"]]
    assert taken(fight(a_does=None, a_silhouette=4)) == [["brace", "attack"]]
    assert taken(fight(a_does=None, a_silhouette=4, a_system_strain=50)) == [["aim", "attack"]]


def test_the_manual_names_every_option_purchase_and_row():
    page = (ROOT / "docs" / "genesys.md").read_text(encoding="utf-8")
    names = (
        *Options.model_fields,
        *words.SPEND,
        *words.THREAT,
        *words.CRITICAL_EFFECTS,
        *tables.STAR_WARS,
        *tables.GENESYS,
    )
    assert [name for name in names if f"`{name}`" not in page] == []


def test_every_option_is_marked_as_a_reading_an_assumption_or_a_house_rule():
    assert len(list(describe.all_rulings(fight().options))) == len(Options.model_fields)
