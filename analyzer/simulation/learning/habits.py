"""Choices that last the whole fight, settled by racing them on the same dice."""

from collections.abc import Sequence

import numpy as np

from analyzer.simulation.learning.lists import SURENESS
from analyzer.simulation.learning.openings import Choice, changed
from analyzer.simulation.learning.school import School
from analyzer.simulation.learning.sparring import WHOLE, Sparring

# What a habit must gain, as a share of the duels. One that surely loses HOPELESS is not tried again.
PRICE, HOPELESS = 0.003, 0.03
MOST_RACING, MOST_CHANGES = 6, 4


class Habits:
    def __init__(self, school: School, offered: Sequence[Choice], price: float = PRICE) -> None:
        self.school, self.offered, self.price = school, offered, price
        self._ruled_out: list[Choice] = []

    def _rings(self, choice: Choice) -> list[Sparring] | None:
        fights = [changed(played, choice.upon(self.school.tactics)) for played in self.school.played]
        return [Sparring(fight) for fight in fights if fight] if all(fights) else None

    def _promising(self, side: int, offered: list[Choice]) -> list[Choice]:
        """Those that surely gain, the best first. A first few duels drop those that plainly cannot."""
        school = self.school
        now, duels = [Sparring(played) for played in school.played], max(school.duels // 400, 1_024)
        racing = [(choice, rings) for choice in offered if (rings := self._rings(choice))]
        racing = [(choice, rings) for choice, rings in racing if not all(map(Sparring.is_like, rings, now))]
        found: list[tuple[float, Choice]] = []
        for last in False, False, True:
            if not racing:
                break
            base, *others = school.race([now, *(rings for _, rings in racing)], side, duels)
            undecided = []
            for (choice, rings), scores in zip(racing, others, strict=True):
                change = (scores - base).astype(np.int64)
                gain, error = change.sum() / len(change) / WHOLE, np.sqrt((change**2).sum()) / len(change) / WHOLE
                if gain - (SURENESS if last else 2 * SURENESS) * error > 0 and gain > self.price:
                    found.append((gain, choice))
                elif gain + SURENESS * error < -HOPELESS and not choice.moves:
                    self._ruled_out.append(choice)
                elif gain + error > self.price:
                    undecided.append((gain, choice, rings))
            racing = [pair[1:] for pair in sorted(undecided, key=lambda pair: -pair[0])[:MOST_RACING]]
            duels *= 3
        return [choice for _, choice in sorted(found, key=lambda pair: -pair[0])]

    def reopen(self) -> None:
        self._ruled_out.clear()

    def settle(self) -> bool:
        """Each side in turn takes its best choice, and sees which others still gain. Returns whether any did."""
        school, before = self.school, self.school.tactics
        for number, side in enumerate(school.sides):
            own = [choice for choice in self.offered if choice.side == side and choice not in self._ruled_out]
            for _ in range(MOST_CHANGES):
                own = [choice for choice in own if not choice.holds_in(school.played[0])]
                own = self._promising(number, own) if own else []
                if not own:
                    break
                school.take_up(school.tactics | own[0].upon(school.tactics))
                if own[0].moves:  # it is another fight now
                    self.reopen()
                school.take_stock()
                own = [choice for choice in own if choice.habit != own[0].habit]
        return school.tactics != before
