"""`Lanes`, `Short` and `Mask`: numba types that are SIMD vectors, so that no rule can fail to vectorise.

The functions here also work on numpy arrays and plain numbers, so exact odds can run a rule's own arithmetic.
"""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, get_args, overload

import numpy as np
from llvmlite import ir
from numba.core import cgutils, config, types
from numba.core.codegen import get_host_cpu_features
from numba.core.typeconv import Conversion
from numba.extending import lower_cast, models, register_model

from analyzer.lanes.compiling import primitive, simple

FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES
# Several registers a value: enough to hide latency and to spread the cost of reading the scenario. Results are the
# same at any width.
MASK_REGISTERS = "+avx512bw" in FEATURES
WIDTH = 128 if MASK_REGISTERS else 64 if "+avx2" in FEATURES else 32
MASK_WORDS = -(-WIDTH // 64)
SHORT_MOST = (1 << 15) - 1
SHORT_ENDS = ("smax", -SHORT_MOST - 1), ("smin", SHORT_MOST)

if TYPE_CHECKING:

    class Mask:
        def __and__(self, other: "Mask | bool") -> "Mask": ...
        def __or__(self, other: "Mask | bool") -> "Mask": ...
        def __xor__(self, other: "Mask | bool") -> "Mask": ...
        def __invert__(self) -> "Mask": ...

    class Lanes:
        def __add__(self, other: "Lanes | int") -> "Lanes": ...
        def __lt__(self, other: "Lanes | int") -> Mask: ...
        def __eq__(self, other: "Lanes | int") -> Mask: ...  # type: ignore[override]
        def __ne__(self, other: "Lanes | int") -> Mask: ...  # type: ignore[override]
        def __neg__(self) -> "Lanes": ...
        def __abs__(self) -> "Lanes": ...

        __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __floordiv__ = __add__
        __and__ = __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = __add__
        __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = __add__
        __le__ = __gt__ = __ge__ = __lt__
        __invert__ = __neg__

    class Short(Lanes):
        @overload
        def __add__(self, other: "Short | int") -> "Short": ...
        @overload
        def __add__(self, other: Lanes) -> Lanes: ...
        def __add__(self, other: Lanes | int) -> Lanes: ...
        def __radd__(self, other: int) -> "Short": ...  # type: ignore[override]
        def __neg__(self) -> "Short": ...

        __sub__ = __rshift__ = __add__
        __rsub__ = __radd__  # type: ignore[assignment]
else:

    class Mask:
        """Which duels something applies to. Combine with `&`, `|` and `~`; it is true if it holds in any."""

    class Lanes:
        """One wrapping 32-bit integer for each duel. It has the usual operators, and comparing gives a `Mask`."""

    class Short:
        """The same in 16 bits, which is half the work. Sums, and plain numbers beside it, stop at its ends.

        With another `Short` or a plain number, `+`, `-`, `>>`, `where`, `abs`, `only`, `minimum` and `maximum` give a
        `Short`. All else gives `Lanes`, as does passing it to or from a rule that says `Lanes`.
        """


class LanesType(types.Type):
    def unify(self, context: Any, other: Any) -> Any:
        return LANES if isinstance(other, LanesType) else None

    def can_convert_to(self, context: Any, other: Any) -> Any:
        return Conversion.promote if other == LANES else None

    def as_annotated(self, hint: Any) -> Any:
        return LANES if Lanes in (hint, *get_args(hint)) else self


class MaskType(types.Type):
    pass


LANES, SHORT, MASK = LanesType("Lanes"), LanesType("Short"), MaskType("Mask")
I16, I32, I64 = ir.IntType(16), ir.IntType(32), ir.IntType(64)
VECTOR, FLAGS, WHOLE = ir.VectorType(I32, WIDTH), ir.VectorType(ir.IntType(1), WIDTH), ir.IntType(WIDTH)
SHORTS = ir.VectorType(I16, WIDTH)
# A mask. One that is too wide for an ordinary register takes fewer instructions in a vector register than in two.
BITS = ir.VectorType(I64, MASK_WORDS) if MASK_WORDS > 1 else WHOLE
register_model(LanesType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR if kind == LANES else SHORTS)
)
register_model(MaskType)(lambda manager, kind: models.PrimitiveModel(manager, kind, BITS))


def _resized(builder: Any, value: Any, to: Any) -> Any:
    """llvmlite leaves a value alone if it already has that size."""
    return builder.trunc(value, to) if value.type.width > to.width else builder.zext(value, to)


def _as_shorts(builder: Any, number: Any) -> Any:
    """As near as they come. Of a plain number, as in `Lanes`, only 32 bits count."""
    number = _resized(builder, number, I32)
    if MASK_REGISTERS:
        each = repeated(builder, number, 16)
        packed = call_llvm(builder, "llvm.x86.avx512.packssdw.512", ir.VectorType(I16, 32), each, each)
        return builder.shuffle_vector(packed, packed, VECTOR([lane % 32 for lane in range(WIDTH)]))
    for name, end in SHORT_ENDS:
        number = call_llvm(builder, f"llvm.{name}.i32", I32, number, I32(end))
    return repeated(builder, builder.trunc(number, I16))


def repeated(builder: Any, number: Any, times: int = WIDTH) -> Any:
    blank = ir.VectorType(number.type, times)(ir.Undefined)
    return builder.shuffle_vector(builder.insert_element(blank, number, I32(0)), blank, ir.VectorType(I32, times)(None))


def as_vector(builder: Any, value: Any, kind: Any = VECTOR) -> Any:
    if isinstance(value.type, ir.VectorType):
        return value if value.type == kind else builder.sext(value, kind)
    return _as_shorts(builder, value) if kind == SHORTS else repeated(builder, _resized(builder, value, I32))


def _as_bits(builder: Any, value: Any) -> Any:
    return value if value.type == BITS else builder.bitcast(builder.sext(value, WHOLE), BITS)


def as_it_is(builder: Any, value: Any) -> Any:
    """Keep LLVM from taking a vector register of x86 apart into what it was made from. This costs no instruction."""
    nothing = ir.InlineAsm(ir.FunctionType(value.type, [value.type]), "", "=v,0")
    return builder.call(nothing, [value], attrs=("readnone", "nounwind"))


def to_mask(builder: Any, flags: Any) -> Any:
    """From a comparison's result. Without mask registers, LLVM does this well only for 32 bytes at a time."""
    if MASK_REGISTERS:
        return builder.bitcast(flags, BITS)
    mask, signs = WHOLE(0), builder.sext(flags, ir.VectorType(ir.IntType(8), WIDTH))
    for first in range(0, WIDTH, 32):
        part = builder.shuffle_vector(signs, signs, ir.VectorType(I32, 32)(list(range(first, first + 32))))
        part = builder.icmp_signed("<", as_it_is(builder, part) if WIDTH > 32 else part, part.type(None))
        mask = builder.or_(mask, builder.shl(builder.zext(builder.bitcast(part, I32), WHOLE), WHOLE(first)))
    mask.compared = flags  # so that selecting by it need not spread the bits out again
    return mask


def to_flags(builder: Any, mask: Any, kind: Any = VECTOR) -> Any:
    """What selects by a mask among vectors of this kind."""
    if MASK_REGISTERS:
        return builder.bitcast(mask, FLAGS)
    if hasattr(mask, "compared"):
        return mask.compared
    bits = kind.element.width
    words = builder.bitcast(mask, ir.VectorType(kind.element, WIDTH // bits))
    spread = builder.shuffle_vector(words, words, VECTOR([lane // bits for lane in range(WIDTH)]))
    own = kind([1 << lane % bits for lane in range(WIDTH)])
    return builder.icmp_unsigned("==", builder.and_(spread, own), own)


def call_llvm(builder: Any, name: str, result: Any, *args: Any) -> Any:
    signature = ir.FunctionType(result, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), args)


def by_register(builder: Any, values: Any, length: int, change: Callable[[Any], Any]) -> Any:
    """Change a vector `length` numbers at a time."""

    def cut(a: Any, b: Any, first: int, length: int) -> Any:
        return builder.shuffle_vector(a, b, ir.VectorType(I32, length)(list(range(first, first + length))))

    parts = [change(cut(values, values, first, length)) for first in range(0, values.type.count, length)]
    while len(parts) > 1:
        parts = [cut(a, b, 0, 2 * a.type.count) for a, b in zip(parts[::2], parts[1::2], strict=True)]
    return parts[0]


def _is_number(kind: Any) -> bool:
    return isinstance(kind, LanesType | types.Integer | types.Boolean)


def _common(*kinds: Any) -> Any:
    return SHORT if SHORT in kinds and LANES not in kinds else LANES


def _alike(builder: Any, *values: Any) -> list[Any]:
    """As vectors of their `_common` kind."""
    kinds = [value.type for value in values]
    return [
        as_vector(builder, value, SHORTS if SHORTS in kinds and VECTOR not in kinds else VECTOR) for value in values
    ]


def _on_lanes(function: Any, result: Any, write: Callable[..., Any], arity: int = 2) -> None:
    """An operation on lanes; a plain number beside them counts for every lane. With no `result`, it keeps a `Short`."""

    def resolve(*args: Any) -> Any:
        fits = len(args) == arity and (LANES in args or SHORT in args) and all(map(_is_number, args))
        return (result or _common(*args)) if fits else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return write(
            builder, *((as_vector(builder, arg) for arg in args) if result == LANES else _alike(builder, *args))
        )

    plain = [match for kind in (types.Integer, types.Boolean) for match in ((LanesType, kind), (kind, LanesType))]
    primitive(function, resolve, emit, (LanesType,) * arity, *(plain if arity == 2 else ()))


def _combined(builder: Any, name: str, *masks: Any) -> Any:
    result = getattr(builder, name)(*masks)
    if all(hasattr(mask, "compared") for mask in masks):
        result.compared = getattr(builder, name)(*(mask.compared for mask in masks))
    return result


def _on_masks(function: Any, name: str) -> None:
    def resolve(*args: Any) -> Any:
        return MASK if args in ((MASK, MASK), (MASK, types.boolean)) else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _combined(builder, name, args[0], _as_bits(builder, args[1]))

    primitive(function, resolve, emit, (MaskType, MaskType), (MaskType, types.Boolean))


def _of_mask(function: Any, result: Any, write: Callable[[Any, Any], Any]) -> None:
    primitive(
        function,
        lambda *args: result if args == (MASK,) else None,
        lambda context, builder, signature, args: write(builder, args[0]),
        (MaskType,),
    )


def _floor_divide(builder: Any, a: Any, b: Any) -> Any:
    """For 0 <= a and 0 < b, both below 2**23. Floats give those exactly, and unlike integers they divide in SIMD."""
    real = ir.VectorType(ir.FloatType(), WIDTH)
    return builder.fptosi(builder.fdiv(builder.sitofp(a, real), builder.sitofp(b, real)), VECTOR)


def _method(name: str) -> Callable[..., Any]:
    return lambda builder, *args: getattr(builder, name)(*args)


def _named(name: str) -> Callable[..., Any]:
    return lambda builder, a, *more: call_llvm(builder, f"llvm.{name}.v{WIDTH}{a.type.element}", a.type, a, *more)


def _sum(name: str) -> Callable[..., Any]:
    return lambda builder, a, b: (_named(f"s{name}.sat") if a.type == SHORTS else _method(name))(builder, a, b)


def _reduction(name: str, extend: str) -> Callable[..., Any]:
    def write(builder: Any, values: Any) -> Any:
        element = values.type.element
        return getattr(builder, extend)(
            call_llvm(builder, f"llvm.vector.reduce.{name}.v{WIDTH}{element}", element, values), I64
        )

    return write


def _compare(sign: str) -> Callable[..., Any]:
    return lambda builder, a, b: to_mask(builder, builder.icmp_signed(sign, a, b))


def _shift(name: str) -> Callable[..., Any]:
    # LLVM leaves a shift by all the bits or more undefined, even in a lane that is masked out.
    return lambda builder, a, b: getattr(builder, name)(a, builder.and_(b, a.type([a.type.element.width - 1] * WIDTH)))


def _define_operators() -> None:
    arithmetic = {name: _method(name) for name in ("mul", "and_", "or_", "xor")} | {
        "add": _sum("add"),
        "sub": _sum("sub"),
    }
    arithmetic |= {"lshift": _shift("shl"), "rshift": _shift("ashr"), "floordiv": _floor_divide}
    for name, write in arithmetic.items():
        for function in getattr(operator, name), getattr(operator, "i" + name.rstrip("_")):
            _on_lanes(function, None if name in ("add", "sub", "rshift") else LANES, write)
            if name in ("and_", "or_", "xor"):
                _on_masks(function, name)
    for name, sign in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
        _on_lanes(getattr(operator, name), MASK, _compare(sign))
    _on_lanes(operator.neg, None, lambda builder, a: _sum("sub")(builder, a.type(None), a), 1)
    _on_lanes(abs, None, lambda builder, a: _named("abs")(builder, a, cgutils.false_bit), 1)
    _on_lanes(operator.invert, LANES, _method("not_"), 1)
    _of_mask(operator.invert, MASK, lambda builder, mask: _combined(builder, "not_", mask))
    _of_mask(
        bool, types.boolean, lambda builder, bits: builder.icmp_unsigned("!=", builder.bitcast(bits, WHOLE), WHOLE(0))
    )
    _of_mask(
        operator.not_,
        types.boolean,
        lambda builder, bits: builder.icmp_unsigned("==", builder.bitcast(bits, WHOLE), WHOLE(0)),
    )


@overload
def where(mask: Mask, then: int, otherwise: int) -> Lanes: ...  # type: ignore[overload-overlap]
@overload
def where(mask: Mask, then: Short | int, otherwise: Short | int) -> Short: ...
@overload
def where(mask: Mask, then: Lanes | int, otherwise: Lanes | int) -> Lanes: ...
def where(mask: Mask, then: Lanes | int, otherwise: Lanes | int) -> Lanes:
    chosen: Any = np.where(mask, then, otherwise)  # type: ignore[call-overload]
    return chosen


@overload
def maximum(a: int, b: int) -> Lanes: ...  # type: ignore[overload-overlap]
@overload
def maximum(a: Short | int, b: Short | int) -> Short: ...
@overload
def maximum(a: Lanes | int, b: Lanes | int) -> Lanes: ...
def maximum(a: Lanes | int, b: Lanes | int) -> Lanes:
    return np.maximum(a, b)  # type: ignore[arg-type]


@overload
def minimum(a: int, b: int) -> Lanes: ...  # type: ignore[overload-overlap]
@overload
def minimum(a: Short | int, b: Short | int) -> Short: ...
@overload
def minimum(a: Lanes | int, b: Lanes | int) -> Lanes: ...
def minimum(a: Lanes | int, b: Lanes | int) -> Lanes:
    return np.minimum(a, b)  # type: ignore[arg-type]


def everywhere(value: Lanes | int) -> Lanes:
    """The same number in every lane, or a `Short` in 32 bits."""
    same: Any = np.asarray(value)
    return same


def kernel_only(*args: Any) -> Any:
    raise TypeError("this works only inside a kernel")


def unsigned_minimum(a: Lanes, b: Lanes) -> Lanes:
    return kernel_only()


def shift_down(value: Lanes | int, bits: Lanes | int) -> Lanes:
    """A right shift that fills with zeros."""
    return kernel_only()


def count(mask: Mask) -> int:
    return kernel_only()


def nowhere() -> Mask:
    """The mask that holds in no lane."""
    return kernel_only()


def between(value: Lanes, low: int, high: int) -> Mask:
    """Where `low <= value <= high`, in one comparison. `low` must not be above `high`."""
    return kernel_only()


def highest(values: Lanes) -> int:
    """Over all the lanes."""
    return kernel_only()


def bits_among(values: Lanes) -> int:
    """Those that are set in any lane."""
    return kernel_only()


def word_of(mask: Mask, word: int) -> int:
    """A bit for each of the 64 lanes from `64 * word` on."""
    return kernel_only()


def first_lane(mask: Mask) -> int:
    """There must be one."""
    return kernel_only()


def set_count(bits: int) -> int:
    return kernel_only()


def lowest_bit(bits: int) -> int:
    """The position of the lowest bit that is set; there must be one."""
    return kernel_only()


def value_in(values: Lanes | int, lane: int) -> int:
    return kernel_only()


def _select(builder: Any, mask: Any, *values: Any) -> Any:
    a, b = _alike(builder, *values)
    return builder.select(to_flags(builder, _as_bits(builder, mask), a.type), a, b)


def _between(builder: Any, value: Any, low: Any, high: Any) -> Any:
    return to_mask(builder, builder.icmp_unsigned("<=", builder.sub(value, low), builder.sub(high, low)))


def _word_of(builder: Any, mask: Any, word: Any) -> Any:
    return builder.extract_element(mask, word) if MASK_WORDS > 1 else builder.zext(mask, I64)


def _vectors(write: Callable[..., Any]) -> Callable[..., Any]:
    return lambda builder, *args: write(builder, *_alike(builder, *args))


_define_operators()
lower_cast(LanesType, LanesType)(lambda context, builder, source, target, value: as_vector(builder, value))
lower_cast(types.Integer, LanesType)(lambda context, builder, source, target, value: as_vector(builder, value))
simple(where, _common, _select)
simple(maximum, _common, _vectors(_named("smax")))
simple(minimum, _common, _vectors(_named("smin")))
simple(unsigned_minimum, _common, _vectors(_named("umin")))
simple(shift_down, LANES, lambda builder, *args: _shift("lshr")(builder, *(as_vector(builder, arg) for arg in args)))
simple(everywhere, LANES, as_vector)
simple(nowhere, MASK, lambda builder: BITS(None))
simple(between, MASK, _vectors(_between))
simple(highest, types.int64, _reduction("smax", "sext"))
simple(bits_among, types.int64, _reduction("or", "zext"))
simple(word_of, types.int64, _word_of)
simple(
    first_lane,
    types.int64,
    lambda builder, mask: _resized(builder, builder.cttz(builder.bitcast(mask, WHOLE), cgutils.true_bit), I64),
)
simple(set_count, types.int64, lambda builder, bits: builder.ctpop(bits))
simple(lowest_bit, types.int64, lambda builder, bits: builder.cttz(bits, cgutils.true_bit))
simple(value_in, types.int64, lambda b, values, lane: b.sext(b.extract_element(*_alike(b, values), lane), I64))
_of_mask(count, types.int64, lambda builder, bits: _resized(builder, builder.ctpop(builder.bitcast(bits, WHOLE)), I64))


@overload
def only(mask: Mask, value: Short) -> Short: ...
@overload
def only(mask: Mask, value: Lanes | int) -> Lanes: ...
def only(mask: Mask, value: Lanes | int) -> Lanes:
    """The value where the mask holds, and 0 elsewhere: `total += only(hit, damage)`."""
    return where(mask, value, 0)


simple(only, _common, lambda builder, mask, value: _select(builder, mask, value, I64(0)))
