"""A vehicle's Defense, and the Defend action."""

import pytest

from tests.d6.rig import deals, fight, gun, gunner, meets, pilot, ship, sniper, told


def defense_of(blue, **options):
    return told(fight(red=sniper(), blue=blue, **options), "outcome", "defense")[0]


def test_defense_is_6_plus_mec_maneuverability_and_helm_rank_and_armor_does_not_lower_it():
    blue = ship(maneuverability=2, armor=9, helm=pilot(mec="3D", pilot=4))
    assert defense_of(blue) == 15
    assert defense_of(blue, defense_base=8) == 17


@pytest.mark.parametrize(
    ("scale", "rank"),
    [("character", 1), ("speeder", 1), ("tank", 1), ("structure", 1), ("small starship", 5), ("large starship", 5)],
)
def test_the_helm_rank_is_pilot_in_a_starship_and_drive_in_the_rest(scale, rank):
    assert defense_of(ship(scale=scale, helm=pilot(mec=2, pilot=5, drive=1))) == 8 + rank


def test_the_pilot_sets_defense_wherever_they_stand_in_the_file():
    assert defense_of(ship(guns=gunner(mec=6, pilot=6), helm=pilot(mec=2, pilot=1))) == 9


def test_a_given_defense_overrides_the_formula():
    assert defense_of(ship(defense=21, maneuverability=3, helm=pilot(mec=4))) == 21


def defending(shots, rounds=1, actions=("defend",), **options):
    """Blue defends from 8 to 12 before red, with 3D, takes its shots."""
    guns = {f"gun{n}": gun() for n in range(shots)}
    gunners = {f"gunner{n}": gunner("attack", mec=3) for n in range(shots)}
    blue = ship(defense=8, helm=pilot(*actions, pilot=2))
    return fight(rounds, red=ship(**guns, **gunners), blue=blue, first="blue", **options)


@pytest.mark.parametrize(("options", "defense"), [({}, 12), ({"defend_factor": 3}, 14)])
def test_defend_adds_twice_the_helm_rank(options, defense):
    deals(defending(1, **options), meets(3, defense))


def test_defend_ends_only_when_it_turns_a_hit_into_a_miss():
    plain, defended = meets(3, 8), meets(3, 12)
    used_up = plain - defended
    deals(defending(2), defended + used_up * plain + (1 - used_up) * defended)


def test_defend_ends_at_the_vehicles_next_turn():
    deals(defending(1, 2, [{"do": "defend", "until_round": 1}]), meets(3, 12) + meets(3, 8))


def test_defend_lasts_into_the_next_round_for_a_vehicle_that_acts_last():
    scenario = fight(2, red=sniper(), blue=ship(defense=8, helm=pilot("defend", pilot=2)))
    assert told(scenario, "outcome", "defense") == [8, 12]


def test_defending_twice_in_a_turn_adds_nothing():
    scenario = fight(red=sniper(), blue=ship(defense=8, helm=pilot("defend", "defend", mec=6, pilot=2)), first="blue")
    assert told(scenario, "outcome", "defense") == [12]
