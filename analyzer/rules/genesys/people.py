"""From a seat to the record that the kernel reads: a person's guns, checks and list of actions."""

from collections.abc import Iterator, Sequence
from typing import Any

from analyzer import limits
from analyzer.engine import declared as d
from analyzer.engine.clauses import Clauses
from analyzer.engine.plans import Step, packed_once, weave
from analyzer.engine.qualities import ON_A_SECOND_ACTION
from analyzer.lanes.layout import Prepacked
from analyzer.rules.genesys import defaults, mistakes, purchases, talents, vocabulary, words
from analyzer.rules.genesys.catalogue import PLACE_ABOARD, Catalogue, tag_of
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel import state as s
from analyzer.rules.genesys.options import Options
from analyzer.rules.genesys.parts import Entry, Person, Vehicle
from analyzer.scenario.fields import content, find, fold
from analyzer.scenario.parts import Conditions, Seat

KINDS = {
    "attack": d.ATTACKING,
    "concentrated barrage": d.ATTACKING,
    "blanket barrage": c.BLANKETING,
    "aim": d.AIMING,
    "prepare": c.PREPARING,
    "brace": c.BRACING,
    "accelerate": c.ACCELERATING,
    "decelerate": c.DECELERATING,
    "angle deflectors": c.ANGLING,
    "gain the advantage": c.GAINING_ADVANTAGE,
    "damage control": c.REPAIRING,
    "fire discipline": c.DISCIPLINING,
    "co-pilot": c.CO_PILOTING,
}
PAYMENTS = {"action": c.PAY_ACTION, "strain": c.PAY_STRAIN, "nothing": c.PAY_NOTHING}
# Boosts and upgrades that are handed on count for these only; a Setback counts for any check.
VEHICLE_SKILLS = "piloting", "gunnery", "computers", "mechanics"
OWN = "self", "person"
NO_GIFTS = [s.Gift()] * c.GIFT_PARTS


def check_fields(
    vehicle: Vehicle, person: Person, options: Options, skill: str, characteristic: str | None = None
) -> dict[str, Any]:
    dice, rank = person.pool(skill, options, characteristic)
    by_minions = bool(vehicle.minions) and skill in words.MINION_SKILLS
    return {
        "characteristic": dice,
        "rank": minion_rank(vehicle, options) if by_minions else rank,
        "by_minions": by_minions,
        "tag": tag_of(skill),
        "piloting": skill == "piloting",
        "by_speed": skill == "piloting",
        "gunnery": skill == "gunnery",
        "at_the_controls": skill in ("piloting", "gunnery"),
        "vehicle_skill": skill in VEHICLE_SKILLS,
    }


def minion_rank(vehicle: Vehicle, options: Options) -> int:
    return min(vehicle.craft - 1, options.most_minion_rank)


def counts(vehicle: Vehicle, key: str, options: Options, group_rank: int | None = None) -> dict[str, int]:
    """What each unit of an amount comes to for this person, as the fight starts."""
    found = vehicle.crew[key].counts(options)
    rank = minion_rank(vehicle, options) if group_rank is None else group_rank
    found |= {fold(skill): rank for skill in words.MINION_SKILLS if vehicle.minions}
    found |= {"handling": vehicle.handling, "defense": vehicle.defense_shown, "silhouette": vehicle.silhouette}
    halves = {f"half {name}": (number + 1) // 2 for name, number in found.items()}
    return found | halves | {PLACE_ABOARD: list(vehicle.crew).index(key)}


def _argument(name: str, entry: Entry) -> int:
    if name == "angle deflectors":
        return words.ZONES.index(entry.to) if entry.to else c.BEST_ZONE
    if name == "damage control":
        return {None: c.EITHER, "strain": c.STRAIN_ONLY, "hull": c.HULL_ONLY}[entry.on]
    return entry.auto_fire if name in words.FIRING else entry.by


class SeatPacker:
    def __init__(
        self,
        vehicle: Vehicle,
        seat: Seat,
        options: Options,
        homebrew: vocabulary.Homebrew,
        book: Catalogue,
        clauses: Clauses,
    ) -> None:
        self.clauses = clauses
        self.vehicle, self.seat, self.options, self.homebrew, self.book = vehicle, seat, options, homebrew, book
        self.actions = vocabulary.all_actions(options, homebrew)
        self.pilot = seat.person.role == "pilot"
        self.counts = counts(vehicle, seat.key, options)
        self.ranks = talents.in_play(vehicle, seat.key, homebrew, options)
        self.own = book.person_fields(clauses, seat.key, self.ranks, self.counts)

    def gun(self, index: int, key: str, weapons: Sequence[Any]) -> s.Gun:
        vehicle, person = self.vehicle, self.seat.person
        weapon, number = vehicle.weapons[key], list(vehicle.weapons).index(key)
        own = {
            self.book.names[quality.number]: s.Purchase(
                kind=c.QUALITY,
                number=len(purchases.NAMES) + quality.number,
                cost=quality.cost,
                rare_cost=1,
                amount=at,
                talent=quality.talent,
            )
            for listed in (weapons[number].qualities, self.own["talents"])
            for at, quality in enumerate(listed)
            if quality.cost
        }
        names = defaults.spend(vehicle, person, self.homebrew)
        names = [name for name in names if name != "barrage" or self.seat.does("concentrated barrage")]
        return s.Gun(
            **check_fields(vehicle, person, self.options, weapon.skill),
            index=index,
            weapon=number,
            auto_fire=bool(weapon.rating("Auto-fire")) and "auto-fire" in names,
            spend=purchases.closed(purchases.spend_list(names, self.options, self.pilot, weapon, own)),
        )

    def check(self, check: vocabulary.Check, person: Person) -> s.Check:
        skill = person.best_skill(check.skills, self.options, check.characteristic)
        fields = check_fields(self.vehicle, person, self.options, skill, check.characteristic)
        fields["by_speed"] &= not check.terrain
        opposed = list(words.SKILLS).index(check.opposed) + 1 if check.opposed else 0
        return s.Check(
            **fields, opposed=opposed, difficulty=check.difficulty or 0, terrain=check.terrain, setback=check.setback
        )

    def _by_group_size(self, name: str) -> list[tuple[int | None, list[str]]]:
        """Where a minion group's rank decides more than the pool: each rank, and when it holds. Lowest first, so that
        losing a craft does not bring the entry round again."""
        entry, skills = self.book.entries[name], set(words.MINION_SKILLS)
        rolled = set(entry.check.skills) if entry.check else set()
        counted = {unit.removeprefix("half ").replace(" ", "_") for unit in entry.units()}
        if not (
            self.vehicle.minions and (skills & counted or (skills & rolled and (len(rolled) > 1 or "rank" in counted)))
        ):
            return [(None, [])]
        top = minion_rank(self.vehicle, self.options)
        return [(rank, [f"minions {'at least ' * (rank == top)}{rank + 1}"]) for rank in range(top + 1)]

    def attempts(self, name: str, entry: Conditions, repeat: int) -> Iterator[dict[str, Any]]:
        """The fields of an action or a hazard."""
        written = self.book.entries[name].check
        for size, holds in self._by_group_size(name):
            person, ranks = self.seat.person, self.counts
            if size is not None:
                person = person.model_copy(update=dict.fromkeys(words.MINION_SKILLS, size))
                ranks = counts(self.vehicle, self.seat.key, self.options, size)
            check = self.check(written, person) if written else None
            rank = 0 if not check else size if check.by_minions and size is not None else check.rank
            ranks = ranks | {"rank": self.ranks.get(name, rank)}
            fields = self.book.action_fields(name, [*entry.demands(), *holds], self.clauses, person, ranks, repeat)
            mishaps = any(fields[key] for key in ("threat", "despair", "failed_despair"))
            yield fields | {"check": check, "mishaps": mishaps}

    def hazard(self, name: str) -> list[s.Action]:
        attempts = self.attempts(name, Conditions(), 1)
        return [s.Action(kind=d.DECLARED, takes=c.NO_TIME, hazard=True, **fields) for fields in attempts]

    def action(self, name: str, step: Step, given: bool) -> list[s.Action]:
        attempts = self.attempts(name, step.entry, step.repeat + given * limits.WEAPONS)
        return [self._action(name, step, given, fields) for fields in attempts]

    def _action(self, name: str, step: Step, given: bool, fields: dict[str, Any]) -> s.Action:
        action, entry = self.actions[name], step.entry
        fields["needs_target"] |= name == "gain the advantage"
        strain = action.cost.system_strain if action.cost else 0
        takes = {"action": c.THE_ACTION, "free": c.NO_TIME, "maneuver": c.GIVEN if given else PAYMENTS[entry.pay]}
        return s.Action(
            kind=KINDS.get(name, d.DECLARED),
            plans=step.plans,
            barrage=name == "concentrated barrage",
            takes=takes[action.takes],
            pilot_only=action.pilot_only,
            aims=action.aims,
            for_strain=action.takes == "action" and entry.pay == "strain",
            strain=self.options.boost_shields_strain if name == "boost shields" else strain,
            unless_held=self.book.slots_from(name, OWN) if given or not entry.renew else 0,
            moves=any("move" in effect.amounts() for effect in action.all_effects()),
            argument=_argument(name, entry),
            **fields,
        )

    def listed(self, steps: Sequence[Step], given: bool = False) -> Sequence[s.Action]:
        vehicle, seat = self.vehicle, self.seat
        prepares = any(vehicle.weapons[key].rating("Prepare") for key in seat.weapons)
        person = content(seat.person, "actions", "weapons"), *self.counts.values(), *self.ranks.items()
        craft = vehicle.minions, vehicle.craft, vehicle.speed, any(vehicle.zones.values())
        setting = self.book, self.clauses.setting, person, craft, given, prepares
        return packed_once(steps, setting, lambda: Prepacked(self._listed(steps, given, prepares)))

    def _listed(self, steps: Sequence[Step], given: bool, prepares: bool) -> Iterator[s.Action]:
        """An attack prepares its weapon by itself: with the free maneuver, and with the action if it cannot fire."""
        for step in steps:
            name = find(step.entry.do, self.actions) or step.entry.do
            if not mistakes.can_take(self.vehicle, name, self.actions[name], self.homebrew):
                continue
            if prepares and name in words.FIRING:
                yield from self.action(
                    "prepare", step._replace(entry=step.entry.model_copy(update={"pay": "nothing"})), False
                )
            yield from self.action(name, step, given)
            if prepares and name in words.FIRING:
                yield from self.action("prepare", step, False)

    def story(self, reserve: int | None) -> dict[str, Any]:
        """`reserve` is how many points their side keeps for talents, or None in a fight that has none."""
        if reserve is None:
            return {}
        occasions = talents.story_on(self.vehicle, self.seat.key, self.homebrew)
        when = self.seat.person.uses_when(words.STORY_POINTS) or talents.story_when(self.seat.person, reserve)
        return {
            "story_on": sum(1 << words.OCCASIONS.index(occasion) for occasion in set(occasions)),
            "story_when": self.clauses.when([when]),
        }

    def person(
        self, index: int, part: int, weapons: Sequence[Any], has_company: bool, order_is_set: bool, reserve: int | None
    ) -> s.Person:
        vehicle, seat, options = self.vehicle, self.seat, self.options
        plans, steps = weave(seat.lines, self.clauses)
        actions = self.listed(steps)
        free = self.listed(weave(defaults.free_maneuvers(seat), self.clauses)[1], given=True)
        maneuvers = dict.fromkeys(self.book.names[a.number] for a in (*actions, *free) if a.takes >= c.PAY_ACTION)
        standing = [slots for name in maneuvers if (slots := self.book.slots_from(name, OWN))]
        guns = [self.gun(number, key, weapons) for number, key in enumerate(seat.weapons)]
        threat = defaults.threat(vehicle, seat.person, order_is_set)
        # An attack uses up Aim, so only a free maneuver or a second try can find it standing.
        guided = any(vehicle.weapons[key].rating("Guided") for key in seat.weapons)
        if not (
            standing or guided or "brace" in maneuvers or any(p.kind == c.FREE_MANEUVER for g in guns for p in g.spend)
        ):
            threat = [name for name in threat if name != "lose maneuver"]
        return s.Person(
            **self.clauses.person(index, seat),
            **self.own,
            **self.story(reserve),
            hurries=any(talent.trigger == ON_A_SECOND_ACTION for talent in self.own["talents"]),
            part=part,
            plans=plans,
            at_helm=seat.key == vehicle.helm,
            has_company=has_company,
            fires=bool(guns) and seat.does("attack", "concentrated barrage"),
            most_strain=options.personal_strain if seat.person.strain is None else seat.person.strain,
            standing=standing,
            guns=guns,
            threat=purchases.threat_list(threat, options, self.pilot),
            gifts=s.Gifts(parts=NO_GIFTS),
            actions=actions,
            free_maneuvers=free,
        )

    def makes_checks(self) -> bool:
        """Of a kind that dice handed on count for."""
        checks = [self.actions[find(entry.do, self.actions) or ""].check for entry in self.seat.actions]
        fires = bool(self.seat.weapons) and self.seat.does(*words.FIRING)
        return fires or any(check and {*check.skills} & {*VEHICLE_SKILLS} for check in checks)
