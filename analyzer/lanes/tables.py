"""Small tables that fit in a register, such as the faces of a die."""

from collections.abc import Sequence
from typing import Any

from llvmlite import ir

from analyzer.lanes.compiling import primitive
from analyzer.lanes.vectors import FEATURES, I32, LANES, VECTOR, WIDTH, Lanes, as_vector, call_llvm, kernel_only

# The lanes in a register, and the instruction that picks from one by the numbers in another.
_PERMUTES = {"+avx512bw": (16, "llvm.x86.avx512.permvar.si.512"), "+avx2": (8, "llvm.x86.avx2.permd")}
REGISTER, _PERMUTE = next((found for feature, found in _PERMUTES.items() if feature in FEATURES), (1, ""))


def lookup(table: Sequence[int], index: Lanes) -> Lanes:
    """`table[index]` in each lane, for a tuple of at most 16 numbers. An index past its end gives any value."""
    return kernel_only()


def _slice(builder: Any, a: Any, b: Any, first: int, length: int) -> Any:
    return builder.shuffle_vector(a, b, ir.VectorType(I32, length)(list(range(first, first + length))))


def _permuted(builder: Any, entries: list[Any], index: Any) -> Any:
    if len(entries) == 1:
        return as_vector(builder, entries[0])
    register = ir.VectorType(I32, REGISTER)(None)
    for position, entry in enumerate(entries):
        register = builder.insert_element(register, builder.trunc(entry, I32), I32(position))
    parts = [_slice(builder, index, index, first, REGISTER) for first in range(0, WIDTH, REGISTER)]
    parts = [call_llvm(builder, _PERMUTE, register.type, register, part) for part in parts]
    while parts[0].type != VECTOR:
        parts = [_slice(builder, a, b, 0, 2 * a.type.count) for a, b in zip(parts[::2], parts[1::2], strict=True)]
    return parts[0]


def _lookup(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    entries, index = [builder.extract_value(args[0], n) for n in range(len(signature.args[0]))], args[1]
    found = _permuted(builder, entries[:REGISTER], index)
    for first in range(REGISTER, len(entries), REGISTER):
        beyond = builder.icmp_signed(">=", index, as_vector(builder, I32(first)))
        found = builder.select(beyond, _permuted(builder, entries[first : first + REGISTER], index), found)
    return found


primitive(lookup, lambda table, index: LANES if index == LANES else None, _lookup)
