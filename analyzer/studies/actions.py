"""Are the crew actions real choices?"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from analyzer.scenario.base import Scenario
from analyzer.scenario.fields import find, fold
from analyzer.scenario.parts import action_in, rated
from analyzer.simulation.findings import Finding, is_win
from analyzer.simulation.learning.bans import ATTACK, Ban, name_of
from analyzer.simulation.runner import Runner
from analyzer.studies import choices, seats, usage
from analyzer.studies.choices import Attempt
from analyzer.studies.experiment import Experiment, legal, stoppable
from analyzer.studies.seats import Listed
from analyzer.studies.study import Changes, Measured, Request
from analyzer.studies.usage import ALWAYS, AT_TIMES, NEVER, Census, Use

MOST_DUELS = 500_000
# All the times that a crew adapts share the practice of so many whole courses, within these bounds for each.
COURSES, LEAST_EFFORT, MOST_EFFORT = 3, 0.1, 0.5
# A fight that is won, or lost, this nearly always leaves its crews nothing to choose by.
DECIDED = 0.02
TRICK = "trick"

Planned = tuple[Attempt, Scenario]
Kind = Literal["decided", "action", "trick", "never", "seat", "taken away", "no choice"]
Found = Finding[Kind, Attempt]


@dataclass(frozen=True)
class Judged(Measured[Attempt]):
    findings: list[Found]
    higher_is_better: bool
    uses: list[Use]
    lists: list[Listed]
    traced: int
    scenario: Scenario


@dataclass(frozen=True)
class Actions(Request[Judged]):
    """Judge the actions, talents and qualities of one `vehicle`, or else of the side that `metric` is about and of any
    other vehicle that has homebrew.

    A row for each `test` of a `vehicle`, `seat` and `action`, with the `value`, `low` and `high` of the metric and a
    paired `change`, `change_low` and `change_high`. The tests "forbid" (an action), "empty" (a seat, whose person
    stays aboard and does nothing), "quality" and "talent" give the change from today when that is taken away and the
    crew adapts. "trick" gives it for an action that may no longer follow the attack. A forbidden action is `taken` in
    that share of turns today, by the seat that takes it most; where good play decides, its `verdict` is "never
    chosen", "always chosen" or "chosen at times". A talent whose use is a choice is `used` in that share of duels.

    The test "choice" gives what an action adds to a seat that otherwise only attacks
    (`beside_attack`) or does nothing. Its `verdict` is "dominates", "real choice", "weak", "too close to call",
    "no clear effect" or "trap". `higher_is_better` says which way is up for that vehicle's side.

    `attrs` adds each seat's `lists`, and its `uses`: how often an action is `taken` in the `traced` duels, and the
    conditions `only_when` and `never_when` it is.
    """

    scenario: Scenario
    metric: str | None = None
    vehicle: str | None = None

    def play(self, runner: Runner) -> Judged:
        scenario = self.scenario
        trying, keys = seats.of_crews(scenario, self.metric, self.vehicle, runner)
        today = seats.settled(scenario, runner)
        others = [] if self.vehicle else [key for key in scenario.vehicles if key not in keys]
        keys += [key for key in others if _has_homebrew(scenario, today, key)]
        lists = list(seats.lists(scenario, today, keys))
        gear = [test for key in keys for test in _gear(scenario, key)]
        alone = [(listed, own) for listed in lists if (own := [*choices.alone(today, listed)])]
        offered = {(listed.vehicle, name) for listed in lists for name in _offered(today, listed)}
        tests = len(offered) + len(lists) + len(gear) + sum(len(own) + 1 for _, own in alone)
        duels = trying.duels_for(self.duels, tests, MOST_DUELS)
        runner.expect(tests * duels)
        trying.play([], duels, base=today)  # so that there is a baseline to show after a stop
        census = Census(today, runner.seed, duels)
        uses = [
            usage.use_of(today, listed, name, *(census.share(*listed[:2], name, whole) for whole in (False, True)))
            for listed in lists
            for name in _offered(today, listed)
        ]
        removed, by_seat = list[Attempt](), list[list[Attempt]]()
        with stoppable(runner):
            removed += _play(trying, today, _without(scenario, today, lists, uses, census, runner), duels)
            removed += [_with_use(scenario, row, census) for row in _play(trying, scenario, gear, duels)]
            for listed, own in alone:
                bare = today.set({seats.actions_path(listed.vehicle, listed.seat): choices.bare_list(today, listed)})
                played = _play(trying, bare, own, duels)
                by_seat += [choices.judged(played)] if played and not runner.interrupted else []
        basis, rows = trying.basis(duels), [*removed, *(row for own in by_seat for row in own)]
        found = [*_findings(scenario, lists, removed, by_seat)] or [Finding("no choice")]
        is_decided = is_win(basis.measure.metric) and not DECIDED < basis.baseline.value < 1 - DECIDED
        if is_decided and any(use.verdict for use in uses):
            found.insert(0, Finding("decided", [], basis.baseline))
        upwards = seats.better_sign(trying, trying.side) > 0
        return Judged(basis, rows, found, upwards, uses, lists, census.duels, scenario)


def _is_declared(scenario: Scenario, name: str) -> bool:
    return bool(find(rated(name).name, [*scenario.book.actions, *scenario.book.qualities]))


def _has_homebrew(scenario: Scenario, today: Scenario, key: str) -> bool:
    """Of actions, only those that it takes: most are open to everyone."""
    names = [entry.do for seat in today.seats(key) for entry in seat.actions]
    return any(_is_declared(scenario, name) for name in [*names, *(row.action for row, _ in _gear(scenario, key))])


def _offered(today: Scenario, listed: Listed) -> list[str]:
    """The actions on their list and, if good play chose it, all that it chose among."""
    key, person, source, _ = listed
    possible = [action_in(choice) for choice in today.choices(key, person)]
    own = [entry.do for entry in today.seat(key, person).actions]
    own = [name for name in own if source == "written" or find(name, possible)]
    return list({fold(name): name for name in [*own, *possible * (source == "learned")]}.values())


def _obeying(today: Scenario, ban: Ban) -> Changes:
    changes: dict[str, Any] = {}
    for seat in today.seats(ban.vehicle):
        for part in (part for part in ("actions", "free_maneuvers") if hasattr(seat.person, part)):
            lines = today.get(path := f"vehicles.{ban.vehicle}.crew.{seat.key}.{part}")
            changes |= {path: ban.obeyed(lines)} if ban.obeyed(lines) != lines else {}
    return changes


def _bans(today: Scenario, uses: list[Use], census: Census) -> Iterator[tuple[Attempt, Ban]]:
    by_action: dict[tuple[str, str], list[Use]] = {}
    for use in uses:
        by_action.setdefault((use.vehicle, fold(use.action)), []).append(use)
    for (key, name), own in by_action.items():
        action, verdicts = own[0].action, {use.verdict for use in own}
        taken = max((use.taken for use in own), key=lambda share: share.size)
        verdict = next((one for one in (ALWAYS, AT_TIMES) if one in verdicts), NEVER * (NEVER in verdicts))
        row = Attempt("forbid", key, action=action, do=action, taken=taken)
        yield row._replace(verdict="" if verdict == NEVER and taken.value else verdict), Ban(key, action)
        late = Ban(key, action, after_attack=True)
        if (key, name) in census.after_attack and usage.drawback_lapses(today, name) and _obeying(today, late):
            yield row._replace(test="trick", verdict=TRICK), late


def _without(
    scenario: Scenario, today: Scenario, lists: list[Listed], uses: list[Use], census: Census, runner: Runner
) -> Iterator[Planned]:
    """Each ban and each empty seat. Nobody has to adapt to the loss of what was never taken."""
    tests: list[tuple[Attempt, Changes, Ban | None]] = [
        (row, _obeying(today, ban), ban) for row, ban in _bans(today, uses, census)
    ]
    for key, person, _, lines in lists:
        tests += [(Attempt("empty", key, person), {seats.actions_path(key, person): []}, None)] * bool(lines)
    effort = COURSES / max(sum(row.taken.value != 0 for row, *_ in tests), 1)
    effort = min(max(effort, LEAST_EFFORT), MOST_EFFORT)
    for row, changes, ban in tests:
        variant = legal(today, changes)
        if variant and row.taken.value != 0:
            side = scenario.side_of(row.vehicle)
            variant = seats.adapted(scenario, variant, side, runner, effort, ban, () if ban else changes)
        if variant:
            yield row, variant


def _gear(scenario: Scenario, key: str) -> Iterator[Planned]:
    vehicle, tests = scenario.vehicles[key], list[tuple[Attempt, Changes]]()
    for weapon, part in [("", vehicle), *vehicle.weapons.items()]:
        path = f"{key}.weapons.{weapon}.qualities" if weapon else f"{key}.qualities"
        for quality in part.qualities:
            tests.append(
                (Attempt("quality", key, weapon, quality), {path: [q for q in part.qualities if q != quality]})
            )
    for held in scenario.talents():  # one that is an action is judged as an action
        if held.vehicle == key and held.name not in scenario.book.actions:
            tests.append((Attempt("talent", key, held.person, held.written, do=held.name), held.without))
    return ((row, variant) for row, changes in tests if (variant := legal(scenario, changes)))


def _with_use(scenario: Scenario, row: Attempt, census: Census) -> Attempt:
    is_optional = row.test == "talent" and row.do in scenario.optional_uses(row.vehicle, row.seat)
    return row._replace(used=census.duels_with(row.vehicle, row.seat, row.do)) if is_optional else row


def _play(trying: Experiment[Scenario], base: Scenario, planned: Iterable[Planned], duels: int) -> list[Attempt]:
    tests = list(planned)
    signs = {key: seats.better_sign(trying, base.side_of(key)) for key in base.vehicles}
    outcomes = trying.play([variant for _, variant in tests], duels, base=base) if tests else []
    return [
        row._replace(level=outcome.level, change=outcome.change, higher_is_better=signs[row.vehicle] > 0)
        for (row, _), outcome in zip(tests, outcomes, strict=False)
    ]


def _findings(
    scenario: Scenario, lists: list[Listed], removed: list[Attempt], by_seat: list[list[Attempt]]
) -> Iterator[Found]:
    """A designer's own actions come first. Seats that good play does not fill are judged by each action alone."""
    lost = [row for row in removed if row.test not in ("empty", "trick") and name_of(row.action) != ATTACK]
    lost.sort(key=lambda row: -row.change.size)
    chosen = [row for row in lost if row.verdict]
    own = [row for row in chosen if _is_declared(scenario, row.action)]
    published = [row for row in chosen if row not in own]
    for row in [*own, *(row for row in removed if row.test == "trick")]:
        yield Finding("trick" if row.test == "trick" else "action", [row], row.change)
    for row in (row for row in published if row.verdict != NEVER):
        if row.verdict == ALWAYS or row.change.clear:
            yield Finding("action", [row], row.change)
    for key in dict.fromkeys(row.vehicle for row in published if row.verdict == NEVER):
        yield Finding("never", [row for row in published if row.verdict == NEVER and row.vehicle == key])
    learned = {(listed.vehicle, listed.seat) for listed in lists if listed.source == "learned"}
    for rows in sorted(by_seat, key=lambda rows: -rows[0].gain.value):
        if (rows[0].vehicle, rows[0].seat) not in learned:
            yield Finding("seat", rows, rows[0].change)
    for rank, row in enumerate(row for row in lost if not row.verdict):
        if (not rank and row.change.clear) or _is_declared(scenario, row.action):
            yield Finding("taken away", [row], row.change)
