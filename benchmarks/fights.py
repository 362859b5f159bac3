"""The kernels on fights of other shapes, on one thread, beside the yardsticks."""

from functools import partial
from statistics import mean

import analyzer
from analyzer import Scenario
from analyzer.rules.d6.vocabulary import built_in
from analyzer.scenario.paths import plain
from benchmarks.timing import GAMES, best, seconds, show, yardstick

SECONDS_A_TRY = 0.25
REPLAYS = 200


def duel_times(*scenarios: Scenario) -> list[float]:
    counts = []
    for scenario in scenarios:
        trial = min(seconds(partial(analyzer.run, scenario, 30_000, threads=1)) for _ in range(2))
        counts.append(int(30_000 * SECONDS_A_TRY / trial))
    jobs = [partial(analyzer.run, s, duels, threads=1) for s, duels in zip(scenarios, counts, strict=True)]
    return [time / duels for time, duels in zip(best(*jobs), counts, strict=True)]


def attacks_a_duel(scenario: Scenario) -> float:
    result = analyzer.run(scenario, 20_000)
    return sum(result[f"attacks.{side}"].value for side in scenario.sides)


def turns_a_duel(scenario: Scenario) -> float:
    """Each turn of a vehicle counts once for each of its people who has any actions."""
    people = {unit.name: sum(bool(seat.actions) for seat in scenario.seats(unit.key)) for unit in scenario.units}
    duels = (analyzer.replay(scenario, duel).events for duel in range(REPLAYS))
    return mean(sum(people[event["vehicle"]] for event in events if event["event"] == "turn") for events in duels)


def rounds_a_duel(scenario: Scenario) -> float:
    return analyzer.run(scenario, 20_000)["rounds"].value


def _beside_yardstick(what: str, scenario: Scenario, work, target: str) -> None:
    standard = yardstick(scenario.rules)
    ours, theirs = (
        work(s) / time for s, time in zip((scenario, standard), duel_times(scenario, standard), strict=True)
    )
    show(what, ours / theirs, target, f"{ours / 1e6:.0f} against {theirs / 1e6:.0f} M a second")


def both(**changes: object) -> dict[str, object]:
    return {f"{ship}.{key}": value for ship in "ab" for key, value in changes.items()}


def attacks() -> None:
    """attacks a second, over the yardstick's"""
    for what, scenario, target in (
        ("six against six, all tied", analyzer.load("d6-dogfight"), 0.25),
        ("movement, qualities and points", analyzer.load("d6-gear"), 0.5),
        ("Genesys, with default spending and criticals", yardstick("genesys").set(both(spend=None, threat=None)), 0.33),
    ):
        _beside_yardstick(what, scenario, attacks_a_duel, f"at least {target}")


def turns() -> None:
    """turns of a person a second, over the yardstick's"""
    for what, scenario in {
        "d6: 12 fighters against a capital ship": analyzer.load("d6-capital"),
        "d6: a chase": analyzer.load("d6-chase"),
        "d6: a 50-round slog": yardstick("d6").set(both(resolve=1000)),
        "d6: over in round 1": yardstick("d6").set(both(resolve=1, armor=0, defense=0, yield_when="downed")),
        "Genesys: bombers against a corvette": analyzer.load("genesys-bombers"),
        "Genesys: minion groups with criticals": analyzer.load("genesys-minions"),
        "Genesys: a 50-round slog": yardstick("genesys").set(both(hull=1000, strain=1000)),
        "Genesys: over in round 1": yardstick("genesys").set(both(hull=1, armor=0, defense=0)),
    }.items():
        _beside_yardstick(what, scenario, turns_a_duel, "at least 0.33")


def scaling() -> None:
    """the time for a round with ten times the vehicles"""
    for game in GAMES:
        for few in 1, 3:
            for order, first in ("one side first", "a"), ("by Initiative", None):
                small, large = (yardstick(game).set(both(count=n) | {"first": first}) for n in (few, 10 * few))
                times = [
                    time / rounds_a_duel(s) for s, time in zip((small, large), duel_times(small, large), strict=True)
                ]
                show(f"{game}: {20 * few} over {2 * few}, {order}", times[1] / times[0], "at most 15")


def homebrew() -> None:
    """the speed of built-in rules restated under other names, over their own"""
    standard = yardstick("d6").set(both(**{"weapons.port.qualities": ["Piercing"]}))
    book = built_in(standard.options)
    restated = {
        "homebrew.actions.reinforce": plain(book.actions["adjust deflectors"]),
        "homebrew.actions.patch": plain(book.actions["jury-rig"]),
        "homebrew.qualities.Lancing": plain(book.qualities["Piercing"]),
    }
    uses = {"crew.shields.actions": ["reinforce"], "crew.mechanic.actions": ["patch"]}
    own = standard.set(restated | both(**uses, **{"weapons.port.qualities": ["Lancing"]}))
    theirs, ours = duel_times(standard, own)
    show("Adjust Deflectors, Jury-Rig and Piercing", theirs / ours, "at least 0.8")
