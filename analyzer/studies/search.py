"""Searching for a vehicle's best action lists, one seat and one edit at a time."""

from collections.abc import Iterator
from typing import Any

from analyzer.scenario.base import Scenario
from analyzer.studies import seats
from analyzer.studies.bench import Bench, legal, stoppable
from analyzer.studies.study import NO_CHANGE, Framed, Row, Study, times
from analyzer.text import Estimate, counted

MOST_DUELS = 1_000_000
# Every edit is tried on a small share of the duels, and the few that look best on a larger one.
SCREEN_SHARE, TRIAL_SHARE, FINALISTS = 50, 4, 4
FEWEST_DUELS = 500
LONGEST_LIST = 5
MOST_PASSES = 6


@Framed
def best_actions(
    scenario: Scenario, metric: str | None = None, *, vehicle: str | None = None, duels: int | None = None, **how: Any
) -> Study:
    """Improve the lists of one `vehicle`, or of the side that `metric` is about, until no single edit clearly helps.

    The winner is then measured on `duels` fresh duels, since those that chose it flatter it. A row for each `vehicle`
    and `seat`: its list `now`, the `best` found, and whether that is `changed`. `attrs` adds `set`, which
    `Scenario.set` takes, the metric as `found` with it, its paired `change`, and how many lists were `tried`.
    """
    bench, keys = seats.bench_and_keys(scenario, metric, vehicle, how)
    people = [(key, seat.key) for key in keys for seat in scenario.seats(key)]
    start = {seat: seats.usable(scenario, *seat) for seat in people}
    duels = bench.duels_for(duels, 5 * len(people), MOST_DUELS)
    bench.play([], duels, salt="fresh")  # so that there is a baseline to show after Ctrl-C
    search = _Search(bench, seats.pinned(scenario, keys), dict(start), duels)
    with stoppable(bench.runner):
        search.climb()
    changed = [seat for seat in people if search.lists[seat] != start[seat]]
    changes = _changes(scenario, search.best, [seats.actions_path(*seat) for seat in changed], keys)
    fresh = bench.play([scenario.set(changes)], duels, salt="fresh")
    name = bench.measure.metric
    found, change = (fresh[0].level(name), fresh[0].change(name)) if fresh else (None, None)
    rows = [
        {"vehicle": seat[0], "seat": seat[1], "now": _text(scenario, seat, start[seat])}
        | {"best": _text(scenario, seat, search.lists[seat]), "changed": seat in changed}
        for seat in people
    ]
    attrs = bench.attrs("best_actions", duels, findings(rows, found, change, search))
    return Study(rows, attrs | {"set": changes, "found": found, "change": change, "tried": search.tried})


def _text(scenario: Scenario, seat: tuple[str, str], entries: list[Any]) -> str:
    return ", ".join(seats.entry_text(scenario, *seat, entry) for entry in entries) or "nothing"


def _changes(scenario: Scenario, best: Scenario, paths: list[str], keys: list[str]) -> dict[str, Any]:
    """The new lists, and whichever defaults must be spelled out because they would otherwise shift."""
    changes = {path: best.get(path) for path in paths}
    for what in "weapons", "actions":
        plainly = scenario.set(changes)
        others = (f"{key}.crew.{seat.key}.{what}" for key in keys for seat in scenario.seats(key))
        changes |= {path: best.get(path) for path in others if plainly.get(path) != best.get(path)}
    return changes


def edits(entries: list[Any], choices: list[Any]) -> Iterator[list[Any]]:
    """Every list that is one removal, move, addition or replacement away, the shorter ones first."""
    shorter = [[*entries[:at], *entries[at + 1 :]] for at in range(len(entries))]
    yield from shorter
    for rest in [*shorter, entries] if len(entries) < LONGEST_LIST else shorter:
        for choice in (choice for choice in [*entries, *choices] if choice not in rest):
            yield from ([*rest[:at], choice, *rest[at:]] for at in range(len(rest) + 1))


class _Search:
    def __init__(self, bench: Bench, start: Scenario, lists: dict[tuple[str, str], list[Any]], duels: int) -> None:
        self.bench, self.best, self.lists, self.duels = bench, start, lists, duels
        self.sign = seats.better_sign(bench, bench.side)
        self.tried = self.steps = 0
        self.settled = False

    def climb(self) -> None:
        waiting = list(self.lists)
        for _ in range(MOST_PASSES * len(self.lists)):
            seat = waiting.pop(0)
            if self._improve(seat):  # what is best for the others may have changed
                waiting += [other for other in self.lists if other not in waiting]
            if not waiting or self.bench.runner.interrupted:
                self.settled = not self.bench.runner.interrupted
                return

    def _gains(self, variants: list[Scenario], share: int) -> list[Estimate]:
        self.steps += 1
        duels = max(self.duels // share, FEWEST_DUELS)
        outcomes = self.bench.play(variants, duels, base=self.best, salt=f"search {self.steps}")
        return [times(outcome.change(self.bench.measure.metric), self.sign) for outcome in outcomes]

    def _improve(self, seat: tuple[str, str]) -> bool:
        path = seats.actions_path(*seat)
        lists = {repr(entries): entries for entries in edits(self.lists[seat], self.best.choices(*seat))}
        lists.pop(repr(self.lists[seat]), None)
        tried = [(entries, variant) for entries in lists.values() if (variant := legal(self.best, {path: entries}))]
        self.tried += len(tried)
        screened = self._gains([variant for _, variant in tried], SCREEN_SHARE)
        # Lists that play alike gain exactly alike. The first of them is the shortest.
        by_gain = {gain: pair for gain, pair in reversed([*zip(screened, tried, strict=False)]) if gain.value > 0}
        finalists = [by_gain[gain] for gain in sorted(by_gain, reverse=True)[:FINALISTS]]
        gains = self._gains([variant for _, variant in finalists], TRIAL_SHARE) if finalists else []
        gain = max(gains, default=NO_CHANGE)
        if self.bench.runner.interrupted or not gain.low > gain.half_width / 2:  # the best of several needs more proof
            return False
        self.lists[seat], self.best = finalists[gains.index(gain)]
        return True


def findings(rows: list[Row], found: Estimate | None, change: Estimate | None, search: _Search) -> list[str]:
    bench, tried = search.bench, counted(search.tried, "action list")
    new = [f"{row['seat']} ({row['vehicle']}) does best with: {row['best']}." for row in rows if row["changed"]]
    if found is None or change is None:
        return ["The search was stopped, so what it had found was not measured on fresh duels.", *new]
    if not new:
        return [f"None of the {tried} tried is clearly better than today's."]
    levels = f", from {bench.measure.level(bench.today)} to {bench.measure.level(found)}" * change.clear
    headline = f"The best set of lists found {bench.measure.moves(change, str(bench.measure))}{levels}."
    end = "No single edit clearly improves on it" if search.settled else "The search was still gaining at its limit"
    return [headline, *new, f"That is measured on fresh duels. {end} ({tried} tried)."]
