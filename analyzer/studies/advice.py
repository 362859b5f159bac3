"""What is the least that a GM could change to make this fight what it is meant to be?"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

from analyzer.scenario.base import Scenario
from analyzer.simulation.findings import Finding
from analyzer.simulation.grades import Aim, Standing
from analyzer.simulation.learning.coach import simply_played
from analyzer.simulation.result import nothing_done
from analyzer.simulation.runner import Runner, Trial, check_duels
from analyzer.simulation.sample import Sample
from analyzer.simulation.verdict import verdict_metrics
from analyzer.studies import check
from analyzer.studies.experiment import Outcome, people_in, sensible_duels, stoppable
from analyzer.studies.goals import guards, under_simple_play
from analyzer.studies.levers import LATE, Ladder, Move, stat_levers, story_levers, within_caps
from analyzer.studies.study import Changes, Played, Request, Study

MOST_DUELS, USUAL_TRIES, CONFIRMING = 20_000, 200, 4
MOST_OFFERED, MOST_STARTS = 3, 3
# Each that is confirmed has its tactics learned afresh: so many at each of the search's four stages.
MOST_CONFIRMED = 4
# How near the middle of the intended band a change should land, in its widths. The edge is at a half.
WELL_INSIDE = 0.4
# However many stalemates the fight has today, no advice leaves more than this share.
MOST_STALEMATES = 0.05
Levers = Callable[[Scenario, str, int], Iterator[Ladder]]


class Option(NamedTuple):
    """The fight after some moves. `off` is as `Aim.off` has it, and `unmet` lists the targets that it misses."""

    moves: Sequence[Move]
    scenario: Scenario
    sample: Sample
    off: float
    unmet: list[check.Standing]

    @property
    def changes(self) -> Changes:
        return {path: value for move in self.moves for path, value in move.changes.items()}

    @property
    def is_met(self) -> bool:
        return -0.5 <= self.off < 0.5

    @property
    def is_whole(self) -> bool:
        return self.is_met and not self.unmet

    @property
    def stalls(self) -> bool:
        return Outcome(self.sample, "stalemate").level.value > MOST_STALEMATES

    @property
    def miss(self) -> tuple[float, int]:
        """What is intended counts first."""
        return max(abs(self.off), 0.5), len(self.unmet)


Found = Finding[Literal["as it is", "change", "short of targets", "nearest", "nothing"], Option]


@dataclass(frozen=True)
class Advised(Study[Option]):
    findings: list[Found]
    intended: str
    standing: Standing
    tried: int
    today: Option


def spoils(option: Option, today: Option) -> bool:
    return any(guard.level(option.sample).value >= guard.high for guard in guards(today.sample))


@dataclass(frozen=True)
class Advise(Request[Advised]):
    """Find small changes that make a fight what is `intended`: a grade, or "even". Left out, it is the file's.

    They meet its `[targets]` too, where any can. A row for each, the best first: its `advice` in words, the paths to
    `set`, its `grade` and `verdict` on fresh dice, and whether it `meets` all that was asked. `attrs` adds `intended`,
    today's `standing` ("met", "too easy" or "too hard"), and how many changes were `tried`.
    """

    scenario: Scenario
    intended: str | None = None

    def play(self, runner: Runner) -> Advised:
        scenario = self.scenario
        usual = sensible_duels(people_in(scenario) * USUAL_TRIES, MOST_DUELS)
        search = _Search(scenario, Aim.of(scenario, self.intended), runner, check_duels(self.duels or usual))
        if not (today := search.confirmed((), scenario)).is_whole:
            with stoppable(runner):
                search.run(today)
        rows = search.offers(today)
        played = Played(scenario.title or scenario.origin.name, today.sample.duels, runner.seed, runner.interrupted, [])
        standing = search.aim.standing(today.sample)
        return Advised(played, rows, [_finding(today, rows)], search.aim.intended, standing, search.count, today)


def _finding(today: Option, rows: list[Option]) -> Found:
    if not rows:
        return Finding("as it is" if today.is_whole else "nothing", [today])
    return Finding("nearest" if not rows[0].is_met else "short of targets" if rows[0].unmet else "change", rows)


@dataclass
class _Climb:
    """A bisection of one ladder, for its lowest rung that does enough."""

    rungs: list[tuple[Sequence[Move], Scenario]]
    sign: int
    low: int = 0
    high: int = field(init=False)

    def __post_init__(self) -> None:
        self.high = len(self.rungs)

    @property
    def middle(self) -> int:
        return (self.low + self.high - 1) // 2


class _Search:
    """Learning each try's tactics would take minutes, so tries borrow today's. Only hopeful ones learn their own."""

    def __init__(self, scenario: Scenario, aim: Aim, runner: Runner, duels: int) -> None:
        self.scenario, self.aim, self.runner, self.duels = scenario, aim, runner, duels
        self.targets, self.count = check.targets_of(scenario), 0
        wanted = (target.measure.metric for target in self.targets)
        self.metrics = list(dict.fromkeys([*verdict_metrics(scenario), "rounds", *wanted]))
        self.places: dict[Scenario, tuple[_Climb, int]] = {}
        self.checked: dict[Scenario, Option] = {}

    def _option(self, moves: Sequence[Move], scenario: Scenario, sample: Sample) -> Option:
        rows = (check.standing(scenario, target, sample) for target in self.targets)
        return Option(moves, scenario, sample, self.aim.off(sample), [row for row in rows if not row.passed])

    def confirmed(self, moves: Sequence[Move], scenario: Scenario) -> Option:
        """As `run` would play it, and on fresh dice, since the best of many tries is likely to have been lucky."""
        if scenario not in self.checked:
            played = self.runner.play([Trial([scenario], self.metrics, "confirm")], self.duels * CONFIRMING)
            if self.runner.interrupted:
                raise nothing_done(self.runner)
            self.checked[scenario] = self._option(moves, scenario, played[0][0])
        return self.checked[scenario]

    def offers(self, today: Option) -> list[Option]:
        """Those that do all that was asked, or else the nearest."""
        sound = [o for o in self.checked.values() if o.miss < today.miss and not (o.stalls or spoils(o, today))]
        return [o for o in sound if o.is_whole][:MOST_OFFERED] or sorted(sound, key=lambda option: option.miss)[:1]

    def run(self, today: Option) -> None:
        """What a GM would change, alone and then in pairs; then stats, alone and then with such a change."""
        singles = self._stage(today, [today], story_levers, MOST_OFFERED)
        known = (self.checked.get(option.scenario, option) for option in singles)
        starts = sorted((option for option in known if not spoils(option, today)), key=lambda o: o.miss)[:MOST_STARTS]
        tried = [*singles, *self._stage(today, starts, story_levers, 1)]
        tried += self._stage(today, [today], stat_levers, MOST_OFFERED)
        tried += self._stage(today, starts, stat_levers, 1)
        if not self._found(today) and (nearest := min(tried, key=lambda o: o.miss, default=today)).miss < today.miss:
            self.confirmed(nearest.moves, nearest.scenario)

    def _found(self, today: Option) -> int:
        return sum(option.is_whole for option in self.offers(today))

    def _stage(self, today: Option, starts: Iterable[Option], levers: Levers, enough: int) -> list[Option]:
        """It ends once there are `enough` offers in all, and gives what it tried."""
        if self._found(today) >= enough:
            return []
        tried, most = self._climb(today, starts, levers), len(self.checked) + MOST_CONFIRMED
        for option in _hopeful(tried):
            if self._found(today) >= enough or len(self.checked) >= most:
                break
            true, (climb, rung) = self.confirmed(option.moves, option.scenario), self.places[option.scenario]
            rung += 1 if true.off * climb.sign < 0 else -1
            if not (true.is_met or spoils(true, today)) and 0 <= rung < len(climb.rungs):
                self.confirmed(*climb.rungs[rung])
        return tried

    def _drilled(self, fight: Scenario) -> Scenario:
        """With today's tactics. Those who come late have their fellows'."""
        tactics = self.runner.coach.tactics(self.scenario)
        late = {re.sub(r"^vehicles\.[^.]+", rf"\g<0>{LATE}", path): value for path, value in tactics.items()}
        return under_simple_play(simply_played(fight, late | dict(tactics)))

    def _climb(self, today: Option, starts: Iterable[Option], levers: Levers) -> list[Option]:
        climbs, tried = [climb for start in starts for climb in self._climbs(start, levers)], []
        while (climbs := [climb for climb in climbs if climb.low < climb.high]) and not self.runner.interrupted:
            rungs = [climb.rungs[climb.middle] for climb in climbs]
            base, *fights = map(self._drilled, [self.scenario, *(fight for _, fight in rungs)])
            samples = self.runner.compare(base, fights, self.metrics, self.duels)
            self.count += len(fights)
            for climb, rung, sample in zip(climbs, rungs, samples[1:], strict=False):
                option, self.places[rung[1]] = self._option(*rung, sample), (climb, climb.middle)
                if not (is_spoiled := spoils(option, today)) and _falls_short(option, today, climb.sign):
                    climb.low = climb.middle + 1
                else:
                    climb.high = climb.middle
                # A change that moves nothing, such as of a weapon that never comes to be fired, is no advice.
                moves = any(Outcome(sample, metric).change.clear for metric in self.metrics)
                if moves and not is_spoiled and not option.stalls:
                    tried.append(option)
        return tried

    def _climbs(self, start: Option, levers: Levers) -> Iterator[_Climb]:
        for sign in (1, -1) if start.is_met else (1 if start.off < 0 else -1,):
            for ladder in levers(start.scenario, self.aim.side, sign):
                taken = {path for move in start.moves for path in move.changes}
                if ladder and not taken & set(ladder[0].changes) and self._is_known(ladder[0]):
                    variants = takewhile(bool, (within_caps(start.scenario, move.changes) for move in ladder))
                    yield _Climb([([*start.moves, m], v) for m, v in zip(ladder, variants, strict=False) if v], sign)

    def _is_known(self, move: Move) -> bool:
        """A vehicle that one move has added is not moved again."""
        return move.subject.partition(".")[0] in ("sides", "range", *self.scenario.vehicles)


def _hopeful(tried: Iterable[Option]) -> list[Option]:
    """Of each ladder that gets there, the rung that is nearest its foot and well inside; the plainest first."""
    found: dict[tuple[tuple[str, str], ...], Option] = {}
    for option in (option for option in tried if option.is_whole):
        lever = tuple(sorted(move[:2] for move in option.moves))
        if lever not in found or abs(option.off) < max(abs(found[lever].off), WELL_INSIDE):
            found[lever] = option
    return sorted(found.values(), key=_plainest)


def _plainest(option: Option) -> tuple[bool, bool]:
    return abs(option.off) > WELL_INSIDE, not {move.kind for move in option.moves} & {"count", "minions", "tier"}


def _falls_short(option: Option, today: Option, sign: int) -> bool:
    """Whether a higher rung is called for: it is not yet well inside the band, or still short of a target."""
    if option.off * sign < -WELL_INSIDE or (option.is_met and option.stalls):
        return True
    was_low = {row.metric: row.level.value < row.target_low for row in today.unmet}
    return option.is_met and any(was_low.get(r.metric) == (r.level.value < r.target_low) for r in option.unmet)
