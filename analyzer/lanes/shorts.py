"""From 32 bits to 16, and arithmetic that stays within those where the operators would give `Lanes`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from analyzer.lanes.compiling import simple
from analyzer.lanes.vectors import (
    I16,
    I32,
    I64,
    MASK_REGISTERS,
    SHORT,
    SHORT_ENDS,
    SHORT_MOST,
    SHORTS,
    VECTOR,
    WIDTH,
    Lanes,
    Short,
    as_it_is,
    as_vector,
    by_register,
    call_llvm,
    kernel_only,
    repeated,
)

_REGISTER = ir.VectorType(I16, 32)  # of AVX-512


def short(value: Lanes | int) -> Short:
    """In 16 bits, or as near as they come."""
    clipped: Any = np.clip(value, -SHORT_MOST - 1, SHORT_MOST)  # type: ignore[arg-type]
    return clipped


def times(value: Short, factor: int) -> Short:
    """For a product that is sure to fit."""
    return kernel_only()


def over(value: Short, divisor: int) -> Short:
    """Rounded down, for a value that is not negative and a divisor from 1 to SHORT_MOST."""
    return kernel_only()


def share_of(whole: int, fraction: Lanes) -> Short:
    """Rounded down, for a fraction that takes all the bits of `Lanes` or of a `Short`, with no sign."""
    return kernel_only()


def lower_half(value: Lanes) -> Short:
    return kernel_only()


def upper_half(value: Lanes) -> Short:
    return kernel_only()


def bits_of(value: Short, first: int, count: int) -> Short:
    """The number in so many bits, at most 15, from the `first` on."""
    return kernel_only()


def _each(builder: Any, number: Any) -> Any:
    return repeated(builder, builder.trunc(number, I16))


def _by_pairs(builder: Any, value: Any, merge: Callable[[Any, Any], Any]) -> Any:
    """Make one register of every two. LLVM would take three instructions over that."""

    def merged(pair: Any) -> Any:
        halves = (ir.VectorType(I32, 16)(list(range(first, first + 16))) for first in (0, 16))
        return merge(*(builder.shuffle_vector(pair, pair, half) for half in halves))

    return by_register(builder, value, 32, merged)


def _short(builder: Any, value: Any) -> Any:
    def packed(a: Any, b: Any) -> Any:
        mixed = call_llvm(builder, "llvm.x86.avx512.packssdw.512", _REGISTER, a, b)
        fours, in_order = builder.bitcast(mixed, ir.VectorType(I64, 8)), ir.VectorType(I32, 8)([0, 2, 4, 6, 1, 3, 5, 7])
        return builder.bitcast(builder.shuffle_vector(fours, fours, in_order), _REGISTER)

    if value.type != VECTOR:
        return as_vector(builder, value, SHORTS)
    if MASK_REGISTERS:
        return _by_pairs(builder, value, packed)
    for name, end in SHORT_ENDS:
        value = call_llvm(builder, f"llvm.{name}.v{WIDTH}i32", VECTOR, value, VECTOR([end] * WIDTH))
    return builder.trunc(value, SHORTS)


def _half(builder: Any, value: Any, upper: bool) -> Any:
    if not MASK_REGISTERS:
        half = builder.trunc(builder.lshr(value, VECTOR([16 * upper] * WIDTH)), SHORTS)
        return by_register(builder, half, 16, partial(as_it_is, builder)) if WIDTH > 32 else half
    places = as_it_is(builder, _REGISTER(list(range(upper, 64, 2))))

    def picked(a: Any, b: Any) -> Any:
        a, b = builder.bitcast(a, _REGISTER), builder.bitcast(b, _REGISTER)
        return call_llvm(builder, "llvm.x86.avx512.vpermi2var.hi.512", _REGISTER, a, places, b)

    return _by_pairs(builder, value, picked)


def _upper_product(builder: Any, a: Any, b: Any) -> Any:
    product = builder.mul(builder.zext(a, VECTOR), builder.zext(b, VECTOR))
    return builder.trunc(builder.lshr(product, VECTOR([16] * WIDTH)), SHORTS)


def _over(builder: Any, value: Any, divisor: Any) -> Any:
    """It multiplies by as many bits of the inverse as fit, which that of 1 does not."""
    below = builder.sub(builder.trunc(divisor, I32), I32(1))
    quotient = cgutils.alloca_once_value(builder, value)
    with builder.if_then(builder.icmp_signed(">", below, I32(0))):
        shift = builder.sub(I32(31), builder.ctlz(below, cgutils.true_bit))
        inverse = builder.udiv(builder.add(builder.shl(I32(1 << 16), shift), below), builder.add(below, I32(1)))
        product = _upper_product(builder, value, _each(builder, inverse))
        builder.store(builder.lshr(product, _each(builder, shift)), quotient)
    return builder.load(quotient)


def _share_of(builder: Any, whole: Any, fraction: Any) -> Any:
    """A long multiplication, with digits of 16 bits."""
    if fraction.type == SHORTS:
        return _upper_product(builder, fraction, _each(builder, whole))
    whole, upper, lower = _each(builder, whole), _half(builder, fraction, True), _half(builder, fraction, False)
    carried = _upper_product(builder, lower, whole)
    overflows = builder.icmp_unsigned("<", builder.add(builder.mul(upper, whole), carried), carried)
    return builder.sub(_upper_product(builder, upper, whole), builder.sext(overflows, SHORTS))


def _bits_of(builder: Any, value: Any, first: Any, count: Any) -> Any:
    ones = builder.not_(builder.shl(count.type(-1), count))
    return builder.and_(builder.lshr(value, _each(builder, first)), _each(builder, ones))


simple(short, SHORT, _short)
simple(lower_half, SHORT, partial(_half, upper=False))
simple(upper_half, SHORT, partial(_half, upper=True))
simple(times, SHORT, lambda builder, value, factor: builder.mul(value, _each(builder, factor)))
simple(over, SHORT, _over)
simple(share_of, SHORT, _share_of)
simple(bits_of, SHORT, _bits_of)
