"""A scenario: what a rule set's own must provide, and all that works the same way in every game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from analyzer import limits
from analyzer.errors import listed, suggest
from analyzer.scenario import describe, paths
from analyzer.scenario.contradictions import contradictions
from analyzer.scenario.fields import Name, Several, Table, Text, about, find, fold, shown, whole
from analyzer.scenario.homebrew import Homebrew
from analyzer.scenario.parts import Seat, Vehicle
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

    def own_problems(self) -> Iterator[Problem]:
        """Contradictions outside the vehicles."""
        return iter(())

    def why_harmless(self, attacker: str, target: str) -> str | None:
        """Why the one vehicle's weapons can never hurt the other, if they cannot."""
        raise NotImplementedError

    def shortest_reach(self, key: str) -> int | None:
        """The nearest band that a vehicle may have to close to, or None if it is unarmed."""
        raise NotImplementedError

    def derived(self, place: tuple[str | int, ...]) -> Any:
        """The value that a key left out works out to."""
        match place:
            case ("vehicles", str(key), "crew", str(person), "weapons" | "actions" as part):
                return getattr(self.seat(key, person), part)
            case ("vehicles", key, "side"):
                return key
        return None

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
        if problems := problems + contradictions(scenario):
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
        edits = (f"{path} = {shown(value)[:80]}" for path, value in changes.items())
        origin = self.origin.after(why or f"with {listed(edits, 'and', 4)}")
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
        ready = {"options": self.options, "homebrew": self.homebrew, "vehicles": models}
        return self._build(source, ready, self.origin, [])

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
        where = f"line {line}, " if line else ""
        return self.set(self.variant_changes(name), f"{where}in the variant {name}")

    @property
    def bounds(self) -> dict[str, tuple[float, float]]:
        """`targets`, by each metric's full name."""
        return {name: (float(value[0]), float(value[1])) for name, value in paths.dotted(self.targets)}

    # Who is in the fight, and where.

    @cached_property
    def units(self) -> list[Unit]:
        spellings: dict[str, str] = {}
        units: list[Unit] = []
        for key, vehicle in self.vehicles.items():
            side = spellings.setdefault(fold(vehicle.side or key), vehicle.side or key)
            names = [f"{key}-{copy + 1}" for copy in range(vehicle.count)] if vehicle.count > 1 else [key]
            units += (Unit(name, key, side, vehicle) for name in names)
        return units

    @cached_property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(unit.side for unit in self.units))

    def seat(self, key: str, person: str) -> Seat:
        return next(seat for seat in self.seats(key) if seat.key == person)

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
        if given is not None:
            return given
        return 0 if unit.side == self.sides[0] else self.band(self.range)

    def range_between(self, a: Unit, b: Unit) -> int:
        """At the start."""
        return abs(self.position_of(a) - self.position_of(b)) if self.positioned else self.band(self.range)

    @cached_property
    def moves(self) -> bool:
        """Whether anyone could ever want to move."""
        positions = [self.position_of(unit) for unit in self.units]
        widest = max(positions) - min(positions)
        if any(reach is not None and reach < widest for reach in map(self.shortest_reach, self.vehicles)):
            return True
        return any(vehicle.keep_range or vehicle.flee_when != "never" for vehicle in self.vehicles.values())

    def _repr_html_(self) -> str:
        return describe.as_html(self)

    def __repr__(self) -> str:
        return f"<{self.rules} scenario: {self.title or listed(self.sides, 'against')}>"
