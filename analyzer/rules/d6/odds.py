"""Exact odds of each attack and check as the fight starts, from the kernel's own records and arithmetic."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np

from analyzer.engine.game import Odds
from analyzer.engine.narration import signed
from analyzer.engine.program import Placed
from analyzer.rules.d6 import dice, packing
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.damage import armor_from, past_armor
from analyzer.rules.d6.kernel.dice import pool
from analyzer.rules.d6.kernel.to_hit import aim_bonus, auto_fire, range_penalty
from analyzer.rules.d6.model import D6
from analyzer.scenario.fields import find
from analyzer.scenario.parts import rated


def odds(scenario: D6) -> Iterator[Odds]:
    program = packing.program(scenario)
    duel: Any = program.fight
    kinds = list({placed.unit.key: placed for placed in program.placed}.values())
    names = packing.catalogue_of(scenario.options, scenario.homebrew).names
    for me in kinds:
        craft: Any = me.block.record
        for seat, person in zip(scenario.seats(me.unit.key), craft.crew, strict=True):
            for key in seat.weapons if person.attacker else ():
                for foe in (foe for foe in kinds if foe.unit.side != me.unit.side):
                    for aimed in (False, True) if seat.does("aim") else (False,):
                        yield _attack(scenario, duel, me, seat.key, person, key, foe, aimed)
            for action in (*person.crew_step, *person.helm_step):
                name, check = names[action.number], action.check
                idle = (action.wants_to_move and not scenario.moves) or (
                    name == "extinguish" and "burning" not in scenario.features()
                )
                if check and not idle:
                    count = int(pool(duel, check.dice, 0))  # type: ignore[call-overload]
                    chances = {"success": dice.at_least(count, check.tn - check.bonus)}
                    chances |= {"while Downed": dice.at_least(count, check.downed_tn - check.bonus)}
                    yield Odds(
                        f"{seat.key} ({me.unit.key})",
                        name,
                        f"{count}D{signed(check.bonus)} against TN {check.tn}",
                        chances,
                    )


def _attack(scenario: D6, duel: Any, me: Placed, name: str, person: Any, key: str, foe: Placed, aimed: bool) -> Odds:
    """Before anything that comes and goes: deflectors, Defend, diverted power, points, Destiny and homebrew."""
    craft: Any = me.block.record
    target: Any = foe.block.record
    written = me.unit.vehicle.weapons[key]
    weapon = craft.weapons[list(me.unit.vehicle.weapons).index(key)]
    zone: Any = min(scenario.range_between(me.unit, foe.unit), weapon.reach)
    count: Any = pool(duel, person.dice_with[weapon.index], 0 if aimed and weapon.scope else -range_penalty(duel, zone))
    moved: Any = auto_fire(duel, weapon, count)
    flat: Any = person.gunnery + craft.maneuverability + (aim_bonus(duel, person, zone) if aimed else 0)
    hit = 1 - (1 - dice.at_least(int(count - moved), int(target.defense - flat))) ** (1 + weapon.double)

    explosive = bool(weapon.explosive and not moved)
    extra = duel.shield_armor * bool(target.tags & weapon.shield) + duel.absorptive_armor * bool(
        explosive and target.tags & s.ABSORPTIVE
    )
    pierced: Any = bool(written.rating("Piercing") and not target.tags & s.UNBREAKABLE)
    rolls = dice.totals(int(weapon.dice + moved), explosive)
    rolled: Any = np.maximum(np.array(list(rolls)) + weapon.pips, 0)
    dealt: Any = past_armor(duel, rolled, 0, weapon.scale - target.size, armor_from(duel, target.armor, extra, pierced))
    damage: dict[int, float] = defaultdict(float, {0: 1 - hit})
    for amount, chance in zip(dealt.tolist(), rolls.values(), strict=True):
        damage[amount] += hit * chance

    own = [
        text
        for text in (*written.qualities, *me.unit.vehicle.qualities, *foe.unit.vehicle.qualities)
        if find(rated(text).name, scenario.homebrew.qualities)
    ]
    notes = [f"{scenario.bands[zone]} range", *["aimed"] * aimed, *(f"without {text}" for text in own)]
    roll = f"{count - moved}D{signed(int(flat))} against Defense {target.defense}"
    return Odds(
        f"{name} ({me.unit.key})",
        f"{key} at {foe.unit.key} ({', '.join(notes)})",
        roll,
        {"success": hit},
        dict(sorted(damage.items())),
    )
