"""How does a whole fleet rank, and is it priced to match?"""

import math
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from analyzer.errors import InputError, suggest
from analyzer.loading.fleet import Fleet
from analyzer.scenario.fields import find
from analyzer.scenario.parts import TIERS
from analyzer.simulation import intervals
from analyzer.simulation.result import runner_for
from analyzer.simulation.runner import check_duels
from analyzer.studies import league, matchups, standings, store
from analyzer.studies.bench import check_size, usual_attrs
from analyzer.studies.matchups import Leg, Tally
from analyzer.studies.study import Framed, Row, Rows, Study

# The same for fleets of very different sizes, so that adding a ship seldom plays the other match-ups again.
USUAL_DUELS, LARGE_FLEET, LARGE_FLEET_DUELS = 20_000, 120, 4_000
MISPRICED = 1.25
MOST_CIRCLES = 20


@Framed
def roster(
    fleet: Fleet,
    *,
    tiers: Sequence[str] | str = "ordinary",
    ship: str | None = None,
    duels: int | None = None,
    cache: bool | str | PathLike[str] = True,
    **how: Any,
) -> Study:
    """Play every pair of ships for `duels`, with crews of each of the `tiers`, and each ship first in half of them.

    A score is a share of the duels won, with half of those that nobody wins. A row for each `tier` and `ship`, best
    first: `rank`, `name`, `rating` (with `rating_low` and `rating_high`), its mean `score` (with `low` and `high`),
    `price`, `fair_price`, `pricing` ("overpriced", "underpriced" or "") and `dominated_by`. `attrs` adds `matchups`
    (each from both sides), `circles`, the `quick` and `endless` pairs, and how many match-ups were `reused`.

    With a `ship`, the findings are about that one. Match-ups are kept in the user's cache folder, or in the file that
    `cache` names, and are not played again unless something that decides them has changed.
    """
    runner, tiers, ship = runner_for(how), _tiers(tiers), fleet.find(ship) if ship else None
    if len(fleet.ships) < 2:
        raise InputError(f"{fleet.name}: has only one ship, and a roster needs two or more. Add some.")
    duels = (USUAL_DUELS if len(fleet.ships) <= LARGE_FLEET else LARGE_FLEET_DUELS) if duels is None else duels
    leg_duels, pairs = -(-check_duels(duels) // 2), math.comb(len(fleet.ships), 2) * len(tiers)
    check_size(fleet.name, pairs, 2 * leg_duels)
    file = None if not cache else store.usual_file() if cache is True else Path(cache)
    played = matchups.play(fleet, tiers, leg_duels, runner, file)
    tallies = matchups.whole(played)
    if not tallies:
        raise KeyboardInterrupt
    found: dict[str, Any] = {
        "tiers": tiers,
        "ship": ship,
        "pairs": pairs,
        "done": len(tallies) // 2,
        "reused": played.reused // 2,
        "matchups": Rows(matchups.row(leg, tally) for leg, tally in _in_order(fleet, tiers, tallies)),
        "quick": _mostly(tallies, "one_round"),
        "endless": _mostly(tallies, "stalemates"),
        "circles": Rows(),
        "circle_count": {},
    }
    rows: list[Row] = []
    for tier in tiers:
        table = _Table(fleet, tier, tallies, 2 * leg_duels)
        found["circle_count"][tier], circles = table.circles()
        found["circles"] += circles
        rows += table.rows()
    attrs = usual_attrs("roster", fleet.name, 2 * leg_duels, runner) | found
    return Study(rows, attrs | {"findings": standings.findings(rows, found)})


def _tiers(wanted: Sequence[str] | str) -> list[str]:
    words = [word.strip() for word in (wanted.split(",") if isinstance(wanted, str) else wanted) if word.strip()]
    found = [find(word, [*TIERS, "all"]) for word in words or ["ordinary"]]
    if None in found:
        word = words[found.index(None)]
        raise InputError(f"{word[:80]}: is not a crew tier. {suggest(word, [*TIERS, 'all'])}")
    return [tier for tier in TIERS if tier in found or "all" in found]


def _in_order(fleet: Fleet, tiers: list[str], tallies: dict[Leg, Tally]) -> list[tuple[Leg, Tally]]:
    legs = (Leg(tier, ship, foe) for tier in tiers for ship in fleet.ships for foe in fleet.ships)
    return [(leg, tallies[leg]) for leg in legs if leg in tallies]


def _mostly(tallies: dict[Leg, Tally], what: str) -> Rows:
    """The pairs of which clearly more than half the duels go that way, the most marked first."""
    rows = [
        {"tier": leg.tier, "ship": leg.first, "foe": leg.second, **level._asdict()}
        for leg, tally in tallies.items()
        if leg.first < leg.second and 2 * getattr(tally, what) > tally.duels
        if (level := intervals.rate(getattr(tally, what), tally.duels)).low > 0.5
    ]
    return Rows(sorted(rows, key=lambda row: (-row["value"], row["tier"], row["ship"], row["foe"])))


class _Table:
    """One tier's results. Prices and dominance are judged only once every pair has played."""

    def __init__(self, fleet: Fleet, tier: str, tallies: dict[Leg, Tally], duels: int) -> None:
        self.fleet, self.tier, self.duels = fleet, tier, duels
        own = {leg: tally for leg, tally in tallies.items() if leg.tier == tier}
        playing = {leg.first for leg in own}
        self.keys = [key for key in fleet.ships if key in playing]
        self.complete = len(own) == len(fleet.ships) * (len(fleet.ships) - 1)
        number = {key: n for n, key in enumerate(self.keys)}
        self.scores = np.full((len(number), len(number)), np.nan)
        for leg, tally in own.items():
            self.scores[number[leg.first], number[leg.second]] = tally.points / duels

    def circles(self) -> tuple[int, list[Row]]:
        count, found = league.circles(self.scores, self.duels, MOST_CIRCLES)
        return count, [
            {"tier": self.tier, "ships": [self.keys[n] for n in c.ships], "weakest": c.weakest} for c in found
        ]

    def rows(self) -> list[Row]:
        if not self.keys:
            return []
        ships = [self.fleet.ships[key] for key in self.keys]
        rating, margin = league.ratings(self.scores, self.duels)
        prices = np.array([ship.price or np.nan for ship in ships])
        line = league.price_line(rating, margin, prices) if self.complete else None
        above = league.dominators(self.scores, self.duels, rating, prices) if self.complete else [None] * len(ships)
        rows = []
        for rank, n in enumerate(np.argsort(-rating.round(6), kind="stable").tolist(), 1):
            ratings = [float(rating[n] + sign * margin[n]) for sign in (0, -1, 1)]
            foes = int((~np.isnan(self.scores[n])).sum())
            score = matchups.score(float(np.nansum(self.scores[n])) * self.duels, foes * self.duels)
            better = above[n]
            rows.append(
                {"tier": self.tier, "rank": rank, "ship": self.keys[n], "name": ships[n].name or self.keys[n]}
                | dict(zip(("rating", "rating_low", "rating_high"), ratings, strict=True))
                | {"score": score.value, "low": score.low, "high": score.high}
                | _pricing(ships[n].price, ratings, line)
                | {"dominated_by": "" if better is None else self.keys[better]}
            )
        return rows


def _pricing(price: float | None, ratings: list[float], line: tuple[float, float] | None) -> Row:
    """A ship is mispriced only if it is so at both ends of its rating's interval."""
    if line is None:
        return {"price": price, "fair_price": None, "pricing": ""}
    fair, least, most = (math.exp(min(line[0] + line[1] * rating, 50)) for rating in ratings)
    pricing = ""
    if price:
        pricing = "overpriced" if price > most * MISPRICED else "underpriced" if price < least / MISPRICED else ""
    return {"price": price, "fair_price": float(f"{fair:.2g}"), "pricing": pricing}
