"""The arguments and flags that several commands share, and what they stand for."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import is_dataclass
from functools import wraps
from typing import Annotated, Any

import typer

from analyzer import limits
from analyzer.errors import InputError


def with_groups_spread(command: Callable[..., None]) -> Callable[..., None]:
    """A parameter whose type is a dataclass stands for a group of flags, one for each field. typer sees the flags."""
    groups: dict[str, Any] = {}
    flat: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            flat += inspect.signature(parameter.annotation).parameters.values()
        else:
            flat.append(parameter)

    @wraps(command)
    def spread(**given: Any) -> None:
        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in inspect.signature(group).parameters})
        command(**given)

    signature = inspect.Signature([parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in flat])
    vars(spread)["__signature__"] = signature
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return spread


def duel_count(text: str) -> int:
    """As people type large numbers: 1000000, 1,000,000 or 1e6. 100.000 could be a hundred, and is refused."""
    is_clear = re.fullmatch(r"\d+(_\d+)*(\.0)?|\d{1,3}(,\d{3})+|\d+(\.\d+)?[eE]\+?\d+", str(text).strip())
    number = float(str(text).replace(",", "")) if is_clear else 0.0
    if not 1 <= number <= limits.DUELS or not number.is_integer():
        raise typer.BadParameter(f"{text[:40]} is not a whole number from 1 to {limits.DUELS:,}.")
    return int(number)


def number(text: str) -> float:
    """0.05, or 5%."""
    return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)


def joined(repeats: Sequence[str] | None) -> str | None:
    """A flag that takes a list may be repeated, have commas, or both."""
    return ",".join(repeats) if repeats else None


File = Annotated[str, typer.Argument(metavar="FILE", help="A scenario, or the name of an example.")]
Foe = Annotated[str | None, typer.Argument(metavar="FOE", help="Or, in place of a file, two library ships' names.")]
Seed = Annotated[int, typer.Option("--seed", metavar="S", help="The same seed rolls the same dice.")]
Set = Annotated[
    list[str] | None, typer.Option("--set", metavar="PATH=VALUE", help="Change a value, as in courier.armor=4.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Rules = Annotated[str | None, typer.Option("--rules", metavar="NAME", help="The rule set, where that is not plain.")]
Ship = Annotated[str | None, typer.Option("--ship", metavar="NAME", help="This ship against the rest of its fleet.")]
Tiers = Annotated[
    list[str] | None,
    typer.Option("--tiers", metavar="A,B", help="A fleet's crews: rookie, ordinary, veteran, ace, or all."),
]
Force = Annotated[bool, typer.Option("--force", help="Replace output files that exist.")]


def changes(settings: Sequence[str] | None) -> dict[str, Any]:
    """What `--set` asks for."""
    from analyzer.scenario.paths import parse_value, split_setting

    found = {}
    for setting in settings or ():
        path, value = split_setting(setting) or ("", "")
        if not value:
            raise InputError(f"--set {setting[:200]}: needs a path and a value, as in --set courier.armor=4.")
        found[path] = parse_value(value)
    return found
