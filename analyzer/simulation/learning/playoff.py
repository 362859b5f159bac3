"""Where sides answer each other in circles, the last answer is no better than the others. So all are kept."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.conduct import Changes
from analyzer.scenario.base import Scenario
from analyzer.simulation.learning.openings import chooser, tactics_of

# A gain of less than this is no reason to prefer other tactics.
LEEWAY, SPOILING = 0.01, 0.1


class Rival(NamedTuple):
    """Another way in which a side could play."""

    side: str
    tactics: Changes

    def upon(self, fight: Scenario, tactics: Changes) -> Changes:
        return {path: value for path, value in tactics.items() if chooser(fight, path) != self.side} | self.tactics


def least(regrets: Sequence[float]) -> int:
    """The first stands unless another is clearly less."""
    return 0 if regrets[0] <= min(regrets) + LEEWAY else regrets.index(min(regrets))


class Playoff:
    """`scores` gives each side's under some tactics, and remembers them."""

    def __init__(
        self, fight: Scenario, scores: Callable[[Changes], NDArray[np.float64]], rivals: Sequence[Rival] = ()
    ) -> None:
        self.fight, self.scores, self.rivals = fight, scores, list(rivals)
        self.history: list[Changes] = []

    def enter(self, tactics: Changes) -> None:
        self.history.append(tactics)
        own = (Rival(side, tactics_of(self.fight, side, tactics)) for side in self.fight.sides)
        self.rivals += (rival for rival in own if rival not in self.rivals)

    def _gains(self, tactics: Changes) -> list[float]:
        """What each rival's side would gain by it."""
        others = ((self.fight.sides.index(rival.side), rival.upon(self.fight, tactics)) for rival in self.rivals)
        return [float(self.scores(other)[side] - self.scores(tactics)[side]) for side, other in others]

    def spoils(self, rival: Rival, tactics: Changes) -> bool:
        """Whether it costs another side much. With more practice, it may then also pay."""
        losses = self.scores(tactics) - self.scores(rival.upon(self.fight, tactics))
        return bool(np.delete(losses, self.fight.sides.index(rival.side)).max() > SPOILING)

    def _best(self, tactics: Changes) -> dict[str, tuple[float, Rival]]:
        best: dict[str, tuple[float, Rival]] = {}
        for gain, rival in sorted(zip(self._gains(tactics), self.rivals, strict=True), key=lambda pair: -pair[0]):
            best.setdefault(rival.side, (max(gain, 0), rival))
        return best

    def threats(self, tactics: Changes) -> list[Rival]:
        """Each side's best other way against these tactics, if that clearly gains. The greatest gain is first."""
        return [rival for gain, rival in self._best(tactics).values() if gain > LEEWAY]

    def left_to_gain(self, tactics: Changes) -> dict[str, float]:
        return {side: gain for side, (gain, _) in self._best(tactics).items()}

    def steadiest(self) -> Changes:
        """Of the tactics so far, those from which a side gains least by going over to another way of its own."""
        latest_first = self.history[::-1]
        if not self.threats(latest_first[0]):
            return latest_first[0]
        return latest_first[least([max(self.left_to_gain(tactics).values()) for tactics in latest_first])]
