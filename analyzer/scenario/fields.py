"""The kinds of value that a scenario holds, and the table that every model extends."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError
from pydantic_core import core_schema

from analyzer import limits
from analyzer.errors import suggest

T = TypeVar("T")


@lru_cache(maxsize=1 << 14)
def fold(word: str) -> str:
    """The form in which names match: any letter case, with spaces, hyphens and underscores all alike."""
    return re.sub(r"[\s_-]+", " ", word).strip().casefold()


def find(word: str, names: Iterable[str]) -> str | None:
    """The name that a word stands for, if any."""
    if isinstance(names, Mapping) and word in names:
        return word
    folded = fold(word)
    return next((name for name in names if fold(name) == folded), None)


def shown(value: Any) -> str:
    """A value as a designer would write it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(shown, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {shown(item)}' for key, item in value.items())}}}"
    return f'"{value}"' if isinstance(value, str) else str(value)


def those_that_hold(*phrases: tuple[object, str]) -> list[str]:
    """From pairs of a condition and a phrase."""
    return [phrase for holds, phrase in phrases if holds]


class Refusal(ValueError):
    """What a validator raises. Its arguments are the cause and the cure."""

    def __str__(self) -> str:
        return " ".join(self.args)


class OneOf:
    """Marks text that must be one of these names."""

    def __init__(self, *names: str) -> None:
        self.names = names

    def parse(self, value: Any) -> str:
        name = find(value, self.names) if isinstance(value, str) else None
        if name is None:
            raise Refusal(f"cannot be {shown(value)[:80]}.", suggest(str(value), self.names))
        return name

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        schema = core_schema.no_info_before_validator_function(self.parse, core_schema.literal_schema([*self.names]))
        return core_schema.nullable_schema(schema) if type(None) in get_args(source) else schema


class Stat(NamedTuple):
    """Marks a number that `weights` varies. Its `role` lets studies find Armor, Defense and health in any game."""

    role: str = ""


class Fixed:
    """Marks a number that is only a switch, so that no study varies it."""


@dataclass(frozen=True)
class Rule:
    """Marks an option: a "reading" of unclear text, something "assumed" where there is none, or a "house rule"."""

    kind: str
    text: str
    needs: str = ""  # the feature that a scenario must have for it to matter
    others: tuple[Any, ...] = ()  # for a number, its alternatives

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return handler(schema) | {"description": self.text}


def reading(text: str, needs: str = "") -> Rule:
    return Rule("reading", text, needs)


def assumed(text: str, needs: str = "", *others: Any) -> Rule:
    return Rule("assumed", text, needs, others)


def house_rule(text: str) -> Rule:
    return Rule("house rule", text)


def whole(low: int = 0, high: int = limits.STAT) -> Any:
    return Field(strict=True, ge=low, le=high)


def about(text: str) -> Any:
    return Field(description=text)


def _as_list(value: Any) -> Any:
    if isinstance(value, str):
        return [item.strip() for item in value.split(",")]
    return [value] if isinstance(value, dict) else value


def _one_or_list(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


class _AloneOrListed:
    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        as_list = handler(schema)
        return {"anyOf": [as_list, as_list["items"]]}


Flag = Annotated[bool, Field(strict=True)]
Text = Annotated[str, Field(strict=True, max_length=10_000)]
Name = Annotated[str, Field(strict=True, min_length=1, max_length=limits.NAME_LENGTH)]
# A list may be written without its brackets, as one value or as "a, b".
Several = Annotated[list[T], Field(max_length=limits.WEAPONS), BeforeValidator(_as_list), _AloneOrListed()]
# The same, where a comma is part of the name.
Listed = Annotated[list[T], Field(max_length=limits.LIST_LENGTH), BeforeValidator(_one_or_list), _AloneOrListed()]


class Table(BaseModel):
    """A table of the file. Tables are frozen, and equal only to themselves, so work on one can be cached."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    called: ClassVar[str] = "this table"
    # Words that people try, and the key to suggest for each.
    synonyms: ClassVar[dict[str, str]] = {}

    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other

    def at(self, key: str) -> Any:
        """By the file's word for it."""
        return getattr(self, attribute_for(type(self), key))

    def given(self, key: str) -> bool:
        """Whether the user wrote this key, rather than leaving it to its default."""
        return attribute_for(type(self), key) in self.model_fields_set


@lru_cache(maxsize=8192)
def _checked(table: type[Table], written: str) -> Table:
    return table.model_validate(json.loads(written))


def checked(table: type[Table], raw: Any) -> Any:
    """The very same model for the same keys, so that cached work on it is found again. A faulty table stays raw."""
    try:
        return _checked(table, json.dumps(raw))
    except (ValidationError, TypeError):
        return raw


@lru_cache(maxsize=1 << 14)
def content(table: Table, *but: str) -> str:
    """The same for two tables only if they are written alike, apart from these keys."""
    return repr([(key, getattr(table, key)) for key in sorted(type(table).model_fields) if key not in but])


@cache
def attribute_for(table: type[Table], key: str) -> str:
    return next((name for name, field in table.model_fields.items() if field.alias == key), key)


class Nested(NamedTuple):
    """A field that holds tables: "one", a "list" of them, or a "dict" under the user's own keys."""

    kind: str
    table: type[Table]


def _nested(annotation: Any, kind: str = "one") -> Nested | None:
    if isinstance(annotation, type) and not get_args(annotation) and issubclass(annotation, Table):
        return Nested(kind, annotation)
    kind = {list: "list", dict: "dict"}.get(get_origin(annotation), kind)
    return next((found for arg in get_args(annotation) if (found := _nested(arg, kind))), None)


@cache
def keys_of(table: type[Table]) -> dict[str, Nested | None]:
    fields = table.model_fields.items()
    return {field.alias or name: _nested(field.annotation) for name, field in fields if not field.exclude}


def marker(table: type[Table], key: str, kind: type[T]) -> T | None:
    """The mark of this kind, such as `Stat` or `Rule`, that a key is annotated with."""
    return next(
        (mark for mark in table.model_fields[attribute_for(table, key)].metadata if isinstance(mark, kind)), None
    )
