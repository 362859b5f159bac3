"""Downed, ignoring a Fate, and yielding."""

from fractions import Fraction

import pytest

from tests.d6.rig import PASS, crew, expect, fight, gun, pilot, ship, sniper, told, twin_sniper, wreck

SAFE = {"push_tn": 0}  # nobody dies of a Desperate Push


@pytest.mark.parametrize("forces", [False, True])
def test_the_hit_that_reaches_0_makes_it_downed_and_forces_no_fate(forces):
    scenario = fight(red=sniper(50), blue=ship(resolve=10, helm=pilot(pc=True)), downing_forces_fate=forces)
    expect(scenario, {"downed.blue": 1, "out.blue": 0, "fate.blue": forces, "damage.red": 10})


@pytest.mark.parametrize(("below_zero", "resolve"), [(False, 3), (True, -1)])
def test_resolve_stops_at_0(below_zero, resolve):
    blue = ship(resolve=10, hand=crew("jury-rig", pc=True, vehicles=3))
    assert told(fight(red=sniper(14), blue=blue, resolve_below_zero=below_zero, **PASS), "regains", "resolve") == [
        resolve
    ]


@pytest.mark.parametrize(
    ("person", "options", "out"),
    [({}, {}, 1), ({"pc": True}, {}, 0), ({"significant": True}, {}, 0), ({}, {"npcs_fight_on": True}, 0)],
)
def test_only_a_vehicle_with_a_pc_or_significant_npc_fights_on_at_0(person, options, out):
    blue = ship(resolve=5, gun=gun(), helm=pilot("attack", **person))
    expect(fight(red=sniper(5), blue=blue, **options), {"out.blue": out, "downed.blue": 1, "attacks.blue": 1 - out})


@pytest.mark.parametrize("rank", [0, 1, 3])
def test_a_fate_is_ignored_as_many_times_as_the_helm_rank(rank):
    scenario = fight(5, red=sniper(5), blue=wreck(helm=pilot(pc=True, pilot=rank, drive=6)), **SAFE)
    assert told(scenario, "ignores", "round") == list(range(1, rank + 1))
    assert told(scenario, "fate", "round") == list(range(rank + 1, 6))
    expect(scenario, {"faced_no_allowance.blue.helm": 1, "faced_too_big.blue.helm": 0})


@pytest.mark.parametrize(("resolve", "damage", "forced"), [(10, 5, 0), (10, 6, 1), (11, 5, 0), (11, 6, 1), (12, 6, 0)])
def test_damage_after_armor_above_half_its_resolve_cannot_be_ignored(resolve, damage, forced):
    blue = ship(resolve=resolve, damage_taken=resolve, armor=4, helm=pilot(pc=True, pilot=3))
    expect(fight(red=sniper(damage + 4), blue=blue), {"fate.blue": forced, "faced_too_big.blue.helm": forced})


def test_half_of_the_current_resolve_leaves_nothing_to_ignore():
    expect(fight(red=sniper(1), blue=wreck(helm=pilot(pc=True, pilot=3)), half_resolve="current"), {"fate.blue": 1})


def test_a_crew_may_decline_to_ignore():
    expect(fight(red=sniper(1), blue=wreck(helm=pilot(pc=True, pilot=3)), always_ignore=False), {"fate.blue": 1})


@pytest.mark.parametrize(("uses", "too_big"), [(False, [True]), (True, [True, False])])
def test_a_hit_that_cannot_be_ignored_uses_up_nothing(uses, too_big):
    blue = wreck(helm=pilot(pc=True, pilot=1))
    scenario = fight(red=twin_sniper(gun(6), gun(1)), blue=blue, big_hits_use_ignores=uses, **SAFE)
    assert told(scenario, "fate", "too_big") == too_big


def test_regaining_resolve_ends_downed():
    red = wreck(hand=crew("jury-rig", pc=True, vehicles=1))
    expect(fight(5, red=red, blue=sniper(50), **PASS), {"fate.red": 0})


@pytest.mark.parametrize(("refresh", "rounds"), [(True, []), (False, [2, 3])])
def test_each_spell_of_being_downed_brings_a_new_allowance(refresh, rounds):
    red = wreck(helm=pilot(pc=True, pilot=1), hand=crew("jury-rig", pc=True, vehicles=1))
    scenario = fight(3, red=red, blue=twin_sniper(gun(), gun()), ignores_refresh=refresh, **PASS, **SAFE)
    assert told(scenario, "fate", "round") == rounds


@pytest.mark.parametrize(("event", "round_"), [("downed", 1), ("fate", 3), ("death", 4)])
def test_it_yields_at_the_first_such_event(event, round_):
    """Downed in round 1, one Fate ignored, then a Daring Escape, then a death."""
    doomed = crew(significant=True, fates=["daring escape", "tragic demise"])
    blue = ship(resolve=4, damage_taken=2, yield_when=event, helm=pilot(pc=True, pilot=1), doomed=doomed)
    expect(fight(9, red=sniper(2), blue=blue, **SAFE), {"rounds": round_, "yielded.blue": 1, "win.red": 1})


def test_it_yields_only_once_that_hits_fates_are_resolved():
    blue = wreck(yield_when="fate", helm=pilot(pc=True, escape_used=True))
    expect(fight(red=sniper(6), blue=blue), {"death.blue.helm": Fraction(10, 36), "out.blue": 1})


def test_an_ordinary_npcs_death_does_not_count():
    red = wreck(yield_when="death", gun=gun(), helm=pilot("attack", pc=True, gunnery=50), extra=crew())
    scenario = fight(red=red, blue=sniper(6, resolve=1), first="blue")
    expect(scenario, {"fate.red": 1, "safe_win.red": 1, "clean_win.red": 0})
