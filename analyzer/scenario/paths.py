"""Paths such as `courier.crew.ria.mec`: finding what one names, and writing a new value there."""

import tomllib
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from analyzer.errors import suggest
from analyzer.scenario.amounts import Amount
from analyzer.scenario.fields import Nested, Table, find, keys_of
from analyzer.scenario.problems import Origin, Place, Problem, Raw, unknown_key


class PathError(Exception):
    """Its one argument is the `Problem`."""


class Found(NamedTuple):
    place: Place
    values: list[Any]  # the model at each step; the last is None for a table that is yet to be added
    nested: Nested | None


def parse_value(text: str) -> Any:
    """A value as in TOML, where a bare word is a string, also inside a list."""
    try:
        parsed = tomllib.loads(f"value = {text}")
        return parsed["value"] if len(parsed) == 1 else text
    except (ValueError, RecursionError):
        text = text.strip()
        if text.lower() in ("true", "false"):
            return text.lower() == "true"
        if text[:1] + text[-1:] == "[]" and text.count("[") == 1:
            return [parse_value(item) for item in split_list(text[1:-1])]
        return text


def split_list(text: str) -> list[str]:
    """Split at the commas that are not inside brackets or quotes."""
    items, depth, quoted = [""], 0, False
    for letter in text:
        quoted ^= letter == '"'
        depth += 0 if quoted else (letter in "[{") - (letter in "]}")
        if letter == "," and not depth and not quoted:
            items.append("")
        else:
            items[-1] += letter
    return [item.strip() for item in items if item.strip()]


def plain(value: Any) -> Any:
    """A model's value as TOML would hold it."""
    if isinstance(value, Table):
        return value.model_dump(exclude_unset=True, exclude_none=True)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [plain(item) for item in value]
    return value.written() if isinstance(value, Amount) else to_jsonable_python(value)


def _first_steps(root: Table, path: str) -> list[str]:
    steps = [step.strip() for step in path.split(".")]
    vehicles: Mapping[str, Any] = getattr(root, "vehicles", {})
    if find(steps[0], keys_of(type(root))) and not (len(steps) > 1 and find(steps[0], vehicles)):
        return steps
    if len(steps) == 1 and "options" in keys_of(type(root)) and find(steps[0], keys_of(type(root.options))):  # type: ignore[attr-defined]
        raise PathError(Problem((path,), f"is an option. Did you mean options.{path}?"))
    if len(steps) > 1 and not find(steps[0], vehicles):
        hint = suggest(steps[0], [*vehicles, "options", "homebrew"])
        raise PathError(Problem((path,), f"starts with {steps[0]}, which is not a vehicle's key. {hint}"))
    return ["vehicles", *steps] if find(steps[0], vehicles) else steps


def locate(root: Table, path: str, origin: Origin, adding: bool = False) -> Found:
    """With `adding`, the last step may be a new key: a new weapon, person or vehicle."""
    steps = _first_steps(root, path)
    place: list[str | int] = []
    values: list[Any] = []
    here: Any = root
    nested: Nested | None = Nested("one", type(root))
    while steps:
        step = steps.pop(0)
        if nested is None:
            raise PathError(
                Problem((path,), f"goes on past {place[-1]}, which is a single value. Stop the path there.")
            )
        if nested.kind == "one":
            key = find(step, keys_of(nested.table))
            if key is None:
                raise PathError(Problem((path,), unknown_key(nested.table, step, origin)))
            place.append(key)
            here, nested = getattr(here, key, None), keys_of(nested.table)[key]
        elif nested.kind == "dict":
            key = find(step, here or {})
            if key is None and (steps or not adding):
                raise PathError(
                    Problem((path,), f"names {step}, which is not among the {place[-1]}. {suggest(step, here or {})}")
                )
            place.append(key or step)
            here, nested = here[key] if key else None, Nested("one", nested.table)
        else:
            if not step.isdecimal() and len(here or ()) <= 1:
                steps, step = [step, *steps], "1"
            if not step.isdecimal() or not 1 <= int(step) <= max(len(here or ()), 1):
                raise PathError(
                    Problem((path,), f"must pick one of the {place[-1]} by its number, from 1 to {len(here or ())}.")
                )
            place.append(int(step) - 1)
            here, nested = here[int(step) - 1] if here else None, Nested("one", nested.table)
        values.append(here)
    return Found(tuple(place), values, nested)


def replaced(raw: Any, place: Place, values: list[Any], new: Any) -> Any:
    """A copy of `raw` with a new value, or without the old one if `new` is None. What is not on the path is shared."""
    step = place[0]
    if isinstance(step, int):
        copy: Any = list(raw) if isinstance(raw, list) and raw else [raw or {}]
        below = copy[step]
    else:
        copy = dict(raw)
        below = copy.get(step)
    if len(place) > 1:
        # A default or a shorthand, such as a default crew or `defense = 1`, is spelled out before it is changed.
        written_out = isinstance(below, dict | list) and (below or not values[0])
        new = replaced(below if written_out else plain(values[0]) or {}, place[1:], values[1:], new)
    if new is not None:
        copy[step] = new
    elif isinstance(step, int) or step in copy:
        del copy[step]
    return copy


def flatten(root: Table, changes: Raw, origin: Origin, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted `blue.armor = 4` as tables within tables. Turn those back into paths."""
    for key, value in changes.items():
        path = prefix + key
        exists = False
        if isinstance(value, dict) and value and "." not in key and find("use", value) is None:
            exists = locate(root, path, origin, adding=True).values[-1] is not None
        if exists:
            yield from flatten(root, value, origin, path + ".")
        else:
            yield path, value
