"""From conditions, plans and choices of target to the records that a kernel tests."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from math import ceil, floor
from typing import Any, NamedTuple

from analyzer.engine import declared as d
from analyzer.engine.chance import label
from analyzer.engine.conditions import HUGE
from analyzer.engine.declared import Bound, Preference, Test, When
from analyzer.engine.state import OUT, Vehicle
from analyzer.lanes.layout import place
from analyzer.lanes.vectors import SHORT_MOST
from analyzer.scenario import parts
from analyzer.scenario.conditions import HAS, Clause, Language, Of, bare

POLICIES = dict(zip(parts.TARGETING, (d.FIRST, d.WEAKEST, d.MOST_DANGEROUS, d.SPREAD, d.NEAREST), strict=True))


class Reading(NamedTuple):
    code: int
    argument: int = 0


READINGS = {
    "always": Reading(d.ALWAYS),
    "round": Reading(d.ROUND),
    "range": Reading(d.RANGE),
    "in range": Reading(d.IN_RANGE),
    "health": Reading(d.HEALTH),
    "fleeing": Reading(d.ROW, place(Vehicle, "fleeing")),
    "out": Reading(d.STATUS, OUT),
    "progress": Reading(d.PROGRESS),
    "damage": Reading(d.DAMAGE),
    "lethal": Reading(d.LETHAL),
    "failed": Reading(d.FAILED),
    "allies left": Reading(d.ALLIES_LEFT),
    "allies out": Reading(d.ALLIES_OUT),
    "enemies left": Reading(d.ENEMIES_LEFT),
    "enemies out": Reading(d.ENEMIES_OUT),
}


class Lesson(list[Any]):
    """The list of someone who is learning. Its first plans are their `choices`."""

    choices = 0
    signs: Sequence[tuple[Clause, list[int]]] = ()
    __hash__, __eq__ = object.__hash__, object.__eq__  # type: ignore[assignment]


def name_label(name: str) -> int:
    return label("name", bare(name)) or 1


@lru_cache(maxsize=1 << 12)
def _span(clause: Clause, whole: int = 1) -> tuple[int, int]:
    """The whole numbers that pass, before any "not"."""
    amount, far = clause.amount * whole, HUGE if whole <= HUGE else 1000 * whole
    return {
        "below": (-far, ceil(amount) - 1),
        "at most": (-far, floor(amount)),
        "above": (floor(amount) + 1, far),
        "at least": (ceil(amount), far),
        "exactly": (ceil(amount), floor(amount)),
    }[clause.comparison]


class Clauses:
    """Packs the conditions of one vehicle."""

    def __init__(
        self,
        vehicle: parts.Vehicle,
        health: tuple[int, int] | None,
        language: Language,
        readings: Mapping[str, Reading],
        slots_of: Callable[[str], int],
    ) -> None:
        """`health` is its row and its whole, if nothing else goes into it."""
        self.vehicle, self.health, self.language = vehicle, health, language
        self.readings, self.slots_of = {**READINGS, **readings}, slots_of
        self.setting = health, tuple(vehicle.crew), tuple(vehicle.weapons)  # all that a condition takes from it

    def _bound(self, clause: Clause) -> Bound | None:
        if clause.subject or clause.on_target or clause.fact == HAS:
            return None
        (reading, row), whole = self.readings[clause.fact], 1
        if reading == d.HEALTH and self.health:
            row, whole = self.health[0], self.health[1] if clause.is_share else 1
        elif reading not in (d.ROW, d.ROUND):
            return None
        low, high = _span(clause, whole)
        if clause.negated and clause.comparison == "exactly":
            return None
        if clause.negated:
            low, high = (high + 1, HUGE) if low == -HUGE else (-HUGE, low - 1)
        if reading == d.HEALTH:  # it reads as 0 when it is below that
            low, high = (-HUGE if low <= 0 else low), (-HUGE - 1 if high < 0 else high)
        else:
            low, high = (min(max(end, -SHORT_MOST), SHORT_MOST) for end in (low, high))
        return Bound(row=d.THE_ROUND if reading == d.ROUND else row, low=low, high=high)

    def _parts_for(self, clause: Clause) -> Collection[str]:
        """Those aboard whom the clause may name, in place of a vehicle."""
        if clause.fact == "ammunition":
            return self.vehicle.weapons
        return [*parts.ROLES, *self.vehicle.crew] if self._of_people(clause) else ()

    def _of_people(self, clause: Clause) -> bool:
        return clause.fact != HAS and self.language.facts[clause.fact].of == Of.PERSON

    def test(self, clause: Clause, ends: int = d.ENDS_CONDITION) -> Test:
        reading = Reading(d.STANDING, self.slots_of(clause.entry)) if clause.fact == HAS else self.readings[clause.fact]
        is_part = clause.on_target or clause.subject in map(bare, self._parts_for(clause))
        named = bool(clause.subject) and not is_part
        low, high = _span(clause, d.SHARE if clause.is_share else 1)
        return Test(
            whose=d.OF_TARGET if clause.needs_target else d.OF_NAMED if named else d.OWN,
            name=name_label(clause.subject) if named else 0,
            reading=reading.code,
            argument=reading.argument,
            status=d.Status(reading.argument),
            of_people=self._of_people(clause),
            part=name_label(clause.subject) if clause.subject and is_part else d.ANYBODY,
            low=low,
            high=high,
            of_whole=clause.is_share,
            negated=clause.negated,
            ends=ends,
        )

    def when(self, demands: Iterable[str | None]) -> When:
        """All of these must hold."""
        bounds: list[Bound] = []
        tests: list[Test] = []
        for condition in (self.language.read(str(text)) for text in demands if text):
            options = list(condition.options)
            if len(options) == 1:
                quick = {clause: self._bound(clause) for clause in options[0]}
                bounds += filter(None, quick.values())
                options = [tuple(clause for clause, bound in quick.items() if not bound and clause != Clause("always"))]
            for option in filter(None, options):
                tests += (self.test(clause, 0) for clause in option)
                tests[-1].ends = d.ENDS_CONDITION if option is options[-1] else d.ENDS_OPTION
        if len(tests) == 1 and tests[0].reading == d.STATUS and not (tests[0].whose or tests[0].negated):
            return When(bounds=bounds, status=tests[0].status)
        return When(bounds=bounds, tests=tests, needs_target=any(test.whose == d.OF_TARGET for test in tests))

    def _watchful(self) -> bool:
        """Whether its morale goes by more than what stirs a duel: a vehicle going out, or a change of its status."""
        stirring = d.ALWAYS, d.STATUS, d.ALLIES_LEFT, d.ALLIES_OUT, d.ENEMIES_LEFT, d.ENEMIES_OUT
        clauses = *self.vehicle.yield_when.clauses, *self.vehicle.flee_when.clauses
        return any(c.on_target or c.fact == HAS or self.readings[c.fact].code not in stirring for c in clauses)

    def preferences(self, lines: Sequence[parts.Preference]) -> list[Preference]:
        """The first enemy is what is left when no line fits, so it needs none."""
        if len(lines) == 1 and lines[0].pick == "first" and not lines[0].when:
            return []
        return [
            Preference(policy=POLICIES.get(line.pick, d.NAMED), name=name_label(line.pick), when=self.when([line.when]))
            for line in lines
        ]

    def conduct(self) -> dict[str, Any]:
        """The fields of a `Vehicle` that say whom it attacks, and when it comes and goes."""
        vehicle = self.vehicle
        on_its_own = ("round", "always")
        return {
            "target": self.preferences(vehicle.target),
            "watchful": self._watchful(),
            "may_flee": vehicle.may_flee,
            "fleeing": vehicle.flee_when.always,
            "flee_when": self.when([vehicle.flee_when] * vehicle.may_flee),
            "may_yield": not vehicle.yield_when.never,
            "yield_when": self.when([vehicle.yield_when] * (not vehicle.yield_when.never)),
            "arrives": self.when([vehicle.arrives]),
            "comes_anyway": bool(vehicle.arrives)
            and any(all(c.fact in on_its_own for c in option) for option in getattr(vehicle.arrives, "options", ())),
            "has_position": vehicle.position is not None,
        }

    def person(self, index: int, seat: parts.Seat) -> dict[str, Any]:
        """The fields that every rule set's `Person` has, but for their plans."""
        lesson = seat.lines if isinstance(seat.lines, Lesson) else Lesson()
        return {
            "choices": lesson.choices,
            "signs": [d.Sign(test=self.test(clause), cuts=cuts) for clause, cuts in lesson.signs],
            "index": index,
            "label": label("person", seat.key),
            "name": name_label(seat.key),
            "role": name_label(seat.person.role),
            "target": self.preferences(seat.person.target or self.vehicle.target),
        }
