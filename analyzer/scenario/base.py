"""A scenario: a checked line-up that can be read from a table, and copied with changes."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Self

from analyzer.errors import listed, suggest
from analyzer.scenario import paths
from analyzer.scenario.conditions import START
from analyzer.scenario.contradictions import contradictions
from analyzer.scenario.fields import checked, find, fold, shown
from analyzer.scenario.lineup import Lineup, Unit
from analyzer.scenario.parts import Vehicle
from analyzer.scenario.problems import Origin, Problem, Raw, tidy, tidy_value, validate

__all__ = ["Scenario", "Unit"]

OF_THESE_VEHICLES = "first", "variants", "targets", "sides", "surprised"


@lru_cache(maxsize=256)
def _fleeing(vehicle: Vehicle) -> Vehicle:
    return vehicle if vehicle.given("flee_when") else vehicle.model_copy(update={"flee_when": START})


class Scenario(Lineup):
    """A checked, frozen scenario. `get` reads any path, and `set` makes a changed copy."""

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
        scenario.__dict__.update(source=source, origin=origin, written_vehicles=scenario.vehicles)
        if scenario.side_tables:
            scenario._start_escapes()
        if problems := problems + contradictions(scenario):
            raise origin.error(problems)
        return scenario

    def _start_escapes(self) -> None:
        """A side that is out to escape flees from the start, but for vehicles that say when they do."""
        escaping = {fold(key) for key, side in self.side_tables.items() if side.goal and side.goal.kind == "escape"}
        self.__dict__["vehicles"] = {
            key: _fleeing(vehicle) if fold(vehicle.side or key) in escaping else vehicle
            for key, vehicle in self.vehicles.items()
        }

    def locate(self, path: str, adding: bool = False) -> paths.Found:
        try:
            return paths.locate(self, path, self.origin, adding)
        except paths.PathError as error:
            raise self.origin.after("in a path").error(error.args) from None

    def value(self, path: str) -> Any:
        found = self.locate(path)
        value = found.values[-1]
        if found.place[-1] == "target" and isinstance(value, list) and len(value) == 1 and not value[0].when:
            return value[0].pick
        return self.derived(found.place) if value is None else value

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
                raise origin.error([Problem((path,), "is read with the file and cannot be set.", cure)])
            value = tidy_value(value, found.nested, origin, found.place, problems)
            if found.place[2:3] == ("crew",) and "tier" in source.get("vehicles", {}).get(found.place[1], ()):
                source = paths.replaced(source, (*found.place[:2], "tier"), found.values, None)
            source = paths.replaced(source, found.place, found.values, value)
        changed = self._build(source, self._unchanged_in(source), origin, problems)
        changed.__dict__["origin"] = self.origin
        return changed

    def _unchanged_in(self, source: Raw) -> Raw:
        ready = {key: getattr(self, key) for key in ("options", "homebrew") if source.get(key) is self.source.get(key)}
        if isinstance(vehicles := source.get("vehicles"), dict):
            before, models = self.source["vehicles"], self.__dict__["written_vehicles"]
            table = type(next(iter(models.values())))
            ready["vehicles"] = {
                key: models[key] if raw is before.get(key) else checked(table, raw) for key, raw in vehicles.items()
            }
        return ready

    def recast(self, vehicles: Mapping[str, tuple[Raw, Any]], **top: Any) -> Self:
        """The same rules with other vehicles, each given as its source and its model, so that none is checked again."""
        kept = {key: value for key, value in self.source.items() if key not in OF_THESE_VEHICLES}
        source = kept | top | {"vehicles": {key: raw for key, (raw, _) in vehicles.items()}}
        models = {key: model for key, (_, model) in vehicles.items()}
        ready = {"options": self.options, "homebrew": self.homebrew, "vehicles": models}
        return self._build(source, ready, self.origin, [])

    def variant_changes(self, name: str) -> Raw:
        key = find(name, self.variants)
        if key is None:
            raise self.origin.error([Problem(("variants",), f"has no {name}.", suggest(name, self.variants))])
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

    def __repr__(self) -> str:
        return f"<{self.rules} scenario: {self.title or listed(self.sides, 'against')}>"
