"""Moving numbers within a register: looking up a small table, and closing ranks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, config, types
from numpy.typing import NDArray

from analyzer.lanes.compiling import primitive
from analyzer.lanes.layout import Numbers, Record
from analyzer.lanes.records import BYTE, list_item, list_length, row_at
from analyzer.lanes.vectors import (
    FEATURES,
    I16,
    I32,
    I64,
    MASK_REGISTERS,
    SHORT,
    SHORTS,
    WIDTH,
    Mask,
    Short,
    as_vector,
    by_register,
    call_llvm,
    kernel_only,
)

# The lanes in a register, and the instruction that picks from one by the numbers in another.
_PERMUTES = {"+avx512bw": (16, "llvm.x86.avx512.permvar.si.512"), "+avx2": (8, "llvm.x86.avx2.permd")}
REGISTER, _PERMUTE = next((found for feature, found in _PERMUTES.items() if feature in FEATURES), (1, ""))
AHEAD = 48
_PART = ir.VectorType(I32, REGISTER)


def lookup(table: Sequence[int], index: Short) -> Short:
    """`table[index]` in each lane, for a tuple of at most 16 numbers. An index past its end gives any value."""
    return kernel_only()


def append_rows(table: NDArray[np.int32], at: int, record: Record, rows: Numbers, lanes: Mask) -> int:
    """Write these lanes of each row side by side, from column `at` of the table's rows on. Returns where they end.

    The row of a `Short` is listed as `~row`. It may write up to REGISTER numbers past that.
    """
    return kernel_only()


def _picked(builder: Any, instruction: str, entries: list[Any], index: Any) -> Any:
    """By an instruction that takes 32 entries. A table of 16 is given twice."""
    register = ir.VectorType(index.type.element, 32)(None)
    for position, entry in enumerate(entries):
        for place in position, position + 16:
            register = builder.insert_element(register, builder.trunc(entry, index.type.element), I32(place))
    return by_register(builder, index, 32, partial(call_llvm, builder, instruction, register.type, register))


def _lookup(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    entries, index = [builder.extract_value(args[0], n) for n in range(len(signature.args[0]))], args[1]
    if MASK_REGISTERS:
        return _picked(builder, "llvm.x86.avx512.permvar.hi.512", entries, index)
    if REGISTER > 1:  # AVX2 picks only bytes
        index, found = builder.bitcast(index, ir.VectorType(BYTE, 2 * WIDTH)), []
        for shift in 0, 8:
            picked = _picked(builder, "llvm.x86.avx2.pshuf.b", [builder.lshr(e, I64(shift)) for e in entries], index)
            found.append(
                builder.shl(
                    builder.and_(builder.bitcast(picked, SHORTS), SHORTS([255] * WIDTH)), SHORTS([shift] * WIDTH)
                )
            )
        return builder.or_(*found)
    found = SHORTS(None)
    for position, entry in enumerate(entries):
        is_it = builder.icmp_signed("==", index, SHORTS([position] * WIDTH))
        found = builder.select(is_it, as_vector(builder, entry, SHORTS), found)
    return found


def _flagged_first(builder: Any, flags: Any) -> Any:
    name, lanes = f"llvm.experimental.vector.compress.v{REGISTER}i32", _PART(list(range(REGISTER)))
    return call_llvm(builder, name, _PART, lanes, builder.bitcast(flags, ir.VectorType(ir.IntType(1), REGISTER)), lanes)


def _flagged_first_by_table(builder: Any, flags: Any) -> Any:
    """Without mask registers, LLVM would go lane by lane."""
    orders = (sorted(range(REGISTER), key=lambda lane: ~each >> lane & 1) for each in range(1 << REGISTER))
    table = cgutils.global_constant(builder.module, "orders", cgutils.make_bytearray(b"".join(map(bytes, orders))))
    rows = builder.bitcast(table, ir.VectorType(ir.IntType(8), REGISTER).as_pointer())
    return builder.zext(builder.load(builder.gep(rows, [builder.zext(flags, I64)]), align=1), _PART)


def _closing_ranks(builder: Any, flags: Any) -> Callable[[Any], Any]:
    """What brings a register's flagged lanes to its front."""
    if REGISTER == 1:
        return lambda values: values
    order = _flagged_first(builder, flags) if MASK_REGISTERS else _flagged_first_by_table(builder, flags)
    return lambda values: call_llvm(builder, _PERMUTE, _PART, values, order)


def _fetch_ahead(builder: Any, cell: Any) -> None:
    """A processor foresees only a few of the rows that are written side by side."""
    ahead = builder.bitcast(builder.gep(cell, [I64(AHEAD)]), cgutils.voidptr_t)
    call_llvm(builder, "llvm.prefetch.p0", ir.VoidType(), ahead, I32(1), I32(3), I32(1))


def _part_of(builder: Any, record: Any, row: Any, part: Any) -> Any:
    values, shorts = cgutils.alloca_once(builder, _PART), ir.VectorType(I16, REGISTER)
    with builder.if_else(builder.icmp_signed("<", row, I64(0))) as (is_short, is_not):
        with is_short:
            found = builder.load(builder.gep(row_at(builder, record, builder.not_(row), shorts), [part]))
            builder.store(builder.sext(found, _PART), values)
        with is_not:
            builder.store(builder.load(builder.gep(row_at(builder, record, row, _PART), [part])), values)
    return builder.load(values)


def _append_rows(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    kind, (table, start, record, rows, lanes) = signature.args[0], args
    array, end = context.make_array(kind)(context, builder, table), cgutils.alloca_once_value(builder, start)
    parts = builder.bitcast(lanes, ir.VectorType(ir.IntType(REGISTER), WIDTH // REGISTER))
    with cgutils.for_range(builder, I64(WIDTH // REGISTER)) as part:
        flags, at = builder.extract_element(parts, part.index), builder.load(end)
        with builder.if_then(builder.icmp_unsigned("!=", flags, flags.type(0))):
            close_ranks = _closing_ranks(builder, flags)
            with cgutils.for_range(builder, list_length(builder, rows)) as column:
                row = list_item(context, builder, signature.args[3], rows, column.index)
                values = _part_of(builder, record, row, part.index)
                last = [column.index, builder.add(at, I64(REGISTER - 1))]
                cgutils.get_item_pointer(context, builder, kind, array, last, boundscheck=bool(config.BOUNDSCHECK))
                cell = cgutils.get_item_pointer(context, builder, kind, array, [column.index, at])
                _fetch_ahead(builder, cell)
                builder.store(close_ranks(values), builder.bitcast(cell, _PART.as_pointer()), align=4)
            builder.store(builder.add(at, builder.zext(builder.ctpop(flags), I64)), end)
    return builder.load(end)


primitive(append_rows, lambda *args: types.int64, _append_rows)
primitive(lookup, lambda table, index: SHORT if index == SHORT else None, _lookup)
