"""Each homebrew action and quality in a plain sentence, with what it is worth."""

from typing import Any

from analyzer.reporting import budget
from analyzer.reporting.page import Aside, Card, Section
from analyzer.scenario import describe
from analyzer.scenario.base import Scenario
from analyzer.scenario.fields import fold
from analyzer.scenario.parts import rated
from analyzer.scenario.paths import plain
from analyzer.studies import seats
from analyzer.studies.bench import Bench, legal


def _without(scenario: Scenario, name: str, side: str) -> dict[str, Any]:
    """The changes that take an action or a quality from all of a side who have it."""
    changes: dict[str, Any] = {}
    for key in (key for key in scenario.vehicles if scenario.side_of(key) == side):
        vehicle = scenario.vehicles[key]
        for seat in scenario.seats(key):
            kept = [entry for entry in seat.actions if fold(entry.do) != fold(name)]
            if len(kept) < len(seat.actions):
                changes[seats.actions_path(key, seat.key)] = plain(kept)
        for path, part in {key: vehicle, **{f"{key}.weapons.{k}": gun for k, gun in vehicle.weapons.items()}}.items():
            others = [quality for quality in part.qualities if fold(rated(quality).name) != fold(name)]
            if len(others) < len(part.qualities):
                changes[f"{path}.qualities"] = others
    return changes


def section(scenario: Scenario, player: budget.Player, duels: int) -> Section | None:
    """Each side's is taken away by itself, since what both have would seem to be worth nothing."""
    entries = describe.homebrew_in_use(scenario)
    if not entries:
        return None
    tests = {
        (name, side): variant
        for name in entries
        for side in scenario.sides
        if (changes := _without(scenario, name, side))
        if (variant := legal(seats.pinned(scenario, list(scenario.vehicles)), changes))
    }
    bench = Bench(scenario, None, {"runner": player.runner})
    outcomes = bench.play(list(tests.values()), player.duels or duels)
    player.go_on()
    lines = {name: [("rule", sentence)] for name, sentence in entries.items()}
    for (name, side), outcome in zip(tests, outcomes, strict=True):
        moves = bench.measure.moves(outcome.change(bench.measure.metric), str(bench.measure))
        lines[name].append(("worth", f"Taking it from {side} {moves}."))
    how = Aside("The sections on stats and actions weigh its numbers, and set it beside the other choices.")
    return Section("Homebrew", [*(Card(name, own) for name, own in lines.items()), how])
