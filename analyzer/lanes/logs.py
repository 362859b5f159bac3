"""Writing down what happens in the first lane. With no room to write in, that costs a jump."""

from typing import Any

from llvmlite import ir
from numba.core import types

from analyzer.lanes.compiling import primitive
from analyzer.lanes.layout import place
from analyzer.lanes.records import apart, fixed, word_at
from analyzer.lanes.vectors import BITS, I32, I64, SHORTS, VECTOR, WHOLE


def _in_first_lane(builder: Any, value: Any, kind: Any) -> Any:
    if value.type == BITS:
        value = builder.bitcast(value, WHOLE)
    if value.type in (VECTOR, SHORTS):
        return builder.sext(builder.extract_element(value, I32(0)), I64)
    return value if kind == types.int64 else builder.zext(builder.trunc(value, ir.IntType(1)), I64)


def logger(function: Any, record: type, log: str, length: str, longest: int) -> None:
    """Make `function(record, lanes, *values)` add its values, `longest` at most, to the `Numbers` called `log`.

    A full log goes on counting in `length`, so that the caller knows how much room to give next time.
    """

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        owner, lanes = args[:2]
        if len(args) - 2 > longest:
            raise TypeError(f"{function.__name__} takes at most {longest} values")
        room = fixed(builder, word_at(builder, owner, place(record, log) + 1))
        with (
            builder.if_then(builder.icmp_signed("!=", room, I64(0)), likely=False),
            builder.if_then(builder.trunc(builder.bitcast(lanes, WHOLE), ir.IntType(1))),
        ):
            counter = word_at(builder, owner, place(record, length))
            told, last = builder.load(counter), builder.sub(room, I64(longest))
            apart(builder.store(builder.add(told, I64(len(args) - 2)), counter), log)
            at = builder.select(builder.icmp_signed("<", told, last), told, last)
            at = builder.add(at, builder.load(word_at(builder, owner, place(record, log))))
            for offset, (value, kind) in enumerate(zip(args[2:], signature.args[2:], strict=True)):
                word = word_at(builder, owner, builder.add(at, I64(offset)))
                apart(builder.store(_in_first_lane(builder, value, kind), word), log)
        return context.get_dummy_value()

    primitive(function, lambda *args: types.none, emit)
