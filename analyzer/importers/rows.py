"""One row of a sheet as a vehicle's table, with the cell that each value came from."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from analyzer import limits
from analyzer.importers import cells
from analyzer.importers.grids import Unreadable
from analyzer.importers.headers import Column, weapon_headers
from analyzer.importers.stat_blocks import restated, weapon_keys
from analyzer.loading.library import NoEntry, built_in, squashed
from analyzer.loading.tables import fleet_words, kind_tables
from analyzer.scenario.fields import fold
from analyzer.scenario.parts import rated
from analyzer.scenario.problems import Place, Raw

_COPIES = re.compile(r"^(\d{1,4})(?: ?[x×])? (?!d6?\b)| [x×] ?(\d{1,4})$", re.IGNORECASE)
_DICE = re.compile(r"(.*?)[ :]*\b(\d+ ?d6?(?: ?[+-] ?\d+)?)", re.IGNORECASE)


class Cell(NamedTuple):
    """Both count from 0."""

    row: int
    column: int


@dataclass
class Mount:
    """A weapon as a row gives it. `sources` has the cell of each key."""

    raw: Raw = field(default_factory=dict)
    sources: dict[str, Cell] = field(default_factory=dict)


class Ship:
    """Takes the cells of a ship's row, and of any rows of further weapons below it."""

    def __init__(self, game: str, row: int) -> None:
        self.game, self.row, self.words = game, row, fleet_words(game)
        self.qualities = [*self.words.SHIP_QUALITIES, *self.words.WEAPON_QUALITIES]
        self.raw: Raw = {}
        self.sources: dict[Place, Cell] = {}
        self.mistakes: dict[Cell, str] = {}
        self.mounts: list[Mount] = []

    def read(self, filled: Mapping[Cell, tuple[Column, Any]], decimals: Mapping[int, set[str]]) -> None:
        mounts: dict[str, list[Mount]] = {}
        # A weapon's name goes first, since it may list several.
        for cell, (column, value) in sorted(filled.items(), key=lambda item: item[1][0].key != "name"):
            try:
                if isinstance(value, Unreadable):
                    raise ValueError(value.why)
                if column.key == "qualities":
                    self._qualities(value, cell, mounts, column.weapon)
                elif column.weapon is None:
                    self._stat(column.key, value, cell, decimals[cell.column])
                elif column.key == "name":
                    mounts[column.weapon] = self._listed_weapons(str(value), cell)
                else:
                    self._weapon_stat(_only(mounts, column.weapon), column.key, value, cell)
            except ValueError as error:
                self.mistakes[cell] = str(error)
        for weapon, group in mounts.items():
            for mount in (mount for mount in group if mount.sources):
                mount.raw["key"] = "" if weapon.isdecimal() else weapon
                self.mounts.append(mount)

    def _stat(self, path: str, value: Any, cell: Cell, decimals: set[str]) -> None:
        key, _, part = path.partition(".")
        if key in self.words.SPLIT:
            self._split_stat(key, part, value, cell)
        elif key == "key":
            self.raw[key] = cells.text_of(value)
        else:
            value = cells.value(value, kind_tables(self.game)["vehicles"], key, decimals)
            self.raw[key] = self._in_full(key, value)
        self.sources[tuple(path.split("."))] = cell
        self.sources.setdefault((key,), cell)

    def _in_full(self, key: str, value: Any) -> Any:
        return self.words.WORDS.get(key, {}).get(fold(value), value) if isinstance(value, str) else value

    def _split_stat(self, key: str, part: str, value: Any, cell: Cell) -> None:
        """A stat with parts: one number for all, all in a cell as in 2/1/1/2, or a column for each."""
        texts = re.split(r"\s*[/|]\s*", cells.plain_text(value))
        parts = [part] if part else self.words.SPLIT[key].get(len(texts), [""])
        if len(parts) != len(texts):
            ways = " or ".join("/".join(names) for names in self.words.SPLIT[key].values())
            raise ValueError(f"has {len(texts)} parts, but must be one number{'' if part else f', or {ways}'}.")
        numbers = {n: cells.number(text) for n, text in zip(parts, texts, strict=True) if not cells.is_nothing(text)}
        if key in self.raw and not (part and isinstance(self.raw[key], dict) and part not in self.raw[key]):
            raise ValueError(f"gives {key} a second time in this row. Empty one of the two cells.")
        self.raw[key] = numbers[""] if "" in numbers else self.raw.get(key, {}) | numbers

    def _quality(self, text: str) -> str:
        """In the game's own spelling, if it is one of the game's."""
        name, rating = rated(re.sub(r"[():]", " ", text))
        known = {squashed(word): word for word in self.qualities}
        name = known.get(squashed(name)) or self._in_full("qualities", name)
        return name if rating is None else f"{name} {rating}"

    def _qualities(self, value: Any, cell: Cell, mounts: dict[str, list[Mount]], weapon: str | None) -> None:
        """Whatever the column, each goes to the ship or to the weapon, as the rules have it."""
        for quality in map(self._quality, cells.items(value)):
            if rated(quality).name in self.words.SHIP_QUALITIES:
                self.raw.setdefault("qualities", []).append(quality)
                self.sources["qualities",] = cell
            else:
                mount = _only(mounts, weapon or "1")
                mount.raw.setdefault("qualities", []).append(quality)
                mount.sources["qualities"] = cell

    def _weapon_stat(self, mount: Mount, key: str, value: Any, cell: Cell) -> None:
        if key in mount.raw:
            raise ValueError(f"gives a weapon's {key} a second time in this row. Keep one.")
        if key != "count":
            value = cells.value(value, kind_tables(self.game)["weapons"], key)
            value = [self._in_full(key, item) for item in value] if type(value) is list else self._in_full(key, value)
        elif type(value := cells.number(value)) is not int or not 0 <= value <= limits.WEAPONS:
            raise ValueError(f"is {value}, but must be a whole number from 0 to {limits.WEAPONS}.")
        mount.raw[key], mount.sources[key] = value, cell

    def _listed_weapons(self, text: str, cell: Cell) -> list[Mount]:
        """Names with anything that belongs to each, as in "2x medium laser (Linked 1); torpedoes, damage 8"."""
        mounts: list[Mount] = []
        for part in re.split(r"[;\n](?![^()]*\))", text[:2000]):
            for index, item in enumerate(filter(None, map(cells.plain_text, re.split(r"[,;()]", part)))):
                if not (mounts and self._detail(mounts[-1], item, cell)) and fold(item) not in ("none", "unarmed"):
                    if index and mounts and "(" in part and not _library_weapon(self.game, _COPIES.sub("", item)):
                        mounts[-1].raw["name"] = f"{mounts[-1].raw.get('name', '')} ({item})".strip()
                    else:
                        mounts.append(self._named_weapon(item, cell))
        return mounts

    def _detail(self, mount: Mount, item: str, cell: Cell) -> bool:
        word, _, rest = item.partition(" ")
        key = weapon_headers(self.game).get(squashed(word))
        if rated(self._quality(item)).name in self.qualities:
            self._qualities(item, cell, {"1": [mount]}, None)
        elif rest and key in ("damage", "critical", "range"):
            self._weapon_stat(mount, key, rest, cell)
        elif (dice := _DICE.fullmatch(item)) and not dice[1]:
            self._weapon_stat(mount, "damage", item, cell)
        else:
            return False
        return True

    def _named_weapon(self, item: str, cell: Cell) -> Mount:
        mount = Mount(sources={"name": cell, "use": cell})
        name = _COPIES.sub("", item)
        if copies := _COPIES.search(item):
            self._weapon_stat(mount, "count", copies[1] or copies[2], cell)
        if dice := _DICE.fullmatch(name):
            name = dice[1]
            self._weapon_stat(mount, "damage", dice[2], cell)
        mount.raw |= {"name": name} if name else {}
        return mount

    def arm(self) -> None:
        """Turn the mounts into `weapons`, once every row is read."""
        counts = [mount.raw.pop("count", 1) for mount in self.mounts]
        if sum(counts) > limits.WEAPONS:
            cell = next(iter(self.mounts[-1].sources.values()))
            self.mistakes[cell] = f"makes more than the limit of {limits.WEAPONS} weapons on one ship. Use fewer."
            return
        names = [mount.raw.pop("key") or mount.raw.get("name", "") for mount in self.mounts]
        for mount, keys in zip(self.mounts, weapon_keys(list(zip(names, counts, strict=True))), strict=True):
            for key in keys:
                self.raw.setdefault("weapons", {})[key] = _from_library(self.game, mount.raw, self.raw.get("scale", ""))
                self.sources |= {("weapons", key, name): cell for name, cell in mount.sources.items()}
                self.sources["weapons", key] = next(iter(mount.sources.values()))


def _only(mounts: dict[str, list[Mount]], weapon: str) -> Mount:
    group = mounts[weapon] = mounts.get(weapon) or [Mount()]
    if len(group) > 1:
        raise ValueError("could be for any of the weapons named in this row. Give each weapon its own columns.")
    return group[0]


def _library_weapon(game: str, name: str, scale: str = "") -> Raw | None:
    """Where it comes in several scales, the ship's own."""
    library = built_in(game)
    for spelling in (f"{size} {word}" for size in (scale, "") for word in (name, name.removesuffix("s"))):
        with suppress(NoEntry):
            found: Raw = library.entry(library.look_up(spelling, ["weapons"])[1]).raw
            return found
    return None


def _from_library(game: str, raw: Raw, scale: str) -> Raw:
    """A weapon with a name and no damage is the library's, and its qualities are added to that one's."""
    if "damage" in raw or "use" in raw or "name" not in raw:
        return dict(raw)
    base = _library_weapon(game, raw["name"], scale)
    if base is None:
        return raw | {"use": raw["name"]}  # for `use` to say what is wrong
    qualities = restated([*base.get("qualities", ()), *raw.get("qualities", ())])
    return base | raw | ({"qualities": qualities} if qualities else {})
