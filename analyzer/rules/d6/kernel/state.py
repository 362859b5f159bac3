"""What the d6 kernel knows about a fight. Fields that share a name with an option hold that option."""

from analyzer.engine import declared, state
from analyzer.engine.declared import OWN_KIND, OWN_READING, Limit, Quality
from analyzer.engine.state import OWN_STATUS, Fight, Uses, Vehicle
from analyzer.lanes import Bits, Flags, Lanes, Many, Mask, Masks, Numbers, Record, ScratchLanes, Short, has, inline


class Life(Flags):
    """Bits of a person's `life`."""


class Tag(Flags):
    """Bits of a vehicle's `tags`, and of what it has `used_up`."""


# Stats that effects change for a time, then those that they change at once.
ATTACK, ATTACK_DICE, DAMAGE, DAMAGE_DICE, DEFENSE, ARMOR, ARMOR_LOST, ARMOR_HALVED, CHECKS, CHECK_DICE = range(10)
LASTING_STATS = 10
RESOLVE, MAKESHIFT_RESOLVE, MOVE, BURNING = range(10, 14)

# A vehicle's `status`.
WAS_DOWNED, FATE_TOO_BIG, FATE_NO_ALLOWANCE, BEREAVED, DESTROYED, ABANDONED, ONLY_NPCS, DOWNED = (
    OWN_STATUS << n for n in range(8)
)
# A person's `life`. The first two are what a campaign carries over.
DEAD, NO_ESCAPE, LEFT, ESCAPED, FACED_TOO_BIG, FACED_NO_ALLOWANCE, DIED_PUSHING, DIED_SACRIFICING, DIED_TRAGICALLY = (
    Life(1 << n) for n in range(9)
)

# They have taken Aim; the Destiny Die has had its one effect; they have taken over the weapons.
AIMING, DESTINED, STANDS_IN = (Life(1 << n) for n in range(9, 12))

DARING_ESCAPE, DESPERATE_PUSH, HEROIC_SACRIFICE, TRAGIC_DEMISE = range(4)
ON_PUSH, ON_ATTACK, ON_CREW_ACTION, ON_DASH = (1 << n for n in range(4))
DIVERTING = OWN_KIND
READS_ARMOR, READS_DEFENSE, READS_IGNORES, READS_AIM, READS_FORCE, READS_KNOWLEDGE = range(OWN_READING, OWN_READING + 6)
NOBODY_THERE, OUT_OF_RANGE, ALREADY_FIRED, OTHERWISE_BUSY = range(4)
NO_FREE, FREE_ATTACK, FREE_AIM, FREE_DEFEND, ALWAYS_FREE = range(5)
TO_GUNNERY, TO_HELM, TO_SENSORS = range(3)
BURN_TO_SAVE, BURN_AT_ONCE, BURN_NEVER = range(3)
# A vehicle's `tags`. The shields' bits are also those of the types of damage that they stop.
ENERGY_SHIELD, KINETIC_SHIELD, ABSORPTIVE, UNBREAKABLE = (Tag(1 << n) for n in range(4))
MEDIUM, LONG, EXTREME = 1, 2, 3


class Weapon(Record):
    index: int
    label: int
    dice: int
    pips: int
    scale: int
    reach: int
    damage_type: int
    shield: Tag  # the one that works against it
    explosive: bool
    heavy_frame: bool
    scope: bool
    auto_fire: int
    burning: bool
    double: bool
    incinerate: bool
    qualities: Many[Quality]
    uses: Many[Uses]  # if once a turn is for each weapon
    fired: Short  # the round in which it last did


class Check(Record):
    dice: int  # 0 if there is no check
    bonus: int
    tn: int
    downed_tn: int
    powered: Numbers  # if diverted power can help it: its bonus with the skill of each place where that goes
    occasion: int


class Action(declared.Action):
    free: int
    check: Check
    weapons: Numbers
    power_to: int
    power_most: int


class Person(state.Person):
    takes_fates: bool
    attacker: bool
    gunnery: int
    aim: int
    helm_allowance: int
    helm_defense: int
    dice_with: Numbers  # by weapon
    fires: Numbers  # their weapons, first choice first
    fates: Numbers
    protects: int
    max_force: int
    force_on: int
    knowledge_on: int
    in_both_steps: bool
    crew_step: Many[Action]
    helm_step: Many[Action]
    taking_over: Many[Action]
    hazards: Many[Action]
    exposed: Mask  # still to take a Fate from this hit
    life: Bits[Life]
    spare_escapes: Lanes  # beyond the next one
    force: Short
    knowledge: Short
    spent_early: Lanes


class Craft(Vehicle[Person]):
    armor: int
    maneuverability: int
    step: int
    reach: int
    empty_helm_defense: int
    most_ignorable: int  # damage
    has_attacker: bool
    chosen_deaths: bool  # someone lists Heroic Sacrifice or Tragic Demise
    shares_weapons: bool
    has_crew_step: bool
    auto_fire_limit: Limit
    double_limit: Limit
    weapons: Many[Weapon]
    resolve: Lanes
    defense: Short
    allowance: Short
    ignored: Short
    diverted: Short
    to_gunnery: Short
    to_helm: Short
    to_sensors: Short
    jury_rigs: Short
    used_up: Bits[Tag]  # the tags of shields that are burnt out, and Unbreakable if it has acted since the last turn
    burning: Short  # dice
    burn_times: Lanes
    burn_over: Lanes


class Duel(Fight[Craft]):
    rolled_initiative: bool
    has_hazards: bool
    crew_first: bool
    dies_between_steps: bool  # someone may have to take over the weapons after they have acted as crew
    each_weapon_once: bool
    scale_after_armor: bool
    round_up: bool
    powers: Numbers  # of the scale factor
    lowest_resolve: int
    pierces_everything: bool
    shields_burn: int
    demise_seen_by_side: bool
    jury_rig_each_use: bool
    divert_raises_defense: bool
    divert_needs_armor: bool
    minimum_damage: int
    zero_damage_counts: bool
    armor_cap_on_bonuses: bool
    downing_forces_fate: bool
    npcs_fight_on: bool
    ignores_refresh: bool
    always_ignore: bool
    big_hits_use_ignores: bool
    npcs_survive_fates: bool
    escape_leaves: bool
    push_is_check: bool
    helm_passes: bool
    take_over: bool
    long_penalty: int
    extreme_penalty: int
    auto_fire_leaves: int
    burning_scaled: bool
    burning_stacks: bool
    burning_forces_fates: bool
    incinerate_ignorable: bool
    destiny_good: int
    destiny_bad: int
    destiny_before_scale: bool
    modifier_cap: int
    fewest_dice: int
    most_dice: int
    aim_factor: int
    divert_success: int
    divert_failure: int
    jury_rig_dice: int
    downed_recovery: int
    push_dice: int
    push_tn: int
    push_regains: int
    escapes_a_life: int
    armor_cap: int
    burning_dice: int
    shield_armor: int
    burn_out_armor: int
    absorptive_armor: int
    destiny_damage: int
    actions_a_turn: int
    # Of whoever is acting:
    action_used: Mask
    free_left: Masks
    took_one: Mask
    took_two: Mask
    took_three: Mask
    spent: Mask  # they have taken all the actions that they may
    attacked: Mask
    heavy_fired: Mask
    extra_attack: Mask  # from the Destiny Die
    # Of the attack under way:
    margin: ScratchLanes
    moved_dice: Short  # by Auto-Fire


@inline
def downed(vehicle: Craft) -> Mask:
    return has(vehicle.status, DOWNED)


@inline
def aboard(person: Person) -> Mask:
    return ~has(person.life, DEAD | LEFT)
