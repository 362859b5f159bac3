"""Exact odds, which need no duels."""

from typing import TYPE_CHECKING, Any

from analyzer import rules
from analyzer.scenario.base import Scenario
from analyzer.simulation.result import frame

if TYPE_CHECKING:
    import pandas as pd


def odds_rows(scenario: Scenario) -> list[dict[str, Any]]:
    rows = []
    for entry in rules.game(scenario.rules).odds(scenario):
        rows.append({"who": entry.who, "what": entry.what, "roll": entry.roll, **entry.chances})
        if entry.damage is not None:
            rows[-1] |= {
                "any damage": sum(chance for amount, chance in entry.damage.items() if amount),
                "mean damage": sum(amount * chance for amount, chance in entry.damage.items()),
                "damage": entry.damage,
            }
    return rows


def odds(scenario: Scenario) -> "pd.DataFrame":
    """A row for each attack and check as the fight starts. `damage` maps each amount past Armor to its chance."""
    return frame(odds_rows(scenario))


def pool_odds(pool: str) -> dict[str, Any]:
    """The exact chances of a pool of narrative dice, such as "ggyyppr"."""
    reader = next(reader for name in rules.names() if (reader := rules.game(name).pool_odds))
    return reader(pool)
