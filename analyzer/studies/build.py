"""Which forces from a fleet give this party a fight of the grade that is wanted?

Ships are put in order of threat, and each kind of force is bisected along that order, under simple play. The best of
each kind is then played as the file says, on fresh dice, and what that shows corrects the aim of the next try.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import Literal, NamedTuple

from analyzer.errors import InputError, Stopped
from analyzer.loading.fleet import Fleet
from analyzer.loading.party import check_party
from analyzer.scenario.base import Scenario
from analyzer.scenario.problems import Raw
from analyzer.simulation.findings import Finding, stalls
from analyzer.simulation.grades import Aim
from analyzer.simulation.result import nothing_done
from analyzer.simulation.runner import Runner, Trial, check_duels
from analyzer.simulation.sample import Sample
from analyzer.studies.experiment import stoppable
from analyzer.studies.field import Field, with_rules_of
from analyzer.studies.formula import bulk_of, stats_of
from analyzer.studies.goals import intended, under_simple_play
from analyzer.studies.study import Played, Request, Study
from analyzer.text import UNKNOWN, Estimate

WANTED, MOST_TRIES, MOST_IN_ALL, NEIGHBOURS = 5, 3, 22, 6
RANKING_DUELS, SCREENING_DUELS, DUELS = 256, 1_500, 40_000
# A fight that lasts longer on average is a slog, unless a side's goal is to hold out.
MOST_ROUNDS, MOST_STALEMATES = 10, 0.02
SECOND_WAVE = 3
WEAKER, BIG = "weaker", "one big ship"


class Group(NamedTuple):
    """In a kind of force, `ship` is empty for the ship that is sought, or `WEAKER` for a lesser one."""

    copies: int
    tier: str = "ordinary"
    ship: str = ""
    arrives: int | None = None


Force = tuple[Group, ...]
_CREWS = "ordinary", "rookie", "veteran"
# Of each kind, the truest first.
KINDS: dict[str, list[Force]] = {
    BIG: [(Group(1, tier),) for tier in (*_CREWS, "ace")],
    "a swarm": [(Group(n, tier),) for tier in ("rookie", "ordinary") for n in (8, 6, 12, 5, 7, 10, 16)],
    "an ace with escorts": [
        (Group(1, "ace"), Group(n, tier, ship))
        for ship in ("", WEAKER)
        for tier in ("rookie", "ordinary")
        for n in (2, 3, 4, 1)
    ],
    "two waves": [
        (Group(n, tier), Group(m, tier, "", SECOND_WAVE))
        for tier in _CREWS
        for n, m in ((2, 2), (3, 3), (2, 1), (3, 2), (1, 1), (4, 4))
    ],
    "a patrol": [(Group(n, tier),) for tier in (*_CREWS, "ace") for n in (3, 2, 4)],
    "a leader with a screen": [(Group(1, tier), Group(n, "rookie", WEAKER)) for tier in _CREWS[:2] for n in (4, 2, 6)],
}


class Encounter(NamedTuple):
    kind: str
    force: str
    grade: str
    level: Estimate  # the party's chance to meet its goal: safely, where the fight is to be even
    metrics: dict[str, Estimate]  # the chances that set the grade
    rounds: Estimate
    stalemate: Estimate
    duels: int
    price: float | None


Kind = Literal["found", "few", "too easy", "too hard", "between", "drags", "stopped"]
Found = Finding[Kind, Encounter]


@dataclass(frozen=True)
class Built(Study[Encounter]):
    findings: list[Found]
    intended: str
    fleet: str
    scenarios: list[Scenario]


def _rounds(sample: Sample) -> float:
    return (sample.estimate("rounds") or UNKNOWN).value


class _Builder:
    def __init__(self, request: "Build", runner: Runner) -> None:
        party, self.fleet, self.runner = request.party, request.fleet, runner
        check_party(party)
        self.aim = Aim.of(party, request.intended)
        self.goal, self.field = intended(self.aim), Field(self.fleet, self.aim.side, party, keep_name=True)
        self.party = self.field.cleared(with_rules_of(party, self.fleet))
        self.simple = under_simple_play(self.party)
        self.learns = party.play == "best"
        self.duels = DUELS if request.duels is None else check_duels(request.duels)
        self.most_rounds = max(MOST_ROUNDS, *(party.goal(side).survive or 0 for side in party.sides))
        self.metrics = [*self.aim.metrics, "stalemate", "rounds", f"damage.{self.field.foe}"]
        self.screened: dict[Force, Sample | None] = {}
        self.tried: dict[Force, tuple[str, Sample]] = {}
        self.found: list[Force] = []
        self.bulk = {key: bulk_of(stats_of(ship)) for key, ship in self.fleet.ships.items()}
        self.order: list[str] = []
        # By the leading ship: how much harder, and how many times longer, its fight proved than under simple play.
        self.gaps: dict[str, tuple[float, float]] = {}

    def fight(self, force: Force, party: Scenario) -> Scenario:
        keys = self.field.free(
            [
                f"{g.ship}-wave" if g.arrives else f"{g.ship}-ace" if force[1:] and g.tier == "ace" else g.ship
                for g in force
            ]
        )
        foes = {}
        for key, group in zip(keys, force, strict=True):
            more: Raw = {"side": self.field.foe} | ({"arrives": group.arrives} if group.arrives else {})
            foes[key] = self.fleet.crewed(group.ship, group.tier, group.copies, **more)
        return self.field.against(
            party, foes, title=f"{self.aim.side} against {self.told(force)}", intended=self.aim.intended
        )

    def told(self, force: Force) -> str:
        def group(count: int, tier: str, ship: str, arrives: int | None) -> str:
            return f"{count} {self.fleet.ships[ship].name or ship} ({tier})" + f" in round {arrives}" * bool(arrives)

        return (", then " if force[-1].arrives else " with ").join(group(*each) for each in force)

    def _play(self, fights: Sequence[Scenario], duels: int, salt: str = "") -> list[Sample]:
        played = self.runner.play((Trial([fight], self.metrics, salt) for fight in fights), duels)
        if self.runner.interrupted:
            raise Stopped
        return [sample for (sample,) in played]

    def rank(self) -> None:
        """By how hard a fight one of them gives and, where that is alike, by the harm that it does."""
        self.fight((Group(1, ship=next(iter(self.fleet.ships))),), self.party)  # a mistake in the file is told here
        armed = [key for key, ship in self.fleet.ships.items() if ship.weapons]
        samples = self._play([self.fight((Group(1, "veteran", key),), self.simple) for key in armed], RANKING_DUELS)
        threats = {
            key: (round(self.aim.off(sample), 1), harm.value)
            for key, sample in zip(armed, samples, strict=True)
            if (harm := sample.estimate(self.metrics[-1]) or UNKNOWN).value > 0 or self.aim.off(sample) > -0.5
        }
        self.order = sorted(threats or armed, key=lambda key: threats.get(key, (0, 0)))

    def _screen(self, force: Force) -> Sample | None:
        """None for one that is past the limits of a fight."""
        if force not in self.screened:
            try:
                fights = [self.fight(force, self.simple)]
            except InputError:
                fights = []
            self.screened[force] = next(iter(self._play(fights, min(SCREENING_DUELS, self.duels))), None)
        return self.screened[force]

    def _gap(self, force: Force) -> tuple[float, float]:
        """Good play helps some ships far more than others, so little of it carries over to one that is not yet seen."""
        usual = median([0, *(harder for harder, _ in self.gaps.values())])
        return self.gaps.get(force[0].ship, (usual, 1.2))

    def _off(self, force: Force) -> float:
        return self.aim.off(sample) + self._gap(force)[0] if (sample := self._screen(force)) else 100

    def drags(self, sample: Sample) -> bool:
        names = "stalemate", "rounds", f"win.{self.aim.side}"
        stalemate, rounds, win = (sample.estimate(name) or UNKNOWN for name in names)
        return stalemate.value > MOST_STALEMATES or stalls(stalemate, win.value) or rounds.value > self.most_rounds

    def _is_small(self, kind: str, force: Force) -> bool:
        """Of a ship that is meant to be big: whether most of the fleet is bigger."""
        return kind == BIG and self.bulk[force[0].ship] <= median(self.bulk.values())

    def _cast(self, pattern: Force, place: int) -> Force:
        ships = {"": self.order[place], WEAKER: self.order[place // 3]}
        return tuple(group._replace(ship=ships[group.ship]) for group in pattern)

    def _flaws(self, kind: str, force: Force) -> float:
        """In grades. A long fight is also one in which play matters most, so that it is the least sure."""
        if force in self.tried or not (sample := self._screen(force)) or self.drags(sample):
            return 100
        length = _rounds(sample) * self._gap(force)[1] / self.most_rounds
        is_used = any(force[0].ship == other[0].ship for other in self.found)
        tastes = 0.15 * is_used + 0.2 * self._is_small(kind, force) + 0.1 * (force[0].ship not in self.gaps)
        return abs(self._off(force)) + tastes + max(length - 0.7, 0) + 2 * max(length - 1, 0)

    def _candidates(self, kind: str) -> Iterator[tuple[float, Force]]:
        """The search ends with the first pattern to give one that is near ideal."""
        places = range(len(self.order))
        seen = [self.order.index(force[0].ship) for force, (own, _) in self.tried.items() if own == kind]
        for number, pattern in enumerate(KINDS[kind]):
            middle = bisect_left(places, 0.0, key=partial(self._off_at, pattern))
            forces = [
                self._cast(pattern, at) for at in (*places[max(middle - NEIGHBOURS, 0) : middle + NEIGHBOURS], *seen)
            ]
            found = [(self._flaws(kind, force) + 0.01 * number, force) for force in forces]
            yield from found
            if not found or min(flaws for flaws, _ in found) < 0.25:
                return

    def _off_at(self, pattern: Force, place: int) -> float:
        return self._off(self._cast(pattern, place))

    def seek(self, kind: str) -> None:
        for _ in range(min(MOST_TRIES, MOST_IN_ALL - len(self.tried))):
            flaws, force = min(self._candidates(kind), default=(100, ()), key=lambda pair: pair[0])
            # Until a ship has been seen under best play, that may be a grade or so from simple play.
            if flaws > (1.8 if force and self.learns and force[0].ship not in self.gaps else 1):
                return
            (sample,), guess = self._play([self.fight(force, self.party)], self.duels, "fresh"), self._screen(force)
            assert guess
            self.tried[force] = kind, sample
            self.gaps[force[0].ship] = self.aim.off(sample) - self.aim.off(guess), _rounds(sample) / _rounds(guess)
            level = self.goal.level(sample)
            if self.goal.holds(level.value) and not self.goal.is_open(level) and not self.drags(sample):
                self.found.append(force)
                return

    def row(self, force: Force, kind: str, sample: Sample) -> Encounter:
        graded, prices = self.aim.graded(sample), [self.fleet.ships[group.ship].price for group in force]
        win, rounds, stalemate = (
            sample.estimate(n) or UNKNOWN for n in (f"win.{self.aim.side}", "rounds", "stalemate")
        )
        standing = self.aim.standing(sample)
        grade = graded.grade if graded and self.goal.aim else "even" if standing == "met" else standing
        price = sum(g.copies * price for g, price in zip(force, prices, strict=True)) if all(prices) else None
        win = win if self.goal.aim else self.goal.level(sample)
        chances = graded.chances if graded and self.goal.aim else {}
        kind = "a lone ship" if self._is_small(kind, force) else kind
        return Encounter(kind, self.told(force), grade, win, chances, rounds, stalemate, sample.duels, price)

    def why_none(self) -> Found:
        seen = {force: ("", sample) for force, sample in self.screened.items() if sample} | self.tried
        offs = {
            force: self.aim.off(sample) + self._gap(force)[0] * (force not in self.tried)
            for force, (_, sample) in seen.items()
        }
        if not offs:
            return Finding("too easy")
        brisk = [force for force in offs if not self.drags(seen[force][1])]
        nearest = min(brisk or offs, key=lambda force: abs(offs[force]))
        kind: Kind = "too easy" if max(offs.values()) < 0 else "too hard" if min(offs.values()) > 0 else "between"
        if not brisk or any(abs(off) < 0.5 and force not in brisk for force, off in offs.items()):
            kind = "drags"
        (sample,) = self._play([self.fight(nearest, self.party)], self.duels, "fresh")
        return Finding(kind, [self.row(nearest, "", sample)])


@dataclass(frozen=True)
class Build(Request[Built]):
    """Find up to five different forces from a fleet that give a party the grade that is `intended`, or an even fight.

    They take the place of any foes that the scenario has; `load_party` reads a file that has none. A row for each
    encounter: its `kind`, `force` and `grade`, the party's chance to win as `value`, `low` and `high`, the chances that
    set the grade, its `rounds` and share of `stalemate`, and the `price` of the force. `attrs` adds the `scenarios`,
    ready to run. If the grade is out of reach there are no rows, and the findings say why.
    """

    party: Scenario
    fleet: Fleet
    intended: str | None = None

    def play(self, runner: Runner) -> Built:
        builder, found = _Builder(self, runner), list[Found]()
        runner.expect(len(self.fleet.ships) * RANKING_DUELS + WANTED * (builder.duels + 60 * SCREENING_DUELS))
        with stoppable(runner):
            builder.rank()
            # Kinds that gave nothing get a second turn before those that did.
            for gave in False, False, True:
                for kind in KINDS:
                    if len(builder.found) < WANTED and gave == any(builder.tried[f][0] == kind for f in builder.found):
                        builder.seek(kind)
            found += [] if builder.found else [builder.why_none()]
        if runner.interrupted and not builder.found:
            raise nothing_done(runner)
        rows = [builder.row(force, *builder.tried[force]) for force in builder.found]
        found += [Finding("found", rows)] if rows else []
        found += [Finding("stopped" if runner.interrupted else "few")] * (0 < len(rows) < WANTED)
        played = Played(self.party.title or self.party.origin.name, builder.duels, runner.seed, runner.interrupted, [])
        scenarios = [builder.fight(force, builder.party) for force in builder.found]
        return Built(played, rows, found, builder.aim.intended, self.fleet.name, scenarios)
