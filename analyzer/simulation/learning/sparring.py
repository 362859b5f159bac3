"""Practice duels, and what each is worth to each side."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer import rules
from analyzer.engine.choices import PLAN, PLAN_BITS
from analyzer.engine.state import Fight, Practice
from analyzer.lanes import kernel
from analyzer.lanes.layout import place
from analyzer.scenario.base import Scenario
from analyzer.simulation.plan import chosen_metrics, stage
from analyzer.simulation.tables import Wanted, tables_for
from analyzer.simulation.work import Work, new_totals, play_batch, version

Numbers = NDArray[np.int32]
Sums = NDArray[np.int64]
# What a duel is worth: the goal met with no named loss; met with one; and, to a party's foes, a party made to pay.
WHOLE, DEARLY, PARTY_BEATEN, PARTY_PAID = 64, 4, 48, 60
MOST_CELLS, NO_TRIALS = 1 << 21, 1 << 14
SEED = "practice"
_PRACTICE = {name: place(Fight, "practice") + place(Practice, name) for name in Practice.__annotations__}


class Pointers(NamedTuple):
    """By side, the worth of doing all the damage that it could. It guides only a side that hardly ever scores."""

    damage: Sequence[int]
    in_stalemates: bool = False


class Bout(NamedTuple):
    scores: Numbers  # by side and duel
    trials: Numbers  # by learner and duel
    rounds: Numbers
    stalemates: int


class Sparring:
    """One fight, laid out to be played many times. `learners` are vehicles' keys and people's."""

    def __init__(self, scenario: Scenario, learners: Sequence[tuple[str, str]] = ()) -> None:
        program = rules.game(scenario.rules).program(scenario)
        self.scenario, sides = scenario, scenario.sides
        rows, self.owners = [], []
        for number, (key, person) in enumerate(learners):
            index = list(scenario.vehicles[key].crew).index(person)
            for placed in (placed for placed in program.placed if placed.unit.key == key):
                seat = [one.index for one in placed.block.record.crew].index(index)
                rows.append(placed.row("crew", seat, "trial"))
                self.owners.append(number)
        rows += (*(program.row("sides", n, "damage") for n in range(len(sides))), program.row("round"))
        names = [*(f"{kind}.{side}" for kind in ("win", "safe_win") for side in sides), "stalemate"]
        self._stage = stage(program, tables_for(Wanted(tuple(chosen_metrics(program, names)), kept=tuple(rows))))
        self._foes_health = [sum(p.block.record.full_health for p in program.placed if p.unit.side != s) for s in sides]
        parties = {unit.side for unit in scenario.units if unit.vehicle.has_pc}
        self._parties = [number for number, side in enumerate(sides) if side in parties]
        self.most_duels = max(MOST_CELLS // self._stage.columns, 256)  # at once

    def is_like(self, other: "Sparring") -> bool:
        return np.array_equal(self._stage.words, other._stage.words)

    def play(self, first: int, duels: int, pointers: Pointers, **practice: int) -> Bout:
        """`practice` has fields of `Practice`. Without `rounds`, hardly anyone makes a trial."""
        own = self._stage._replace(words=self._stage.words.copy())
        for name, value in ({"rounds": NO_TRIALS} | practice).items():
            own.words[_PRACTICE[name]] = value
        work = Work(self.scenario.rules, version(self.scenario.rules), SEED, [[own]])
        columns, bits = play_batch(work, [own], first, duels, new_totals(work)[0])
        flags = np.unpackbits(bits.view(np.uint8), axis=1, count=duels, bitorder="little")
        sides, learners = len(self._foes_health), len(self.owners)
        wins, safe, stalemates = flags[:sides], flags[sides:-1], flags[-1]
        scores = np.maximum(safe * np.uint8(WHOLE), wins * np.uint8(DEARLY))
        for party in self._parties:
            paid = (wins[party] - safe[party]) * np.uint8(PARTY_PAID)
            for foe in (side for side in range(sides) if side not in self._parties):
                scores[foe] = np.maximum(np.maximum(scores[foe], paid), wins[foe] * np.uint8(PARTY_BEATEN))
        worth = scores.astype(np.int32)
        for side, (weight, health) in enumerate(zip(pointers.damage, self._foes_health, strict=False)):
            if weight:
                done = np.minimum(columns[learners + side, :duels], health) * weight // health
                worth[side] += done if pointers.in_stalemates else done * (1 - stalemates)
        rounds = columns[learners + sides, :duels]
        return Bout(worth, columns[:learners, :duels].copy(), rounds.copy(), int(np.count_nonzero(stalemates)))


@kernel
def credit(trials: Numbers, surprises: Numbers, sums: Sums) -> None:
    """Add up, by situation, each plan's surprises, and in the last column their squares."""
    last = sums.shape[1] - 1
    for duel in range(len(trials)):
        trial = trials[duel]
        if trial:
            surprise = np.int64(surprises[duel])
            sums[trial >> PLAN_BITS, (trial & PLAN) - 1] += surprise
            sums[trial >> PLAN_BITS, last] += surprise * surprise
