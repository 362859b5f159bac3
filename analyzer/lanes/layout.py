"""Records: how a scenario reaches a kernel as data, and how rules read it by name.

    class Weapon(Record):
        dice: int            # the same in every duel, and never changed
        ammunition: Lanes    # state: one row, with a number for each duel; a `Short` uses half of its row
        marks: Bits[Mark]    # state: up to 16 facts, each true or false in each duel
        pending: Mask        # scratch, shared by the copies of a vehicle and not restarted between duels
        extras: Many[Extra]  # further records; a field may also hold one record, `Numbers` or `Masks`

Python builds `Weapon(dice=3)` and `pack`s it; a field left out is 0 or empty, and for state the value is the start.
A packed record is words and rows. The words end with a flag for each row, which notes whether any rule has ever
written it. Rows that nobody wrote cost nothing to restart or copy, and `changed` lets a rule skip them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, NewType, Self, TypeVar, get_args, get_origin, get_type_hints

from analyzer.lanes.vectors import MASK_WORDS, Lanes, Mask, Short

T = TypeVar("T")
# Flags are read so many at a time, and so are padded to a multiple of it.
FLAGS_AT_ONCE = 64
# A record's first word says how many bytes further on its first row's flag lies.
HEADER_WORDS = 1
# A list's header says where its first word is, how long it is, and where its first row is.
LIST_WORDS = 3
# A link to a record says how far away its words and its rows are.
LINK_WORDS = 2


class Record:
    def __init__(self, **values: Any) -> None:
        kind: type = type(self)
        fields = layout(kind).fields
        if not values.keys() <= fields.keys():
            raise TypeError(f"{type(self).__name__} has no {sorted(values.keys() - fields.keys())}")
        self.__dict__ = values

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            field = layout(type(self)).fields.get(name)
            if field is None:
                raise AttributeError(name)
            return () if field.kind in ("many", "linked", "list") else 0


class Flags(int):
    """Plain numbers. Subclass it for each kind of flag, so that mypy refuses one kind in the `Bits` of another."""

    if TYPE_CHECKING:

        def __or__(self, other: Self) -> Self: ...  # type: ignore[override]
        def __and__(self, other: int) -> Self: ...
        def __lshift__(self, places: int) -> Self: ...
        def __neg__(self) -> Self: ...
    else:

        def __new__(cls, bits):
            return bits


F = TypeVar("F", bound=int)


class Bits(Generic[F]):
    """A mask for each of 16 bits. Reading one with `has`, or writing it with `mark`, takes no vector instruction.

    It takes two rows: the second holds the masks, and the first is for reporting them as a number for each duel.
    """


if TYPE_CHECKING:
    Many = Sequence
    Linked = Sequence
    Numbers = list[int]
    Masks = list[Mask]
    ScratchInt = int
    ScratchBool = bool
    ScratchLanes = Lanes
    ScratchShort = Short
else:
    # A plain number, and a plain truth, that rules may write. Like a `Mask`, they are scratch.
    ScratchInt, ScratchBool = NewType("ScratchInt", int), NewType("ScratchBool", bool)
    # A row that is always written before it counts, and so is never restarted. Not for a vehicle.
    ScratchLanes, ScratchShort = NewType("ScratchLanes", Lanes), NewType("ScratchShort", Short)

    class Many(list[T]):
        """A list of records. Rules can index it, loop over it and take its `len`."""

    class Linked(list[T]):
        """A list, used like `Many`, of records that were packed apart. Whoever joins them writes the links."""

    class Numbers(list[int]):
        """A list of plain numbers, used like `Many`. Rules can also write to it."""

    class Masks(list[Mask]):
        """A list of scratch masks, used like `Numbers`. Pack a list of as many zeros."""


class Field(NamedTuple):
    kind: str
    place: int
    holds: Any
    first_row: int = 0  # of a record within this one


class Layout(NamedTuple):
    fields: dict[str, Field]
    words: int
    rows: int


@cache
def layout(record: type) -> Layout:
    fields, words, rows = {}, HEADER_WORDS, 0
    # In `class Duel(Fight[Ship])`, a field declared as `Linked[V]` holds ships.
    bound = [arg for base in getattr(record, "__orig_bases__", ()) for arg in get_args(base)]
    for name, hint in get_type_hints(record).items():
        if get_origin(hint) is Bits:
            hint = Bits
        elif Flags in getattr(hint, "__mro__", ()):
            hint = int
        if hint in (Lanes, ScratchLanes, Short, ScratchShort, Bits):
            fields[name], rows = Field("row", rows, hint), rows + (2 if hint is Bits else 1)
        elif hint in (int, bool, ScratchInt, ScratchBool, Mask):
            fields[name], words = Field("word", words, hint), words + (MASK_WORDS if hint is Mask else 1)
        elif hint in (Numbers, Masks):
            fields[name], words = Field("list", words, Mask if hint is Masks else int), words + LIST_WORDS
        elif get_origin(hint) in (Many, Linked):
            kind, (holds,) = "many" if get_origin(hint) is Many else "linked", get_args(hint)
            fields[name] = Field(kind, words, bound[0] if isinstance(holds, TypeVar) else holds)
            words += LIST_WORDS
        else:
            fields[name] = Field("one", words, hint, rows)
            words, rows = words + layout(hint).words, rows + layout(hint).rows
    return Layout(fields, words, rows)


def place(record: type, name: str) -> int:
    """A field's word or row, counted from the start of its record."""
    return layout(record).fields[name].place


@dataclass
class Packed:
    """A record and all below it. Its offsets are relative, so it can be copied anywhere."""

    words: list[int] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    bits: list[int] = field(default_factory=list)  # the first row of each `Bits`
    shorts: list[int] = field(default_factory=list)  # the row of each `Short`
    _records: list[tuple[int, int]] = field(default_factory=list)
    _found: dict[tuple[str | int, ...], int] = field(default_factory=dict)

    def row(self, record: type, *path: str | int) -> int:
        """Where state such as `("crew", 2, "life")` lies, counted from this record's first row."""
        if path not in self._found:
            self._found[path] = self._find(record, path)
        return self._found[path]

    def _find(self, record: type, path: Sequence[str | int]) -> int:
        word = row = 0
        steps = iter(path)
        for name in steps:
            field = layout(record).fields[str(name)]
            if field.kind == "row":
                return row + field.place
            record, at = field.holds, word + field.place
            if field.kind == "one":
                word, row = at, row + field.first_row
            else:
                index, (_, words, rows) = int(next(steps)), layout(record)
                word, row = word + self.words[at] + index * words, row + self.words[at + 2] + index * rows
        raise KeyError(path)

    def _add(self, records: Sequence[Record], kind: type) -> tuple[int, int]:
        """Lay records side by side, and whatever they list after them. Returns their first word and row."""
        _, words, rows = layout(kind)
        word, row = len(self.words), len(self.rows)
        if isinstance(records, Prepacked):
            self.words += records.words
            return word, row
        self.words += [0] * (words * len(records))
        self.rows += [0] * (rows * len(records))
        for number, record in enumerate(records):
            self._fill(record, kind, word + number * words, row + number * rows)
        return word, row

    def _fill(self, record: Record, kind: type, word: int, row: int) -> None:
        (fields, _, rows), values = layout(kind), record.__dict__
        if rows:
            self._records.append((word, row))
        for name in fields if rows else values:
            (form, at, holds, first_row), value = fields[name], values.get(name)
            if holds is Bits:
                self.bits.append(row + at)
            elif holds is Short:
                self.shorts.append(row + at)
            if form == "one":
                self._fill(value or holds(), holds, word + at, row + first_row)
            elif not value:
                continue
            elif form == "word":
                self.words[word + at] = int(value)
            elif form == "row":
                self.rows[row + at] = int(value)
            elif form == "many":
                first_word, first_row = self._add(value, holds)
                self.words[word + at : word + at + LIST_WORDS] = first_word - word, len(value), first_row - row
            else:
                self.words[word + at : word + at + 2] = len(self.words) - word, len(value)
                self.words += [*value] * (MASK_WORDS if holds is Mask else 1)

    def _add_flags(self) -> None:
        for word, row in self._records:
            self.words[word] = 8 * (len(self.words) - word) + row
        self.words += [0] * (-(-len(self.rows) // FLAGS_AT_ONCE) * FLAGS_AT_ONCE // 8)


class Prepacked(tuple[T, ...]):
    """A list of records without state, which many others hold. It is packed once, so none may change afterwards."""

    @cached_property
    def words(self) -> list[int]:
        packed, records = Packed(), list[Any](self)
        packed._add(records, type(records[0]))
        assert not packed.rows
        return packed.words


def pack(record: Record) -> Packed:
    packed = Packed()
    packed._add([record], type(record))
    packed._add_flags()
    return packed
