"""Exact odds, against icepool and against the kernel."""

import pytest
from icepool import Die, d6

import analyzer
from tests.d6.rig import crew, expect, fight, gun, meets, pilot, ship


def rows(scenario):
    return analyzer.odds(scenario).to_dict("records")


def test_an_attack_against_icepool():
    red = ship(scale="speeder", maneuverability=1, gun=gun("3D+1", "Explosive"), ace=pilot("attack", mec=4, gunnery=2))
    (row,) = rows(fight(red=red, blue=ship(armor=3, defense=14), range="long"))
    landed = (3 @ d6.explode(depth=15) + 1).map(lambda rolled: max(rolled // 2 - 3, 0))
    damage = (3 @ d6 + 3 >= 14).if_else(landed, Die([0]))
    assert row["success"] == pytest.approx(meets(3, 11))
    assert [row["damage"][n] for n in range(15)] == pytest.approx([damage.probability(n) for n in range(15)])
    assert row["mean damage"] == pytest.approx(damage.mean())


def test_each_crew_check_against_icepool():
    hand = crew("jury-rig", "adjust deflectors", "divert power", tec=4, dex=2, mec=5, vehicles=3)
    found = {
        row["what"]: (row["success"], row["while Downed"]) for row in rows(fight(red=ship(hand=hand), blue=ship()))
    }
    dice = {"jury-rig": 4, "adjust deflectors": 2, "divert power": 5}
    assert found == {name: pytest.approx((meets(n, 12), meets(n, 17))) for name, n in dice.items()}


@pytest.mark.parametrize(
    "qualities", [[], ["Explosive"], ["Piercing"], ["Double"], ["Scope"], ["Auto-Fire 2", "Explosive", "Double"]]
)
@pytest.mark.parametrize(
    ("defences", "setting"),
    [
        ([], {}),
        (["Energy Shield", "Absorptive"], {"range": "long", "piercing_halves": "everything"}),
        (["Unbreakable"], {"range": "extreme", "scale_order": "after armor", "minimum_damage": 1}),
    ],
)
@pytest.mark.parametrize("actions", [["attack"], ["aim", "attack"]])
def test_odds_agree_with_the_first_attack_of_a_duel(qualities, defences, setting, actions):
    red = ship(scale="large starship", gun=gun("2D+1", *qualities), ace=pilot(*actions, mec=4, per=4, gunnery=2))
    scenario = fight(red=red, blue=ship(armor=9, defense=13, qualities=defences), **setting)
    row = rows(scenario)[-1]
    expect(scenario, {"hit_rate.red": row["success"], "damage.red": row["mean damage"]})
