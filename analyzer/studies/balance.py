"""What is the smallest change to several stats that meets the goals of one or more fights?

The search plays simple tactics and few duels. Its answer is then played as the files say, on fresh dice. If that
misses, the difference between the two corrects the search, which goes on.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from math import inf
from typing import Any, Literal, NamedTuple

from analyzer.errors import InputError, Stopped
from analyzer.loading.campaigns import Subject, fights_of, with_each
from analyzer.simulation.findings import Finding
from analyzer.simulation.grades import Aim
from analyzer.simulation.result import nothing_done
from analyzer.simulation.runner import Runner, Trial, check_duels
from analyzer.simulation.sample import Sample
from analyzer.studies.check import targets_of
from analyzer.studies.experiment import Outcome, people_in, sensible_duels, stalled, stoppable
from analyzer.studies.goals import Goal, guards, intended, under_simple_play
from analyzer.studies.knobs import Knob
from analyzer.studies.lattice import Lattice, Nearest, Point, Spent, Test
from analyzer.studies.study import Played, Request, Study
from analyzer.text import Estimate

MOST_DUELS, FIRST_LOOK, GROWTH = 200_000, 2_000, 6
# Fights that one search may screen, and that all may between them; and how many answers are tried on fresh dice.
MOST_SCREENED, MOST_IN_ALL, MOST_TRIES = 4_000, 10_000, 8


class Edit(NamedTuple):
    file: str
    path: str
    now: Any
    to: Any


class Met(NamedTuple):
    """A goal of a file. For the metric "grade", levels are hardness: a unit for each grade, from 0 for trivial."""

    file: str
    metric: str
    kind: str
    wanted: str
    is_share: bool
    target_low: float
    target_high: float
    before: Estimate
    level: Estimate
    met: bool
    meaning: str


Kind = Literal["met already", "smallest", "smallest found", "nearest", "out of reach", "conflict", "missed", "stopped"]
Found = Finding[Kind, Met]


@dataclass(frozen=True)
class Balanced(Study[Met]):
    findings: list[Found]
    best: dict[str, Any]
    current: dict[str, Any]
    met: bool
    edits: list[Edit]
    steps: float
    exhaustive: bool
    conflicts: list[list[str]]


class _File:
    """One file's goals, and what is known of them at each setting of the knobs that reach it."""

    def __init__(self, subject: Subject, knobs: Sequence[Knob], extra: Sequence[Goal], search: "_Search") -> None:
        self.subject, self.search, fights = subject, search, fights_of(subject)
        self.knobs = {n: knob for n, knob in enumerate(knobs) if any(fight in fights for fight, _ in knob.places)}
        self.goals = [*(Goal("target", *target) for target in targets_of(subject)), *extra]
        if fights[0].intended or not self.goals:
            self.goals.insert(0, intended(Aim.of(subject)))
        self.simple = under_simple_play(subject)
        self.screened: dict[Point, list[float]] = {}
        self.confirmed: dict[Point, Sample] = {}
        self._corrections: dict[Point, list[float]] = {}

    def start(self, home: Point) -> None:
        self.today = self._play(self.subject, [self.search.duels], "today")
        if self.goals[0].kind == "intended":
            targeted = [goal.measure.metric for goal in self.goals]
            self.goals += (guard for guard in guards(self.today) if guard.measure.metric not in targeted)
        if not any(knob.costs[home[n]] for n, knob in self.knobs.items()):
            self._learn(self._own(home), self.today)

    def _own(self, point: Point) -> Point:
        return tuple(point[n] for n in self.knobs)

    def _changed(self, subject: Subject, own: Point) -> Subject:
        twins = dict(zip(fights_of(self.subject), fights_of(subject), strict=True))
        changes: dict[Any, dict[str, Any]] = {}
        for knob, index in zip(self.knobs.values(), own, strict=True):
            for fight, path in knob.places:
                # A derived stat that is not to change is left to follow the others.
                if fight in twins and (knob.costs[index] or fight.get(path) != knob.now):
                    changes.setdefault(twins[fight], {})[path] = knob.values[index]
        return with_each(subject, changes)

    def _play(self, subject: Subject, looks: Sequence[int], salt: str) -> Sample:
        """It plays on while a goal is too close to call, unless another is clearly missed."""
        runner, sample = self.search.runner, None
        metrics = list(dict.fromkeys([*(name for goal in self.goals for name in goal.metrics), "stalemate", "rounds"]))
        for stop in looks:
            start = sample.duels if sample else 0
            played = runner.play([Trial([subject], metrics, salt)], stop - start, start)
            if runner.interrupted:
                raise Stopped
            sample = sample + played[0][0] if sample else played[0][0]
            levels = [(goal, goal.level(sample)) for goal in self.goals]
            if any(goal.is_missed(level) for goal, level in levels) or not any(g.is_open(at) for g, at in levels):
                break
        assert sample
        return sample

    def _places(self, sample: Sample) -> list[float]:
        return [goal.straight(goal.level(sample).value) for goal in self.goals]

    def _screen(self, own: Point) -> list[float]:
        if own not in self.screened:
            try:
                changed = self._changed(self.simple, own)
            except InputError:  # values that the rules forbid together
                self.screened[own] = [inf] * len(self.goals)
            else:
                self.screened[own] = self._places(self._play(changed, self.search.looks, ""))
        return self.screened[own]

    def _learn(self, own: Point, sample: Sample) -> None:
        self.confirmed[own] = sample
        gaps = (true - guess for true, guess in zip(self._places(sample), self._screen(own), strict=True))
        self._corrections[own] = [gap if abs(gap) < inf else 0 for gap in gaps]

    def confirm(self, point: Point) -> Sample:
        if (own := self._own(point)) not in self.confirmed:
            looks = [self.search.duels * times for times in (1, GROWTH)[: 1 + self.search.may_play_on]]
            self._learn(own, self._play(self._changed(self.subject, own), looks, f"fresh {own}"))
        return self.confirmed[own]

    def beyond(self, number: int, point: Point) -> float:
        if (own := self._own(point)) not in self.screened:
            self.search.spend()
        place, near = self._screen(own)[number], self._corrections
        if near:
            place += near[min(near, key=lambda at: sum(abs(a - b) for a, b in zip(at, own, strict=True)))][number]
        return self.goals[number].beyond(place)

    def rows(self, sample: Sample) -> Iterator[Met]:
        for goal in self.goals:
            (metric, meaning, _), level = goal.measure, goal.level(sample)
            wanted = goal.kind, str(goal), goal.measure.is_share, goal.low, goal.high
            yield Met(
                self.subject.origin.name,
                metric,
                *wanted,
                goal.level(self.today),
                level,
                goal.holds(level.value),
                meaning,
            )


class _Search:
    def __init__(self, request: "Balance", runner: Runner) -> None:
        self.runner, self.may_play_on = runner, request.duels is None
        people = sum(map(people_in, request.subjects))
        self.duels = (
            sensible_duels(MOST_TRIES * people, MOST_DUELS) if request.duels is None else check_duels(request.duels)
        )
        self.looks = sorted({min(FIRST_LOOK * GROWTH**n, self.duels) for n in range(3)})
        self.costs = [knob.costs for knob in request.knobs]
        self.files = [_File(subject, request.knobs, request.extra, self) for subject in request.subjects]
        self.screened = self.allowed = 0

    def spend(self) -> None:
        if self.screened >= self.allowed:
            raise Spent
        self.screened += 1
        self.runner.expect((self.allowed - self.screened) * self.looks[0])

    def tests(self) -> list[Test]:
        """One for each row."""
        return [Test(list(f.knobs), partial(f.beyond, n)) for f in self.files for n in range(len(f.goals))]

    def nearest(self) -> Nearest:
        self.allowed = self.screened + max(min(MOST_SCREENED, MOST_IN_ALL - self.screened), MOST_SCREENED // 10)
        return Lattice(self.costs, self.tests()).nearest()

    def rows(self, point: Point) -> list[Met]:
        return [row for file in self.files for row in file.rows(file.confirm(point))]

    def conflicts(self, rows: Sequence[Met]) -> Iterator[list[int]]:
        """Missed goals that were met nowhere even alone, and then pairs that were met nowhere together."""
        tests, missed = self.tests(), {n for n, row in enumerate(rows) if not row.met}
        pairs = [pair for pair in combinations(range(len(rows)), 2) if missed & set(pair)]
        told: set[int] = set()
        for group in [(n,) for n in sorted(missed)] + [(a, b) for a, b in pairs if {*tests[a].axes} & {*tests[b].axes}]:
            is_new = not told & set(group) and self.screened < 2 * MOST_IN_ALL
            if is_new and not self._can_meet([tests[n] for n in group]):
                told |= missed & set(group)
                yield list(group)

    def _can_meet(self, tests: Sequence[Test]) -> bool:
        self.allowed = self.screened + MOST_SCREENED // 4
        return Lattice(self.costs, tests).nearest(any_will_do=True).passes


@dataclass(frozen=True)
class Balance(Request[Balanced]):
    """`extra` are goals for every file, beside its own."""

    subjects: Sequence[Subject]
    knobs: Sequence[Knob]
    extra: Sequence[Goal] = ()

    def play(self, runner: Runner) -> Balanced:
        search, tried, conflicts = _Search(self, runner), dict[Point, list[Met]](), list[list[int]]()
        found = Nearest(Lattice(search.costs, []).home, False, False)
        with stoppable(runner):
            for file in search.files:
                file.start(found.point)
            tried[found.point] = search.rows(found.point)
            for _ in range(MOST_TRIES):
                found = search.nearest()
                is_known = found.point in tried
                tried[found.point] = search.rows(found.point)
                if is_known or all(row.met for row in tried[found.point]):
                    break
        if not tried:
            raise nothing_done(runner)
        point = min(reversed(tried), key=lambda at: sum(not row.met for row in tried[at]))
        rows, met = tried[point], all(row.met for row in tried[point])
        with stoppable(runner):
            conflicts += () if met or runner.interrupted else search.conflicts(rows)
        moved = [(knob, index) for knob, index in zip(self.knobs, point, strict=True) if knob.costs[index]]
        edits = [Edit(file, path, knob.now, knob.values[index]) for knob, index in moved for file, path in knob.edits]
        exhaustive = found.exhaustive and found.point == point
        stalemates = stalled((f.subject.origin.name, Outcome(f.confirm(point), "rounds")) for f in search.files)
        title = self.subjects[0].title or rows[0].file if len(self.subjects) == 1 else f"{len(self.subjects)} fights"
        return Balanced(
            Played(title, search.duels, runner.seed, runner.interrupted, stalemates),
            rows,
            [*_findings(rows, bool(edits), exhaustive, conflicts, runner.interrupted)],
            best={knob.path: knob.values[index] for knob, index in zip(self.knobs, point, strict=True)},
            current={knob.path: knob.now for knob in self.knobs},
            met=met,
            edits=edits,
            steps=sum(knob.costs[index] for knob, index in moved),
            exhaustive=exhaustive,
            conflicts=[[f"{rows[n].file}: {rows[n].metric}" for n in group] for group in conflicts],
        )


def _findings(
    rows: list[Met], is_changed: bool, exhaustive: bool, conflicts: list[list[int]], stopped: bool
) -> Iterator[Found]:
    if missed := [row for row in rows if not row.met]:
        yield Finding("stopped" if stopped else "nearest", missed)
        yield from (
            Finding("conflict" if more else "out of reach", [rows[n] for n in (a, *more)]) for a, *more in conflicts
        )
        yield Finding("missed", missed)
    else:
        yield Finding("met already" if not is_changed else "smallest" if exhaustive else "smallest found", rows)
