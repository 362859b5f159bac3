"""Lane plumbing: what lets one plain-looking rule play many duels at once. It knows nothing of any game.

A `Lanes` or a `Short` holds one whole number for each duel in flight, and a `Mask` says which of those duels
something applies to. `if mask:` means "in any of them". See docs/architecture.md.
"""

from analyzer.lanes.bits import as_lanes, clear_bits, has, set_bits
from analyzer.lanes.compiling import inline, kernel, out_of_line, rare, rule
from analyzer.lanes.layout import (
    Bits,
    Flags,
    Linked,
    Many,
    Masks,
    Numbers,
    Record,
    ScratchBool,
    ScratchInt,
    ScratchLanes,
    ScratchShort,
)
from analyzer.lanes.records import changed
from analyzer.lanes.shorts import short
from analyzer.lanes.tables import lookup
from analyzer.lanes.vectors import (
    WIDTH,
    Lanes,
    Mask,
    Short,
    between,
    count,
    everywhere,
    highest,
    maximum,
    minimum,
    nowhere,
    only,
    where,
)

__all__ = [
    "WIDTH",
    "Bits",
    "Flags",
    "Lanes",
    "Linked",
    "Many",
    "Mask",
    "Masks",
    "Numbers",
    "Record",
    "ScratchBool",
    "ScratchInt",
    "ScratchLanes",
    "ScratchShort",
    "Short",
    "as_lanes",
    "between",
    "changed",
    "clear_bits",
    "count",
    "everywhere",
    "has",
    "highest",
    "inline",
    "kernel",
    "lookup",
    "maximum",
    "minimum",
    "nowhere",
    "only",
    "out_of_line",
    "rare",
    "rule",
    "set_bits",
    "short",
    "where",
]
