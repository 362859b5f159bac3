"""Where sides answer each other in circles, the last answer is no better than the others. So all are kept."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.engine.conduct import Changes
from analyzer.scenario.base import Scenario
from analyzer.simulation.learning.bans import is_plan
from analyzer.simulation.learning.openings import chooser, tactics_of

# A gain of less than this is no reason to prefer other tactics.
LEEWAY = 0.01
# A way that only costs the other side, as by stalling, may pay with more practice. So this share of its harm counts.
SPOILING = 0.1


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

    def _harm(self, rival: Rival, tactics: Changes) -> float:
        losses = self.scores(tactics) - self.scores(rival.upon(self.fight, tactics))
        return float(np.delete(losses, self.fight.sides.index(rival.side)).max())

    def spoils(self, rival: Rival, tactics: Changes) -> bool:
        return self._harm(rival, tactics) * SPOILING > LEEWAY

    def _shorter(self, tactics: Changes, but: str) -> Iterator[tuple[int, Changes]]:
        """Each without one line of a list, with the number of the side whose list that is."""
        for path, lines in tactics.items():
            if path.endswith(".actions") and (side := chooser(self.fight, path)) != but:
                for line in filter(is_plan, lines):
                    yield self.fight.sides.index(side), tactics | {path: [one for one in lines if one is not line]}

    def mended(self, tactics: Changes, rivals: Sequence[Rival]) -> Changes:
        """Without any line that gains next to nothing, but lets one of these spoil the fight. No trial can see that."""
        for rival in (rival for rival in rivals if self.spoils(rival, tactics)):
            for side, shorter in self._shorter(tactics, rival.side):
                is_idle = self.scores(shorter)[side] > self.scores(tactics)[side] - LEEWAY / 2
                if is_idle and not self.spoils(rival, shorter):
                    tactics = shorter
                    break
        return tactics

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

    def weakness(self, tactics: Changes) -> float:
        harm = max(self._harm(rival, tactics) for rival in self.rivals)
        return max(*self.left_to_gain(tactics).values(), harm * SPOILING)

    def steadiest(self) -> Changes:
        """Of the tactics so far, those against which a side does least by going over to another way of its own."""
        latest_first = self.history[::-1]
        if self.weakness(latest_first[0]) <= LEEWAY:
            return latest_first[0]
        return latest_first[least([self.weakness(tactics) for tactics in latest_first])]
