"""From the vocabulary of actions and qualities to the records that a kernel runs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from analyzer.engine import declared as d
from analyzer.engine import effects
from analyzer.engine.chance import label
from analyzer.engine.clauses import Clauses, Reading
from analyzer.engine.declared import Limit
from analyzer.engine.qualities import AT_TURN_START
from analyzer.engine.state import Slot, Uses
from analyzer.scenario import homebrew
from analyzer.scenario.amounts import Amount
from analyzer.scenario.conditions import HAS, Language, Of, bare
from analyzer.scenario.effects import AFTER_A_ROLL, ALWAYS, OWNERS, TAKING_DAMAGE, UNDER_ATTACK
from analyzer.scenario.fields import find
from analyzer.scenario.parts import Person, Vehicle, rated

ENDINGS = {
    "this attack": [effects.ATTACK_OVER],
    "next attack": [effects.HAS_ATTACKED],
    "hit": [effects.IS_HIT],
    "hit or next turn": [effects.IS_HIT, effects.TURN_START],
    "miss or next turn": [effects.WAS_SAVED, effects.TURN_START],
    "end of turn": [effects.TURN_END],
    "next turn": [effects.TURN_START],
    "end of round": [effects.ROUND_END],
    "end of next round": [effects.COUNT_ROUNDS],
    "end of fight": [],
}
# What these set off, but for the attack itself, waits until that is over.
WAITING = "on a hit", "on a miss", "on damage", "on being hit"
MOST_REPEATS = 1000
Ranks = Mapping[str, int]  # what each unit of an amount comes to


class Change(NamedTuple):
    """What an amount does to one of the rule set's stats."""

    stat: int
    amount: int
    rolled: int = 0
    harms: bool = False


class SlotKey(NamedTuple):
    source: str
    stat: int
    on: str
    until: str | None
    harms: bool
    adds: bool


class Catalogue:
    """Every action and quality that a scenario could use, each with its slots and its counter of uses.

    A rule set subclasses it to say what its stats and its conditions are.
    """

    stats: int  # how many lasting stats it has
    language: Language
    readings: Mapping[str, Reading]  # of its own facts
    health_row: int
    floor_row = 0
    endings: Mapping[str, Sequence[int]] = ENDINGS  # a rule set may add its own, with moments from effects.MOMENTS on
    moments = effects.MOMENTS

    def __init__(
        self,
        actions: Mapping[str, homebrew.Action],
        qualities: Mapping[str, homebrew.Quality],
        hazards: Mapping[str, homebrew.Hazard],
        limited: Sequence[str] = (),
    ) -> None:
        """`limited` names rules outside the vocabulary that also need a counter."""
        self.actions, self.qualities, self.hazards = actions, qualities, hazards
        self.entries: dict[str, Any] = {**actions, **qualities, **hazards}
        self.slots: dict[SlotKey, int] = {}
        self.counters = [*limited, *(name for name, entry in self.entries.items() if entry.limit)]
        self.names = list(self.entries)
        for name, entry in self.entries.items():
            for listed in entry.effects().values():
                self.effects(name, listed, {}, entry.trigger)
        self.personal = sum(1 << slot for key, slot in self.slots.items() if key.on == "person")

    def changes(self, effect: Any, stat: str, amount: Amount, ranks: Ranks) -> Iterator[Change]:
        """It must give the same stats whatever the ranks."""
        raise NotImplementedError

    def clauses(self, vehicle: Vehicle, health: int) -> Clauses:
        plain_health = None if self.floor_row else (self.health_row, health)
        return Clauses(vehicle, plain_health, self.language, self.readings, self.slots_from)

    def slots_from(self, source: str, owners: Sequence[str] = OWNERS) -> int:
        """A bit for each slot that an entry fills."""
        return sum(
            1 << slot for key, slot in self.slots.items() if bare(key.source) == bare(source) and key.on in owners
        )

    def quality_details(self, quality: Any) -> dict[str, Any]:
        """Further fields of a `Quality` record."""
        raise NotImplementedError

    def price_fields(self, entry: Any) -> dict[str, Any]:
        price = self.price(entry.cost) if getattr(entry, "cost", None) else d.Price()
        return {"priced": bool(price.points or price.effort or price.strain), "price": price}

    def price(self, cost: Any) -> d.Price:
        raise NotImplementedError

    def _rounds(self, effect: homebrew.Effect, ranks: Ranks) -> int | None:
        if isinstance(effect.rounds, str):
            return d.BY_SUCCESSES if effect.rounds == "successes" else max(ranks.get(effect.rounds, 0), 1)
        return 2 if effect.until == "end of next round" else effect.rounds

    def effects(
        self, source: str, listed: Sequence[homebrew.Effect], ranks: Ranks, trigger: str | None = None
    ) -> list[d.Effect]:
        records = []
        for index, effect in enumerate(listed):
            for stat, amount in effect.amounts().items():
                progress = Change(d.MAKES_PROGRESS, amount.worth(ranks), amount["successes"])
                for change in [progress] if stat == "progress" else self.changes(effect, stat, amount, ranks):
                    adds = effect.stack == "add"
                    key = SlotKey(source, change.stat, effect.on, effect.lasts(trigger), change.harms, adds)
                    records.append(
                        d.Effect(
                            **change._asdict(),
                            on=OWNERS.index(effect.on),
                            slot=d.AT_ONCE if stat in effect.at_once else self.slots.setdefault(key, len(self.slots)),
                            adds=adds,
                            rounds=self._rounds(effect, ranks),
                            label=label("effect", str(index), stat, effect.on),
                        )
                    )
        return records

    def limit(self, name: str, limit: int | str | None, ranks: Ranks, personal: bool = False) -> Limit:
        if limit is None:
            return Limit()
        per = {"once a turn": d.A_TURN, "once a round": d.A_ROUND, "one success a round": d.A_ROUND}
        own, counter = personal or limit == "once a turn", self.counters.index(name)
        if limit in per:
            return Limit(per=per[str(limit)], times=1, own=own, counter=counter)
        entry = self.entries[name]
        times, refill = entry.times.worth(ranks), max(entry.refill.worth(ranks), 0) if entry.refill else 0
        return Limit(per=d.REFILLED if refill else d.A_FIGHT, times=times, refill=refill, own=own, counter=counter)

    def action_fields(
        self, name: str, demands: Sequence[str], clauses: Clauses, person: Person, ranks: Ranks, repeat: int
    ) -> dict[str, Any]:
        """The fields that every rule set's record of an action or a hazard has. `repeat` counts it within one list."""
        action = self.entries[name]
        return {
            "number": self.names.index(name),
            "label": label("action", name, str(repeat)),
            "when": clauses.when([*demands, *action.demands(), person.uses_when(name)]),
            "limit": self.limit(name, action.limit, ranks, getattr(action, "talent", False)),
            **self.price_fields(action),
            "limits_successes": action.limit == "one success a round",
            "needs_target": action.needs_target,
            "wants_to_move": bool(action.success) and all(set(e.amounts()) == {"move"} for e in action.success),
            "checked": bool(action.check),
            **{part: self.effects(name, listed, ranks, action.trigger) for part, listed in action.effects().items()},
        }

    def quality(
        self, name: str, clauses: Clauses, ranks: Ranks, own: str, holder: Person | None = None
    ) -> list[d.Quality]:
        """Its record, or none if it could never do anything. `own` tells its dice from those of its like."""
        quality = self.qualities[name]
        use_when = (holder and holder.uses_when(name)) or quality.use_when
        made = self.effects(name, quality.effect, ranks, quality.trigger)
        idle = quality.cost and not any(effect.amount or effect.rolled for effect in made)
        if idle or (use_when and use_when.never) or not quality.suits(clauses.vehicle):
            return []
        keys, waits = list(self.slots), quality.trigger in WAITING and not quality.repeats
        now = [e for e in made if not waits or (e.slot != d.AT_ONCE and keys[e.slot].until == "this attack")]
        when = clauses.when([*quality.demands(), use_when])
        repeats = {"freely": MOST_REPEATS, **ranks}.get(str(quality.repeats), quality.repeats or 1)
        fields = {
            "number": self.names.index(name),
            "label": label("quality", name, own),
            "trigger": homebrew.TRIGGERS.index(quality.trigger),
            "cost": quality.advantage,
            "talent": holder is not None,
            "piloted": quality.piloted and holder is not None,
            "grants": any(effect.stat == d.GRANTS for effect in made),
            "repeats": repeats,
            "limit": self.limit(name, quality.limit, ranks, holder is not None),
            "when": when,
            "needs_target": quality.needs_target or (when.needs_target and quality.trigger == "turn start"),
            "margin": quality.margin,
            "sizes": -1,
            "sole": made * (len(made) == 1),
            "now": [*self.effects(name, quality.effects()["cost"], ranks, quality.trigger), *now],
            "later": [effect for effect in made if effect not in now],
        }
        return [d.Quality(**fields | self.price_fields(quality) | self.quality_details(quality))]

    def qualities_of(
        self, written: Sequence[str], clauses: Clauses, triggers: Sequence[str], ranks: Ranks
    ) -> list[d.Quality]:
        """The records for those of these qualities that are in the vocabulary and have these triggers."""
        records = []
        seen: Counter[str] = Counter()
        for text, rating in map(rated, written):
            name = find(text, self.qualities)
            if name and rating != 0 and self.qualities[name].trigger in triggers:
                seen[name] += 1
                records += self.quality(name, clauses, {**ranks, "rank": rating or 1}, str(seen[name]))
        return records

    def uses(self) -> list[Uses]:
        return [Uses()] * len(self.counters)

    def person_fields(self, clauses: Clauses, key: str, talents: Ranks, ranks: Ranks) -> dict[str, Any]:
        person = clauses.vehicle.crew[key]
        records = [
            self.quality(name, clauses, {**ranks, "rank": rank}, f"of {key}", person)
            for name, rank in talents.items()
            if name in self.qualities
        ]
        return {"slots": [Slot()] * self.personal.bit_length(), "uses": self.uses(), "talents": [*chain(*records)]}

    def vehicle_fields(
        self, clauses: Clauses, written: Sequence[str], crew: Sequence[Any], ranks: Ranks
    ) -> dict[str, Any]:
        triggers = {"when_hit": UNDER_ATTACK, "upkeep": ["turn start"], "passives": [ALWAYS]}
        lists = {field: self.qualities_of(written, clauses, names, ranks) for field, names in triggers.items()}
        aboard = [*chain(*lists.values(), *(person.talents for person in crew))]
        return {
            **clauses.conduct(),
            **lists,
            "slots": [Slot()] * len(self.slots),
            "uses": self.uses(),
            "crew": crew,
            "triggers": sum({1 << quality.trigger for quality in aboard}),
            "upkeep_needs_target": any(quality.needs_target and quality.trigger == AT_TURN_START for quality in aboard),
        }

    def _reacts(self, quality: homebrew.Quality) -> bool:
        """Whether it needs more of an attack than its plain course."""
        clauses = [clause for when in (quality.when, quality.use_when) if when for clause in when.clauses]
        of_the_moment = any(c.fact != HAS and self.language.facts[c.fact].of == Of.MOMENT for c in clauses)
        priced = self.price_fields(quality)["priced"]
        return of_the_moment or priced or quality.trigger in (AFTER_A_ROLL, TAKING_DAMAGE)

    def fight_fields(self) -> dict[str, Any]:
        of_stat, ending = [0] * self.stats, [0] * self.moments
        for key, slot in self.slots.items():
            of_stat[key.stat] |= 1 << slot
            # Counting at the end of another vehicle's turns gives it that many whole turns under the effect.
            counted = effects.COUNT_AT_START if key.on in ("self", "person") else effects.COUNT_AT_END
            for moment in self.endings[key.until] if key.until else [counted]:
                ending[moment] |= 1 << slot
        rows = {"health_row": self.health_row, "floor_row": self.floor_row}
        return {
            "slots_of": of_stat,
            "slots_ending": ending,
            "personal": self.personal,
            "reacts": any(map(self._reacts, self.qualities.values())),
            **rows,
        }
