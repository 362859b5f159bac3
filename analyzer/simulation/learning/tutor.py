"""Each seat's list, learned by trials: one turn of a duel is given to a plan picked at random."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from analyzer.scenario.base import Scenario
from analyzer.simulation.learning.bans import Waiting
from analyzer.simulation.learning.lists import Policy
from analyzer.simulation.learning.openings import written_in
from analyzer.simulation.learning.playoff import Rival
from analyzer.simulation.learning.pupils import MOST_SITUATIONS, Pupil, pupils_of, with_lessons
from analyzer.simulation.learning.school import BATCH, Outcome, School, outcome_of
from analyzer.simulation.learning.sparring import WHOLE, Pointers, Sparring, Sums, credit

Trials = partial[list[Sums]]
ATTEMPTS = 4
MOST_RIVALS, RIVALS_SHARE = 2, 0.25
# Turns are seldom left to chance in the end: at most one in so many is a trial.
FEWEST_ROUNDS, TRIALS_A_ROUND = 6, 0.7
# Trials price one turn at a time, so a new usual plan, or a change that promises over BOLD, is tried out whole.
# It may fall LEEWAY short.
BOLD, LEEWAY, MOST_APART = 0.02, 0.01, 3
WORTH_OUTWAITING = 0.03


class Term(NamedTuple):
    share: float  # of the course's duels
    wander: float = 0  # the share of all turns that follow a plan picked at random
    afresh: bool = False  # lists that are built from nothing are tried beside those so far
    narrows: bool = True  # plans that show no promise are dropped after it


class Tutor:
    """Plans and signs go by the school's habits so far, and lists start from its lists."""

    def __init__(
        self,
        school: School,
        may_wait: Waiting = Waiting.AT_WILL,
        rivals: Sequence[Rival] = (),
        sides: Sequence[str] = (),
        situations: int = MOST_SITUATIONS,
    ) -> None:
        """The other sides also practise against the latest of the `rivals`. With `sides`, only those learn."""
        self.school, self.rivals, fight = school, rivals, school.fights[0]
        habits = {path: value for path, value in school.tactics.items() if not path.endswith(".actions")}
        usual = written_in(fight, school.usual[0] | habits)
        keys = [key for key in school.keys if not sides or fight.side_of(key) in sides]
        self.pupils = [
            pupil for key in keys for pupil in pupils_of(fight, usual, key, school.ban, may_wait, situations)
        ]
        for pupil in self.pupils:
            if lines := school.tactics.get(pupil.paths[0]):
                pupil.start_from(lines)

    @property
    def waiting(self) -> Waiting:
        return max((pupil.waits for pupil in self.pupils), default=Waiting.NEVER)

    def _taught(self) -> list[Scenario]:
        return [with_lessons(played, self.pupils) for played in self.school.played]

    def _trials(
        self, ring: Sparring, owners: list[int], pointers: Pointers, first: int, duels: int, **practice: int
    ) -> list[Sums]:
        sides = self.school.sides
        bouts = [ring.play(first, duels, pointers, attempt=attempt, **practice) for attempt in range(ATTEMPTS)]
        total, sums = sum(bout.scores for bout in bouts), [pupil.new_sums() for pupil in self.pupils]
        for bout in bouts:
            surprises = ATTEMPTS * bout.scores - total  # over the other attempts, which had the same dice
            for trials, seat in zip(bout.trials, ring.owners, strict=True):
                credit(trials, surprises[sides.index(self.pupils[owners[seat]].side)], sums[owners[seat]])
        return sums

    def _jobs(
        self, fights: Sequence[Scenario], pupils: list[Pupil], pointers: Pointers, duels: float, **practice: int
    ) -> list[Trials]:
        seats = [(self.pupils.index(pupil), (pupil.key, person)) for pupil in pupils for person in pupil.people]
        owners, learners = [number for number, _ in seats], [seat for _, seat in seats]
        rings = [Sparring(with_lessons(fight, pupils), learners) for fight in fights]
        each = max(int(duels) // (ATTEMPTS * len(rings)), 256)
        batches = -(-each // min(2 * BATCH, rings[0].most_duels))
        batches += batches % 2 * (len(rings) == 1 and each >= BATCH // 2)  # for two cores
        batch = each // batches
        return [
            partial(self._trials, ring, owners, pointers, self.school.dice(batch), batch, **practice)
            for ring in rings
            for _ in range(batches)
        ]

    def practise(self, term: Term) -> None:
        school = self.school
        people = sum(len(pupil.people) * school.fights[0].vehicles[pupil.key].count for pupil in self.pupils)
        rounds = max(school.rounds, int(people / TRIALS_A_ROUND), 0 if term.wander else FEWEST_ROUNDS)
        duels, practice = school.duels * term.share, {"rounds": rounds, "wander": int(term.wander * 0x10000)}
        jobs = self._jobs(school.played, self.pupils, school.stock.pointers, duels, **practice)
        played = sum(job.args[-1] for job in jobs)
        for rival in self.rivals[-MOST_RIVALS:]:
            if pupils := [pupil for pupil in self.pupils if pupil.side != rival.side]:
                other = rival.upon(school.fights[0], school.tactics)
                outcome = school.outcome(other)
                share = RIVALS_SHARE * min(school.stock.rounds / outcome.rounds, 1)
                jobs += self._jobs(school.under(other), pupils, outcome.pointers, duels * share, **practice)
        totals = [pupil.new_sums() for pupil in self.pupils]
        for sums in school.spread(jobs, played * ATTEMPTS // len(jobs)):
            for total, own in zip(totals, sums, strict=True):
                total += own
        for pupil, total in zip(self.pupils, totals, strict=True):
            pupil.take_in(total, played * ATTEMPTS * (ATTEMPTS - 1) / rounds)

    def _follow(self, policies: Mapping[Pupil, Policy]) -> None:
        for pupil, policy in policies.items():
            pupil.policy = policy

    def _race(self, side: int, ways: Sequence[Mapping[Pupil, Policy]]) -> list[float]:
        """What the side scores with each of these sets of lists."""
        rings = []
        for way in ways:
            self._follow(way)
            rings.append([Sparring(fight) for fight in self._taught()])
        return [own.mean() / WHOLE for own in self.school.race(rings, side, max(self.school.duels // 400, 1_024))]

    def _try_out(self, side: int, ways: Sequence[Mapping[Pupil, Policy]]) -> None:
        """Take up the first, unless another plays clearly better."""
        first, *others = self._race(side, ways)
        self._follow(ways[int(np.argmax([first + LEEWAY, *others]))])

    def improve(self, afresh: bool = False) -> float:
        """Side by side, against what the others now do. Returns what the changes that are kept surely gain."""
        gained = 0.0
        for number, side in enumerate(self.school.sides):
            old = {pupil: pupil.policy for pupil in self.pupils if pupil.side == side}
            gains = {pupil: pupil.improve(afresh) for pupil in old}
            new = {pupil: pupil.policy for pupil in old}
            if sum(gains.values()) > BOLD or any(new[pupil].otherwise != old[pupil].otherwise for pupil in old):
                boldest = sorted(old, key=lambda pupil: -gains[pupil])[:MOST_APART]
                alone = (old | {one: new[one]} for one in boldest if len(old) > 1 and new[one] != old[one])
                self._try_out(number, [new, old, *alone])
            gained += sum(gain for pupil, gain in gains.items() if pupil.policy != old[pupil])
        return gained

    def study(self, terms: Sequence[Term]) -> None:
        for term in terms if self.pupils else ():
            self.practise(term)
            self.improve(term.afresh)
            for pupil in self.pupils if term.narrows else ():
                pupil.shortlist()
            if any(self.school.stock.pointers.damage):  # a side that now has a chance must play for that instead
                self.write_lists()
                self.school.take_stock()
        self.write_lists()

    def examine(self, term: Term, gain: float) -> bool:
        """Whether less than so much is left to gain, on duels that had no part in finding the lists.

        If so, the lines that those do not bear out are struck out. Otherwise the lists are improved.
        """
        for pupil in self.pupils:
            pupil.forget()
        self.practise(term)
        confirmed = {pupil: pupil.evidence().confirmed(pupil.policy) for pupil in self.pupils}
        if has_passed := self.improve() < gain:
            self._follow(confirmed)
        self.write_lists()
        return has_passed

    def can_gain(self, term: Term, gain: float) -> bool:
        """Whether, after one term, a side has lists that promise so much more, and give it in play.

        If anyone waits, the promise is enough: the better lists may then lead to a stand-off.
        """
        waits = self._waiters()
        if self.pupils:
            self.practise(term)
        for number, side in enumerate(self.school.sides):
            old = {pupil: pupil.policy for pupil in self.pupils if pupil.side == side}
            if sum(pupil.improve() for pupil in old) >= gain:
                after, before = self._race(number, [{pupil: pupil.policy for pupil in old}, old])
                if waits or after - before >= gain:
                    return True
            self._follow(old)
        return False

    def _waiters(self) -> list[Pupil]:
        return [pupil for pupil in self.pupils if pupil.waits == Waiting.AT_WILL]

    def could_outwait(self) -> list[Pupil]:
        """Those who face somebody that waits, and who could wait in turn."""
        return [
            pupil for pupil in self.pupils if pupil.could_wait and any(w.side != pupil.side for w in self._waiters())
        ]

    def _outcome(self, policies: Mapping[Pupil, Policy]) -> Outcome:
        now = {pupil: pupil.policy for pupil in self.pupils}
        self._follow(policies)
        fights = self._taught()
        self._follow(now)
        return outcome_of(fights, self.school.spread, BATCH)

    def stalemates_if_outwaited(self, term: Term) -> float:
        """Their share, if those who face somebody that waits hold their own fire, or learn some other answer."""
        waiters, rivals = self._waiters(), self.could_outwait()
        if not rivals:
            return 0
        holding = {pupil: pupil.holding_fire() for pupil in rivals if pupil not in waiters}
        eager = {pupil: pupil.without_waiting() for pupil in waiters}
        stalemates = 0.0
        if (self._outcome({}).scores - self._outcome(eager).scores).max() > WORTH_OUTWAITING:
            stalemates = self._outcome(holding).stalemates - self._outcome(holding | eager).stalemates
        self.practise(term)
        answers = {pupil: pupil.evidence().improved(pupil.policy, False) for pupil in rivals}
        return max(stalemates, self._outcome(answers).stalemates)

    def write_lists(self) -> None:
        theirs = {path for pupil in self.pupils for path in pupil.paths}
        own = {path: p.lines() for p in self.pupils if p.lines() != p.usual for path in p.paths}
        self.school.take_up({path: value for path, value in self.school.tactics.items() if path not in theirs} | own)
