"""Qualities as data: a trigger, conditions, a limit and effects."""

from collections.abc import Callable
from typing import Any, NamedTuple

from analyzer.engine.conditions import Bound, Limit, note_use, where_met, within_limit
from analyzer.engine.effects import Effect
from analyzer.engine.movement import range_between
from analyzer.engine.state import Fight, Vehicle
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Many, Mask, Record, nowhere, rule

BEFORE_THE_ROLL, ON_A_HIT, ON_A_MISS, ON_DAMAGE, ON_BEING_HIT, AT_TURN_START = range(6)
TRIGGERED = event("quality", "vehicle", "quality")


class Quality(Record):
    number: int  # in the scenario's catalogue
    label: int
    trigger: int
    cost: int  # in Advantage; the rule set triggers these when they are bought
    limit: Limit
    when: Many[Bound]
    when_foe: Many[Bound]
    margin: int
    ranged: bool
    nearest: int
    farthest: int
    sizes: int  # a bit for each scale or silhouette of the foe that it works on
    against: int  # tags of the weapon, one of which it needs
    unless: int  # tags of the foe that stop it
    now: Many[Effect]
    later: Many[Effect]  # once the attack is over, so that they count from the next one
    pending: Mask  # the lanes where `later` is still to come


@rule
def applies(
    duel: Fight, quality: Quality, me: Vehicle, foe: Vehicle, tags: int, user: int, lanes: Mask, margin: Lanes
) -> Mask:
    if (
        foe.tags & quality.unless
        or not quality.sizes >> foe.size & 1
        or (quality.against and not quality.against & tags)
    ):
        return nowhere()
    if quality.margin:
        lanes &= margin >= quality.margin
    if quality.ranged:
        band = range_between(duel, me, foe)
        lanes &= (band >= quality.nearest) & (band <= quality.farthest)
    lanes = where_met(duel, foe, quality.when_foe, where_met(duel, me, quality.when, lanes))
    return within_limit(duel, me, quality.limit, user, lanes)


class QualityRules(NamedTuple):
    use: Callable[..., None]
    trigger: Callable[..., None]
    settle: Callable[..., None]


def quality_rules(apply: Callable[..., None]) -> QualityRules:
    """Make the rules that run qualities, from a rule set's `apply`. `me` is always the vehicle that has the quality."""

    @rule
    def use(duel: Any, quality: Quality, me: Any, foe: Any, user: int, lanes: Mask, key: Lanes, margin: Lanes) -> None:
        note_use(duel, me, quality.limit, user, lanes)
        tell(duel, lanes, TRIGGERED, me.number, quality.number)
        apply(duel, quality.now, me, foe, lanes, key + quality.label, margin)
        if len(quality.later):
            quality.pending |= lanes

    @rule
    def trigger(
        duel: Any,
        qualities: Many[Quality],
        moment: int,
        me: Any,
        foe: Any,
        tags: int,
        user: int,
        lanes: Mask,
        key: Lanes,
        margin: Lanes,
    ) -> None:
        for quality in qualities:
            if quality.trigger == moment and not quality.cost:
                here = applies(duel, quality, me, foe, tags, user, lanes, margin)
                if here:
                    use(duel, quality, me, foe, user, here, key, margin)

    @rule
    def settle(duel: Any, qualities: Many[Quality], me: Any, foe: Any, key: Lanes, margin: Lanes) -> None:
        for quality in qualities:
            if quality.pending:
                lanes, quality.pending = quality.pending, nowhere()
                apply(duel, quality.later, me, foe, lanes, key + quality.label, margin)

    return QualityRules(use, trigger, settle)
