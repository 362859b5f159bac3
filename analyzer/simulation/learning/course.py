"""The course of learning, from the rules of thumb to a fight's tactics. Nothing in it depends on the clock."""

from collections.abc import Mapping
from typing import NamedTuple

from analyzer.engine.conduct import Changes
from analyzer.simulation.learning import openings
from analyzer.simulation.learning.bans import Waiting
from analyzer.simulation.learning.ground import choose_ground, grounds_among, scouted, without_idle_moves
from analyzer.simulation.learning.habits import Habits
from analyzer.simulation.learning.lists import Policy
from analyzer.simulation.learning.playoff import Playoff, Rival
from analyzer.simulation.learning.school import School
from analyzer.simulation.learning.tutor import Term, Tutor

# Wandering at first shows a pilot what to do with power that nobody has yet thought of diverting.
FIRST_TERMS = Term(0.07, 0.25, narrows=False), Term(0.07, 0.15), Term(0.08, 0.05)
# These start from all the plans again, since one that was dropped may answer what the other side has learned since.
LATER_TERMS = Term(0.1, 0.12, narrows=False), Term(0.1, 0.05), Term(0.15, afresh=True), Term(0.2)
REFRESHER = Term(0.05, 0.1), Term(0.07)
# Fights that are learned by the hundred get less than this effort, and spend it all on these terms.
BRIEF, BRIEF_TERMS = 0.25, (Term(0.2, 0.2, narrows=False), Term(0.2, 0.1), Term(0.25), Term(0.35))
EXAM, OUTWAITING = Term(0.17), Term(0.06, 0.15)
# If an exam shows so much still to be gained, as by answering the other side's latest change, it is sat again.
UNSETTLED, MOST_EXAMS = 0.002, 4
# So many more stalemates than at the start mean that each side waits for the other to shoot first.
STAND_OFF = 0.05
SCOUTINGS = 2


class Learned(NamedTuple):
    tactics: Changes
    may_wait: int = Waiting.AT_WILL
    left_to_gain: Mapping[str, float] = {}  # by side, the most that another way which it tried gains against them


class _Course:
    def __init__(self, school: School, may_wait: int, keeps_habits: bool) -> None:
        offered = [] if keeps_habits else openings.choices(school.fights[0], school.keys)
        self.school, self.grounds = school, grounds_among(offered)
        self.habits = Habits(school, [choice for choice in offered if not (self.grounds and choice.shapes_lists)])
        self.habits.settle()
        self.most_stalemates, self.scouted = school.stock.stalemates + STAND_OFF, list[Changes]()
        if self.grounds:
            choose_ground(school, self.grounds)
        self._start_over(Waiting(may_wait))

    def _start_over(self, may_wait: Waiting) -> None:
        self.may_wait, self.heeded = may_wait, list[Rival]()
        self.playoff = Playoff(self.school.fights[0], lambda tactics: self.school.outcome(tactics).scores)

    def _enrol(self) -> None:
        self.tutor = Tutor(self.school, self.may_wait, self.heeded)

    def _end_stand_off(self) -> None:
        """Who gives in first would be chance, and can be worth tens of points. So there is less waiting for all."""
        self._start_over(Waiting(min(self.tutor.waiting, self.may_wait) - 1))
        self._enrol()
        self.tutor.write_lists()
        self.school.take_stock()
        self._study(REFRESHER)

    def _record(self) -> None:
        self.school.take_up(self.playoff.mended(self.school.tactics, self.heeded))
        self.school.take_stock()
        if self.school.stock.stalemates > self.most_stalemates and self.tutor.waiting and self.may_wait:
            self._end_stand_off()
        else:
            self.playoff.enter(self.school.tactics)

    def _study(self, terms: tuple[Term, ...]) -> None:
        self._enrol()
        self.tutor.study(terms)
        self._record()

    def _scout(self) -> list[Rival]:
        if not self.grounds or self.school.tactics in self.scouted:
            return []
        self.scouted.append(self.school.tactics)
        rivals = scouted(self.school, self.grounds)
        self.playoff.rivals += rivals
        return rivals

    def _review(self) -> bool:
        """Whether the lists must be looked at again, because a habit has changed or another way beats them.

        The other side first practises against such a way. If it still gains after that, it is taken up.
        """
        school = self.school
        rivals = self._scout() if len(self.scouted) < SCOUTINGS else []
        spoilers = [rival for rival in rivals if self.playoff.spoils(rival, school.tactics)]
        threats = self.playoff.threats(school.tactics)
        unanswered = next((rival for rival in threats if rival in self.heeded), None)
        self.heeded += (rival for rival in (*spoilers, *threats) if rival not in self.heeded)
        if unanswered:
            self.heeded.remove(unanswered)
            school.take_up(unanswered.upon(school.fights[0], school.tactics))
            school.take_stock()
        return self.habits.settle() or bool(threats)

    def _examine(self, is_stale: bool, exams: int) -> None:
        for left in reversed(range(exams)):
            is_settled = not is_stale
            if is_stale:
                self._study(REFRESHER)
            elif any(pupil.policy != Policy() for pupil in self.tutor.pupils):
                is_settled = self.tutor.examine(EXAM, UNSETTLED)
            self._record()
            if not left or (is_settled and not self.playoff.threats(self.school.tactics)):
                break
            is_stale = self._review()
        self._scout()  # a late line that costs nothing here may cost much at another range
        self.school.take_up(self.playoff.steadiest())

    def _is_stand_off(self) -> bool:
        self._enrol()
        return (
            self.may_wait == Waiting.AT_WILL and self.tutor.stalemates_if_outwaited(OUTWAITING) > self.most_stalemates
        )

    def whole(self) -> Learned:
        self._study(FIRST_TERMS)
        self._review()
        self._study(LATER_TERMS)
        self.habits.reopen()
        self._examine(self._review(), MOST_EXAMS)
        if self._is_stand_off():
            self._end_stand_off()
            self._examine(False, 1)
        tactics = without_idle_moves(self.school, self.grounds, self.playoff) if self.grounds else self.school.tactics
        return Learned(tactics, self.may_wait, self.playoff.left_to_gain(tactics))

    def brief(self) -> Learned:
        self._study(BRIEF_TERMS)
        if self._is_stand_off():
            self._end_stand_off()
        return Learned(self.school.tactics, self.may_wait)


def course(school: School, may_wait: int = Waiting.AT_WILL, keeps_habits: bool = False) -> Learned:
    taken = _Course(school, may_wait, keeps_habits)
    return taken.brief() if school.effort < BRIEF else taken.whole()
