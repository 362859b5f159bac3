"""Records: how a scenario reaches a kernel as data, and how rules read it by name.

    class Weapon(Record):
        dice: int            # the same in every duel
        fired: Lanes         # state: one row, with a value for each duel
        pending: Mask        # scratch, which must not outlive the step that wrote it
        extras: Many[Extra]  # further records; a field may also hold one record, or `Numbers`

Python builds `Weapon(dice=3)` and `pack`s it; a field left out is 0 or empty, and for state the value is the start.
In a kernel, a record is three pointers: to its fixed words, to its rows, and to a flag for each row that notes whether
any rule has ever written it. Rows that nobody wrote cost nothing to restart or copy, and `changed` lets a rule skip them.
"""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from llvmlite import ir
from numba.core import cgutils, config, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_builtin, lower_getattr_generic, lower_setattr_generic, models, register_model

from analyzer.lanes.compiling import primitive
from analyzer.lanes.vectors import BITS, I64, LANES, MASK, VECTOR, WIDTH, Lanes, Mask, as_vector, kernel_only

T = TypeVar("T")
ROW_BYTES = 4 * WIDTH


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
            return () if field.kind in ("many", "numbers") else 0


if TYPE_CHECKING:
    Many = Sequence
    Numbers = list[int]
else:

    class Many(list[T]):
        """A list of records. Rules can index it, loop over it and take its `len`."""

    class Numbers(list[int]):
        """A list of plain numbers, used like `Many`. Rules can also write to it."""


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
    fields, words, rows = {}, 0, 0
    # In `class Duel(Fight[Ship])`, a field declared as `Many[V]` holds ships.
    bound = [arg for base in getattr(record, "__orig_bases__", ()) for arg in get_args(base)]
    for name, hint in get_type_hints(record).items():
        if hint is Lanes:
            fields[name], rows = Field("row", rows, None), rows + 1
        elif hint in (int, bool, Mask):
            fields[name], words = Field("word", words, hint), words + 1
        elif hint is Numbers:
            fields[name], words = Field("numbers", words, None), words + 2
        elif get_origin(hint) is Many:
            (holds,) = get_args(hint)
            fields[name], words = Field("many", words, bound[0] if isinstance(holds, TypeVar) else holds), words + 2
        else:
            fields[name], words = Field("one", words, hint), words + 3
    return Layout(fields, words, rows)


def place(record: type, name: str) -> int:
    """A field's word or row, counted from the start of its record."""
    return layout(record).fields[name].place


@dataclass
class Packed:
    """A record and all below it. Its offsets are relative, so it can be copied anywhere."""

    words: list[int]
    rows: list[int]

    def add_list(self, at: int, items: list[int], length: int) -> None:
        self.words[at : at + 2] = len(self.words), length
        self.words += items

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
                link = word + self.words[link] + 3 * int(next(steps))
            word, row, record = word + self.words[link], row + self.words[link + 2], field.holds
        raise KeyError(path)


def pack(record: Record) -> Packed:
    """Flatten a record. A link to another is three words: how far away its words, its rows and its flags are."""
    fields, word_count, row_count = layout(type(record))
    packed = Packed([0] * word_count, [0] * row_count)
    words, rows = packed.words, packed.rows

    def link(child: Record) -> list[int]:
        below = pack(child)
        offsets = [len(words), len(rows), len(rows)]
        words.extend(below.words)
        rows.extend(below.rows)
        return offsets

    for name, (kind, at, holds) in fields.items():
        value = record.__dict__.get(name)
        if kind == "one":
            words[at : at + 3] = link(value or holds())
        elif not value:
            continue
        elif kind == "word":
            words[at] = int(value)
        elif kind == "row":
            rows[at] = int(value)
        elif kind == "numbers":
            packed.add_list(at, list(value), len(value))
        else:
            packed.add_list(at, [word for child in value for word in link(child)], len(value))
    return packed


class RecordType(types.Type):
    def __init__(self, record: type) -> None:
        self.record = record
        super().__init__(f"{record.__module__}.{record.__name__}")


class ListType(types.IterableType):
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"List[{item}]")

    @property
    def iterator_type(self) -> Any:
        return CursorType(self)


class CursorType(types.SimpleIteratorType):
    def __init__(self, over: ListType) -> None:
        self.over = over
        super().__init__(f"Cursor[{over}]", over.item)


BYTE = ir.IntType(8)
HANDLE = ir.LiteralStructType([I64.as_pointer(), VECTOR.as_pointer(), BYTE.as_pointer()])
LIST = ir.LiteralStructType([HANDLE, I64.as_pointer(), I64])  # its owner, its first word, its length
CURSOR = ir.LiteralStructType([LIST, I64.as_pointer()])
register_model(RecordType)(lambda manager, kind: models.PrimitiveModel(manager, kind, HANDLE))
register_model(ListType)(lambda manager, kind: models.PrimitiveModel(manager, kind, LIST))
register_model(CursorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, CURSOR))


def struct(builder: Any, kind: Any, members: Any) -> Any:
    value = kind(ir.Undefined)
    for position, member in enumerate(members):
        value = builder.insert_value(value, member, position)
    return value


def members(builder: Any, value: Any) -> Iterator[Any]:
    return (builder.extract_value(value, position) for position in range(len(value.type.elements)))


def address(builder: Any, handle: Any, part: int, offset: Any) -> Any:
    """Part 0 of a record is its words, 1 its rows, 2 its flags."""
    return builder.gep(builder.extract_value(handle, part), [I64(offset) if isinstance(offset, int) else offset])


def _follow(builder: Any, handle: Any, link: Any) -> Any:
    offsets = [builder.load(builder.gep(link, [I64(part)])) for part in range(3)]
    return struct(builder, HANDLE, [address(builder, handle, part, offset) for part, offset in enumerate(offsets)])


@infer_getattr
class _Attributes(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, owner: RecordType, name: str) -> Any:
        match layout(owner.record).fields.get(name):
            case Field("row"):
                return LANES
            case Field("word", _, holds):
                return {bool: types.boolean, int: types.int64, Mask: MASK}[holds]
            case Field("numbers"):
                return ListType(types.int64)
            case Field("many", _, holds):
                return ListType(RecordType(holds))
            case Field("one", _, holds):
                return RecordType(holds)
        return None


@lower_getattr_generic(RecordType)
def _read(context: Any, builder: Any, owner: RecordType, handle: Any, name: str) -> Any:
    kind, at, holds = layout(owner.record).fields[name]
    if kind == "row":
        return builder.load(address(builder, handle, 1, at), align=64)
    word = address(builder, handle, 0, at)
    if kind == "one":
        return _follow(builder, handle, word)
    value = builder.load(word)
    if kind == "word":
        if holds is Mask:
            return builder.trunc(value, BITS)
        return builder.icmp_signed("!=", value, I64(0)) if holds is bool else value
    length = builder.load(address(builder, handle, 0, at + 1))
    return struct(builder, LIST, [handle, address(builder, handle, 0, value), length])


@lower_setattr_generic(RecordType)
def _write(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    handle, value = args
    kind, at, _ = layout(signature.args[0].record).fields[name]
    if kind == "word":
        builder.store(builder.zext(value, I64), address(builder, handle, 0, at))
    else:
        builder.store(as_vector(builder, value), address(builder, handle, 1, at), align=64)
        builder.store(BYTE(1), address(builder, handle, 2, at))


def changed(record: Record, name: str) -> bool:
    """Whether any rule has yet written this row, in any duel. If not, it still holds its start, and work can be skipped.

    Use it only to skip work that would change nothing: which duels came before must never affect a result.
    """
    return kernel_only()


def _changed(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    owner, name = signature.args
    flag = builder.load(address(builder, args[0], 2, place(owner.record, name.literal_value)))
    return builder.icmp_unsigned("!=", flag, BYTE(0))


def _item(context: Any, builder: Any, kind: ListType, items: Any, index: Any) -> Any:
    """The address of a number, or the record itself."""
    owner, first, length = members(builder, items)
    if config.BOUNDSCHECK:
        cgutils.do_boundscheck(context, builder, index, length)
    if kind.item == types.int64:
        return builder.gep(first, [index])
    return _follow(builder, owner, builder.gep(first, [builder.mul(index, I64(3))]))


def _get(context: Any, builder: Any, kind: ListType, items: Any, index: Any) -> Any:
    item = _item(context, builder, kind, items, index)
    return builder.load(item) if kind.item == types.int64 else item


def _set(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    builder.store(args[2], _item(context, builder, signature.args[0], *args[:2]))
    return context.get_dummy_value()


@lower_builtin("getiter", ListType)
def _start(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return struct(builder, CURSOR, [args[0], cgutils.alloca_once_value(builder, I64(0))])


@lower_builtin("iternext", CursorType)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    items, counter = members(builder, args[0])
    index = builder.load(counter)
    more = builder.icmp_signed("<", index, builder.extract_value(items, 2))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(_get(context, builder, signature.args[0].over, items, index))
        builder.store(builder.add(index, I64(1)), counter)


def _if_list(result: Any) -> Any:
    return lambda *args: (result or args[0].item) if isinstance(args[0], ListType) else None


primitive(changed, lambda owner, name: types.boolean if hasattr(name, "literal_value") else None, _changed)
primitive(len, _if_list(types.int64), lambda _, builder, __, args: builder.extract_value(args[0], 2), (ListType,))
primitive(operator.getitem, _if_list(None), lambda c, b, s, args: _get(c, b, s.args[0], *args), (ListType, types.int64))
primitive(operator.setitem, _if_list(types.none), _set, (ListType, types.int64, types.int64))
