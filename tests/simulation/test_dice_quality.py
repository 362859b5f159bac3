"""A cheap hash can be wrong by too little for a million duels to show, so this plays a billion."""

import icepool

import analyzer
from analyzer.simulation.runner import Runner, Trial
from tests.support import SIGMAS

DUELS = 10**9
ONE_SHOT = """
rules = "d6"
max_rounds = 1
first = "gun"
[vehicles.gun]
resolve = 1
weapons.laser.damage = "6D"
crew.flier = { role = "pilot", mec = 7, actions = ["attack"] }
[vehicles.drone]
resolve = 23
defense = 25
crew.brain = { role = "pilot", actions = [] }
"""


def test_three_draws_in_one_round_are_fair_and_independent():
    chance = float((7 @ icepool.d6).probability(">=", 25) * (6 @ icepool.d6).probability(">=", 23))
    ((sample,),) = Runner().play([Trial([analyzer.loads(ONE_SHOT)], ["win.gun"])], DUELS)
    assert abs(sample.estimate("win.gun").value - chance) < SIGMAS * (chance * (1 - chance) / DUELS) ** 0.5
