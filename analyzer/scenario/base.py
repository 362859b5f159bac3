"""A scenario: what a rule set's own must provide, and all that works the same way in every game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from analyzer import limits
from analyzer.errors import listed, suggest
from analyzer.scenario import paths
from analyzer.scenario.fields import Name, Several, Table, Text, about, find, fold, shown, whole
from analyzer.scenario.homebrew import Homebrew
from analyzer.scenario.parts import TARGETING, Seat, Vehicle
from analyzer.scenario.problems import Origin, Problem, Raw, tidy, tidy_value, validate


class Unit(NamedTuple):
    """One vehicle in the fight: a copy, where its table has a `count`."""

    name: str
    key: str
    side: str
    vehicle: Any


class Scenario(Table):
    """A checked, frozen scenario. `get` reads any path, and `set` makes a changed copy."""

    called = "a scenario"
    bands: ClassVar[tuple[str, ...]]  # the ranges, nearest first
    built_in: ClassVar[tuple[str, ...]]  # the names that homebrew cannot take
    carries: ClassVar[dict[str, str]]  # what a campaign may choose to carry over
    # In a word or two: a clean win, one that is only safe, and one that is not.
    kinds_of_win: ClassVar[tuple[str, str, str]] = (
        "with no vehicle out",
        "losing only NPCs' vehicles",
        "with a PC's vehicle out",
    )

    rules: str
    title: Annotated[Text, about("Shown above results.")] = ""
    include: Annotated[Several[Text], about("Your own library files, which `use` can then draw on.")] = []
    range: str
    max_rounds: Annotated[int, whole(1, limits.ROUNDS), about("After this many rounds it is a stalemate.")] = 50
    first: Annotated[Name | None, about("A side that acts first, whatever the Initiative.")] = None
    options: Table
    homebrew: Homebrew
    vehicles: Mapping[str, Vehicle]
    variants: Annotated[dict[str, dict[str, Any]], about("Named sets of paths and values, for `compare`.")] = {}
    targets: Annotated[dict[str, Any], about("Metrics and their [low, high], for `check`.")] = {}

    # What each rule set provides.

    @classmethod
    def vehicle_problems(cls, vehicle: Any, options: Any, homebrew: Any) -> Iterator[Problem]:
        raise NotImplementedError

    def seats(self, key: str) -> Sequence[Seat]:
        """A vehicle's people, with the weapons and actions that they end up with."""
        raise NotImplementedError

    def choices(self, key: str, person: str) -> list[Any]:
        """The entries that this person could sensibly put in `actions`, as TOML values."""
        raise NotImplementedError

    def stat_block(self, key: str) -> list[tuple[str, str]]:
        """Lines of a label and its text, with derived stats, and with defaults marked."""
        raise NotImplementedError

    def features(self) -> frozenset[str]:
        """What this fight has in it, as the options' `needs` name it."""
        raise NotImplementedError

    def own_warnings(self) -> Iterator[str]:
        raise NotImplementedError

    def option_problems(self) -> Iterator[Problem]:
        return iter(())

    def why_harmless(self, attacker: str, target: str) -> str | None:
        """Why the one vehicle's weapons can never hurt the other, if they cannot."""
        raise NotImplementedError

    def shortest_reach(self, key: str) -> int | None:
        """The nearest band that a vehicle may have to close to, or None if it is unarmed."""
        raise NotImplementedError

    def derived(self, place: tuple[str | int, ...]) -> Any:
        """The value that a key left out works out to."""
        if len(place) == 5 and place[2] == "crew" and place[4] in ("weapons", "actions"):
            return getattr(next(seat for seat in self.seats(str(place[1])) if seat.key == place[3]), str(place[4]))
        return place[1] if place[2:] == ("side",) else None

    def risk_variants(self) -> dict[str, dict[str, Raw]]:
        """For `lethality`: by question, named changes that show what the risk to PCs depends on."""
        raise NotImplementedError

    # Reading and changing.

    @classmethod
    def read(cls, raw: Raw, origin: Origin) -> Self:
        problems: list[Problem] = []
        scenario = cls._build(tidy(raw, cls, origin, (), problems), {}, origin, problems)
        for name in scenario.variants:
            scenario.variant(name)
        return scenario

    @classmethod
    def _build(cls, source: Raw, ready: Raw, origin: Origin, problems: list[Problem]) -> Self:
        """`ready` holds parts of `source` as models that need no second check."""
        scenario = validate(cls, source | ready, origin, problems)
        scenario.__dict__.update(source=source, origin=origin)
        if problems := problems + list(scenario._problems()):
            raise origin.error(problems)
        return scenario

    @cached_property
    def source(self) -> Raw:
        """As TOML would hold it, with library entries filled in, so that it stands alone."""
        raise NotImplementedError

    @cached_property
    def origin(self) -> Origin:
        raise NotImplementedError

    def locate(self, path: str, adding: bool = False) -> paths.Found:
        try:
            return paths.locate(self, path, self.origin, adding)
        except paths.PathError as error:
            raise self.origin.after("in a path").error(error.args) from None

    def value(self, path: str) -> Any:
        found = self.locate(path)
        return self.derived(found.place) if found.values[-1] is None else found.values[-1]

    def get(self, path: str) -> Any:
        """The value at a path, also where it is a default or derived."""
        return paths.plain(self.value(path))

    def set(self, changes: Mapping[str, Any], why: str | None = None) -> Self:
        """A copy with new values at these paths. None removes a key, a weapon or a person."""
        if not changes:
            return self
        origin = self.origin.after(
            why or "with " + listed((f"{p} = {shown(v)[:80]}" for p, v in changes.items()), "and", 4)
        )
        source, problems = self.source, list[Problem]()
        for done, (path, value) in enumerate(changes.items()):
            try:
                found = paths.locate(self, path, origin, adding=isinstance(value, dict))
            except paths.PathError as error:
                if done:  # it may name something that an earlier change adds
                    items = list(changes.items())
                    return self.set(dict(items[:done]), why).set(dict(items[done:]), why)
                raise origin.error(error.args) from None
            if found.place[-1] in ("use", "include", "rules"):
                cure = 'Edit the file, or set a whole table, as in KEY = { use = "NAME" }.'
                raise origin.error([Problem((path,), f"is read with the file and cannot be set. {cure}")])
            value = tidy_value(value, found.nested, origin, found.place, problems)
            if found.place[2:3] == ("crew",) and "tier" in source["vehicles"][found.place[1]]:
                source = paths.replaced(source, (*found.place[:2], "tier"), found.values, None)
            source = paths.replaced(source, found.place, found.values, value)
        changed = self._build(source, self._unchanged_in(source), origin, problems)
        changed.__dict__["origin"] = self.origin
        return changed

    def _unchanged_in(self, source: Raw) -> Raw:
        ready = {key: getattr(self, key) for key in ("options", "homebrew") if source.get(key) is self.source.get(key)}
        if isinstance(vehicles := source.get("vehicles"), dict):
            before = self.source["vehicles"]
            ready["vehicles"] = {k: self.vehicles[k] if raw is before.get(k) else raw for k, raw in vehicles.items()}
        return ready

    def recast(self, vehicles: Mapping[str, tuple[Raw, Any]], **top: Any) -> Self:
        """The same rules with other vehicles, each given as its source and its model, so that none is checked again."""
        kept = {key: value for key, value in self.source.items() if key not in ("first", "variants", "targets")}
        source = kept | top | {"vehicles": {key: raw for key, (raw, _) in vehicles.items()}}
        models = {key: model for key, (_, model) in vehicles.items()}
        return self._build(
            source, {"options": self.options, "homebrew": self.homebrew, "vehicles": models}, self.origin, []
        )

    def variant_changes(self, name: str) -> Raw:
        key = find(name, self.variants)
        if key is None:
            raise self.origin.error([Problem(("variants",), f"has no {name}. {suggest(name, self.variants)}")])
        try:
            return dict(paths.flatten(self, self.variants[key], self.origin))
        except paths.PathError as error:
            raise self.origin.error([error.args[0].under("variants", key)]) from None

    def variant(self, name: str) -> Self:
        line = self.origin.line(("variants", name))
        return self.set(self.variant_changes(name), f"{f'line {line}, ' if line else ''}in the variant {name}")

    @property
    def bounds(self) -> dict[str, tuple[float, float]]:
        """`targets`, by each metric's full name."""
        return {name: (float(value[0]), float(value[1])) for name, value in _dotted(self.targets)}

    # Who is in the fight, and where.

    @cached_property
    def units(self) -> list[Unit]:
        spelled: dict[str, str] = {}
        return [
            Unit(f"{key}-{copy + 1}" if vehicle.count > 1 else key, key, spelled.setdefault(fold(side), side), vehicle)
            for key, vehicle in self.vehicles.items()
            for side in [vehicle.side or key]
            for copy in range(vehicle.count)
        ]

    @cached_property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(unit.side for unit in self.units))

    def side_of(self, key: str) -> str:
        return next(unit.side for unit in self.units if unit.key == key)

    def enemies_of(self, key: str) -> list[str]:
        side = self.side_of(key)
        return list(dict.fromkeys(unit.key for unit in self.units if unit.side != side))

    @property
    def our_side(self) -> str:
        """The side that verdicts speak for: the first with a PC, or else the first."""
        return next((unit.side for unit in self.units if unit.vehicle.has_pc), self.sides[0])

    @property
    def first_side(self) -> str | None:
        return find(self.first, self.sides) if self.first else None

    def units_named(self, name: str) -> list[int]:
        return [number for number, unit in enumerate(self.units) if find(name, (unit.name, unit.key))]

    def band(self, name: str) -> int:
        return self.bands.index(name)

    @property
    def positioned(self) -> bool:
        return any(vehicle.position is not None for vehicle in self.vehicles.values())

    def position_of(self, unit: Unit) -> int:
        given: int | None = unit.vehicle.position
        return given if given is not None else 0 if unit.side == self.sides[0] else self.band(self.range)

    def range_between(self, a: Unit, b: Unit) -> int:
        """At the start."""
        return abs(self.position_of(a) - self.position_of(b)) if self.positioned else self.band(self.range)

    @cached_property
    def moves(self) -> bool:
        """Whether anyone could ever want to move."""
        positions = [self.position_of(unit) for unit in self.units]
        return any(
            vehicle.keep_range
            or vehicle.flee_when != "never"
            or (reach is not None and reach < max(positions) - min(positions))
            for key, vehicle in self.vehicles.items()
            for reach in [self.shortest_reach(key)]
        )

    def _problems(self) -> Iterator[Problem]:
        vehicles = self.vehicles
        if sum(v.count for v in vehicles.values()) > limits.VEHICLES:
            yield Problem(("vehicles",), f"come to more than the limit of {limits.VEHICLES}. Use fewer.")
            return
        if sum(v.count * (len(v.crew) + len(v.weapons)) for v in vehicles.values()) > limits.PEOPLE_IN_ALL:
            yield Problem(("vehicles",), f"have more than {limits.PEOPLE_IN_ALL} people and weapons in all. Use fewer.")
            return
        if len(self.sides) < 2:
            yield Problem(("vehicles",), "must be on at least two sides. Add an enemy, or give one another `side`.")
            return
        found = [*_homebrew_problems(type(self), self.homebrew)]
        for key, vehicle in vehicles.items():
            found += (
                p.under("vehicles", key) for p in _vehicle_problems(type(self), vehicle, self.options, self.homebrew)
            )
        yield from found
        yield from (problem.under("options") for problem in self.option_problems())
        yield from self._name_problems()
        yield from self._target_problems()
        if not found and len(self.sides) > 2 and (self.moves or self.positioned):
            for key in (key for key, vehicle in vehicles.items() if vehicle.position is None):
                yield Problem(
                    ("vehicles", key), "needs a `position`, since three or more sides move. Add one, such as 0."
                )

    def _name_problems(self) -> Iterator[Problem]:
        seen: dict[str, str] = {}
        for unit in self.units:
            if seen.setdefault(fold(unit.name), unit.key) != unit.key:
                yield Problem(("vehicles", unit.key), f"gives a second vehicle the name {unit.name}. Rename it.")
        if self.first and not self.first_side:
            yield Problem(("first",), f"is {shown(self.first)}, which is not a side. {suggest(self.first, self.sides)}")
        for key, vehicle in self.vehicles.items():
            if vehicle.target not in TARGETING:
                named = [self.units[number].key for number in self.units_named(vehicle.target)]
                if len(set(named)) != 1 or named[0] not in self.enemies_of(key):
                    cure = suggest(vehicle.target, [*self.enemies_of(key), *TARGETING])
                    yield Problem(
                        ("vehicles", key, "target"), f"is {shown(vehicle.target)}, which is not an enemy. {cure}"
                    )
        if len(self.variants) > limits.VARIANTS:
            yield Problem(("variants",), f"are more than the limit of {limits.VARIANTS}. Use `sweep` for that many.")

    def _target_problems(self) -> Iterator[Problem]:
        for name, value in _dotted(self.targets):
            numbers = isinstance(value, list) and len(value) == 2 and all(type(n) in (int, float) for n in value)
            if not numbers or not value[0] <= value[1]:
                yield Problem(
                    ("targets", name), f"is {shown(value)[:80]}, but must be [low, high], such as [0.45, 0.55]."
                )

    def _repr_html_(self) -> str:
        from analyzer.scenario.describe import as_html

        return as_html(self)

    def __repr__(self) -> str:
        return f"<{self.rules} scenario: {self.title or listed(self.sides, 'against')}>"


def _dotted(table: Raw, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        yield from _dotted(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


@lru_cache(maxsize=64)
def _homebrew_problems(rules: type[Scenario], homebrew: Homebrew) -> list[Problem]:
    return [problem.under("homebrew") for problem in homebrew.problems(rules.built_in, rules.bands)]


@lru_cache(maxsize=8192)
def _vehicle_problems(rules: type[Scenario], vehicle: Vehicle, options: Table, homebrew: Homebrew) -> list[Problem]:
    return [*vehicle.crew_problems(), *rules.vehicle_problems(vehicle, options, homebrew)]
