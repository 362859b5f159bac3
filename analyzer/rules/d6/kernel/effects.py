"""What effects mean in d6: dice are rolled, and Resolve, Moves and fire change at once."""

from analyzer.engine import effects
from analyzer.engine.declared import Effect
from analyzer.engine.movement import move
from analyzer.engine.state import in_fight
from analyzer.engine.trace import event, tell
from analyzer.lanes import Lanes, Mask, inline, minimum, only, rare, short, where
from analyzer.lanes.hooks import supplies
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.dice import roll
from analyzer.rules.d6.kernel.resolve import lose_resolve, regain
from analyzer.rules.d6.kernel.state import Craft, Duel

MOST_BURNING_DICE = 100
EFFECT_ROLLED = event("effect roll", "total")
FIRE = event("fire", "vehicle", "dice")


@supplies(effects.amount_of)
@rare
def _rolled(duel: Duel, effect: Effect, lanes: Mask, key: Lanes, margin: Lanes) -> Lanes:
    total = roll(duel, key, abs(effect.rolled), lanes)
    tell(duel, lanes, EFFECT_ROLLED, total)
    return total if effect.rolled > 0 else -total


@rare
def ignite(duel: Duel, vehicle: Craft, lanes: Mask, times: int, over: int) -> None:
    """Set it Burning. `times` and `over` are the scale of the hit, for the reading that scales fire."""
    dice = minimum(short(vehicle.burning * duel.burning_stacks) + duel.burning_dice, MOST_BURNING_DICE)
    tell(duel, lanes & (dice != vehicle.burning), FIRE, vehicle.number, dice)
    vehicle.burning = where(lanes, dice, vehicle.burning)
    if duel.burning_scaled:
        vehicle.burn_times = where(lanes, times, vehicle.burn_times)
        vehicle.burn_over = where(lanes, over, vehicle.burn_over)


@rare
def _move_or_fire(duel: Duel, vehicle: Craft, effect: Effect, lanes: Mask, amount: Lanes) -> None:
    if effect.stat == s.MOVE:
        if duel.moves:
            move(duel, vehicle, lanes, amount * vehicle.step)
    elif effect.harms:
        tell(duel, lanes & (vehicle.burning > 0), FIRE, vehicle.number, 0)
        vehicle.burning = only(~lanes, vehicle.burning)
    else:
        ignite(duel, vehicle, lanes & (amount > 0), 1, 1)


@supplies(effects.at_once)
@inline
def _at_once(duel: Duel, source: Craft, vehicle: Craft, effect: Effect, lanes: Mask, amount: Lanes, key: Lanes) -> None:
    if effect.stat >= s.MOVE:
        _move_or_fire(duel, vehicle, effect, lanes, amount)
        return
    regain(duel, vehicle, lanes & in_fight(vehicle), amount, effect.stat == s.MAKESHIFT_RESOLVE)
    if (effect.rolled or effect.amount < 0) and lanes & (amount < 0):
        lose_resolve(duel, vehicle, lanes, -amount, True, key)
