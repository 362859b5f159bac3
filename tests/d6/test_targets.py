"""Which enemy a vehicle attacks."""

from tests.d6.rig import fight, gun, ship, sniper, told, twin_sniper


def targets(red, rounds, **blues):
    scenario = fight(rounds, red=red, **{key: blue | {"side": "blue"} for key, blue in blues.items()})
    return " ".join(target for vehicle, target in told(scenario, "attack", "vehicle", "target") if vehicle[:3] == "red")


def test_the_first_enemy_in_the_file_that_is_still_in_the_fight():
    assert targets(sniper(), 4, a=ship(resolve=2), b=ship(resolve=1), c=ship()) == "a a b c"


def test_a_named_enemy_and_then_the_first():
    assert targets(sniper(target="c"), 3, a=ship(), b=ship(), c=ship(resolve=2)) == "c c a"


def test_a_name_may_mean_one_copy_or_all_of_them():
    assert targets(sniper(target="b-2"), 2, a=ship(), b=ship(resolve=1, count=2)) == "b-2 a"
    assert targets(sniper(target="b"), 3, a=ship(), b=ship(resolve=1, count=2)) == "b-1 b-2 a"


def test_the_weakest_has_the_least_resolve_left():
    blues = {"a": ship(resolve=3), "b": ship(resolve=9, damage_taken=8), "c": ship(resolve=2)}
    assert targets(sniper(target="weakest"), 4, **blues) == "b c c a"


def test_the_most_dangerous_has_the_most_damage_at_its_scale():
    blues = {"a": sniper(5, resolve=1), "b": sniper(8, resolve=1), "c": sniper(5, resolve=1, scale="large starship")}
    assert targets(sniper(2, target="most dangerous"), 3, **blues) == "c b a"


def test_weapons_that_nobody_can_fire_in_a_turn_are_no_danger():
    collector = ship(resolve=1, a=gun(5), b=gun(5), c=gun(5), ace=sniper()["crew"]["ace"])
    assert targets(sniper(target="most dangerous"), 2, a=collector, b=sniper(8, resolve=1)) == "b a"


def test_spread_gives_each_attack_to_the_next_enemy_in_turn():
    red = twin_sniper(gun(), gun(), target="spread")
    assert targets(red, 3, a=ship(), b=ship(resolve=1), c=ship()) == "a b c a c a"


def test_a_side_spreads_its_fire_together():
    assert targets(sniper(target="spread", count=2), 2, a=ship(), b=ship(), c=ship()) == "a b c a"


def test_the_nearest():
    blues = {"a": ship(resolve=1, position=3), "b": ship(resolve=1, position=-1), "c": ship(resolve=1, position=2)}
    assert targets(sniper(target="nearest", position=0), 3, **blues) == "b c a"
