"""A roster in plain sentences."""

import math
from collections.abc import Iterator
from typing import Any

from analyzer.errors import listed
from analyzer.studies.league import FEWEST_PRICES
from analyzer.studies.study import Row, level_of
from analyzer.text import chance_text, counted, percent

MOST_NAMED = 3


def main_tier(rows: list[Row]) -> str:
    """The tier that the findings speak of."""
    tiers = [row["tier"] for row in rows]
    return "ordinary" if "ordinary" in tiers else str(tiers[0])


def findings(rows: list[Row], found: dict[str, Any]) -> list[str]:
    tier = main_tier(rows)
    ships = [row for row in rows if row["tier"] == tier]
    quick, endless, circles = (
        [r for r in found[name] if r["tier"] == tier] for name in ("quick", "endless", "circles")
    )
    if found["done"] < found["pairs"]:
        done = f"{found['done']:,} of the {found['pairs']:,} match-ups"
        return [f"Only {done} were played, so the ranking is provisional. Run it again to go on from here."]
    if found["ship"]:
        matchups = [row for row in found["matchups"] if (row["tier"], row["ship"]) == (tier, found["ship"])]
        return [*_one_ship(found["ship"], ships, matchups)]
    crews = "" if found["tiers"] == ["ordinary"] else f" with {tier} crews"
    told = [_ends(ships, crews), *_prices(ships), *_dominated(ships)]
    if circles:
        a, b, c = circles[0]["ships"]
        count = found["circle_count"][tier]
        among = f", the most marked of {count:,} such circles" if count > 1 else ""
        told.append(f"{a} beats {b}, which beats {c}, which beats {a}{among}.")
    for pairs, how in (quick, "over in the first round"), (endless, "never decided"):
        names = listed((f"{row['ship']} against {row['foe']}" for row in pairs), "and", MOST_NAMED)
        if pairs:
            told.append(f"Most fights are {how} in {counted(len(pairs), 'match-up')}: {names}.")
    return told + _across_tiers(rows)


def _ends(ships: list[Row], crews: str) -> str:
    best, worst = ships[0], ships[-1]
    if not best["rating_low"] > worst["rating_high"]:
        return f"No ship of the {len(ships)} is clearly stronger than another{crews}."
    top = [row["ship"] for row in ships if row["rating_high"] >= best["rating_low"]]
    bottom = [row["ship"] for row in ships if row["rating_low"] <= worst["rating_high"]]
    strong, weak = (f"{listed(ends, 'and', MOST_NAMED)} {'is' if len(ends) == 1 else 'are'}" for ends in (top, bottom))
    scores = " to ".join(percent(row["score"], 0) for row in (best, worst))
    return f"Of {len(ships)} ships{crews}, {strong} strongest and {weak} weakest: mean scores run from {scores}."


def _no_fair_prices(ships: list[Row]) -> str:
    if sum(bool(row["price"]) for row in ships) < FEWEST_PRICES:
        return f"Fair prices need a price on at least {FEWEST_PRICES} ships."
    return "Dearer ships do not tend to be stronger here, so no fair price can be given."


def _prices(ships: list[Row]) -> Iterator[str]:
    if ships[0]["fair_price"] is None:
        if any(row["price"] for row in ships):
            yield _no_fair_prices(ships)
        return
    off = sorted((row for row in ships if row["pricing"]), key=lambda r: -abs(math.log(r["price"] / r["fair_price"])))
    for kind in "overpriced", "underpriced":
        own = [f"{r['ship']} ({r['price']:,.0f} against {r['fair_price']:,.0f})" for r in off if r["pricing"] == kind]
        if own:
            yield f"{kind.title()}, by the going price of such strength: {listed(own, 'and', MOST_NAMED)}."
    if not off:
        yield "No ship's price is clearly more than a quarter off the going price of its strength."


def _dominated(ships: list[Row]) -> list[str]:
    pairs = [f"{row['ship']} by {row['dominated_by']}" for row in ships if row["dominated_by"]]
    cost = ", costs no more" if any(row["price"] for row in ships) else ""
    why = f"by a ship that beats it{cost} and does about as well or better against every other"
    return [f"Dominated {why}: {listed(pairs, 'and', MOST_NAMED)}."] if pairs else []


def _across_tiers(rows: list[Row]) -> list[str]:
    low, high = ({row["ship"]: row for row in rows if row["tier"] == rows[end]["tier"]} for end in (0, -1))
    if rows[0]["tier"] == rows[-1]["tier"]:
        return []
    moved = [key for key in low if high[key]["low"] > low[key]["high"] or high[key]["high"] < low[key]["low"]]
    span = f"From {rows[0]['tier']} to {rows[-1]['tier']} crews on every ship"
    if not moved:
        return [f"{span}, no ship's mean score clearly moves."]
    moved.sort(key=lambda key: -abs(high[key]["score"] - low[key]["score"]))
    moves = (
        f"{key} goes from {percent(low[key]['score'], 0)} to {percent(high[key]['score'], 0)}" for key in moved[:2]
    )
    return [f"{span}, the mean score of {listed(moves, 'and that of')}."]


def _one_ship(key: str, ships: list[Row], matchups: list[Row]) -> Iterator[str]:
    own = next(row for row in ships if row["ship"] == key)
    highest = 1 + sum(row["rating_low"] > own["rating_high"] for row in ships)
    lowest = sum(row["rating_high"] >= own["rating_low"] for row in ships)
    rank = f"{highest}" if highest == lowest else f"{highest} to {lowest}"
    yield f"{key} ranks {rank} of {len(ships)}, with a mean score of {percent(own['score'])}."
    ranked = sorted(matchups, key=lambda row: -row["value"])
    named = max(min(MOST_NAMED, len(ranked) // 2), 1)
    for word, some in [("best", ranked[:named]), ("worst", ranked[::-1][:named])][: len(ranked)]:
        foes = (f"{row['foe']} ({chance_text(level_of(row))})" for row in some)
        yield f"It scores {word} against {listed(foes, 'and')}."
    if own["fair_price"] is None:
        yield _no_fair_prices(ships)
    else:
        text = f"Ships of its strength in this fleet cost about {own['fair_price']:,.0f}"
        yield text + (
            f", so at {own['price']:,.0f} it is {own['pricing'] or 'fairly priced'}." if own["price"] else "."
        )
    if own["dominated_by"]:
        yield f"It is dominated by {own['dominated_by']}."
