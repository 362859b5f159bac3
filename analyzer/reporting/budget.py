"""How many duels a report plays. The number depends on the size of the fight, never on the speed of the machine."""

from typing import Any, NamedTuple

from analyzer.scenario.base import Scenario
from analyzer.simulation.runner import Runner
from analyzer.studies.bench import people_in
from analyzer.studies.study import Framed, Study

# All of a report's studies together play about this many duels, and a small fight so many more for each person fewer.
DUELS, MORE_FOR_FEW = 5_000_000, 40_000_000
USUAL_VARIANTS, VARIANTS_A_SEAT = 200, 20
FEWEST, MOST = 1_000, 100_000
# With more seats than this, their stats and actions are too many to try for a report.
MOST_SEATS = 12


class Player(NamedTuple):
    """Plays a report's studies. `duels` is what the user asked for, if anything."""

    runner: Runner
    duels: int | None

    def study(self, framed: Framed[...], *arguments: Any, duels: int, **keywords: Any) -> Study:
        study = framed.study(*arguments, duels=self.duels or duels, runner=self.runner, **keywords)
        self.go_on()
        return study

    def go_on(self) -> None:
        """Half a report would mislead, so Ctrl-C gives none."""
        if self.runner.interrupted:
            raise KeyboardInterrupt


def rounded(duels: float, most: int = MOST) -> int:
    steps = (int(digit * 10**power) for power in range(3, 7) for digit in (1, 1.5, 2, 3, 4, 5, 7))
    return max([FEWEST, *(step for step in steps if step <= min(duels, most))])


def in_all(scenario: Scenario) -> float:
    return DUELS + MORE_FOR_FEW / people_in(scenario)


def seats_in(scenario: Scenario, keys: list[str]) -> int:
    return sum(len(scenario.vehicles[key].crew) for key in keys)


def for_a_variant(scenario: Scenario) -> int:
    seats = min(seats_in(scenario, list(scenario.vehicles)), MOST_SEATS)
    return rounded(in_all(scenario) / (USUAL_VARIANTS + VARIANTS_A_SEAT * seats + len(scenario.variants)))


def leading(scenario: Scenario) -> str:
    """The vehicle that a report looks at most closely: the first with a PC, or else the first."""
    return next((unit.key for unit in scenario.units if unit.vehicle.has_pc), scenario.units[0].key)
