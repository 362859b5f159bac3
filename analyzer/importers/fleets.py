"""A fleet from whatever the user has."""

import re
from collections.abc import Iterable
from os import PathLike

from analyzer import files
from analyzer import rules as rule_sets
from analyzer.errors import InputError, listed
from analyzer.importers import sheets
from analyzer.importers.oggdude import vehicles as oggdude
from analyzer.loading import fleet as fleets
from analyzer.loading.fleet import Fleet
from analyzer.loading.library import built_in
from analyzer.loading.tables import game_from_option
from analyzer.scenario.fields import find
from analyzer.scenario.problems import Origin

Silhouettes = int | str | Iterable[int]


def load_fleet(
    source: str | PathLike[str],
    *,
    rules: str | None = None,
    silhouette: Silhouettes | None = None,
    name: str | Iterable[str] | None = None,
) -> Fleet:
    """The ships of a library or scenario file, a CSV or xlsx sheet, an OggDude folder or zip, or a built-in library.

    The word "d6" or "genesys" names a built-in library. `rules` is needed only for a sheet whose columns leave it
    open. `silhouette` keeps some sizes, as 3, "3..4" or "3,5". `name` keeps the ships that have it in their name or
    key; give several in a list or with commas between them.
    """
    game = game_from_option(rules)
    fleet = _read(source, game)
    if game and fleet.rules != game:
        raise InputError(f"{source}: is for the {fleet.rules} rules, not {game}. Name a {game} fleet.")
    if name:
        fleet = _with_name(fleet, name.split(",") if isinstance(name, str) else list(name))
    return fleet if silhouette is None else _of_size(fleet, silhouette)


def _read(source: str | PathLike[str], game: str | None) -> Fleet:
    if isinstance(source, str) and (word := find(source, rule_sets.names())):
        return fleets.from_library(built_in(word))
    path = files.example_or_path(source)
    ending = path.suffix.lower()
    if ending in (".zip", ".xml") or files.is_folder(path):
        return oggdude.read(path)
    if ending in sheets.ENDINGS:
        return sheets.read(path, game)
    if ending in files.FLEET_ENDINGS:
        raise InputError(f"{source}: a {ending} file cannot be read. Save it as .xlsx or as CSV UTF-8.")
    raw, text = files.read_toml(path, str(source))
    return fleets.from_table(raw, Origin(str(source), text), path.parent)


def _sizes(wanted: Silhouettes) -> set[int]:
    text = str(wanted) if isinstance(wanted, int | str) else ",".join(map(str, wanted))
    sizes: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*(\d{1,2})\s*(?:(?:\.\.|-|–)\s*(\d{1,2})\s*)?", part)
        if not found:
            raise InputError(f"--silhouette {text[:80]}: cannot be read. Write it like 3, 3..4 or 3,5.")
        sizes.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return sizes


def _of_size(fleet: Fleet, wanted: Silhouettes) -> Fleet:
    has = {key: getattr(ship, "silhouette", None) for key, ship in fleet.ships.items()}
    present = sorted({size for size in has.values() if size is not None})
    if not present:
        raise InputError(f"{fleet.name}: {fleet.rules} vehicles have no silhouette. Choose them by name.")
    sizes = _sizes(wanted)
    if sizes.isdisjoint(present):
        raise InputError(f"{fleet.name}: has no ship of silhouette {wanted}. Choose from {listed(present)}.")
    return fleet.only([key for key, size in has.items() if size in sizes])


def _with_name(fleet: Fleet, parts: list[str]) -> Fleet:
    kept = {key for part in parts if part.strip() for key in fleet.named(part) or [fleet.find(part)]}
    return fleet.only([key for key in fleet.ships if key in kept]) if kept else fleet
