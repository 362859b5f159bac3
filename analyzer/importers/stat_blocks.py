"""What every importer does to make a vehicle's table: keys from names, and weapons from mounts."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from analyzer.loading.fleet import Fleet
from analyzer.loading.library import squashed
from analyzer.loading.scenarios import distinct
from analyzer.loading.tables import fleet_words
from analyzer.scenario.parts import rated

KEY_LENGTH = 80


def key_for(name: str, otherwise: str) -> str:
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", name.lower()))
    return "-".join(words)[:KEY_LENGTH].strip("-") or otherwise


def restated(qualities: Iterable[str]) -> list[str]:
    """Each quality once, with the last rating that it is given."""
    return list({squashed(rated(quality).name): quality for quality in qualities}.values())


def weapon_keys(mounts: Sequence[tuple[str, int]]) -> list[list[str]]:
    """For each name and count, a key for each copy."""
    names = [key_for(name, "weapon") for name, count in mounts for _ in range(count)]
    keys = iter(distinct(names))
    return [[next(keys) for _ in range(count)] for _, count in mounts]


def with_habits(fleet: Fleet) -> Fleet:
    """With what each ship needs beside its stats to fight well, such as the range to keep."""
    sources, ships, notes = {}, {}, dict(fleet.notes_by_ship)
    for key, ship in fleet.ships.items():
        added, remarks = fleet_words(fleet.rules).habits(ship)
        sources[key], ships[key] = fleet.sources[key] | added, ship.model_copy(update=added)
        notes[key] = [*notes.get(key, ()), *remarks]
    return replace(fleet, sources=sources, ships=ships, notes_by_ship=notes)
