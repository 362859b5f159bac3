"""What happens when, as a kernel reads it: a condition, perhaps a check, and effects."""

from analyzer.lanes import Flags, Many, Mask, Numbers, Record

# Whose fact a `Test` reads.
OWN, OF_TARGET, OF_NAMED = range(3)
# What it reads. A rule set's own readings run from OWN_READING on.
ALWAYS, ROUND, ROW, STATUS, HEALTH, RANGE, IN_RANGE, STANDING, PROGRESS, DAMAGE, LETHAL, FAILED = range(12)
ALLIES_LEFT, ALLIES_OUT, ENEMIES_LEFT, ENEMIES_OUT, OWN_READING = range(12, 17)
ENDS_OPTION, ENDS_CONDITION = 1, 2
SHARE = 10**9
THE_ROUND = -1
ANYBODY = 0

UNLIMITED, A_ROUND, A_TURN, A_FIGHT, REFILLED = range(5)

# In the order of scenario.effects.OWNERS.
SELF, TARGET, ALLY, SIDE, PERSON, SQUADRON = range(6)
AT_ONCE = BY_SUCCESSES = -1
# The stats that are the engine's own. What is granted depends on the trigger: a second roll, or a second action.
MAKES_PROGRESS, GRANTS, DAMAGE_TAKEN = -1, -2, -3
ALL = 1 << 20  # of the damage
# A slot may note 1 + its foe's number as its amount, or 1 + its user's as its turns.
NAMES_FOE, NAMES_USER = 1, 2

# Kinds of entry in a person's list. A rule set's own run from OWN_KIND on.
ATTACKING, AIMING, DECLARED, OWN_KIND = range(4)

FIRST, WEAKEST, MOST_DANGEROUS, SPREAD, NEAREST, NAMED = range(6)


class Status(Flags):
    """Bits of a vehicle's `status`. A rule set's own run from OWN_STATUS up to bit 15."""


class Bound(Record):
    """The vehicle's health, a `Short` of its own, or THE_ROUND, must lie from `low` to `high`."""

    row: int
    low: int
    high: int


class Test(Record):
    """One clause of a condition: a reading must lie from `low` to `high`."""

    whose: int
    name: int  # the label of the vehicle that it names
    reading: int
    argument: int  # a row, or slots
    status: Status
    of_people: bool
    part: int  # the label of a person, a role or a weapon, or ANYBODY
    low: int
    high: int
    of_whole: bool  # the bounds are parts in SHARE
    negated: bool
    ends: int


class When(Record):
    """A condition. Most clauses are bounds, which are quick."""

    bounds: Many[Bound]
    status: Status  # the vehicle must have one of these bits, if there are any
    tests: Many[Test]
    needs_target: bool


class Limit(Record):
    per: int
    times: int
    refill: int  # each round
    own: bool  # it counts the user's uses, and not the vehicle's
    counter: int  # which of the `uses`


class Price(Record):
    """What must be there to be paid."""

    points: int  # Story Points, or Force Points
    effort: int  # a person's strain
    strain: int  # the vehicle's, which is among the effects


class Effect(Record):
    stat: int
    amount: int
    rolled: int  # dice to roll and add, or the amount for each success
    on: int
    slot: int
    adds: bool  # or else only the best counts
    harms: bool  # the amount is negative, so the best is the lowest
    rounds: int
    names: int
    label: int


class Quality(Record):
    number: int  # in the scenario's catalogue
    label: int
    trigger: int
    cost: int  # in Advantage; the rule set triggers these when they are bought
    priced: bool
    price: Price
    talent: bool
    piloted: bool
    grants: bool
    repeats: int  # the most uses at one trigger
    limit: Limit
    when: When
    margin: int
    needs_target: bool
    sizes: int  # a bit for each scale or silhouette of the foe that it works on
    against: int  # tags of the weapon, one of which it needs
    unless: int  # tags of the foe that stop it
    sole: Many[Effect]  # its effect, if it has only one, by which to tell whether it is of use
    now: Many[Effect]
    later: Many[Effect]  # once the attack is over, so that they count from the next one
    pending: Mask  # the lanes where `later` is still to come


class Action(Record):
    """One entry of a person's list, or a hazard."""

    kind: int
    number: int
    label: int
    plans: int  # a bit for each of the person's plans that it is part of; 0 if it is part of all
    when: When
    limit: Limit
    limits_successes: bool
    needs_target: bool
    wants_to_move: bool
    unless_held: int  # a bit for each slot
    checked: bool
    priced: bool
    price: Price
    cost: Many[Effect]
    success: Many[Effect]
    failure: Many[Effect]


class Plan(Record):
    """A line of a list that is for a whole turn."""

    when: When
    bit: int


class Sign(Record):
    """A reading that a learner notes, as how many of the `cuts` it reaches. The test's bounds play no part."""

    test: Test
    cuts: Numbers


class Preference(Record):
    """One line of a `target`."""

    policy: int
    name: int
    when: When
