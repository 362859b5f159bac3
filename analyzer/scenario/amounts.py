"""Amounts as rule books write them: `3`, `"2D+2"`, `"2 x rank"`, `"1 boost"`, `"half"`."""

import re
from dataclasses import dataclass
from typing import Any, get_args

from pydantic_core import core_schema

from analyzer import limits
from analyzer.errors import listed
from analyzer.scenario.fields import shown

FLAT, DIE = "", "D"
_TERM = re.compile(r"\s*([+-]?)\s*(\d{0,9})\s*(?:[x×*]\s)?\s*([a-z][a-z ]*?6?|)\s*(?=[+,-]|$),?")


@dataclass(frozen=True)
class Amount:
    """So many of each unit. The unit of a plain number is FLAT."""

    terms: tuple[tuple[str, int], ...]

    def __getitem__(self, unit: str) -> int:
        return sum(number for name, number in self.terms if name == unit)

    @property
    def negative(self) -> bool:
        return all(number <= 0 for _, number in self.terms) and any(number for _, number in self.terms)

    def stepped(self, step: int, unit: str | None = None) -> "Amount":
        """A step on dice is one pip; on anything else it is one of its first unit."""
        if unit is None:
            unit = FLAT if self[DIE] else self.terms[0][0]
        counts = dict(self.terms)
        return Amount(tuple((counts | {unit: counts.get(unit, 0) + step}).items()))

    def written(self) -> int | str:
        return self[FLAT] if all(unit == FLAT for unit, _ in self.terms) else str(self)

    def __str__(self) -> str:
        text = ""
        for unit, number in [term for term in self.terms if term[1] or term[0] == DIE] or self.terms[:1]:
            word = f"{abs(number)}{unit}" if unit in (FLAT, DIE) else f"{abs(number)} {unit}"
            if unit.endswith(("rank", "half", "successes")):
                word = unit if abs(number) == 1 else f"{abs(number)} x {unit}"
            text += ("-" if number < 0 else "+" if text else "") + word
        return text


class AmountOf:
    """Marks an `Amount` that may use these units, beside plain numbers."""

    def __init__(self, *units: str, example: str, flat: bool = True) -> None:
        self.units, self.example = (*units, FLAT) if flat else units, example

    def _unit(self, word: str) -> str | None:
        word = DIE if word in ("d", "d6") else word
        return next(
            (unit for unit in self.units if word in (unit, unit + "s", unit.removesuffix("es")) and word != "s"), None
        )

    def parse(self, value: Any) -> Amount:
        if isinstance(value, Amount):
            value = value.written()
        text = str(value).lower().replace("−", "-").replace("–", "-").strip()
        terms: dict[str, int] = {}
        at = 0
        while at < len(text) < 100 and (term := _TERM.match(text, at)) and (term[2] or term[3]):
            unit = self._unit(term[3])
            if unit is None:
                break
            terms[unit] = terms.get(unit, 0) + int(term[1] + (term[2] or "1"))
            at = term.end()
        if at < len(text) or not terms or isinstance(value, bool):
            words = [unit for unit in self.units if unit not in (FLAT, DIE)]
            also = f" It may use {listed(words)}." if words else ""
            raise ValueError(f"cannot be {shown(value)[:80]}. Write it like {self.example}.{also}")
        for unit, number in terms.items():
            if abs(number) > (most := limits.STAT if unit == FLAT else limits.DICE):
                raise ValueError(f"is past the limit of {most}{unit if unit == DIE else ''}. Use a smaller amount.")
        return Amount(tuple(terms.items()))

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        schema = core_schema.no_info_plain_validator_function(
            self.parse,
            json_schema_input_schema=core_schema.union_schema([core_schema.int_schema(), core_schema.str_schema()]),
            serialization=core_schema.plain_serializer_function_ser_schema(Amount.written),
        )
        return core_schema.nullable_schema(schema) if type(None) in get_args(source) else schema
