"""From a d6 scenario to the records that its kernel reads."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Any

from analyzer.engine import declared as d
from analyzer.engine.chance import label
from analyzer.engine.conditions import HUGE
from analyzer.engine.plans import Step, packed_once, weave
from analyzer.engine.program import Block, Program
from analyzer.lanes.layout import Prepacked, layout
from analyzer.rules.d6 import defaults, vocabulary, words
from analyzer.rules.d6.catalogue import bits, catalogue_of, tags
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.model import D6
from analyzer.rules.d6.options import Options
from analyzer.rules.d6.parts import Person, Vehicle, Weapon, scale_step
from analyzer.scenario.amounts import DIE, FLAT
from analyzer.scenario.fields import content, find, fold
from analyzer.scenario.homebrew import ATTACK_TRIGGERS
from analyzer.scenario.parts import Conditions, Seat
from analyzer.scenario.talents import talents_of

FLAGS = "explosive", "heavy_frame", "scope", "burning", "double", "incinerate"
FREE_ACTIONS = {"attack": s.FREE_ATTACK, "aim": s.FREE_AIM, "defend": s.FREE_DEFEND}
POWERED = {"gunnery": s.TO_GUNNERY, "pilot": s.TO_HELM, "drive": s.TO_HELM, "helm": s.TO_HELM, "sensors": s.TO_SENSORS}


class _Packer:
    """Packs one vehicle."""

    def __init__(
        self, vehicle: Vehicle, options: Options, homebrew: vocabulary.Homebrew, hazards: Sequence[str]
    ) -> None:
        self.vehicle, self.options, self.hazards = vehicle, options, hazards
        self.actions = vocabulary.all_actions(options, homebrew)
        self.catalogue = catalogue_of(options, homebrew)
        self.clauses = self.catalogue.clauses(vehicle, vehicle.resolve)
        self.seats = defaults.seats(vehicle, options)
        self.weapon_keys = list(vehicle.weapons)
        self.qualities, self.has_homebrew = homebrew.qualities_for(vehicle), bool(homebrew.entries)
        self.talents = {person: talents_of(vehicle, key, homebrew) for key, person in vehicle.crew.items()}
        self.pilots_counts = self.counts(vehicle.crew[vehicle.helm])
        self.woven = {seat.key: weave(seat.lines, self.clauses) for seat in self.seats}
        listed = Counter(fold(step.entry.do) for _, steps in self.woven.values() for step in steps)
        # Lists are read once a round, so a limited action that stands alone aboard cannot come up twice.
        self.lone = frozenset(name for name in map(fold, self.catalogue.counters) if listed[name] == 1)

    def counts(self, person: Person) -> dict[str, int]:
        """What their attributes and skills come to in an amount."""
        found = {name: person.dice(self.options, name) for name in words.ATTRIBUTES}
        found |= {skill: getattr(person, skill) for skill in words.SKILLS}
        return found | {"helm rank": self.vehicle.rank(person, "helm")}

    def weapon(self, key: str, weapon: Weapon) -> s.Weapon:
        qualities = [*weapon.qualities, *self.qualities]
        return s.Weapon(
            index=self.weapon_keys.index(key),
            label=label("weapon", key),
            dice=weapon.damage[DIE],
            pips=weapon.damage[FLAT],
            scale=scale_step(weapon.scale or self.vehicle.scale, self.options),
            reach=words.ZONES.index(weapon.range),
            damage_type=bits([weapon.type], words.DAMAGE_TYPES),
            shield={"energy": s.ENERGY_SHIELD, "kinetic": s.KINETIC_SHIELD}.get(weapon.type, 0),
            auto_fire=weapon.rating("Auto-Fire"),
            qualities=self.catalogue.qualities_of(qualities, self.clauses, ATTACK_TRIGGERS, self.pilots_counts),
            uses=self.catalogue.uses() if self.options.once_a_turn == "each weapon" else [],
            **{flag: bool(weapon.rating(flag)) for flag in FLAGS},
        )

    def check(self, person: Person, name: str, check: vocabulary.Check) -> s.Check:
        skills = [
            skill for skill in check.skills if skill not in ("pilot", "drive") or skill == self.vehicle.helm_skill
        ]
        handling = self.vehicle.maneuverability * check.maneuverability
        powered = {POWERED[skill]: self.vehicle.rank(person, skill) + handling for skill in skills if skill in POWERED}
        return s.Check(
            dice=person.dice(self.options, *check.attributes),
            bonus=self.vehicle.rank(person, *check.skills) + handling,
            tn=check.tn,
            downed_tn=check.tn if check.downed_tn is None else check.downed_tn,
            powered=[powered.get(to, -HUGE) for to in (s.TO_GUNNERY, s.TO_HELM, s.TO_SENSORS)] if powered else [],
            occasion=s.ON_DASH if name == "dash" else s.ON_CREW_ACTION,
        )

    def free_action(self, person: Person, name: str) -> int:
        if name in FREE_ACTIONS:
            return FREE_ACTIONS[name] if person.has_free(name, self.options) else s.NO_FREE
        return s.ALWAYS_FREE if self.actions[name].takes == "free" else s.NO_FREE

    def attempt(self, person: Person, name: str, entry: Conditions, repeat: int) -> dict[str, Any]:
        """The fields of an action or a hazard that is written in the vocabulary."""
        check = self.catalogue.entries[name].check
        rank = self.talents[person].get(name, self.vehicle.rank(person, *check.skills) if check else 0)
        ranks = self.counts(person) | {"rank": rank}
        fields = self.catalogue.action_fields(name, entry.demands(), self.clauses, person, ranks, repeat)
        return fields | {"check": self.check(person, name, check) if check else None}

    def action(self, person: Person, step: Step, name: str, weapons: list[str]) -> s.Action:
        entry, free = step.entry, self.free_action(person, name)
        if name not in self.actions:
            return s.Action(
                kind=d.ATTACKING if name == "attack" else d.AIMING,
                plans=step.plans,
                free=free,
                when=self.clauses.when(entry.demands()),
                weapons=[self.weapon_keys.index(key) for key in weapons],
            )
        return s.Action(
            kind=s.DIVERTING if name == "divert power" else d.DECLARED,
            plans=step.plans,
            free=free,
            power_to=POWERED[entry.to or "gunnery"],
            power_most=HUGE if entry.amount is None else entry.amount,
            **self.attempt(person, name, entry, step.repeat),
        )

    def steps(self, seat: Seat) -> tuple[list[d.Plan], Sequence[s.Action], Sequence[s.Action]]:
        """Their plans, what they do in the crew's step, and what later."""
        vehicle, (plans, steps) = self.vehicle, self.woven[seat.key]
        person = content(seat.person, "actions", "weapons"), *self.talents[seat.person].items(), tuple(seat.weapons)
        craft = vehicle.maneuverability, vehicle.helm_skill, self.lone
        setting = self.catalogue, self.clauses.setting, person, craft
        early, late = packed_once(steps, setting, lambda: self._in_two_steps(seat, steps, bool(plans)))
        return plans, early, late

    def _in_two_steps(self, seat: Seat, steps: list[Step], planned: bool) -> tuple[Sequence[s.Action], ...]:
        """Crew actions come first, whoever takes them."""
        person, names, actions = seat.person, [], []
        for step in steps:
            name = find(step.entry.do, [*words.ACTIONS, *self.actions]) or step.entry.do
            if name not in self.actions or self.actions[name].open_to(person.role):
                names.append(name)
                actions.append(self.action(person, step, name, seat.weapons))
                if fold(name) in self.lone and actions[-1].limit and actions[-1].limit.per < d.A_FIGHT:
                    actions[-1].limit.per = d.UNLIMITED
        opening = takewhile(lambda name: name in words.CREW_ACTIONS and not planned, names)
        early = len(names if person.role == "crew" else [*opening])
        return Prepacked(actions[:early]), Prepacked(actions[early:])

    def person(self, index: int, seat: Seat) -> s.Person:
        person, vehicle, options = seat.person, self.vehicle, self.options
        plans, crew_step, helm_step = self.steps(seat)
        outlives_pilot = vehicle.takes_fates or options.npcs_fight_on
        hazards = self.hazards if outlives_pilot or seat.key == vehicle.helm else ()
        return s.Person(
            **self.clauses.person(index, seat),
            **self.catalogue.person_fields(self.clauses, seat.key, self.talents[person], self.counts(person)),
            plans=plans,
            hazards=[
                s.Action(kind=d.DECLARED, free=s.ALWAYS_FREE, **self.attempt(person, name, Conditions(), 1))
                for name in hazards
            ],
            takes_fates=person.takes_fates,
            attacker=seat.does("attack"),
            gunnery=person.gunnery,
            aim=max(person.gunnery, person.sensors),
            helm_allowance=max(options.ignores_per_rank * vehicle.rank(person, "helm") + options.extra_ignores, 0),
            helm_defense=vehicle.defense_with(person, options),
            dice_with=[person.dice(options, *weapon.attack_with) for weapon in vehicle.weapons.values()],
            fires=[self.weapon_keys.index(key) for key in seat.weapons if seat.does("attack")],
            fates=[words.FATES.index(fate) for fate in person.fates if person.takes_fates],
            protects=list(vehicle.crew).index(find(person.protects, vehicle.crew) or "") if person.protects else -1,
            max_force=person.most_force(options),
            force_on=bits(person.force_on, words.OCCASIONS) if person.most_force(options) else 0,
            knowledge_on=bits(person.knowledge_on, words.OCCASIONS) if person.knowledge_points else 0,
            in_both_steps=bool(crew_step and helm_step),
            crew_step=crew_step,
            helm_step=helm_step,
            taking_over=[self.action(person, Step(defaults.entry("attack"), 0, 0), "attack", self.weapon_keys)]
            if outlives_pilot
            else [],
            life=s.NO_ESCAPE * (person.escape_used or not options.escapes_a_life),
            spare_escapes=max(options.escapes_a_life - 1, 0),
            force=person.force_points,
            knowledge=person.knowledge_points,
        )

    def danger(self) -> int:
        """In tenths, the mean damage at character scale of the weapons that it can fire in one turn."""
        vehicle, options = self.vehicle, self.options
        fired = {key for seat in self.seats for key in defaults.volley(vehicle, seat, options)}
        return max(round(10 * sum(defaults.punch(vehicle, key, options) for key in fired)), 0)

    def craft(self) -> s.Craft:
        vehicle, options, book = self.vehicle, self.options, self.catalogue
        crew = [self.person(index, seat) for index, seat in enumerate(self.seats)]
        pilot = crew[list(vehicle.crew).index(vehicle.helm)]
        fired = [
            key for seat in self.seats for entry in seat.actions if find(entry.do, ["attack"]) for key in seat.weapons
        ]
        fates = {fate for person in crew for fate in person.fates}
        # Homebrew can kill in the midst of a turn, and then another takes over a weapon that has fired.
        may_die_firing = self.has_homebrew and len(crew) > 1 and (vehicle.takes_fates or options.npcs_fight_on)
        starts_downed = vehicle.damage_taken == vehicle.resolve
        return s.Craft(
            **book.vehicle_fields(self.clauses, self.qualities, crew, self.pilots_counts),
            danger=self.danger(),
            size=scale_step(vehicle.scale, options),
            tags=tags(filter(vehicle.rating, words.VEHICLE_QUALITIES), [vehicle.scale]),
            keep_range=words.ZONES.index(vehicle.keep_range) if vehicle.keep_range else -1,
            status=s.ONLY_NPCS * (not vehicle.takes_fates) | (s.DOWNED | s.WAS_DOWNED) * starts_downed,
            full_health=vehicle.resolve,
            armor=vehicle.armor,
            maneuverability=vehicle.maneuverability,
            step=vehicle.speed_factor(options),
            reach=vehicle.reach,
            empty_helm_defense=vehicle.defense_with(None, options),
            most_ignorable=vehicle.resolve * options.too_big_percent // 100 * (options.half_resolve == "maximum"),
            pilot=pilot.index,
            has_attacker=any(person.attacker for person in crew),
            chosen_deaths=bool(fates & {s.HEROIC_SACRIFICE, s.TRAGIC_DEMISE}),
            shares_weapons=len(fired) > len(set(fired)) or options.destiny_bad > 0 or may_die_firing,
            has_crew_step=any(person.crew_step for person in crew),
            auto_fire_limit=book.limit("Auto-Fire", "once a turn", {}),
            double_limit=book.limit("Double", "once a turn", {}),
            weapons=[self.weapon(key, weapon) for key, weapon in vehicle.weapons.items()],
            resolve=vehicle.resolve - vehicle.damage_taken,
            defense=pilot.helm_defense,
            allowance=pilot.helm_allowance,
            burn_times=1,
            burn_over=1,
        )


@lru_cache(maxsize=8192)
def block_of(vehicle: Vehicle, options: Options, homebrew: vocabulary.Homebrew, hazards: tuple[str, ...]) -> Block:
    return Block(_Packer(vehicle, options, homebrew, hazards).craft())


@lru_cache(maxsize=256)
def _rules(options: Options, homebrew: vocabulary.Homebrew) -> dict[str, Any]:
    return {
        **{name: value for name, value in options if name in layout(s.Duel).fields},
        **catalogue_of(options, homebrew).fight_fields(),
        "rolled_initiative": options.initiative == "rolled",
        "crew_first": options.crew_phase == "top of round",
        "dies_between_steps": options.crew_phase == "top of round" or options.destiny_bad > 0 or bool(homebrew.entries),
        "has_hazards": bool(homebrew.hazards),
        "each_weapon_once": options.once_a_turn == "each weapon",
        "scale_after_armor": options.scale_order == "after armor",
        "round_up": options.scale_rounding == "up",
        "powers": [options.scale_factor**step for step in range(6)],
        "lowest_resolve": -10_000 if options.resolve_below_zero else 0,
        "pierces_everything": options.piercing_halves == "everything",
        "shields_burn": ("to save", "at once", "never").index(options.shields_burn_out),
        "demise_seen_by_side": options.demise_seen_by == "side",
        "jury_rig_each_use": options.jury_rig_cost == "each use",
        "free_left": [0] * (s.ALWAYS_FREE + 1),
        "farthest": options.fled_beyond,
    }


def program(scenario: D6) -> Program:
    options = scenario.options
    blocks = {
        key: block_of(v, options, scenario.book, scenario.hazards_of(key)) for key, v in scenario.vehicles.items()
    }
    ranks = {unit.key: scenario.turn_rank(unit) for unit in scenario.units}
    factors = [factor for vehicle in scenario.vehicles.values() if (factor := vehicle.speed_factor(options))]
    duel = s.Duel(
        **_rules(options, scenario.book),
        lots=options.ties == "lot"
        and (options.initiative == "rolled" or len(set(ranks.values())) < len(scenario.units)),
        moves=scenario.moves,
        unit=(min if options.zones_of == "slowest" else max)(factors, default=1),
    )
    if not (duel.lots or duel.rolled_initiative or duel.crew_first):
        duel.order = sorted(range(len(scenario.units)), key=lambda number: ranks[scenario.units[number].key])
    return Program(scenario, duel, blocks, ranks)
