"""The numbers by which the Genesys kernel knows things."""

from analyzer.engine.declared import OWN_KIND, OWN_READING
from analyzer.engine.effects import MOMENTS
from analyzer.engine.state import OWN_STATUS
from analyzer.lanes import Flags


class Harm(Flags):
    """What a critical does, and the bits of a vehicle's `harm`."""


class Aim(Flags):
    """Bits of a person's `aim`."""


# The parts of a pool. Effects seldom touch those from DOWNGRADES on.
BOOST, SETBACK, UPGRADES, DIFFICULTY_UPGRADES, DIFFICULTY, DOWNGRADES, DIFFICULTY_DOWNGRADES, SUCCESSES, ADVANTAGE = (
    range(9)
)
PARTS = ABILITY = 9  # no effect touches the last
# Stats that effects change for a time: each part of these pools, and then some numbers.
ATTACKS, INCOMING, GUIDED_INCOMING, CHECKS, PILOTING, POOLS = range(6)
DAMAGE, DEFENSE, ARMOR, ONE_HIT, SILHOUETTE, TARGET_SILHOUETTE = range(POOLS * PARTS, POOLS * PARTS + 6)
TOP_SPEED, HULL_REPAIRS, STRAIN_REPAIRS, ELUDE, LASTING_STATS = range(DAMAGE + 6, DAMAGE + 11)
# Those that change at once. What an action takes off the first two is a repair.
HULL_TRAUMA, SYSTEM_STRAIN, HULL_REPAIR, STRAIN_REPAIR, CRITICAL_HIT = range(LASTING_STATS, LASTING_STATS + 5)
COLLISION, SPEED, MOVE, ZONE_DEFENSE, MINIONS, TO_STRAIN = range(LASTING_STATS + 5, LASTING_STATS + 11)
# Moments at which an effect can end, beside the engine's.
PILOT_STARTS, PILOT_ENDS, USER_STARTS, AIM_ENDS = range(MOMENTS, MOMENTS + 4)

# A vehicle's `status`.
BY_HULL, BY_STRAIN, BY_CRITICAL, DISABLED, DESTROYED, BREAKING_UP, PC_OUT, HARMED = (OWN_STATUS << n for n in range(8))
WRECKED = DISABLED | DESTROYED | BREAKING_UP

# What a critical does, in the order of words.CRITICAL_EFFECTS. Those up to NO_BRAKES stay in the vehicle's `harm`.
JOSTLED, OFF_COURSE, TAILSPIN = (Harm(1 << n) for n in range(3))
NO_STRAIN_BY_CHOICE, NO_MANEUVERS, HALVED, POOR_HANDLING, LOSING_SPEED, NO_BRAKES = (Harm(1 << n) for n in range(3, 9))
ZONE_DOWN, ZONE_GONE, ZONES_DOWN, ZONES_GONE, BARE_ARMOR_DOWN, ARMOR_GONE = (Harm(1 << n) for n in range(9, 15))
SPEED_DOWN, SPEED_GONE, COMPONENT_HIT, COMPONENT_LOST, WEAPON_LOST, DOOMED, VAPORIZED = (
    Harm(1 << n) for n in range(15, 22)
)
BRIEF, LASTING = JOSTLED | OFF_COURSE | TAILSPIN, Harm(ZONE_DOWN - NO_STRAIN_BY_CHOICE)
# Brief harm moves up by so many bits when the turn starts at whose end it passes.
AGED = 9
# In this round it moves only by the chase; in this turn the pilot's action has gone on a Tractor.
EXPOSED, IN_CHASE, STRUGGLED = (Harm(1 << n) for n in range(12, 15))

WEAPON, ENGINES, SHIELDS, BRIDGE = range(4)
FOR_GOOD = 1 << 14  # the round in which a lost component is back
BEST_ZONE = -1
ZONE_BITS = 8  # a vehicle's `shields` has a byte for each zone

# Kinds of entry in a person's list, beside the engine's.
PREPARING, BRACING, ACCELERATING, DECELERATING, ANGLING = range(OWN_KIND, OWN_KIND + 5)
GAINING_ADVANTAGE, REPAIRING, DISCIPLINING, CO_PILOTING, BLANKETING = range(OWN_KIND + 5, OWN_KIND + 10)
READS_ARMOR, READS_DEFENSE, READS_SHIELDED, READS_DISARMED, READS_AMMUNITION = range(OWN_READING, OWN_READING + 5)
READS_STRAIN, READS_MINIONS, READS_OWN_STRAIN, READS_AIM = range(OWN_READING + 5, OWN_READING + 9)
READS_SQUADRON, READS_STORY, READS_DESPAIR, READS_SILHOUETTE = range(OWN_READING + 9, OWN_READING + 13)
# In the order of words.OCCASIONS.
ON_ATTACK, ON_CHECK, ON_DEFENSE = (1 << n for n in range(3))
# Why someone has not fired.
NOBODY_THERE, OFF_ARC, ENGAGED, OUT_OF_RANGE, STALLED, NO_AMMO, OFFLINE, RELOADING, UNPREPARED, BUSY, ELUDED = range(11)
# What an entry takes. A maneuver says what pays for it once the free one is used.
THE_ACTION, NO_TIME, PAY_ACTION, PAY_STRAIN, PAY_NOTHING, GIVEN = range(6)
EITHER, STRAIN_ONLY, HULL_ONLY = range(3)
BAN_PILOT, BAN_PILOT_MANEUVERS, BAN_EVERYONE = range(3)
# A person's `aim`. The run is broken when another maneuver has come since.
AIMED, AIMED_TWICE, BROKEN_RUN = map(Aim, (1, 2, 4))

# Kinds of purchase.
MORE_HITS, CRITICAL, GIFT, GUIDED, BLAST, BARRAGE, FREE_MANEUVER, PILOT_MANEUVER, COMPONENT = range(9)
IGNORE_TERRAIN, BREAK_AIM, QUALITY = range(9, 12)
STRAIN, SLOW_DOWN, LOSE_MANEUVER, FOE_MANEUVER, DROP_TO_LAST, EXPOSE, WEAPON_HIT, MINOR_COLLISION, MAJOR_COLLISION = (
    range(12, 21)
)
GIFT_PARTS = 4  # the first parts of a pool are those that can be handed on to a later check
TO_SELF, TO_ALLY, TO_TARGET = range(3)
NEVER = 1 << 14  # a cost that nothing pays
UNLIMITED = 1000  # times that a purchase can be made
