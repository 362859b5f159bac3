"""Lane plumbing: what lets one plain-looking rule play many duels at once. It knows nothing of any game.

A `Lanes` value holds one whole number for each duel in flight, and a `Mask` says which of those duels something
applies to. `if mask:` means "in any of them". See docs/architecture.md.
"""

from analyzer.lanes.compiling import inline, kernel, rule
from analyzer.lanes.records import Many, Numbers, Record, changed
from analyzer.lanes.tables import lookup
from analyzer.lanes.vectors import (
    WIDTH,
    Lanes,
    Mask,
    count,
    everywhere,
    has,
    maximum,
    minimum,
    nowhere,
    only,
    where,
)

__all__ = [
    "WIDTH",
    "Lanes",
    "Many",
    "Mask",
    "Numbers",
    "Record",
    "changed",
    "count",
    "everywhere",
    "has",
    "inline",
    "kernel",
    "lookup",
    "maximum",
    "minimum",
    "nowhere",
    "only",
    "rule",
    "where",
]
