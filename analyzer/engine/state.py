"""The records that every rule set extends."""

from typing import Generic, TypeVar

from analyzer.engine.declared import Plan, Preference, Quality, Sign, Status, When
from analyzer.engine.trace import Traced
from analyzer.lanes import (
    Bits,
    Lanes,
    Linked,
    Many,
    Mask,
    Masks,
    Numbers,
    Record,
    ScratchInt,
    ScratchLanes,
    ScratchShort,
    Short,
    has,
    inline,
    nowhere,
    set_bits,
    where,
)
from analyzer.lanes.layout import place
from analyzer.lanes.memory import load_row, peek
from analyzer.lanes.vectors import lowest_bit

# It is AWAY while it is out or yet to arrive, and LOST once it is out other than by the escape that was its goal.
OUT, FLED, ACTED, ONE_ATTACK, AWAY, LOST, YIELDED, ARRIVED, OWN_STATUS = (Status(1 << n) for n in range(9))
NO_CAUSE = Status(0)
# A duel's `result` is the winning side's number, or one of these.
DRAW, STALEMATE = -1, -2
# It takes the low bits of its row. Above it lies 1 + the side that made the first attack.
RESULT, OPENER_SHIFT = 0xFFFF, 16


class Queued(Record):
    """An actor of a side whose Initiative slots are shared."""

    vehicle: int
    line: int  # in which lanes wait for it
    has_acted: Mask  # in this round
    is_next: Mask  # on its side


class Side(Record):
    enemies: Numbers  # in file order
    friends: Numbers
    heading: int  # the way it backs off from an enemy on the very same spot
    goal: int
    wanted: int  # rounds, or progress
    quarry: Numbers
    initiative: Numbers  # its slots
    queue: Many[Queued]  # its actors, if they share those
    won: Mask  # it has met its goal
    got_away: Mask  # any of its vehicles
    is_next: Mask  # the coming slot is its own
    beaten: Mask
    opened: Mask  # it made the first attack
    standing: Short
    progress: Lanes  # made, or its quarry destroyed
    last_target: Short
    attacks: Lanes
    hits: Lanes
    stopped: Lanes  # hits of which Armor left nothing
    damage: Lanes


class Initiative(Record):
    """A slot in the order."""

    vehicle: int  # aboard which it is rolled
    aboard: int  # which of the slots that are rolled there it is
    turn: ScratchLanes  # lowest goes first
    dropped: Short  # which of the duel's drops to last it awaits


class Slot(Record):
    """One lasting effect."""

    amount: Short
    turns: Short


class Uses(Record):
    """Of one limited action or quality."""

    used: Lanes  # how many times, or the round in which it last was


class Practice(Record):
    """How duels are played while tactics are being learned. See `engine.choices`."""

    attempt: int  # tells apart the playings of one duel
    rounds: int  # each learner's one trial falls in one of so many first rounds
    wander: int  # the chance, in 65,536, that in any other turn they follow a plan picked at random


class Holder(Record):
    """What effects can sit on."""

    held: ScratchInt  # a bit for each slot that it has ever filled
    slots: Many[Slot]
    uses: Many[Uses]


class Person(Holder):
    index: int
    label: int
    name: int  # this and `role` are labels, as conditions spell them
    role: int
    target: Many[Preference]
    talents: Many[Quality]
    plans: Many[Plan]
    choices: int  # while they are learning: among how many plans
    signs: Many[Sign]  # and what they note of their situation
    trial: Lanes  # that situation, and the plan that they tried in it


N = TypeVar("N", Lanes, Short)
P = TypeVar("P", bound=Person, covariant=True)


class Vehicle(Holder, Generic[P]):
    """Neighbours in the file that are alike in all but name are one kind: they share their words, not their rows."""

    side: int
    first: int  # the number of the first of its kind
    copies: int
    stand_in: int
    rows: int
    parts: int  # into which its crew is divided, to fill Initiative slots
    full_health: int
    danger: int
    turn_rank: int  # the part of its place in the order that is not rolled
    size: int  # scale or silhouette
    tags: int
    keep_range: int  # a band, or -1
    may_flee: bool
    may_yield: bool
    watchful: bool  # anything at all may break its morale
    protected: bool
    surprised: bool
    has_position: bool
    comes_anyway: bool  # whatever becomes of its side
    upkeep_needs_target: bool
    is_group: bool  # of minions
    triggers: int  # a bit for each at which a talent aboard, or one of its own three lists, has something
    pilot: int  # in `crew`
    lenders: ScratchInt  # how many of its kind are in the stand-in
    target: Many[Preference]
    flee_when: When
    yield_when: When
    arrives: When
    crew: Many[P]
    when_hit: Many[Quality]
    upkeep: Many[Quality]
    passives: Many[Quality]
    number: Short
    label: Lanes  # from its name, so that its dice do not depend on who else is there
    name: Lanes  # this and `key` are labels, as conditions spell them
    key: Lanes
    status: Bits[Status]
    last_round: Short  # in which it was in the fight, if there are more than two vehicles
    position: Lanes
    fleeing: Short
    retreat: Lanes  # steps that it will move away once its people have fired


NAME_ROW, KEY_ROW = place(Vehicle, "name"), place(Vehicle, "key")
V = TypeVar("V", bound=Vehicle, covariant=True)


class Fight(Traced, Generic[V]):
    one: int
    rows: int
    max_rounds: int
    health_row: int  # of a vehicle: its Resolve, or the hull it has left
    floor_row: int  # the health below which it is out, in a game where that can rise from 0
    follows_fleeing: bool
    fires_before_moving_away: bool
    surprise_round: bool
    watchful: bool
    has_goals: bool
    slots_are_shared: bool  # those of Initiative, within a side
    personal: int  # a bit for each slot of an effect on one person
    eluding: int  # and for each that names a foe who cannot attack
    has_passives: bool
    reacts: bool  # an attack or a check may set off more than a weapon's or a vehicle's plain qualities
    lots: bool  # whether Initiative can tie
    placed: bool  # whether positions matter; if not, everyone is `apart`
    moves: bool
    apart: int
    unit: int  # steps of position to a band
    farthest: int  # the last band at which anything fires
    closest: int  # the band that nobody passes unless told to
    slots_of: Numbers  # by stat, a bit for each slot
    slots_ending: Numbers  # by moment
    sides: Many[Side]
    vehicles: Linked[V]
    blocks: Linked[V]  # the vehicles, then the stand-ins: write to all of these to reach everyone
    wavering: Numbers  # the vehicles that may come to yield or flee
    arriving: Numbers
    initiative_slots: Many[Initiative]
    order: Numbers  # of actors, if it is the same in every duel and every round
    actors: Numbers  # the first vehicle of each kind, once for each part of its crew
    lines: Masks  # the lanes that wait for each of those
    last_line: ScratchInt  # that was served, in a crowd
    review: int  # so many lanes are served before all line up again
    crowded: bool  # all lanes end a round before any starts the next
    sorting: int  # if not 0, a power of 2 above every duel's number: the deck is being sorted, and nothing played
    patience: int  # how many rounds lanes may stand idle, in all, before they are given new duels
    lender: Numbers  # from each kind's first number on: the copies in its stand-in, and the lanes of each
    lent: Masks
    first_rows: Numbers
    start: Numbers  # every row's start
    kept: Numbers  # rows reported for each duel; here and in `carried`, that of a `Short` is `~row`
    carried: Numbers  # rows that the caller starts for each duel
    short_rows: Numbers
    bit_rows: Numbers  # the rows that are `Bits`: all of them, those kept, and those carried
    kept_bits: Numbers
    carried_bits: Numbers
    practice: Practice
    undecided: Mask
    waiting: Mask  # in any line
    resting: Mask  # their round is over
    stirred: Mask  # since morale was last checked, a status that conditions read has changed
    has_dropped: Mask  # the slot in use
    quiet: Mask  # nobody has attacked yet
    # At a trigger:
    failed: Mask
    granted: Mask
    stakes: ScratchInt  # the whole health of the vehicle that is to take damage
    incoming: Lanes  # that damage
    slack: Lanes  # and the most of it that would leave the vehicle standing
    serial: Lanes
    brought: ScratchLanes  # one of the `carried` rows, on its way in
    key_a: ScratchLanes
    key_b: ScratchLanes
    round: Short
    next_turn: Lanes
    coming_turn: ScratchLanes  # that for which they wait, and whose it is unless slots are shared
    coming_actor: ScratchShort
    drops: Short  # how many slots have dropped to last
    plan: ScratchLanes  # of the person who acts
    salt: Lanes
    result: ScratchLanes


@inline
def undecided(duel: Fight) -> Mask:
    return duel.undecided


@inline
def in_fight(vehicle: Vehicle) -> Mask:
    return ~has(vehicle.status, AWAY)


@inline
def to_come(vehicle: Vehicle) -> Mask:
    return has(vehicle.status, AWAY) & ~has(vehicle.status, OUT)


@inline
def is_named(vehicle: Vehicle, name: int) -> bool:
    """Not for a stand-in."""
    return peek(vehicle, NAME_ROW, 0) == name or peek(vehicle, KEY_ROW, 0) == name


@inline
def holds(holder: Holder, slots: int) -> Mask:
    """Where any of these effects stands."""
    slots, found = slots & holder.held, nowhere()
    while slots:
        found |= holder.slots[lowest_bit(slots)].amount != 0
        slots &= slots - 1
    return found


@inline
def can_act(duel: Fight, vehicle: Vehicle) -> Mask:
    return in_fight(vehicle) & undecided(duel)


@inline
def health_of(duel: Fight, vehicle: Vehicle) -> Lanes:
    health = load_row(vehicle, duel.health_row)
    return health - load_row(vehicle, duel.floor_row) if duel.floor_row else health


@inline
def one_more(duel: Fight, counter: N, lanes: Mask) -> N:
    """Given a constant 1, LLVM takes two instructions over this where one will do."""
    return where(lanes, counter + duel.one, counter)


@inline
def mark(vehicle: Vehicle, lanes: Mask, bits: Status) -> None:
    set_bits(vehicle.status, lanes, bits)


@inline
def count_attack(duel: Fight, me: Vehicle, lanes: Mask, hit: Mask) -> None:
    side = duel.sides[me.side]
    side.attacks = one_more(duel, side.attacks, lanes)
    side.hits = one_more(duel, side.hits, hit)
    side.opened |= lanes & duel.quiet
    duel.quiet &= ~lanes


@inline
def count_damage(duel: Fight, me: Vehicle, stopped: Mask, dealt: Lanes) -> None:
    side = duel.sides[me.side]
    side.stopped = one_more(duel, side.stopped, stopped)
    side.damage += dealt
