"""Rows by number rather than by name, for the code that copies, restarts and reports them. No rule needs these."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba.core import cgutils, config, types
from numpy.typing import NDArray

from analyzer.lanes.compiling import primitive, simple
from analyzer.lanes.layout import FLAGS_AT_ONCE, Record
from analyzer.lanes.records import BYTE, HANDLE, RECENT, RecordType, apart, flag_at, row_at, struct
from analyzer.lanes.vectors import (
    I32,
    I64,
    LANES,
    SHORT,
    SHORTS,
    VECTOR,
    WIDTH,
    Lanes,
    Mask,
    Short,
    as_vector,
    kernel_only,
    to_flags,
)

R = TypeVar("R", bound=Record)
CACHE_LINE = 64
_FLAG_BYTES = ir.VectorType(BYTE, FLAGS_AT_ONCE)


def aligned_rows(rows: int) -> NDArray[np.int32]:
    raw = np.empty((rows + 1) * WIDTH, np.int32)
    skip = -raw.ctypes.data % CACHE_LINE // 4
    return raw[skip : skip + rows * WIDTH]


def opener(record: type[R]) -> Callable[[Any, Any], R]:
    """Make the function with which a kernel turns its arrays of words and rows into its topmost record."""

    def open_record(words: Any, rows: Any) -> R:
        return kernel_only()

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pairs = zip(signature.args, args, strict=True)
        data = [context.make_array(kind)(context, builder, array).data for kind, array in pairs]
        return struct(builder, HANDLE, map(builder.bitcast, data, HANDLE.elements))

    primitive(open_record, lambda *args: RecordType(record), emit)
    return open_record


def load_row(record: Record, row: int) -> Lanes:
    return kernel_only()


def load_short(record: Record, row: int) -> Short:
    return kernel_only()


def store_row(record: Record, row: int, value: Lanes | int, lanes: Mask) -> None:
    """Unlike writing by name, this does not flag the row as changed. The row of a `Short` must be given one."""
    kernel_only()


def peek(record: Record, row: int, lane: int) -> int:
    return kernel_only()


def peek_short(record: Record, row: int, lane: int) -> int:
    return kernel_only()


def poke(record: Record, row: int, lane: int, value: int) -> None:
    kernel_only()


def flagged_rows(record: Record, first: int, bits: int) -> int:
    """A bit for each of the FLAGS_AT_ONCE rows from `first` whose flag has all these bits."""
    return kernel_only()


def forget_recent(record: Record, first: int) -> None:
    kernel_only()


def is_same(a: Record, b: Record) -> bool:
    return kernel_only()


def read_anew() -> None:
    """Rows are loaded again after this. LLVM would rather keep them, and spill them, which is slower."""
    kernel_only()


def load_lanes(table: NDArray[np.int32], row: int, first: int) -> Lanes:
    """WIDTH neighbours from a row of an ordinary two-dimensional array."""
    return kernel_only()


def store_lanes(table: NDArray[np.int32], row: int, first: int, values: Lanes) -> None:
    kernel_only()


def store_mask(table: NDArray[np.int64], row: int, part: int, mask: Mask) -> None:
    """Write bits `part * WIDTH` on of a row of an ordinary two-dimensional array."""
    kernel_only()


def _cell(builder: Any, handle: Any, row: Any, lane: Any, kind: Any = I32) -> Any:
    return builder.gep(row_at(builder, handle, row, kind), [lane])


def _peek(builder: Any, handle: Any, row: Any, lane: Any, kind: Any = I32) -> Any:
    return builder.sext(apart(builder.load(_cell(builder, handle, row, lane, kind)), "rows"), I64)


def _load_row(builder: Any, handle: Any, row: Any, kind: Any = VECTOR) -> Any:
    return apart(builder.load(row_at(builder, handle, row, kind), align=CACHE_LINE), "rows")


def _store_row(builder: Any, handle: Any, row: Any, value: Any, lanes: Any) -> None:
    kind = SHORTS if value.type == SHORTS else VECTOR
    new, old = as_vector(builder, value, kind), _load_row(builder, handle, row, kind)
    blend = builder.select(to_flags(builder, lanes, kind), new, old)
    apart(builder.store(blend, row_at(builder, handle, row, kind), align=CACHE_LINE), "rows")


def _poke(builder: Any, handle: Any, row: Any, lane: Any, value: Any) -> None:
    apart(builder.store(builder.trunc(value, I32), _cell(builder, handle, row, lane)), "rows")


def _flags(builder: Any, handle: Any, first: Any) -> tuple[Any, Any]:
    address = builder.bitcast(flag_at(builder, handle, first), _FLAG_BYTES.as_pointer())
    return address, apart(builder.load(address, align=1), "flags")


def _flagged_rows(builder: Any, handle: Any, first: Any, bits: Any) -> Any:
    wanted = builder.insert_element(_FLAG_BYTES(None), builder.trunc(bits, BYTE), I32(0))
    wanted = builder.shuffle_vector(wanted, wanted, ir.VectorType(I32, FLAGS_AT_ONCE)(None))
    found = builder.and_(_flags(builder, handle, first)[1], wanted)
    return builder.bitcast(builder.icmp_unsigned("==", found, wanted), I64)


def _forget_recent(builder: Any, handle: Any, first: Any) -> None:
    address, flags = _flags(builder, handle, first)
    apart(builder.store(builder.and_(flags, _FLAG_BYTES([~RECENT] * FLAGS_AT_ONCE)), address, align=1), "flags")


def _is_same(builder: Any, a: Any, b: Any) -> Any:
    return builder.icmp_unsigned("==", builder.extract_value(a, 1), builder.extract_value(b, 1))


def _read_anew(builder: Any) -> None:
    builder.call(ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "~{memory}", side_effect=True), [])


def _neighbours(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, (table, row, first) = signature.args[0], args[:3]
    array = context.make_array(kind)(context, builder, table)
    last = builder.add(first, I64(WIDTH - 1))
    cgutils.get_item_pointer(context, builder, kind, array, [row, last], boundscheck=bool(config.BOUNDSCHECK))
    start = cgutils.get_item_pointer(context, builder, kind, array, [row, first])
    return builder.bitcast(start, VECTOR.as_pointer())


def _load_lanes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(_neighbours(context, builder, signature, args), align=4)


def _store_lanes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    builder.store(args[3], _neighbours(context, builder, signature, args), align=4)
    return context.get_dummy_value()


def _store_mask(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, (table, row, part, mask) = signature.args[0], args
    start = cgutils.get_item_pointer(
        context, builder, kind, context.make_array(kind)(context, builder, table), [row, I64(0)]
    )
    builder.store(mask, builder.gep(builder.bitcast(start, mask.type.as_pointer()), [part]), align=4)
    return context.get_dummy_value()


primitive(store_mask, lambda *args: types.none, _store_mask)
simple(load_row, LANES, _load_row)
simple(store_row, types.none, _store_row)
simple(load_short, SHORT, partial(_load_row, kind=SHORTS))
simple(peek, types.int64, _peek)
simple(peek_short, types.int64, partial(_peek, kind=SHORTS.element))
simple(poke, types.none, _poke)
simple(flagged_rows, types.int64, _flagged_rows)
simple(forget_recent, types.none, _forget_recent)
simple(read_anew, types.none, _read_anew)
simple(is_same, types.boolean, _is_same)
primitive(load_lanes, lambda *args: LANES, _load_lanes)
primitive(store_lanes, lambda *args: types.none, _store_lanes)
