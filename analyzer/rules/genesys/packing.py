"""From a Genesys scenario to the records that its kernel reads."""

from functools import lru_cache
from typing import Any, NamedTuple

from analyzer.engine.chance import label
from analyzer.engine.clauses import name_label
from analyzer.engine.conditions import HUGE
from analyzer.engine.order import PART_SHIFT
from analyzer.engine.program import Block, Program
from analyzer.engine.state import Initiative
from analyzer.lanes.layout import layout
from analyzer.lanes.vectors import SHORT_MOST
from analyzer.rules.genesys import defaults, slots, talents, words
from analyzer.rules.genesys.catalogue import catalogue_of, tag_of
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel import state as s
from analyzer.rules.genesys.kernel.turn import LATE
from analyzer.rules.genesys.model import Genesys
from analyzer.rules.genesys.options import Options
from analyzer.rules.genesys.parts import Vehicle, Weapon
from analyzer.rules.genesys.people import NO_GIFTS, SeatPacker, check_fields, minion_rank
from analyzer.rules.genesys.vocabulary import Homebrew
from analyzer.scenario.fields import fold
from analyzer.scenario.homebrew import ATTACK_TRIGGERS

NO_PART = -1
RATINGS = "accurate", "inaccurate", "blast", "guided", "ion", "slow_firing", "prepare", "tractor"


def _likeness(weapon: Weapon) -> tuple[object, ...]:
    qualities = frozenset(map(fold, weapon.qualities))
    return weapon.damage, weapon.critical, weapon.range, weapon.scale, weapon.skill, qualities


class Setting(NamedTuple):
    """All that a vehicle's record takes from the fight around it."""

    surprised: bool
    order_is_set: bool
    hazards: tuple[str, ...]
    slots: tuple[slots.Group, ...]  # those who roll for one together
    parts: tuple[slots.Group, ...]  # those who act together, in that order
    reserve: int | None  # Story Points that its side keeps for talents; None in a fight that has none


class _Packer:
    """Packs one vehicle."""

    def __init__(self, vehicle: Vehicle, options: Options, homebrew: Homebrew, setting: Setting) -> None:
        self.vehicle, self.options, self.setting = vehicle, options, setting
        self.book = catalogue_of(options, homebrew)
        self.clauses = self.book.clauses(vehicle, vehicle.whole_hull)
        self.seats = defaults.seats(vehicle, options)
        self.packers = {
            seat.key: SeatPacker(vehicle, seat, options, homebrew, self.book, self.clauses) for seat in self.seats
        }
        self.qualities, self.homebrew = homebrew.qualities_for(vehicle), homebrew
        self.pilots_counts = self.packers[vehicle.helm].counts
        self.barrages = any(seat.does("concentrated barrage") for seat in self.seats)
        self.likenesses = [_likeness(weapon) for weapon in vehicle.weapons.values() if self.barrages]

    def weapon(self, index: int, key: str) -> s.Weapon:
        vehicle, options, weapon = self.vehicle, self.options, self.vehicle.weapons[key]
        nearest, farthest = weapon.bands(options)
        arcs = sum(1 << number for number, zone in enumerate(words.ZONES) if weapon.bears(zone))
        return s.Weapon(
            index=index,
            label=label("weapon", key),
            name=name_label(key),
            tag=tag_of(weapon.skill),
            damage=weapon.damage,
            divisor=weapon.divisor(options),
            ignores=weapon.ignores(options),
            nearest=nearest,
            farthest=farthest,
            arcs=-1 if options.small_arcs == "any" and not vehicle.large else arcs,
            limited=bool(weapon.rating("Limited Ammo")),
            ammo=weapon.rating("Limited Ammo") or 1,
            vicious=weapon.rating("Vicious") * options.vicious_on_vehicles,
            likes=[number for number, other in enumerate(self.likenesses) if other == self.likenesses[index]],
            qualities=self.book.qualities_of(
                [*weapon.qualities, *self.qualities], self.clauses, ATTACK_TRIGGERS, self.pilots_counts
            ),
            **{name: weapon.rating(name) for name in RATINGS},
        )

    def crew(self, weapons: list[s.Weapon]) -> list[Any]:
        """Those who never act come last, if they have anything to answer with."""
        checking = {key: packer.makes_checks() for key, packer in self.packers.items()}
        parts = {key: part for part, group in enumerate(self.setting.parts, 1) for key in group}
        people = self.vehicle.crew.items()
        parts |= {key: NO_PART for key, person in people if key not in parts and (person.talents or person.story_on)}
        return [
            self.packers[key].person(
                list(self.packers).index(key),
                part,
                weapons,
                sum(checking.values()) > checking[key],
                self.setting.order_is_set,
                self.setting.reserve,
            )
            for key, part in parts.items()
        ]

    def opposing(self, skill: str) -> s.Check:
        """The pilot opposes with Piloting, and the best aboard with any other skill."""
        vehicle, options = self.vehicle, self.options
        best = max(vehicle.crew.values(), key=lambda person: sorted(person.pool(skill, options), reverse=True))
        person = vehicle.crew[vehicle.helm] if skill == "piloting" else best
        return s.Check(**check_fields(vehicle, person, options, skill))

    def roller(self, group: slots.Group) -> s.Roller:
        vehicle, options, skill = self.vehicle, self.options, "vigilance" if self.setting.surprised else "cool"
        key = slots.roller(vehicle, options, group, skill)
        characteristic, rank = vehicle.crew[key].pool(skill, options)
        return s.Roller(
            characteristic=characteristic,
            rank=minion_rank(vehicle, options) if vehicle.minions and options.minion_initiative else rank,
            person=list(vehicle.crew).index(key),
            npc=not any(vehicle.crew[key].pc for key in group),
        )

    def conduct(self) -> dict[str, Any]:
        vehicle = self.vehicle
        return {
            "facing": words.ZONES.index(vehicle.facing),
            "approach": words.ZONES.index(vehicle.approach) if vehicle.approach and not vehicle.large else c.BEST_ZONE,
            "component": words.COMPONENTS.index(vehicle.component),
            "keep_range": words.BANDS.index(vehicle.keep_range) if vehicle.keep_range else -1,
        }

    def stats(self) -> dict[str, Any]:
        vehicle, options = self.vehicle, self.options
        repairs = any(seat.does("damage control") for seat in self.seats)
        speed = vehicle.first_speed(options)
        return {
            "size": vehicle.silhouette,
            "large": vehicle.large,
            "has_pc": vehicle.has_pc,
            "fragile": vehicle.silhouette <= options.destroyed_up_to and not vehicle.has_pc,
            "full_health": vehicle.whole_hull,
            "hull": vehicle.whole_hull - vehicle.hull_trauma,
            "whole_strain": vehicle.strain_threshold,
            "strain": vehicle.strain_threshold - vehicle.system_strain,
            "survives_strain": {"without damage control": repairs, "always": False, "never": True}[
                options.strained_out
            ],
            "strain_as_trauma": bool(vehicle.minions) and options.minion_strain == "as hull trauma",
            "minions": vehicle.minions,
            "craft": vehicle.craft if vehicle.minions else 0,
            "hull_each": vehicle.hull,
            "fast": any(options.target_upgrades[: vehicle.speed + 1]) or self.homebrew.raises_top_speed,
            "is_group": bool(vehicle.minions),
            "handling": vehicle.handling,
            "armor": vehicle.armor,
            "shields": sum(number << c.ZONE_BITS * zone for zone, number in enumerate(vehicle.zones.values())),
            "first_defense": list(vehicle.zones.values()),
            "status": c.HARMED * bool(vehicle.hull_trauma or vehicle.system_strain),
            "criticals": vehicle.criticals,
            "massive": vehicle.rating("Massive"),
            "adversary": talents.adversary(vehicle, vehicle.helm, self.homebrew) * options.adversary_on_vehicles,
            "top_speed": vehicle.speed,
            **dict.fromkeys(("first_speed", "throttle", "speed"), speed),
        }

    def craft(self) -> s.Craft:
        vehicle, options, book = self.vehicle, self.options, self.book
        keys = list(vehicle.weapons)
        weapons = [self.weapon(index, key) for index, key in enumerate(keys)]
        crew = self.crew(weapons)
        pilot = next(person for person in crew if person.at_helm)
        fired = [key for seat in self.seats if seat.does(*words.FIRING) for key in seat.weapons]
        piloting = check_fields(vehicle, vehicle.crew[vehicle.helm], options, "piloting")
        buys_maneuvers = any(p.kind in (c.FREE_MANEUVER, c.PILOT_MANEUVER) for gun in pilot.guns for p in gun.spend)
        opposed = any(action.check and action.check.opposed for action in self.homebrew.actions.values())
        return s.Craft(
            **book.vehicle_fields(self.clauses, self.qualities, crew, self.pilots_counts),
            parts=len(self.setting.parts) * (len(self.setting.parts) > 1),
            **self.stats(),
            **self.conduct(),
            danger=round(10 * sum(defaults.punch(vehicle.weapons[key], options) for key in set(fired))),
            pilot=crew.index(pilot),
            shares_weapons=self.barrages or any(person.hurries for person in crew) or len(fired) > len(set(fired)),
            counts_maneuvers=buys_maneuvers or sum(a.pilot_only and a.takes >= c.PAY_ACTION for a in pilot.actions) > 1,
            strongest=[keys.index(key) for key in defaults.most_damaging_first(vehicle, options)],
            rollers=[self.roller(group) for group in self.setting.slots],
            piloting=s.Check(**piloting),
            racing=s.Check(**piloting | {"by_speed": False}),
            opposing=[self.opposing(skill) for skill in words.SKILLS if opposed],
            hazards=[one for name in self.setting.hazards for one in self.packers[vehicle.helm].hazard(name)],
            gifts=s.Gifts(parts=NO_GIFTS),
            weapons=weapons,
        )


@lru_cache(maxsize=8192)
def block_of(vehicle: Vehicle, options: Options, homebrew: Homebrew, setting: Setting) -> Block:
    return Block(_Packer(vehicle, options, homebrew, setting).craft())


def _critical_table(options: Options) -> dict[str, Any]:
    rows = [row for _, row in options.criticals]
    fatal = min((row.roll for row in rows if {"destroyed", "destroyed next round"} & {*row.effects}), default=HUGE)
    return {
        "critical_rolls": [row.roll for row in rows],
        "critical_effects": [sum({1 << words.CRITICAL_EFFECTS.index(name) for name in row.effects}) for row in rows],
        "critical_strains": [row.strain | row.strain_without_defense << 8 | row.crew_strain << 16 for row in rows],
        "fatal_after": min((fatal - 100) // max(options.critical_step, 1), SHORT_MOST),
    }


def _difficulties(options: Options) -> dict[str, Any]:
    hard = options.difficulties
    return {
        "by_silhouette": options.difficulty == "silhouette",
        "by_range": [number for _, number in options.range_difficulty],
        "by_size": [number for _, number in options.silhouette_difficulty],
        "advantage_difficulties": [
            *(hard.advantage_faster, hard.advantage_equal, hard.advantage_one_slower, hard.advantage_slower)
        ],
        "repair_difficulties": [hard.damage_control_light, hard.damage_control_half, hard.damage_control_over],
        "undo_difficulty": hard.advantage_undo,
        "guided_difficulty": hard.guided,
        "auto_fire_difficulty": hard.auto_fire,
        "size_difficulty": hard.size_difference,
    }


@lru_cache(maxsize=256)
def _rules(options: Options, homebrew: Homebrew) -> dict[str, Any]:
    return {
        **{name: value for name, value in options if name in layout(s.Duel).fields},
        **catalogue_of(options, homebrew).fight_fields(),
        **_critical_table(options),
        **_difficulties(options),
        "blast_on_a_miss": options.costs.blast_on_a_miss,
        "blanket_upgrade_cost": options.costs.blanket_upgrade,
        "blanket_hit_cost": options.costs.blanket_hit,
        "collision_band": words.BANDS.index(options.collision_range),
        "collides_at_faster": options.collision_speed == "faster",
        "blasts_minions": options.blast_catches != "nobody else",
        "blasts_neighbours": options.blast_catches == "same position",
        "prepares_each_shot": options.prepare == "each shot",
        "brace_in_all": options.brace_limit == "in all",
        "repair_attempt_counts": options.hull_repair == "one attempt",
        "blanket_rounds_up": options.blanket_rounding == "up",
        "spreads_criticals": options.further_criticals == "next hit",
        "maneuver_ban": ("pilot", "pilot maneuvers", "everyone").index(options.no_maneuvers_for),
        "halves_up": options.halving_rounds == "up",
        "handling_drops": options.poor_handling == "drops by 3",
        "farthest": options.fled_beyond,
        "closest": words.BANDS.index("short"),
        "has_hazards": bool(homebrew.hazards),
        "unit": 1,
        "pool": [s.Count()] * (c.PARTS + 1),
    }


def _place(order: tuple[str, ...], key: str, group: slots.Group) -> int:
    """A PC whom the `order` names goes by that, and anyone else by their vehicle."""
    own = slots.place_in(order, *group) if len(group) == 1 else len(order)
    return own if own < len(order) else slots.place_in(order, key)


def _setting(scenario: Genesys, key: str, apart: bool) -> Setting:
    vehicle, options = scenario.vehicles[key], scenario.options
    groups, order = slots.groups(vehicle, options, apart), scenario.order_of(scenario.side_of(key))
    groups = [group for group in groups if vehicle.crew[group[0]].pc or slots.acting(vehicle, options, group)]
    parts = [acting for group in groups if (acting := slots.acting(vehicle, options, group))]
    parts.sort(key=lambda group: _place(order, key, group))
    reserve = scenario.story_reserve(scenario.side_of(key)) if scenario.has_story_points else None
    surprised, hazards = scenario.is_surprised(key), scenario.hazards_of(key)
    return Setting(surprised, bool(scenario.first), hazards, (*groups,), (*parts,), reserve)


def _queue(scenario: Genesys, side: str, settings: dict[str, Setting]) -> list[int]:
    """Its actors, in the order that they fill its slots."""
    order, actors = scenario.order_of(side), []
    for number, unit in enumerate(scenario.units):
        parts = settings[unit.key].parts if unit.side == side else ()
        for part, group in enumerate(parts, len(parts) > 1):
            actors.append((_place(order, unit.key, group), number | part << PART_SHIFT))
    return [actor for _, actor in sorted(actors, key=lambda pair: pair[0])]


def _slots_matter(scenario: Genesys) -> bool:
    """If not, one side's people all act before the other's, each crew together."""
    owners = [owner for vehicle in scenario.vehicles.values() for owner in (vehicle, *vehicle.crew.values())]
    drops = any("drop to last" in (getattr(owner, "threat", None) or ()) for owner in owners)
    return scenario.rolls_initiative or drops or any(map(scenario.order_of, scenario.sides))


def _team(scenario: Genesys, side: str, blocks: dict[str, Block]) -> s.Team:
    crafts: list[Any] = [blocks[unit.key].record for unit in scenario.units if unit.side == side]
    only_giving = sum(
        any(craft.weapons[gun.weapon].guided or not gun.vehicle_skill for gun in person.guns)
        for craft in crafts
        for person in craft.crew
    )
    return s.Team(piles=[s.Pile(parts=NO_GIFTS)] * (1 + only_giving), points=scenario.story_points(side))


def program(scenario: Genesys) -> Program:
    options, homebrew, first, units = scenario.options, scenario.book, scenario.first_side, scenario.units
    apart = scenario.shares_slots and _slots_matter(scenario)
    settings = {key: _setting(scenario, key, apart) for key in scenario.vehicles}
    blocks = {key: block_of(vehicle, options, homebrew, settings[key]) for key, vehicle in scenario.vehicles.items()}
    ranks = {unit.key: LATE * (first not in (None, unit.side)) for unit in units}
    crafts: list[Any] = [block.record for block in blocks.values()]
    people = [person for craft in crafts for person in craft.crew]
    threats = {purchase.kind for person in people for purchase in person.threat}
    duel = s.Duel(
        **_rules(options, homebrew),
        lots=scenario.rolls_initiative,
        rolls_initiative=scenario.rolls_initiative,
        moves=scenario.moves,
        terrain=scenario.has_terrain,
        is_chase=scenario.chases,
        buys_components=any(p.kind == c.COMPONENT for person in people for gun in person.guns for p in gun.spend),
        initiative_slots=[
            Initiative(vehicle=number, aboard=aboard)
            for number, unit in enumerate(units)
            for aboard in range(len(settings[unit.key].slots))
        ],
        foe_maneuvers=c.FOE_MANEUVER in threats,
        teams=[_team(scenario, side, blocks) for side in scenario.sides],
    )
    duel.reacts |= any(person.story_on for person in people)
    duel.rare_parts |= any(action.kind == c.CO_PILOTING for person in people for action in person.actions)
    queues = {side: _queue(scenario, side, settings) for side in scenario.sides}
    if not scenario.rolls_initiative and c.DROP_TO_LAST not in threats:
        duel.order = [actor for side in sorted(queues, key=lambda side: side != first) for actor in queues[side]]
    shared = apart and not duel.order and len(duel.initiative_slots) > len(scenario.sides)
    return Program(scenario, duel, blocks, ranks, queues if shared else None)
