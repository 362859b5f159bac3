"""Records: how a scenario reaches a kernel as data, and how rules read it by name.

    class Weapon(Record):
        dice: int            # the same in every duel, and never changed
        ammunition: Lanes    # state: one row, with a number for each duel
        marks: Bits          # state: up to 16 facts, each true or false in each duel
        pending: Mask        # scratch, shared by the copies of a vehicle and not restarted between duels
        extras: Many[Extra]  # further records; a field may also hold one record, `Numbers` or `Masks`

Python builds `Weapon(dice=3)` and `pack`s it; a field left out is 0 or empty, and for state the value is the start.
A packed record is words and rows. The words end with a flag for each row, which notes whether any rule has ever
written it. Rows that nobody wrote cost nothing to restart or copy, and `changed` lets a rule skip them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, NewType, TypeVar, get_args, get_origin, get_type_hints

from analyzer.lanes.vectors import MASK_WORDS, Lanes, Mask

T = TypeVar("T")
# Flags are read so many at a time, and so are padded to a multiple of it.
FLAGS_AT_ONCE = 64
# A record's first word says how many bytes further on its first row's flag lies.
HEADER_WORDS = 1
# A link to another record says how far away its words and its rows are.
LINK_WORDS = 2


class Record:
    def __init__(self, **values: Any) -> None:
        fields = layout(type(self)).fields
        if not values.keys() <= fields.keys():
            raise TypeError(f"{type(self).__name__} has no {sorted(values.keys() - fields.keys())}")
        self.__dict__ = values

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            field = layout(type(self)).fields.get(name)
            if field is None:
                raise AttributeError(name)
            return () if field.kind in ("many", "list") else 0


class Bits:
    """A mask for each of 16 bits. Reading one with `has`, or writing it with `mark`, takes no vector instruction.

    It takes two rows: the second holds the masks, and the first is for reporting them as a number for each duel.
    """


if TYPE_CHECKING:
    Many = Sequence
    Numbers = list[int]
    Masks = list[Mask]
    Note = int
else:
    # A plain number that rules may write. Like a `Mask`, it is scratch.
    Note = NewType("Note", int)

    class Many(list[T]):
        """A list of records. Rules can index it, loop over it and take its `len`."""

    class Numbers(list[int]):
        """A list of plain numbers, used like `Many`. Rules can also write to it."""

    class Masks(list[Mask]):
        """A list of scratch masks, used like `Numbers`. Pack a list of as many zeros."""


class Field(NamedTuple):
    kind: str
    place: int
    holds: Any


class Layout(NamedTuple):
    fields: dict[str, Field]
    words: int
    rows: int


@cache
def layout(record: type) -> Layout:
    fields, words, rows = {}, HEADER_WORDS, 0
    # In `class Duel(Fight[Ship])`, a field declared as `Many[V]` holds ships.
    bound = [arg for base in getattr(record, "__orig_bases__", ()) for arg in get_args(base)]
    for name, hint in get_type_hints(record).items():
        if hint in (Lanes, Bits):
            fields[name], rows = Field("row", rows, hint), rows + (2 if hint is Bits else 1)
        elif hint in (int, bool, Note, Mask):
            fields[name], words = Field("word", words, hint), words + (MASK_WORDS if hint is Mask else 1)
        elif hint in (Numbers, Masks):
            fields[name], words = Field("list", words, Mask if hint is Masks else int), words + 2
        elif get_origin(hint) is Many:
            (holds,) = get_args(hint)
            fields[name], words = Field("many", words, bound[0] if isinstance(holds, TypeVar) else holds), words + 2
        else:
            fields[name], words = Field("one", words, hint), words + LINK_WORDS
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
    _records: list[tuple[int, int]] = field(default_factory=list)

    def row(self, record: type, *path: str | int) -> int:
        """Where state such as `("crew", 2, "life")` lies, counted from this record's first row."""
        word = row = 0
        steps = iter(path)
        for name in steps:
            field = layout(record).fields[str(name)]
            if field.kind == "row":
                return row + field.place
            link = word + field.place
            if field.kind == "many":
                link = word + self.words[link] + LINK_WORDS * int(next(steps))
            word, row, record = word + self.words[link], row + self.words[link + 1], field.holds
        raise KeyError(path)

    def _add(self, record: Record) -> tuple[int, int]:
        """Returns its first word and its first row."""
        fields, word_count, row_count = layout(type(record))
        words, rows, values = self.words, self.rows, record.__dict__
        word, row = len(words), len(rows)
        words += [0] * word_count
        rows += [0] * row_count
        self._records.append((word, row))

        def link(child: Record) -> tuple[int, int]:
            child_word, child_row = self._add(child)
            return child_word - word, child_row - row

        for name, (kind, at, holds) in fields.items():
            value = values.get(name)
            if holds is Bits:
                self.bits.append(row + at)
            if kind == "one":
                words[word + at : word + at + LINK_WORDS] = link(value or holds())
            elif not value:
                continue
            elif kind == "word":
                words[word + at] = int(value)
            elif kind == "row":
                rows[row + at] = int(value)
            else:
                links = [offset for child in value for offset in link(child)] if kind == "many" else None
                words[word + at : word + at + 2] = len(words) - word, len(value)
                words += links or [*value] * (MASK_WORDS if holds is Mask else 1)
        return word, row

    def _add_flags(self) -> None:
        for word, row in self._records:
            self.words[word] = 8 * (len(self.words) - word) + row
        self.words += [0] * (-(-len(self.rows) // FLAGS_AT_ONCE) * FLAGS_AT_ONCE // 8)


def pack(record: Record) -> Packed:
    packed = Packed()
    packed._add(record)
    packed._add_flags()
    return packed
