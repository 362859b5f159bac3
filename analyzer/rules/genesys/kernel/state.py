"""What the Genesys kernel knows about a fight. Fields that share a name with an option hold that option."""

from analyzer.engine import declared, state
from analyzer.engine.declared import Effect, Quality, When
from analyzer.engine.state import Fight, Vehicle
from analyzer.lanes import (
    Bits,
    Lanes,
    Many,
    Mask,
    Numbers,
    Record,
    ScratchBool,
    ScratchInt,
    ScratchShort,
    Short,
)
from analyzer.rules.genesys.kernel.codes import Aim, Harm


class Weapon(Record):
    index: int
    label: int
    name: int
    tag: int  # a bit for its skill
    damage: int
    divisor: int  # 10 at personal scale
    ignores: int  # Armor
    nearest: int
    farthest: int
    arcs: int  # a bit for each zone
    accurate: int
    inaccurate: int
    blast: int
    guided: int
    ion: bool
    limited: bool
    slow_firing: int
    prepare: int
    vicious: int
    tractor: int
    likes: Numbers  # the weapons that can join it in a barrage, itself among them
    qualities: Many[Quality]
    ready: Short  # the round from which it can fire again
    offline: Short  # the round in which it works again
    ammo: Short
    prepared: Short


class Purchase(Record):
    """One entry of a `spend` or `threat` list."""

    kind: int
    number: int  # of its name
    cost: int  # in Advantage or Threat
    rare_cost: int  # in Triumph or Despair
    amount: int  # the most times, or the dice handed on, or which quality
    to: int
    talent: bool  # the quality is among the person's, and not the weapon's
    repeats: bool
    last: bool  # in its list, so what it leaves does not matter


class Check(Record):
    characteristic: int  # 0 if there is no check
    rank: int
    by_minions: bool  # the size of the group gives the rank
    difficulty: int
    terrain: bool  # speed and silhouette give the difficulty
    opposed: int  # 1 + the foe's skill that gives it
    tag: int  # a bit for its own skill
    setback: int
    piloting: bool
    by_speed: bool  # speed upgrades the difficulty
    gunnery: bool
    at_the_controls: bool  # Piloting or Gunnery
    vehicle_skill: bool  # Boosts and upgrades that are handed on count for it


class Gun(Check):
    """A weapon in one person's hands."""

    index: int
    weapon: int
    auto_fire: bool
    spend: Many[Purchase]


class Roller(Check):
    """One roll for Initiative."""

    person: int
    npc: bool


class Action(declared.Action):
    takes: int
    pilot_only: bool
    strain: int  # system strain that it takes by choice
    moves: bool
    aims: bool
    for_strain: bool  # an action that may be a second maneuver
    barrage: bool
    hazard: bool
    argument: int  # the entry's `by`, `to`, `on` or `auto_fire`
    check: Check
    mishaps: bool  # whether any of the next three has effects
    threat: Many[Effect]
    despair: Many[Effect]
    failed_despair: Many[Effect]


class Gift(Record):
    """Dice of one kind that wait for a later check."""

    dice: Short


class Gifts(Record):
    handed: ScratchInt  # a bit for each part that it has ever held
    parts: Many[Gift]


class Person(state.Person):
    part: int  # of the crew, which fills an Initiative slot together
    fires: bool
    at_helm: bool
    has_company: bool  # someone else aboard makes checks
    hurries: bool  # a talent may let them take an action as a maneuver
    most_strain: int
    story_on: int  # a bit for each occasion
    story_when: When
    standing: Numbers  # the slots that each of their maneuvers fills
    guns: Many[Gun]
    threat: Many[Purchase]
    actions: Many[Action]
    free_maneuvers: Many[Action]
    gifts: Gifts
    # In this turn:
    action_used: Mask
    has_fired: Mask
    has_piloted: Mask  # they have taken a pilot-only action, if they hurry
    free_used: Mask
    one_maneuver: Mask
    two_maneuvers: Mask
    strain: Short
    aim: Bits[Aim]
    disciplined: Short  # they have had their Boost from the last Fire Discipline
    seeking: Lanes  # for a Guided shot in flight: its gun, and below that 1 + its target
    launch: Lanes  # which of the duel's Guided shots that is


class Craft(Vehicle[Person]):
    """Its `crew` are those who do anything, in the order that they act."""

    large: bool
    has_pc: bool
    fragile: bool  # it is destroyed, not disabled
    whole_strain: int
    minions: int
    hull_each: int
    survives_strain: bool
    strain_as_trauma: bool
    first_speed: int
    fast: bool  # its speed can upgrade attacks against it
    first_defense: Numbers  # by zone
    handling: int
    massive: int
    adversary: int
    facing: int
    approach: int  # a zone, or BEST_ZONE if it has none
    component: int
    shares_weapons: bool
    counts_maneuvers: bool
    has_attacked: Mask  # in this turn
    strongest: Numbers  # its weapons, from the most damaging
    rollers: Many[Roller]
    piloting: Check
    racing: Check  # Piloting in open space
    opposing: Many[Check]  # by skill, if any check is opposed
    hazards: Many[Action]
    weapons: Many[Weapon]
    gifts: Gifts  # for its next Piloting or Gunnery
    # What is left of each threshold as it was built. It is out below the floor, which a critical can raise from 0.
    hull: Lanes
    hull_floor: Lanes
    strain: Short
    strain_floor: Short
    stalled: Short
    craft: Short  # left in a minion group
    armor: Short
    shields: Lanes
    overwhelmed: Lanes  # Defense taken off each zone for this fight alone
    top_speed: Short
    throttle: Short  # its speed, but for what passes
    speed: Short
    criticals: Short
    harm: Bits[Harm]
    doom: Short  # the round at whose end it breaks up
    crew_strain: Short
    engines_back: Short  # the round in which each works again
    shields_back: Short
    bridge_back: Short
    pinned: Short  # the difficulty of breaking free
    flown: Short  # pilot maneuvers in this round
    braced: Short  # the most strain that Brace takes
    brace_used: Short
    advantage: Short  # 1 + the foe on whom it has gained it
    hull_repaired: Short
    disciplined: Short  # gunners who are still to get a Boost
    co_piloted: Short
    blanket: Short  # upgrades
    blanket_weapon: Lanes
    clear_until: Short  # the last round in which it ignores terrain
    last_turn: Short  # the round in which its turn last started
    pace: Lanes  # in a chase: how well its pilot has rolled in this round
    gain: Lanes  # and how far that takes it
    hull_left: Lanes  # as the duel ends, down to the floors
    strain_left: Short


class Pile(Gifts):
    """Dice that one person has handed to the next ally to act."""

    giver: Short  # 1 + their index, and the number of their vehicle
    aboard: Short


class Team(Record):
    """A side's Story Points, and the dice that wait for its people."""

    piles: Many[Pile]  # one, and another for each who may hand dice on without first taking those that wait
    spent: Mask  # in this action
    points: Lanes
    coming: Lanes  # once this action is over


class Count(Record):
    """One part of the pool that is being gathered. Most are the same in every duel, and then take no vector work."""

    fixed: ScratchInt
    varies: ScratchBool
    each: ScratchShort  # more, if it varies


class Symbols(Record):
    """What a pool has come to. Failures and Threat count below 0."""

    successes: ScratchShort
    advantage: ScratchShort
    triumphs: ScratchShort
    despairs: ScratchShort


class Shot(Record):
    """The attack that is being resolved."""

    auto_fire: ScratchBool
    barrage: ScratchBool
    second_try: ScratchBool
    zone: ScratchInt
    weapon: ScratchInt  # kept only for talents
    hit: Mask
    damaging: Mask  # it gets past Armor, and has not been traded for a component
    traded: Mask
    critical: Mask
    lucky: Mask  # it may have Triumph, and later Despair, left
    boosted: Mask  # one hit deals `extra`
    common: ScratchShort  # Advantage, and later Threat, that is not yet spent
    rare: ScratchShort  # Triumph, and later Despair
    symbols: Symbols
    raw: ScratchShort  # before Armor; this and `armor` are kept only if a purchase or the trace may need them
    armor: ScratchShort
    damage: ScratchShort  # of each hit
    hits: ScratchShort
    criticals: ScratchShort
    extra: ScratchShort
    volley: ScratchShort  # weapons in the barrage


class Duel(Fight[Craft]):
    terrain: bool
    has_hazards: bool
    is_chase: bool
    buys_components: bool
    rolls_initiative: bool
    rare_parts: bool  # whether anything touches the parts of a pool from DOWNGRADES on
    foe_maneuvers: bool
    resizes: bool  # whether any effect changes a silhouette
    tends_turns: bool  # or a top speed, or lasts until its user's next turn
    ends_in_attacks: bool  # whether any effect lasts until a hit, a miss or an attack
    # Each is set when it first happens in any duel, so that until then its rules cost nothing.
    handed: ScratchBool  # dice, to a later check
    acted: ScratchBool  # someone has taken an action of the kernel's own
    seeks: ScratchBool
    passing: ScratchBool  # Story Points have been spent in this action
    same_pool: ScratchBool  # it is being rolled again
    ionized: ScratchBool  # the damage that is about to land is system strain
    lingers: ScratchBool  # something must be seen to between rounds
    pool_slots: Numbers  # by pool, a bit for each slot
    slot_parts: Numbers
    stay_slots: int  # of Stay on Target
    by_silhouette: bool
    by_range: Numbers  # the difficulty
    by_size: Numbers
    target_upgrades: Numbers
    piloting_upgrades: Numbers
    bands_moved: Numbers
    collision_bonus: Numbers
    critical_rolls: Numbers  # by row
    critical_effects: Numbers
    critical_strains: Numbers  # a byte each: always, without Defense, and for the crew
    fatal_after: int  # earlier criticals, with fewer of which no roll can destroy
    advantage_difficulties: Numbers
    repair_difficulties: Numbers
    undo_difficulty: int
    guided_difficulty: int
    auto_fire_difficulty: int
    size_difficulty: int
    blast_on_a_miss: int
    blanket_upgrade_cost: int
    blanket_hit_cost: int
    collision_band: int
    collides_at_faster: bool
    blasts_minions: bool
    blasts_neighbours: bool
    prepares_each_shot: bool
    brace_in_all: bool
    repair_attempt_counts: bool
    blanket_rounds_up: bool
    spreads_criticals: bool
    maneuver_ban: int
    halves_up: bool
    handling_drops: bool
    gunnery_at_engaged: bool
    strains_past_threshold: bool
    stall_stops: bool
    disabled_rounds: int
    next_ally_may_be_self: bool
    guided_meets_defenses: bool
    guided_spends: bool
    guided_repeats: bool
    pinned_can_maneuver: bool
    breaking_free_is_action: bool
    undoing_gains: bool
    most_defense: int
    second_maneuver_strain: int
    second_pilot_maneuver_strain: int
    aim_boosts: int
    advantage_upgrades: int
    barrage_speed: int
    critical_step: int
    minor_collision_defense: int
    major_collision_defense: int
    most_minion_rank: int
    teams: Many[Team]
    pool: Many[Count]
    shot: Shot
    halved: Mask  # the thresholds of the vehicle that is to take damage
    converted: Mask  # some of that damage has become system strain
    launched: Lanes  # Guided shots that have come round or are yet to
    landed: Lanes
    checked: Symbols  # of the last roll that anything may ask about
    rolled_again: Symbols
