"""One cell's value as the person meant it. Each reader raises ValueError with the rest of a sentence."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, get_args, get_origin

from analyzer.scenario.fields import Table, fold, shown

_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—", "-") | dict.fromkeys("\u200b\u200e\u200f\ufeff\xad", ""))
_MONEY = re.compile(r"\(r\)|\b(credits?|cr|usd|eur|gbp)\b\.?|(?<=\d)(credits?|cr)\b\.?|[$€£¥¢₹]")
_NUMBER = re.compile(r"([+-]?) ?([\d.,' ’_]*\d)\.?(e[+-]?\d{1,2})? ?(k|m|million|bn|billion)?")
_FACTORS = {None: 1, "k": 1e3, "m": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9}
_NOTHING = "", "n/a", "na", "null"  # and dashes, which fold to nothing
_FLAGS = dict.fromkeys(["true", "yes", "y", "x", "1", "✓", "✔"], True) | dict.fromkeys(["false", "no", "n", "0"], False)


def text_of(cell: Any) -> str:
    """Without stray spaces, or the apostrophe that keeps a spreadsheet from reading "+1" as a formula."""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return re.sub(r"^'(?=[\d=+@−-])", "", " ".join(unicodedata.normalize("NFC", str(cell)).split()))


def plain_text(cell: Any) -> str:
    """With typeset dashes and wide digits as a keyboard types them."""
    return unicodedata.normalize("NFKC", text_of(cell)).translate(_DASHES).strip()


def is_nothing(cell: Any) -> bool:
    return fold(plain_text(cell)) in _NOTHING


def decimal_marks(column: Iterable[Any]) -> set[str]:
    """The marks that a column uses before a fraction."""
    found = (re.search(r"\d([.,])(\d{1,2}|\d{4,})$", cell.strip()) for cell in column if isinstance(cell, str))
    return {match[1] for match in found if match}


def number(cell: Any, decimals: Iterable[str] = ()) -> int | float:
    """Three digits after a mark are thousands, unless the column has the same mark in `decimals`."""
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        return _whole_if_it_is(cell)
    text = _MONEY.sub("", plain_text(cell).lower()).strip()
    text = re.sub(r"^\((.+)\)$|^(.*\d)-$", r"-\1\2", text)  # as accountants write a minus
    found = _NUMBER.fullmatch(text) if len(text) < 40 else None
    digits = _digits(found[2], bool(found[3] or found[4]), decimals) if found else None
    if not found or digits is None:
        raise ValueError(f"is {shown(text_of(cell)[:60])}, which is not a number. Write it like 3, -1 or 120,000.")
    return _whole_if_it_is(round(float(f"{found[1]}{digits}{found[3] or ''}") * _FACTORS[found[4]], 6))


def _digits(text: str, scaled: bool, decimals: Iterable[str]) -> str | None:
    grouped = re.fullmatch(r"([1-9]\d{0,2}([.,' ’_])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?", text)
    lone_mark = grouped and not grouped[3] and text.count(grouped[2]) == 1 and grouped[2] in ".,"
    if grouped and lone_mark and not scaled and grouped[2] in decimals:
        raise ValueError(
            f'is "{text}", in a column where "{grouped[2]}" also marks fractions, so it could be either. '
            "Write it without a separator."
        )
    if grouped and not (lone_mark and scaled):
        return f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    return text.replace(",", ".") if re.fullmatch(r"\d*[.,]?\d+", text) else None


def _whole_if_it_is(value: float) -> int | float:
    return int(value) if abs(value) < 2**53 and value == int(value) else value


def flag(cell: Any) -> bool:
    if fold(plain_text(cell)) not in _FLAGS:
        raise ValueError(f"is {shown(text_of(cell)[:60])}, but must be yes or no.")
    return _FLAGS[fold(plain_text(cell))]


def items(cell: Any) -> list[str]:
    parts = (plain_text(part) for part in re.split(r"[,;/|\n\r]|\s(?:and|or|&|\+)\s", str(cell)))
    return [part for part in parts if fold(part) not in (*_NOTHING, "none")]


def _types(annotation: Any) -> Iterator[Any]:
    yield get_origin(annotation) or annotation
    for argument in get_args(annotation):
        yield from _types(argument)


def value(cell: Any, table: type[Table], key: str, decimals: Iterable[str] = ()) -> Any:
    """The cell as TOML would hold it under this key."""
    types = list(_types(table.model_fields[key].annotation))
    if list in types:
        return items(cell)
    if bool in types:
        return flag(cell)
    if int in types or float in types:
        return number(cell, decimals)
    return text_of(cell) if key in ("name", "notes") else plain_text(cell)
