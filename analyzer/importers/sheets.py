"""A fleet from a spreadsheet with one ship a row."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from analyzer import limits, rules
from analyzer.errors import InputError, listed
from analyzer.importers import cells, grids, headers
from analyzer.importers.grids import Grid, is_blank
from analyzer.importers.headers import Column
from analyzer.importers.rows import Cell, Ship
from analyzer.importers.stat_blocks import key_for, with_habits
from analyzer.loading.fleet import Fleet, from_library
from analyzer.loading.library import TOO_MANY_PARTS, Library, squashed
from analyzer.loading.scenarios import distinct
from analyzer.loading.tables import fleet_words
from analyzer.scenario.fields import fold
from analyzer.scenario.problems import MOST_SHOWN, Origin, Problem, all_at_once

SUMMARIES = "total", "totals", "grand total", "subtotal", "sum", "average", "mean", "median", "min", "max"
NAME = Column("name")
ENDINGS = ".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm"


class Header(NamedTuple):
    game: str
    row: int
    columns: dict[int, Column]

    @property
    def score(self) -> int:
        return len(set(self.columns.values()))

    @property
    def lacks(self) -> list[str]:
        """The stats that every ship needs and that no column gives."""
        if Column("use") in self.columns.values():
            return []
        return [key for key in headers.required(self.game) if Column(key) not in self.columns.values()]


@dataclass(frozen=True)
class SheetOrigin(Origin):
    """Names a mistake by its row and column."""

    titles: Sequence[str] = ()
    columns: Mapping[int, Column] = field(default_factory=dict)
    ships: Mapping[str, Ship] = field(default_factory=dict)

    def label(self, column: int) -> str:
        title = self.titles[column][:40] if column < len(self.titles) else ""
        return f"column {_letters(column)}{f' ({title})' if title else ''}"

    def refusal(self, mistakes: Mapping[Cell, str]) -> InputError:
        """A row or a column of -1 is left out."""
        lines = []
        for cell, message in sorted(mistakes.items())[:MOST_SHOWN]:
            place = [f"row {cell.row + 1}"] if cell.row >= 0 else []
            if cell.column >= 0:
                place.append(self.label(cell.column))
            lines.append(f"{', '.join([self.name, *place])}: {message}")
        return all_at_once(lines, len(mistakes))

    def error(self, problems: Iterable[Problem]) -> InputError:
        mistakes: dict[Cell, str] = {}
        for problem in problems:
            mistakes.setdefault(*self._located(problem))
        return self.refusal(mistakes)

    def _located(self, problem: Problem) -> tuple[Cell, str]:
        match problem.place:
            case ("cell", int(row), int(column)):
                return Cell(row, column), problem.message
            case ("vehicles", str(key), *steps) if key in self.ships:
                ship = self.ships[key]
            case _:
                return Cell(-1, -1), str(problem)
        sources = (ship.sources.get(tuple(steps[:depth])) for depth in range(len(steps), 0, -1))
        cell = next(filter(None, sources), Cell(ship.row, -1))
        message = problem.message.replace(", without quotes", "")
        if message.startswith("is missing"):
            weapon = self.columns[cell.column].weapon if cell.column >= 0 else None
            own = [place for place, column in self.columns.items() if column == Column(str(steps[-1]), weapon)]
            cell = Cell(cell.row, own[0]) if own else cell
            message = "is empty. Fill it in." if own else f"has no {steps[-1]}. Add a column for it."
        elif steps[::2] == ["weapons", "use"]:
            message += " Or give the weapon's damage."
        return cell, message


def _letters(column: int) -> str:
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def read(path: Path, game: str | None = None) -> Fleet:
    """`game` is needed only if the headers fit more than one rule set equally well."""
    games = [game] if game else rules.names()
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        sheets = grids.read_xlsx(path)
    else:
        sheets = [grids.read_csv(path, lambda row: max(len(headers.read_header(row, one)) for one in games))]
    found = [(sheet, best) for sheet in sheets if (best := _best_headers(sheet, games))]
    if not found:
        raise InputError(
            f"{path}: has no row of headers, such as Name, Armor and Damage, with one ship in each row below it. "
            "`analyzer template` writes a sheet to start from."
        )
    sheet, best = next((pair for pair in found if not pair[1][0].lacks), found[0])
    if len(best) > 1:
        raise InputError(
            f"{path}: its headers fit {listed((h.game for h in best), 'and')} alike. Add --rules or, if this command "
            "has no such flag, make a library of it first with `analyzer import --rules`."
        )
    others = [other.title for other, _ in found if other is not sheet]
    notes = [f"Only the sheet {sheet.title} is read, not {listed(others)}."] if others else []
    return _fleet(sheet, best[0], f"{path}, sheet {sheet.title}" if len(sheets) > 1 else str(path), notes, path.stem)


def _best_headers(sheet: Grid, games: Sequence[str]) -> list[Header]:
    """The first row in which most headers are understood: once for each rule set that ties."""
    rows = list(enumerate(sheet.rows[: grids.HEADER_ROWS]))
    found = [Header(game, number, headers.read_header(row, game)) for number, row in rows for game in games]
    best = max(found, key=lambda header: (header.score, not header.lacks), default=None)
    if best is None or best.score < 2:
        return []
    return [one for one in found if (one.row, one.score, bool(one.lacks)) == (best.row, best.score, bool(best.lacks))]


def _fleet(sheet: Grid, header: Header, name: str, notes: list[str], title: str) -> Fleet:
    titles = [cells.text_of(cell) for cell in sheet.rows[header.row]]
    columns = _with_name(header.columns, titles)
    origin = SheetOrigin(name, titles=titles, columns=columns)
    body = {number: row for number, row in enumerate(sheet.rows) if number > header.row and any(map(_filled, row))}
    body = {number: row for number, row in body.items() if row != sheet.rows[header.row]}
    if mistakes := dict(_header_mistakes(header._replace(columns=columns), origin)):
        raise origin.refusal(mistakes)
    mistakes = {} if sheet.title else dict(_shifted_rows(body, len(titles)))
    body = {number: row for number, row in body.items() if Cell(number, -1) not in mistakes}
    ships = list(_ships(body, header.game, columns, notes, mistakes))
    notes += fleet_words(header.game).translate([mount.raw for ship in ships for mount in ship.mounts])
    keyed = _keyed(ships, mistakes)
    unread = {place for row in body.values() for place, cell in enumerate(row) if _filled(cell)} - set(columns)
    notes += [f"Not read: {listed(map(origin.label, sorted(unread)), 'and')}."] if unread else []
    raw = {"title": title, "vehicles": {key: ship.raw for key, ship in keyed.items()}}
    problems = [Problem(("cell", *cell), message) for cell, message in mistakes.items()]
    fleet = from_library(Library(header.game, raw, replace(origin, ships=keyed)), problems)
    return with_habits(replace(fleet, notes_by_ship={"": notes}))


def _filled(cell: Any) -> bool:
    return not is_blank(cell) and not cells.is_nothing(cell)


def _with_name(columns: dict[int, Column], titles: list[str]) -> dict[int, Column]:
    """With no header for the name, a first column that is nothing else has it."""
    first = next(place for place, title in enumerate(titles) if title)
    first = 0 if first in columns else first
    return columns if NAME in columns.values() or first in columns else {first: NAME} | columns


def _header_mistakes(header: Header, origin: SheetOrigin) -> Iterator[tuple[Cell, str]]:
    first: dict[Column, int] = {}
    for place, column in header.columns.items():
        if first.setdefault(column, place) != place:
            yield Cell(header.row, place), f"means the same as {origin.label(first[column])}. Rename or delete one."
    known = headers.weapon_headers(header.game) | headers.ship_headers(header.game)
    absent = [form for form, key in known.items() if len(form) > 3 and all(key != column.key for column in first)]
    meant = []
    for place, title in enumerate(origin.titles):
        unknown = place not in header.columns and squashed(title) not in known
        if unknown and (close := get_close_matches(squashed(title[:40]), absent, 1, 0.8)):
            meant.append(known[close[0]])
            yield Cell(header.row, place), f"is not a header that is known. Did you mean {meant[-1]}? Rename it."
    needed = header.lacks if NAME in first else ["name", *header.lacks]
    if lacking := [key for key in needed if key not in meant]:
        yield Cell(header.row, -1), f"has no column for {listed(lacking)}, which a {header.game} ship needs. Add it."


def _shifted_rows(body: Mapping[int, list[Any]], width: int) -> Iterator[tuple[Cell, str]]:
    """In a CSV, a separator inside an unquoted cell moves every later cell along."""
    for number, row in body.items():
        split = any(re.search(r"\d$", a) and re.match(r"\d{3}\b", b) for a, b in pairwise(row))
        if any(map(_filled, row[width:])) or (split and len(row) > width and len({*map(len, body.values())}) > 1):
            if _filled(row[0]) and row[0].startswith("#"):
                continue
            yield Cell(number, -1), 'has more cells than the header. Put quotes around any with a comma: "120,000".'


def _ships(
    body: Mapping[int, list[Any]], game: str, columns: dict[int, Column], notes: list[str], mistakes: dict[Cell, str]
) -> Iterator[Ship]:
    names = next(place for place, column in columns.items() if column == NAME)
    decimals = {place: cells.decimal_marks(row[place] for row in body.values() if row[place:]) for place in columns}
    ship = None
    for number, row in body.items():
        filled = {Cell(number, n): (columns[n], cell) for n, cell in enumerate(row) if n in columns and _filled(cell)}
        name = cells.text_of(row[names]) if Cell(number, names) in filled else ""
        first = cells.text_of(next(filter(_filled, row)))
        if ship and filled and all(column.weapon for column, _ in filled.values()):
            ship.read(filled, decimals)
        elif len(filled) < 2 or fold(name or first).rstrip(":") in SUMMARIES or re.match(r"#(?!\d)", first):
            notes.append(f"Row {number + 1} ({first[:60]}) is skipped, since it is not a ship with stats.")
        elif not name:
            mistakes[Cell(number, names)] = "is empty. Give the ship a name."
        else:
            ship = Ship(game, number)
            ship.read(filled, decimals)
            yield ship


def _keyed(ships: list[Ship], mistakes: dict[Cell, str]) -> dict[str, Ship]:
    if len(ships) > limits.FLEET:
        mistakes[Cell(ships[limits.FLEET].row, -1)] = f"is past the limit of {limits.FLEET:,} ships. Split the sheet."
        return {}
    if sum(mount.raw.get("count", 1) for ship in ships for mount in ship.mounts) > limits.PARTS_IN_A_FLEET:
        mistakes[Cell(-1, -1)] = TOO_MANY_PARTS
        return {}
    rows: dict[str, int] = {}
    for ship in ships:
        ship.arm()
        mistakes |= ship.mistakes
        first = rows.setdefault(ship.raw.get("name", str(ship.row)).casefold(), ship.row)
        if first != ship.row:
            cure = "Rename one. A row of further weapons has nothing in the ship's own columns."
            mistakes[ship.sources["name",]] = f"is the same name as in row {first + 1}. {cure}"
    keys = [ship.raw.pop("key", None) or key_for(ship.raw.get("name", ""), "ship") for ship in ships]
    return dict(zip(distinct(keys), ships, strict=True))
