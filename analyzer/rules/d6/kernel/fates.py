"""Fallen Fates, and what becomes of a vehicle when its people are gone."""

from analyzer.engine.chance import label
from analyzer.engine.goals import take_out
from analyzer.engine.state import in_fight, mark
from analyzer.engine.trace import event, tell
from analyzer.lanes import (
    Lanes,
    Mask,
    has,
    inline,
    minimum,
    nowhere,
    only,
    rare,
    rule,
    set_bits,
    short,
    where,
)
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.dice import check, roll_plain, spends_points
from analyzer.rules.d6.kernel.state import Craft, Duel, Person, aboard, downed

PUSH = label("desperate push")
ESCAPES = event("daring escape", "vehicle", "person", "leaves")
PUSHES = event("desperate push", "vehicle", "person", "survives", "tn")
SACRIFICES = event("heroic sacrifice", "vehicle", "person", "ally")
DEMISE = event("tragic demise", "vehicle", "person")
NPC_DIES = event("npc dies", "vehicle", "person")
TAKES_HELM = event("helm", "vehicle", "person", "defense", "allowance")
TAKES_OVER = event("take over", "vehicle", "person")


@inline
def choosing(person: Person, fate: int) -> Mask:
    """Where this is the first open Fate on their list. A Heroic Sacrifice that was not made is not open."""
    lanes = person.exposed
    for listed in person.fates:
        if listed == fate:
            return lanes
        if listed == s.DARING_ESCAPE:
            lanes &= has(person.life, s.NO_ESCAPE)
        elif listed != s.HEROIC_SACRIFICE:
            break
    return nowhere()


@inline
def die(person: Person, lanes: Mask, how: s.Life) -> None:
    set_bits(person.life, lanes, s.DEAD | how)
    person.exposed &= ~lanes


@rule
def _save(duel: Duel, vehicle: Craft, hero: Person, ally: Person, lanes: Mask) -> Mask:
    saved = lanes & ally.exposed
    ally.exposed &= ~saved
    die(hero, saved, s.DIED_SACRIFICING)
    tell(duel, saved, SACRIFICES, vehicle.number, hero.index, ally.index)
    return saved


@inline
def heroic_sacrifice(duel: Duel, vehicle: Craft, hero: Person) -> Mask:
    """They die, and one ally takes no Fate: the one they protect, or else the first who needs it."""
    willing, died = choosing(hero, s.HEROIC_SACRIFICE), nowhere()
    if hero.protects >= 0:
        died = _save(duel, vehicle, hero, vehicle.crew[hero.protects], willing)
    for ally in vehicle.crew:
        if ally.takes_fates and ally.index != hero.index and willing & ~died:
            died |= _save(duel, vehicle, hero, ally, willing & ~died)
    return died


@inline
def tragic_demise(duel: Duel, vehicle: Craft, person: Person) -> Mask:
    """They die, and the allies who see it regain all their Force Points."""
    died = choosing(person, s.TRAGIC_DEMISE)
    die(person, died, s.DIED_TRAGICALLY)
    tell(duel, died, DEMISE, vehicle.number, person.index)
    for other in duel.blocks:
        if died and other.side == vehicle.side:
            seen = died & ((other.number == vehicle.number) | duel.demise_seen_by_side)
            for witness in other.crew:
                if witness.max_force:
                    witness.force = where(seen, witness.max_force, witness.force)
    return died


@inline
def daring_escape(duel: Duel, vehicle: Craft, person: Person) -> None:
    """They survive, once in a life."""
    escapes = choosing(person, s.DARING_ESCAPE) & ~has(person.life, s.NO_ESCAPE)
    if escapes:
        last = escapes
        if duel.escapes_a_life > 1:
            last &= person.spare_escapes <= 0
            person.spare_escapes -= only(escapes & ~last, 1)
        set_bits(person.life, escapes, s.ESCAPED)
        set_bits(person.life, last, s.NO_ESCAPE)
        set_bits(person.life, escapes & duel.escape_leaves, s.LEFT)
        person.exposed &= ~escapes
        tell(duel, escapes, ESCAPES, vehicle.number, person.index, duel.escape_leaves)


@inline
def desperate_push(duel: Duel, vehicle: Craft, person: Person, key: Lanes) -> Mask:
    """2D: on 5 or less they die, and otherwise they regain a Force Point."""
    pushing, none, occasion = person.exposed, short(0), s.ON_PUSH if duel.push_is_check else 0
    key += person.label + PUSH
    if spends_points(person, occasion):
        survives = check(duel, vehicle, person, key, duel.push_dice, none, none, none + duel.push_tn, occasion, pushing)
    else:
        survives = pushing & (roll_plain(duel, vehicle, person, key, duel.push_dice, 0, pushing) >= duel.push_tn)
    if person.max_force:
        person.force = minimum(person.force + only(survives, short(duel.push_regains)), person.max_force)
    die(person, pushing & ~survives, s.DIED_PUSHING)
    tell(duel, pushing, PUSHES, vehicle.number, person.index, survives, duel.push_tn)
    return pushing & ~survives


@inline
def _expose(person: Person, lanes: Mask, too_big: Mask) -> None:
    person.exposed = lanes & aboard(person)
    set_bits(person.life, person.exposed & too_big, s.FACED_TOO_BIG)
    set_bits(person.life, person.exposed & ~too_big, s.FACED_NO_ALLOWANCE)


@rare
def _chosen_deaths(duel: Duel, vehicle: Craft, lanes: Mask, too_big: Mask) -> Mask:
    """Sacrifices come first, and then Tragic Demises."""
    died = nowhere()
    for person in vehicle.crew:
        _expose(person, lanes, too_big)
    for person in vehicle.crew:
        died |= heroic_sacrifice(duel, vehicle, person)
    for person in vehicle.crew:
        died |= tragic_demise(duel, vehicle, person)
    return died


@inline
def fallen_fates(duel: Duel, vehicle: Craft, lanes: Mask, too_big: Mask, key: Lanes) -> None:
    """Everyone aboard takes a Fate."""
    died = nowhere()
    if vehicle.chosen_deaths:
        died = _chosen_deaths(duel, vehicle, lanes, too_big)
    for person in vehicle.crew:
        if person.takes_fates:
            if not vehicle.chosen_deaths:
                _expose(person, lanes, too_big)
            daring_escape(duel, vehicle, person)
            if person.exposed:
                died |= desperate_push(duel, vehicle, person, key)
        elif not duel.npcs_survive_fates:
            doomed = person.exposed if vehicle.chosen_deaths else lanes & aboard(person)
            tell(duel, doomed, NPC_DIES, vehicle.number, person.index)
            set_bits(person.life, doomed, s.DEAD)
    mark(vehicle, died, s.BEREAVED)


@inline
def regroup(duel: Duel, vehicle: Craft, lanes: Mask) -> None:
    """After losses: a vehicle may be out, and someone may have to take the helm or the weapons."""
    anyone, named, attacker, pilot = nowhere(), nowhere(), nowhere(), aboard(vehicle.crew[vehicle.pilot])
    for person in vehicle.crew:
        here = aboard(person)
        anyone |= here
        if person.takes_fates:
            named |= here
        if person.attacker:
            attacker |= here
    nameless = lanes & ~named
    if nameless:
        mark(vehicle, nameless, s.ONLY_NPCS)
        take_out(duel, vehicle, nameless & (~anyone | (downed(vehicle) & (not duel.npcs_fight_on))), s.ABANDONED)
    lanes &= in_fight(vehicle)
    helmless, unarmed = lanes & ~pilot, lanes & ~attacker & (duel.take_over and vehicle.has_attacker)
    if helmless | unarmed:
        _stand_in(duel, vehicle, helmless, unarmed)


@rare
def _stand_in(duel: Duel, vehicle: Craft, helmless: Mask, unarmed: Mask) -> None:
    """The first person left takes the helm, or the weapons."""
    if helmless and not duel.helm_passes:
        vehicle.defense = where(helmless, vehicle.empty_helm_defense, vehicle.defense)
        vehicle.allowance = only(~helmless, vehicle.allowance)
        helmless = nowhere()
    for person in vehicle.crew:
        if not helmless | unarmed:
            break
        here = aboard(person)
        first = helmless & here
        if first:
            new = first & ((vehicle.defense != person.helm_defense) | (vehicle.allowance != person.helm_allowance))
            tell(duel, new, TAKES_HELM, vehicle.number, person.index, person.helm_defense, person.helm_allowance)
            vehicle.defense = where(first, person.helm_defense, vehicle.defense)
            vehicle.allowance = where(first, person.helm_allowance, vehicle.allowance)
        first = unarmed & here
        if first:
            tell(duel, first & ~has(person.life, s.STANDS_IN), TAKES_OVER, vehicle.number, person.index)
            set_bits(person.life, first, s.STANDS_IN)
        helmless, unarmed = helmless & ~here, unarmed & ~here
