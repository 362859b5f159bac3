"""One seat that is learning what to do with its turns, or several gunners who are alike and learn as one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from json import dumps, loads
from math import prod
from typing import Any

import numpy as np

from analyzer import rules
from analyzer.engine.clauses import Lesson
from analyzer.engine.conduct import Sign
from analyzer.engine.declared import SHARE
from analyzer.scenario.base import Scenario
from analyzer.scenario.conditions import Language
from analyzer.scenario.fields import Table, checked, keys_of
from analyzer.scenario.parts import FIRING, Vehicle
from analyzer.scenario.paths import plain
from analyzer.simulation.learning.bans import Ban, Waiting, is_plan, is_waiting
from analyzer.simulation.learning.lists import SURENESS, Evidence, Flags, Policy, Rule
from analyzer.simulation.learning.sparring import WHOLE, Sums

MOST_PLANS, MOST_SITUATIONS, SHORTLIST = 24, 6_000, 6
# What a line must gain its side, as a share of the duels.
PRICE = 0.0008


@lru_cache(maxsize=1 << 10)
def _lesson(
    person: type[Table], lines: str, choices: int, language: Language, signs: tuple[tuple[str, ...], ...]
) -> Lesson:
    nested = keys_of(person)["actions"]
    assert nested
    lesson = Lesson(checked(nested.table, line) for line in loads(lines))
    lesson.choices = choices
    for reached in signs:
        clauses = [language.read(text).clauses[0] for text in reached]
        cuts = [int(c.amount * (SHARE if c.is_share else 1)) + (c.comparison == "above") for c in clauses]
        lesson.signs = [*lesson.signs, (clauses[0], cuts)]
    return lesson


def _levels(sign: Sign) -> int:
    return max(len(sign.cuts), 1) + 1


def _heeded(signs: list[Sign], situations: int) -> list[Sign]:
    """The most telling, as far as they make no more than so many situations."""
    heeded: list[Sign] = []
    for sign in signs:
        if prod(map(_levels, (*heeded, sign))) <= situations:
            heeded.append(sign)
    return heeded


class Pupil:
    """Plan 0 is their list under simple play."""

    def __init__(
        self, scenario: Scenario, key: str, people: list[str], plans: list[list[Any]], signs: list[Sign]
    ) -> None:
        self.key, self.people, self.side = key, people, scenario.side_of(key)
        self.paths = [f"vehicles.{key}.crew.{person}.actions" for person in people]
        self.plans = [plan for number, plan in enumerate(plans) if plan not in plans[:number]][:MOST_PLANS]
        self._language, self.signs = scenario.language, signs
        self.clauses = [text for sign in self.signs for pair in sign.clauses() for text in pair]
        self._reached = tuple(tuple(reached for reached, _ in sign.clauses()) for sign in self.signs)
        self.policy, self.usual = Policy(), self.plans[0]
        self.waiting = Waiting.AT_WILL  # what it is for them to go without an attack
        self.situations = prod(map(_levels, self.signs))
        self._gains, self._noise = (
            np.zeros((self.situations, len(self.plans)), np.int64),
            np.zeros(self.situations, np.int64),
        )
        self._weight = 0.0  # the sum of gains that a plan would show if it won every duel

    @property
    def could_wait(self) -> bool:
        return any(is_waiting(plan, self.usual) for plan in self.plans)

    @property
    def waits(self) -> Waiting:
        used = self.policy.otherwise, *(rule.plan for rule in self.policy.rules)
        return self.waiting if any(is_waiting(self.plans[plan], self.usual) for plan in used) else Waiting.NEVER

    def without_waiting(self) -> Policy:
        kept = tuple(rule for rule in self.policy.rules if not is_waiting(self.plans[rule.plan], self.usual))
        return Policy(kept, 0 if is_waiting(self.plans[self.policy.otherwise], self.usual) else self.policy.otherwise)

    def holding_fire(self) -> Policy:
        """They wait for as long as their most telling sign holds, as that they are aiming."""
        waits = next(number for number, plan in enumerate(self.plans) if is_waiting(plan, self.usual))
        return self.policy._replace(rules=(Rule((0,), waits), *self.policy.rules))

    def start_from(self, lines: list[Any]) -> None:
        """A list that was learned for a like fight, as far as it can be said in this one."""

        def number(plan: list[Any]) -> int | None:
            return self.plans.index(plan) if plan in self.plans else None

        planned = [line for line in lines if is_plan(line)]
        found = [(line["when"].split(" and "), number(line["then"])) for line in planned]
        known = [(when, plan) for when, plan in found if plan is not None and set(when) <= set(self.clauses)]
        self.policy = Policy(
            tuple(Rule(tuple(map(self.clauses.index, when)), plan) for when, plan in known),
            number(lines[len(planned) :]) or 0,
        )

    def lines(self) -> list[Any]:
        """As TOML would hold them."""
        planned = [
            {"when": " and ".join(self.clauses[clause] for clause in rule.clauses), "then": self.plans[rule.plan]}
            for rule in self.policy.rules
        ]
        return [*planned, *self.plans[self.policy.otherwise]]

    def lesson(self, person: type[Table]) -> Lesson:
        planned = self.lines()[: len(self.policy.rules)]
        lines = [*({"when": "never", "then": plan} for plan in self.plans), *planned]
        lines.append({"when": "start", "then": self.plans[self.policy.otherwise]})
        return _lesson(person, dumps(lines), len(self.plans), self._language, self._reached)

    def new_sums(self) -> Sums:
        return np.zeros((self.situations, len(self.plans) + 1), np.int64)

    def forget(self) -> None:
        self._gains, self._noise, self._weight = self._gains * 0, self._noise * 0, 0

    def take_in(self, sums: Sums, weight: float) -> None:
        """Earlier lessons count for less, since everyone played otherwise then."""
        plans = len(self.plans)
        self._gains = self._gains * 5 // 8 + sums[:, :-1] * plans
        self._noise = self._noise * 25 // 64 + sums[:, -1] * plans
        self._weight = self._weight * 5 / 8 + weight * WHOLE

    def evidence(self) -> Evidence:
        seen = np.flatnonzero(self._noise)
        levels = np.unravel_index(seen, [_levels(sign) for sign in self.signs]) if self.signs else ()
        columns: list[Flags] = []
        for level, sign in zip(levels, self.signs, strict=True):
            for cut in range(1, _levels(sign)):
                columns += level >= cut, level < cut
        holds = np.stack(columns, axis=1) if columns else np.zeros((len(seen), 0), bool)
        return Evidence(self._gains[seen].astype(float), self._noise[seen].astype(float), holds, PRICE * self._weight)

    def improve(self, afresh: bool = False) -> float:
        """Returns how much the new list surely gains, as a share of the duels."""
        evidence, old = self.evidence(), self.policy
        self.policy = evidence.improved(old, afresh)
        return max(evidence.gain(self.policy, old, SURENESS), 0) / self._weight

    def shortlist(self) -> None:
        """Go on with only the plans in use, and those that come nearest to being of use somewhere."""
        if len(self.plans) <= SHORTLIST:
            return
        evidence = self.evidence()
        gains = evidence.gains - evidence.gains[np.arange(len(evidence.gains)), evidence.choices(self.policy)][:, None]
        parts = np.column_stack([evidence.holds, np.ones(len(gains))]).T
        spread = np.sqrt(2 * (parts @ evidence.noise))[:, None] + 1
        promise = np.where(spread > spread[-1] / 4, (parts @ gains) / spread, -np.inf).max(axis=0)
        used = {0, self.policy.otherwise, *(rule.plan for rule in self.policy.rules)}
        others = [int(plan) for plan in np.argsort(-promise, kind="stable") if plan not in used]
        kept = sorted([*used, *others[: max(SHORTLIST - len(used), 2)]])
        self.plans, self._gains = [self.plans[plan] for plan in kept], self._gains[:, kept]
        renumbered = tuple(rule._replace(plan=kept.index(rule.plan)) for rule in self.policy.rules)
        self.policy = Policy(renumbered, kept.index(self.policy.otherwise))


def pupils_of(
    scenario: Scenario,
    usual: Scenario,
    key: str,
    ban: Ban | None = None,
    may_wait: Waiting = Waiting.AT_WILL,
    situations: int = MOST_SITUATIONS,
) -> Iterator[Pupil]:
    """`usual` is the scenario as it is played so far."""
    conduct, vehicle = rules.conduct(scenario.rules), usual.vehicles[key]
    alike: dict[str, list[str]] = {}
    for person in scenario.open_seats(key):
        seat = usual.seat(key, person)
        stats = {name: value for name, value in plain(seat.person).items() if name not in ("name", "notes", "weapons")}
        likeness = repr([stats, *(plain(vehicle.weapons[weapon]) | {"name": ""} for weapon in seat.weapons)])
        alike.setdefault(likeness if seat.person.role == "gunner" else person, []).append(person)
    for people in alike.values():
        plans = conduct.plans(usual, key, people[0])
        others = (seat for seat in usual.seats(key) if seat.key not in people and seat.weapons)
        waiting = Waiting.WHILE_OTHERS_FIRE if any(seat.does(*FIRING) for seat in others) else Waiting.AT_WILL
        plans = [plan for plan in plans if waiting <= may_wait or not is_waiting(plan, plans[0])]
        allowed = [ban.obeyed(plan) for plan in plans] if ban and ban.vehicle == key else plans
        pupil = Pupil(scenario, key, people, allowed, _heeded(conduct.signs(usual, key, people[0]), situations))
        pupil.usual, pupil.waiting = plans[0], waiting
        if len(pupil.plans) > 1 or allowed != plans:
            yield pupil


def with_lessons(scenario: Scenario, pupils: Sequence[Pupil]) -> Scenario:
    vehicles = dict(scenario.vehicles)
    for key in dict.fromkeys(pupil.key for pupil in pupils):
        lessons = (
            (person, (*scenario.seat(key, person).weapons,), pupil.lesson(type(vehicles[key].crew[person])))
            for pupil in pupils
            if pupil.key == key
            for person in pupil.people
        )
        vehicles[key] = _taught(vehicles[key], *lessons)
    copy = scenario.model_copy(update={"vehicles": vehicles})
    copy.__dict__.pop("units", None)
    return copy


@lru_cache(maxsize=1 << 10)
def _taught(vehicle: Vehicle, *lessons: tuple[str, tuple[str, ...], Lesson]) -> Vehicle:
    """The very same vehicle for the same lessons, so that it is packed only once."""
    crew = dict(vehicle.crew)
    for person, weapons, lesson in lessons:
        crew[person] = crew[person].model_copy(update={"actions": lesson, "weapons": list(weapons)})
    return vehicle.model_copy(update={"crew": crew})
