"""Story Points, and the strain that people spend. A side spends Story Points only once in an action."""

from analyzer.engine import actions, conditions
from analyzer.engine.declared import Price
from analyzer.engine.targets import where_met_by
from analyzer.engine.trace import event, tell
from analyzer.lanes import Mask, everywhere, inline, nowhere, only, rare, short
from analyzer.lanes.hooks import supplies
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.harm import strain_to_spare
from analyzer.rules.genesys.kernel.pools import add_where
from analyzer.rules.genesys.kernel.state import Craft, Duel, Person

SPENDS = event("story point", "side", "amount", "left")
UPGRADES = event("story upgrade", "vehicle", "person", "of_difficulty")
PASSES = event("story passes", "side", "amount", "total")
EXERTS = event("strain", "vehicle", "person", "amount", "total")


@inline
def _has_points(duel: Duel, me: Craft, points: int) -> Mask:
    team = duel.teams[me.side]
    return (team.points >= points) & ~team.spent


@rare
def _spend(duel: Duel, me: Craft, foe: Craft, lanes: Mask, points: int) -> None:
    """They go to the foe's side or, with no foe, to that of the first enemy."""
    team = duel.teams[me.side]
    heir = foe.side if foe.side != me.side else duel.vehicles[duel.sides[me.side].enemies[0]].side
    team.points -= only(lanes, points)
    team.spent |= lanes
    duel.teams[heir].coming += only(lanes, points)
    duel.passing = True
    tell(duel, lanes, SPENDS, me.side, points, team.points)


@rare
def _pass_on(duel: Duel) -> None:
    duel.passing = False
    for side in range(len(duel.teams)):
        team = duel.teams[side]
        team.points += team.coming
        tell(duel, team.coming > 0, PASSES, side, team.coming, team.points)
        team.coming, team.spent = everywhere(0), nowhere()


@supplies(actions.action_over)
@inline
def pass_points(duel: Duel) -> None:
    if duel.passing:
        _pass_on(duel)


@supplies(conditions.can_afford)
@rare
def can_afford(duel: Duel, me: Craft, person: Person, price: Price, lanes: Mask) -> Mask:
    if price.points:
        lanes &= _has_points(duel, me, price.points)
    if price.effort:
        lanes &= person.strain + me.crew_strain + price.effort <= person.most_strain
    return lanes & (strain_to_spare(duel, me) >= price.strain)


@supplies(conditions.pay_price)
@rare
def pay_price(duel: Duel, me: Craft, person: Person, foe: Craft, price: Price, lanes: Mask) -> None:
    if price.points:
        _spend(duel, me, foe, lanes, price.points)
    if price.effort:
        person.strain += only(lanes, short(price.effort))
        tell(duel, lanes, EXERTS, me.number, person.index, price.effort, person.strain + me.crew_strain)


@rare
def _upgrade(duel: Duel, me: Craft, person: Person, foe: Craft, part: int, lanes: Mask) -> None:
    here = where_met_by(duel, me, person, person.name, foe, person.story_when, lanes & _has_points(duel, me, 1))
    if here:
        tell(duel, here, UPGRADES, me.number, person.index, part == c.DIFFICULTY_UPGRADES)
        _spend(duel, me, foe, here, 1)
        add_where(duel.pool[part], here, lanes, 1)


@inline
def call_on_story(duel: Duel, me: Craft, person: Person, foe: Craft, occasion: int, lanes: Mask) -> None:
    """The one who rolls may upgrade their pool, and then someone aboard the foe its difficulty."""
    if person.story_on & occasion:
        _upgrade(duel, me, person, foe, c.UPGRADES, lanes)
    if foe.side != me.side:
        for other in foe.crew:
            if other.story_on & c.ON_DEFENSE:
                _upgrade(duel, foe, other, me, c.DIFFICULTY_UPGRADES, lanes)
