import numpy as np
import pytest

from analyzer import InputError
from analyzer.studies import grid
from tests.support import case

FIGHT = case("d6-first-shot")
DAMAGE, MEC = "blue.weapons.laser.damage", "blue.crew.flier.mec"


@pytest.mark.parametrize(
    ("path", "text", "values"),
    [
        ("blue.armor", "2..5", [2, 3, 4, 5]),
        ("Blue.Armor", " 2 .. 3 ", [2, 3]),
        ("blue.resolve", "10..22:5", [10, 15, 20]),
        ("blue.maneuverability", "-2..0", [-2, -1, 0]),
        ("blue.price", "0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("blue.armor", "4, 1,9", [4, 1, 9]),
        ("blue.armor", "4", [4]),
        (DAMAGE, "2D..3D+1", ["2D", "2D+1", "2D+2", "3D", "3D+1"]),
        (DAMAGE, "2d+2..4d+2:1D", ["2D+2", "3D+2", "4D+2"]),
        (DAMAGE, "2D-1..2D+4:2", ["2D-1", "2D+1", "2D+3"]),
        (DAMAGE, "2D,3D+5", ["2D", "3D+5"]),
        (MEC, "2D..4D", ["2D", "3D", "4D"]),
        ("blue.crew.flier.per", "2D..3D", ["2D", "3D"]),
        ("range", "close..Long", ["close", "medium", "long"]),
        ("options.take_over", "true,false", [True, False]),
        ("blue.crew.flier.actions", '["aim", "attack"],[attack]', [["aim", "attack"], ["attack"]]),
        ("blue.weapons.gun", '{ damage = "1D" },{ damage = "2D" }', [{"damage": "1D"}, {"damage": "2D"}]),
    ],
)
def test_values(path, text, values):
    assert grid.axes(FIGHT, f"{path}={text}")[0].values == values


def test_python_values_become_plain():
    values = grid.axes(FIGHT, {"blue.armor": np.arange(3)})[0].values
    assert values == [0, 1, 2]
    assert {type(value) for value in values} == {int}


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ("blue.armour=1..3", "Did you mean armor"),
        ("bleu.armor=1..3", "Did you mean blue"),
        ("blue.armor=5..2", r"empty range. Did you mean 2\.\.5"),
        ("blue.armor=2-5", r"Did you mean 2\.\.5"),
        ("blue.armor=", "has no values"),
        ("blue.armor", "needs a path and its values"),
        ("blue.armor=1..", "not a range"),
        ("blue.armor=1..5:0", "above 0"),
        ("blue.armor=-1..5", "at least 0"),
        ("range=near..long", "Choose from close"),
        (f"{DAMAGE}=2D+5..4D", "List the values"),
        (f"{MEC}=2D..3D+1", "whole dice"),
        ([], "nothing is varied"),
        (["blue.armor=1", "BLUE.armor=2"], "varied twice"),
        (["blue.armor=1..200", "red.armor=1..100"], r"20,000 points \(200 x 100\)"),
        ("blue.armor=1..999999999999999", "999,999,999,999,999 points"),
        ({"blue.armor": range(10**30)}, "the limit is 10,000"),
    ],
)
def test_mistakes(vary, message):
    with pytest.raises(InputError, match=message):
        grid.axes(FIGHT, vary)
