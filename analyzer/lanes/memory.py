"""Rows by number rather than by name, for the code that copies, restarts and reports them. No rule needs these."""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from llvmlite import ir
from numba.core import cgutils, config, types
from numpy.typing import NDArray

from analyzer.lanes.compiling import primitive
from analyzer.lanes.records import BYTE, HANDLE, ROW_BYTES, Record, RecordType, address, struct
from analyzer.lanes.vectors import FLAGS, I32, I64, LANES, VECTOR, WIDTH, Lanes, Mask, as_vector, kernel_only

R = TypeVar("R", bound=Record)
FLAGS_AT_ONCE = 64


def aligned_rows(rows: int) -> NDArray[np.int32]:
    raw = np.empty((rows + 1) * WIDTH, np.int32)
    skip = -raw.ctypes.data % ROW_BYTES // 4
    return raw[skip : skip + rows * WIDTH]


def opener(record: type[R]) -> Callable[[Any, Any, Any], R]:
    """Make the function with which a kernel turns its arrays of words, rows and flags into its topmost record."""

    def open_record(words: Any, rows: Any, flags: Any) -> R:
        return kernel_only()

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        arrays = (
            context.make_array(kind)(context, builder, arg) for kind, arg in zip(signature.args, args, strict=True)
        )
        return struct(builder, HANDLE, map(builder.bitcast, (array.data for array in arrays), HANDLE.elements))

    primitive(open_record, lambda *args: RecordType(record), emit)
    return open_record


def load_row(record: Record, row: int) -> Lanes:
    return kernel_only()


def store_row(record: Record, row: int, value: Lanes | int, lanes: Mask) -> None:
    """Unlike writing by name, this does not flag the row as changed."""
    kernel_only()


def peek(record: Record, row: int, lane: int) -> int:
    return kernel_only()


def poke(record: Record, row: int, lane: int, value: int) -> None:
    kernel_only()


def changed_rows(record: Record, first: int) -> int:
    """A bit for each of the FLAGS_AT_ONCE rows from `first`. Each record's flags are padded to a multiple of that."""
    return kernel_only()


def is_same(a: Record, b: Record) -> bool:
    return kernel_only()


def load_lanes(table: NDArray[np.int32], row: int, first: int) -> Lanes:
    """WIDTH neighbours from a row of an ordinary two-dimensional array."""
    return kernel_only()


def _cell(builder: Any, handle: Any, row: Any, lane: Any) -> Any:
    return builder.gep(builder.bitcast(address(builder, handle, 1, row), I32.as_pointer()), [lane])


def _store_row(builder: Any, handle: Any, row: Any, value: Any, lanes: Any) -> None:
    at = address(builder, handle, 1, row)
    blend = builder.select(builder.bitcast(lanes, FLAGS), as_vector(builder, value), builder.load(at, align=64))
    builder.store(blend, at, align=64)


def _poke(builder: Any, handle: Any, row: Any, lane: Any, value: Any) -> None:
    builder.store(builder.trunc(value, I32), _cell(builder, handle, row, lane))


def _changed_rows(builder: Any, handle: Any, first: Any) -> Any:
    many = ir.VectorType(BYTE, FLAGS_AT_ONCE)
    flags = builder.load(builder.bitcast(address(builder, handle, 2, first), many.as_pointer()), align=1)
    return builder.bitcast(builder.icmp_unsigned("!=", flags, many(None)), I64)


def _is_same(builder: Any, a: Any, b: Any) -> Any:
    return builder.icmp_unsigned("==", builder.extract_value(a, 1), builder.extract_value(b, 1))


def _load_lanes(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, (table, row, first) = signature.args[0], args
    array = context.make_array(kind)(context, builder, table)
    last = builder.add(first, I64(WIDTH - 1))
    cgutils.get_item_pointer(context, builder, kind, array, [row, last], boundscheck=bool(config.BOUNDSCHECK))
    start = cgutils.get_item_pointer(context, builder, kind, array, [row, first])
    return builder.load(builder.bitcast(start, VECTOR.as_pointer()), align=4)


def _define(function: Any, result: Any, write: Callable[..., Any]) -> None:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return write(builder, *args) or context.get_dummy_value()

    primitive(function, lambda *args: result, emit)


_define(load_row, LANES, lambda builder, handle, row: builder.load(address(builder, handle, 1, row), align=64))
_define(store_row, types.none, _store_row)
_define(peek, types.int64, lambda builder, *cell: builder.sext(builder.load(_cell(builder, *cell)), I64))
_define(poke, types.none, _poke)
_define(changed_rows, types.int64, _changed_rows)
_define(is_same, types.boolean, _is_same)
primitive(load_lanes, lambda *args: LANES, _load_lanes)
