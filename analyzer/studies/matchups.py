"""Playing every pair of a fleet's ships, each going first in half of the duels."""

import hashlib
import struct
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from analyzer.loading.fleet import Fleet
from analyzer.loading.tables import without
from analyzer.scenario.base import Scenario
from analyzer.scenario.problems import Raw
from analyzer.simulation import intervals
from analyzer.simulation.learning.course import STAND_OFF
from analyzer.simulation.runner import Runner, Trial
from analyzer.simulation.sample import OWN, SUM, Sample
from analyzer.simulation.store import Store, source_digest
from analyzer.simulation.work import version
from analyzer.studies.drills import drilled
from analyzer.studies.goals import under_simple_play
from analyzer.text import Estimate

RATES = "win.a", "win.b", "stalemate", "one_round"
METRICS = *RATES, "rounds"
PACKED = struct.Struct("<6q")
Crews = dict[tuple[str, str], tuple[Raw, Any]]  # by tier and ship
# In a small fleet each leg learns its own tactics, and briefly unless there are few ships. Otherwise each ship does.
SMALL_FLEET, FEW_SHIPS, EFFORT = 10, 3, 0.1
NO_PART_IN_A_FIGHT = "name", "notes", "price"


class Leg(NamedTuple):
    """The half of a match-up in which one ship goes first."""

    tier: str
    first: str
    second: str


class Tally(NamedTuple):
    """From one ship's side."""

    wins: int
    losses: int
    stalemates: int
    one_round: int
    rounds: int
    duels: int

    def with_return(self, other: "Tally") -> "Tally":
        """`other` is the leg in which the foe went first."""
        turned = other.losses, other.wins, *other[2:]
        return Tally(*map(int.__add__, self, turned))

    @property
    def points(self) -> float:
        """A duel that nobody wins counts half."""
        return (self.duels + self.wins - self.losses) / 2


class Tallies(NamedTuple):
    tallies: dict[Leg, Tally]
    reused: int  # legs that came from the store


def _legs(keys: Sequence[str], tiers: Sequence[str]) -> Iterator[Leg]:
    """In rounds, as a league plays, so that a roster that is stopped early has treated all ships alike."""
    for tier in tiers:
        for apart in range(1, len(keys) // 2 + 1):
            for number in range(len(keys) if 2 * apart < len(keys) else apart):
                a, b = keys[number], keys[(number + apart) % len(keys)]
                yield from (Leg(tier, a, b), Leg(tier, b, a))


def _digest(*parts: object) -> bytes:
    return hashlib.blake2b(repr(parts).encode(), digest_size=16).digest()


def _keys(fleet: Fleet, tiers: Sequence[str], crews: Crews, how: object) -> dict[Leg, bytes]:
    """A hash of all that decides a leg's tallies. A ship's key is part of it, since the key picks its dice."""
    settings = without(fleet.base.source, "vehicles", "title")
    common = _digest(version(fleet.rules), source_digest(), settings, how)
    ships = {
        (tier, key): _digest(key, without(crews[tier, key][0], *NO_PART_IN_A_FIGHT))
        for tier in tiers
        for key in fleet.ships
    }
    return {
        leg: _digest(common, ships[leg.tier, leg.first], ships[leg.tier, leg.second])
        for leg in _legs(list(fleet.ships), tiers)
    }


def _fight(fleet: Fleet, crews: Crews, leg: Leg) -> Scenario:
    return fleet.scenario({"a": crews[leg.tier, leg.first], "b": crews[leg.tier, leg.second]}, first="a")


def _trial(fight: Scenario, leg: Leg, effort: float = 1) -> Trial:
    return Trial([fight], METRICS, f"{leg.first}.{leg.second}", effort)


def _tally(sample: Sample) -> Tally:
    wins, losses, stalemates, one_round = map(sample.events, RATES)
    return Tally(wins, losses, stalemates, one_round, sample.tallies["rounds", SUM, OWN], sample.duels)


def play(fleet: Fleet, tiers: Sequence[str], duels: int, runner: Runner, file: Path | None) -> Tallies:
    """`duels` is for each leg. Legs that are in the `file` are not played again, and each new one is added to it."""
    crews = undrilled = {(tier, key): fleet.crewed(key, tier) for tier in tiers for key in fleet.ships}
    if len(fleet.ships) > SMALL_FLEET:
        crews = {(tier, key): ship for tier in tiers for key, ship in drilled(fleet, tier, runner).items()}
    effort, is_drilled = 1 if len(fleet.ships) <= FEW_SHIPS else EFFORT, crews != undrilled
    keys = _keys(fleet, tiers, crews, (duels, runner.seed, effort))
    with closing(Store(file)) as store:
        tallies = {leg: Tally(*PACKED.unpack(kept)) for leg, key in keys.items() if (kept := store.get(key))}
        missing, stalled = [leg for leg in keys if leg not in tallies], list[Leg]()

        def keep(legs: list[Leg], number: int, samples: list[Sample]) -> None:
            leg, tally = legs[number], _tally(samples.pop())  # taken out, so that no large roster holds every sample
            if is_drilled and legs is missing and tally.stalemates > STAND_OFF * duels:
                stalled.append(leg)
            else:
                tallies[leg] = tally
                store.put(keys[leg], PACKED.pack(*tally))

        runner.expect(len(missing) * duels)
        runner.play(
            (_trial(_fight(fleet, crews, leg), leg, effort) for leg in missing), duels, 0, partial(keep, missing)
        )
        # Two ships that have each learned to keep away would never meet.
        again = (_trial(under_simple_play(_fight(fleet, undrilled, leg)), leg) for leg in stalled)
        runner.play(again, duels, 0, partial(keep, stalled))
    return Tallies(tallies, len(keys) - len(missing))


def whole(played: Tallies) -> dict[Leg, Tally]:
    """Each match-up of which both legs are done, from the side of each of its ships."""
    return {
        leg: tally.with_return(back)
        for leg, tally in played.tallies.items()
        if (back := played.tallies.get(Leg(leg.tier, leg.second, leg.first)))
    }


@lru_cache(maxsize=1 << 16)
def score(points: float, duels: int) -> Estimate:
    """Wilson's interval. Halves scatter less than whole wins do, so it is on the wide side."""
    value, level = points / duels, intervals.rate(round(points), duels)
    return Estimate(value, min(level.low, value), max(level.high, value))


class Matchup(NamedTuple):
    """`level` is the ship's score."""

    tier: str
    ship: str
    foe: str
    level: Estimate
    win: float
    loss: float
    stalemate: float
    one_round: float
    rounds: float


def matchup(leg: Leg, tally: Tally) -> Matchup:
    return Matchup(*leg, score(tally.points, tally.duels), *(count / tally.duels for count in tally[:-1]))
