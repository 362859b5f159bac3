"""Records inside a kernel, where each is two pointers: to its words and to its rows. `layout` says what lies where."""

import operator
from collections.abc import Iterator
from typing import Any

from llvmlite import ir
from numba.core import cgutils, config, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_builtin, lower_getattr_generic, lower_setattr_generic, models, register_model

from analyzer.lanes.compiling import primitive
from analyzer.lanes.layout import (
    LINK_WORDS,
    Bits,
    Field,
    Record,
    ScratchBool,
    ScratchInt,
    ScratchLanes,
    ScratchShort,
    layout,
    place,
)
from analyzer.lanes.vectors import (
    BITS,
    I64,
    LANES,
    MASK,
    MASK_WORDS,
    SHORT,
    SHORTS,
    VECTOR,
    Mask,
    Short,
    as_it_is,
    as_vector,
    kernel_only,
)

# Bits of a row's flag: a rule has written it as `Lanes`, `Bits` or a `Short`; and that was since `forget_recent`.
WRITTEN, MARKED, SHORTENED, RECENT = 1, 2, 4, 8
SCRATCH = Mask, ScratchInt, ScratchBool
SHORT_ROWS = Short, ScratchShort


class RecordType(types.Type):
    def __init__(self, record: type) -> None:
        self.record = record
        super().__init__(f"{record.__module__}.{record.__name__}")


class BitsType(types.Type):
    pass


class ListType(types.IterableType):
    def __init__(self, item: Any, linked: bool = False) -> None:
        self.item, self.linked = item, linked
        super().__init__(f"{'Linked' if linked else 'List'}[{item}]")

    @property
    def iterator_type(self) -> Any:
        return CursorType(self)


class CursorType(types.SimpleIteratorType):
    def __init__(self, over: ListType) -> None:
        self.over = over
        super().__init__(f"Cursor[{over}]", over.item)


BYTE, BITS_TYPE = ir.IntType(8), BitsType("Bits")
HANDLE = ir.LiteralStructType([I64.as_pointer(), VECTOR.as_pointer()])
PLANES = ir.LiteralStructType([HANDLE, I64])  # its owner, and its first row there
LIST = ir.LiteralStructType([HANDLE, I64.as_pointer()])  # its owner, and its header there
CURSOR = ir.LiteralStructType([LIST, I64.as_pointer()])
register_model(RecordType)(lambda manager, kind: models.PrimitiveModel(manager, kind, HANDLE))
register_model(BitsType)(lambda manager, kind: models.PrimitiveModel(manager, kind, PLANES))
register_model(ListType)(lambda manager, kind: models.PrimitiveModel(manager, kind, LIST))
register_model(CursorType)(lambda manager, kind: models.PrimitiveModel(manager, kind, CURSOR))


def struct(builder: Any, kind: Any, members: Any) -> Any:
    value = kind(ir.Undefined)
    for position, member in enumerate(members):
        value = builder.insert_value(value, member, position)
    return value


def members(builder: Any, value: Any) -> Iterator[Any]:
    return (builder.extract_value(value, position) for position in range(len(value.type.elements)))


def _offset(builder: Any, pointer: Any, offset: Any) -> Any:
    return builder.gep(pointer, [I64(offset) if isinstance(offset, int) else offset])


def word_at(builder: Any, handle: Any, offset: Any) -> Any:
    return _offset(builder, builder.extract_value(handle, 0), offset)


def row_at(builder: Any, handle: Any, offset: Any, kind: Any = VECTOR) -> Any:
    return builder.bitcast(_offset(builder, builder.extract_value(handle, 1), offset), kind.as_pointer())


def flag_at(builder: Any, handle: Any, row: Any) -> Any:
    words = word_at(builder, handle, 0)
    return _offset(builder, _offset(builder, builder.bitcast(words, BYTE.as_pointer()), fixed(builder, words)), row)


def fixed(builder: Any, address: Any) -> Any:
    """Load a word that no rule writes, so that it need never be loaded again."""
    load = builder.load(address)
    load.set_metadata("invariant.load", builder.module.add_metadata([]))
    return load


def apart(access: Any, *region: str) -> Any:
    """Promise that a load or store meets only those of its own region, or of one within it or around it."""
    module = access.parent.module
    node = module.add_metadata(["lanes"])
    for name in region:
        node = module.add_metadata([name, node, I64(0)])
    access.set_metadata("tbaa", module.add_metadata([node, node, I64(0)]))
    return access


def _within(builder: Any, handle: Any, word: Any, row: Any) -> Any:
    return struct(builder, HANDLE, [word_at(builder, handle, word), row_at(builder, handle, row)])


@infer_getattr
class _Attributes(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, owner: RecordType, name: str) -> Any:
        match layout(owner.record).fields.get(name):
            case Field("row", _, holds):
                return BITS_TYPE if holds is Bits else SHORT if holds in SHORT_ROWS else LANES
            case Field("word", _, holds):
                return {bool: types.boolean, ScratchBool: types.boolean, Mask: MASK}.get(holds, types.int64)
            case Field("list", _, holds):
                return ListType(MASK if holds is Mask else types.int64)
            case Field("many" | "linked" as kind, _, holds):
                return ListType(RecordType(holds), kind == "linked")
            case Field("one", _, holds):
                return RecordType(holds)
        return None


def _load_scratch(builder: Any, word: Any, is_mask: bool, name: str) -> Any:
    return apart(builder.load(builder.bitcast(word, (BITS if is_mask else I64).as_pointer()), align=8), "words", name)


def _store_scratch(builder: Any, word: Any, value: Any, name: str) -> None:
    value = as_it_is(builder, value) if value.type == BITS and MASK_WORDS > 1 else value
    apart(builder.store(value, builder.bitcast(word, value.type.as_pointer()), align=8), "words", name)


@lower_getattr_generic(RecordType)
def _read(context: Any, builder: Any, owner: RecordType, handle: Any, name: str) -> Any:
    kind, at, holds, first_row = layout(owner.record).fields[name]
    if holds is Bits:
        return struct(builder, PLANES, [handle, I64(at)])
    if kind == "row":
        row = row_at(builder, handle, at, SHORTS if holds in SHORT_ROWS else VECTOR)
        return apart(builder.load(row, align=64), "rows", name)
    word = word_at(builder, handle, at)
    if kind == "one":
        return _within(builder, handle, at, first_row)
    if kind == "word":
        value = _load_scratch(builder, word, holds is Mask, name) if holds in SCRATCH else fixed(builder, word)
        return builder.icmp_signed("!=", value, I64(0)) if holds in (bool, ScratchBool) else value
    return struct(builder, LIST, [handle, word])


@lower_setattr_generic(RecordType)
def _write(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    handle, value = args
    kind, at, holds, _ = layout(signature.args[0].record).fields[name]
    if kind == "word" and holds in SCRATCH:
        _store_scratch(
            builder, word_at(builder, handle, at), value if holds is Mask else builder.zext(value, I64), name
        )
    elif kind == "row" and holds is not Bits:
        if holds in SHORT_ROWS and value.type != SHORTS:
            raise TypeError(f"{name} is a Short, so what is assigned to it must be one")
        vector, flag = (SHORTS, SHORTENED) if holds in SHORT_ROWS else (VECTOR, WRITTEN)
        row = row_at(builder, handle, at, vector)
        apart(builder.store(as_vector(builder, value, vector), row, align=64), "rows", name)
        if holds not in (ScratchLanes, ScratchShort):
            apart(builder.store(BYTE(flag | RECENT), flag_at(builder, handle, at)), "flags")
    else:
        raise TypeError(
            f"a rule cannot assign to {name}: only to Lanes, a Short, a Mask, a ScratchInt or a ScratchBool"
        )


def changed(record: Record, name: str) -> bool:
    """Whether any rule has yet written this row, in any duel. If not, it still holds its start.

    Use it only to skip work that would change nothing: which duels came before must never affect a result.
    """
    return kernel_only()


def _changed(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    owner, name = signature.args
    flag = apart(builder.load(flag_at(builder, args[0], place(owner.record, name.literal_value))), "flags")
    return builder.icmp_unsigned("!=", flag, BYTE(0))


def _header(builder: Any, items: Any, word: int) -> Any:
    return fixed(builder, _offset(builder, builder.extract_value(items, 1), word))


def list_length(builder: Any, items: Any) -> Any:
    return _header(builder, items, 1)


def _item(context: Any, builder: Any, items: Any, index: Any, size: int) -> Any:
    """The offset of an item's first word."""
    if config.BOUNDSCHECK:
        cgutils.do_boundscheck(context, builder, index, list_length(builder, items))
    return builder.add(_header(builder, items, 0), builder.mul(index, I64(size)))


def _scratch_item(context: Any, builder: Any, kind: ListType, items: Any, index: Any) -> Any:
    offset = _item(context, builder, items, index, MASK_WORDS if kind.item == MASK else 1)
    return word_at(builder, builder.extract_value(items, 0), offset)


def list_item(context: Any, builder: Any, kind: ListType, items: Any, index: Any) -> Any:
    owner = builder.extract_value(items, 0)
    if not isinstance(kind.item, RecordType):
        return _load_scratch(builder, _scratch_item(context, builder, kind, items, index), kind.item == MASK, kind.name)
    if kind.linked:
        link = word_at(builder, owner, _item(context, builder, items, index, LINK_WORDS))
        return _within(builder, owner, fixed(builder, link), fixed(builder, _offset(builder, link, 1)))
    _, words, rows = layout(kind.item.record)
    row = builder.add(_header(builder, items, 2), builder.mul(index, I64(rows)))
    return _within(builder, owner, _item(context, builder, items, index, words), row)


def _set(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind = signature.args[0]
    _store_scratch(builder, _scratch_item(context, builder, kind, *args[:2]), args[2], kind.name)
    return context.get_dummy_value()


@lower_builtin("getiter", ListType)
def _start(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return struct(builder, CURSOR, [args[0], cgutils.alloca_once_value(builder, I64(0))])


@lower_builtin("iternext", CursorType)
@iternext_impl(RefType.UNTRACKED)
def _next(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    items, counter = members(builder, args[0])
    index = builder.load(counter)
    more = builder.icmp_signed("<", index, list_length(builder, items))
    result.set_valid(more)
    with builder.if_then(more):
        result.yield_(list_item(context, builder, signature.args[0].over, items, index))
        builder.store(builder.add(index, I64(1)), counter)


def _if_list(result: Any) -> Any:
    return lambda *args: (result or args[0].item) if isinstance(args[0], ListType) else None


primitive(changed, lambda owner, name: types.boolean if hasattr(name, "literal_value") else None, _changed)
primitive(len, _if_list(types.int64), lambda _, builder, __, args: list_length(builder, args[0]), (ListType,))
primitive(
    operator.getitem, _if_list(None), lambda c, b, s, args: list_item(c, b, s.args[0], *args), (ListType, types.int64)
)
primitive(
    operator.setitem, _if_list(types.none), _set, (ListType, types.int64, types.int64), (ListType, types.int64, MASK)
)
