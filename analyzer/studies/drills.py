"""Tactics for a whole fleet: each ship learns once, against the ships that are most nearly its match."""

from typing import Any

from analyzer import rules
from analyzer.loading.fleet import Fleet
from analyzer.scenario.problems import Raw
from analyzer.simulation.learning import openings
from analyzer.simulation.learning.bans import Waiting
from analyzer.simulation.learning.coach import simply_played, standing_alone
from analyzer.simulation.learning.course import Learned
from analyzer.simulation.runner import Runner

SPARRING_PARTNERS = 3
# A fleet's ships share the practice that so many fights would get alone.
FULLY_LEARNED, LEAST_EFFORT = 4, 0.04


def _might(fleet: Fleet, key: str, tier: str) -> int:
    ship = fleet.crewed(key, tier)
    record = rules.game(fleet.rules).program(fleet.scenario({"a": ship, "b": ship})).placed[0].block.record
    return record.danger * record.full_health


def drilled(fleet: Fleet, tier: str, runner: Runner) -> dict[str, tuple[Raw, Any]]:
    """Each ship as `Fleet.crewed` gives it, with its tactics written in, so that no fight of it has more to learn."""
    ships = {key: fleet.crewed(key, tier) for key in fleet.ships}
    if fleet.base.play == "simple" and not any(model.play == "best" for _, model in ships.values()):
        return ships
    ranked = sorted(ships, key=lambda key: (_might(fleet, key, tier), key))
    effort = min(max(FULLY_LEARNED / len(ships), LEAST_EFFORT), 1)
    found = {}
    for rank, key in enumerate(ranked):
        if (ships[key][1].play or fleet.base.play) == "simple":
            continue
        nearest = sorted(range(len(ranked)), key=lambda other: (other == rank, abs(other - rank)))
        partners = [ranked[other] for other in nearest[: min(SPARRING_PARTNERS, max(len(ranked) - 1, 1))]]
        fights = [
            fleet.scenario({"a": ships[key], "b": ships[foe]}, first="ab"[n % 2]) for n, foe in enumerate(partners)
        ]
        # Against partners that stood still, every ship would learn to keep away; and two that both wait would stall.
        closing = [choice.changes for choice in openings.choices(fights[0], ["b"]) if choice.shapes_lists]
        start = Learned(closing[0] if closing else {}, Waiting.NEVER)
        played = standing_alone(simply_played(fights[0], runner.coach.learn(fights, ["a"], effort, start).tactics))
        found[key] = played.source["vehicles"]["a"], played.vehicles["a"]
    return ships | found
