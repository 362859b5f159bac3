"""From the vocabulary of actions and qualities to the records that a kernel runs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple

from analyzer.engine import conditions, effects, qualities
from analyzer.engine.chance import label
from analyzer.engine.conditions import Bound, Limit
from analyzer.engine.movement import LAST_BAND
from analyzer.engine.state import Slot, Uses
from analyzer.scenario import homebrew
from analyzer.scenario.amounts import Amount
from analyzer.scenario.fields import find
from analyzer.scenario.parts import Conditions, rated

HUGE = 1 << 29
ENDINGS = {
    "this attack": [effects.ATTACK_OVER],
    "next attack": [effects.HAS_ATTACKED],
    "hit": [effects.IS_HIT],
    "hit or next turn": [effects.IS_HIT, effects.TURN_START],
    "miss or next turn": [effects.WAS_SAVED, effects.TURN_START],
    "end of turn": [effects.TURN_END],
    "next turn": [effects.TURN_START],
    "end of round": [effects.ROUND_END],
    "end of fight": [],
}
Ranks = Mapping[str, int]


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


def drop_idle_limits(actions: Sequence[Any]) -> None:
    """Given all of a vehicle's entries. Lists are read once a round, so one that stands alone cannot come up twice."""
    entries = Counter(action.limit.counter for action in actions if action.limit and action.limit.per)
    for action in actions:
        if action.limit and action.limit.per != conditions.A_FIGHT and entries[action.limit.counter] == 1:
            action.limit = Limit()


class Catalogue:
    """Every action and quality that a scenario could use, each with its slots and its counter of uses.

    A rule set subclasses it to say what its stats and its conditions are.
    """

    stats: int  # how many lasting stats it has
    bands: Sequence[str]
    health_row: int
    endings: Mapping[str, Sequence[int]] = ENDINGS  # a rule set may add its own, with moments from effects.MOMENTS on
    moments = effects.MOMENTS

    def __init__(
        self,
        actions: Mapping[str, homebrew.Action],
        qualities: Mapping[str, homebrew.Quality],
        limited: Sequence[str] = (),
    ) -> None:
        """`limited` names rules outside the vocabulary that also need a counter."""
        self.actions, self.qualities = actions, qualities
        self.slots: dict[SlotKey, int] = {}
        self.counters = [*limited, *(name for name, entry in (*actions.items(), *qualities.items()) if entry.limit)]
        self.names = [*actions, *qualities]
        for name, entry in (*actions.items(), *qualities.items()):
            for listed in entry.effects().values():
                self.effects(name, listed, {}, getattr(entry, "trigger", None))

    def changes(self, effect: Any, stat: str, amount: Amount, ranks: Ranks) -> Iterator[Change]:
        """It must give the same stats whatever the ranks."""
        raise NotImplementedError

    def bounds_for(self, when: str, health: int) -> list[Bound]:
        raise NotImplementedError

    def quality_details(self, quality: Any) -> dict[str, Any]:
        """Further fields of a `Quality` record."""
        raise NotImplementedError

    def effects(
        self, source: str, listed: Sequence[homebrew.Effect], ranks: Ranks, trigger: str | None = None
    ) -> list[effects.Effect]:
        records = []
        for index, effect in enumerate(listed):
            for stat, amount in effect.amounts().items():
                for change in self.changes(effect, stat, amount, ranks):
                    adds = effect.stack == "add"
                    key = SlotKey(source, change.stat, effect.on, effect.lasts(trigger), change.harms, adds)
                    records.append(
                        effects.Effect(
                            **change._asdict(),
                            on=("self", "target", "ally").index(effect.on),
                            slot=effects.AT_ONCE
                            if stat in effect.at_once
                            else self.slots.setdefault(key, len(self.slots)),
                            adds=adds,
                            rounds=effects.BY_SUCCESSES if effect.rounds == "successes" else effect.rounds,
                            label=label("effect", str(index), stat, effect.on),
                        )
                    )
        return records

    def bounds(self, health: int, *sources: Conditions) -> list[Bound]:
        bounds = []
        for source in sources:
            bounds += self.bounds_for(source.when, health) if source.when else []
            if source.below:
                bounds.append(Bound(row=self.health_row, low=-HUGE, high=ceil(round(source.below * health, 9)) - 1))
            if source.from_round or source.until_round:
                bounds.append(Bound(row=conditions.THE_ROUND, low=source.from_round, high=source.until_round or HUGE))
        return bounds

    def limit(self, name: str, limit: int | str | None) -> Limit:
        if limit is None:
            return Limit()
        per = {
            "once a turn": conditions.A_TURN,
            "once a round": conditions.A_ROUND,
            "one success a round": conditions.A_ROUND,
        }
        times = limit if isinstance(limit, int) else 1
        return Limit(per=per.get(str(limit), conditions.A_FIGHT), times=times, counter=self.counters.index(name))

    def ranges(self, entry: homebrew.Declared) -> dict[str, int]:
        return {
            "ranged": bool(entry.within or entry.beyond),
            "nearest": self.bands.index(entry.beyond) + 1 if entry.beyond else 0,
            "farthest": self.bands.index(entry.within) if entry.within else LAST_BAND,
        }

    def action_fields(self, name: str, entry: Conditions, health: int, ranks: Ranks, repeat: int) -> dict[str, Any]:
        """The fields that every rule set's record of a declared action has. `repeat` counts it within one list."""
        action = self.actions[name]
        return {
            "number": self.names.index(name),
            "label": label("action", name, str(repeat)),
            "when": self.bounds(health, entry, action),
            "limit": self.limit(name, action.limit),
            "limits_successes": action.limit == "one success a round",
            "needs_target": action.needs_target,
            **self.ranges(action),
            **{part: self.effects(name, listed, ranks) for part, listed in action.effects().items()},
        }

    def qualities_of(
        self, written: Sequence[str], health: int, triggers: Sequence[str], ranks: Ranks
    ) -> list[qualities.Quality]:
        """The records for those of these qualities that are in the vocabulary and have these triggers."""
        records = []
        seen: Counter[str] = Counter()
        for text, rating in map(rated, written):
            name = find(text, self.qualities)
            if name is None or rating == 0 or (quality := self.qualities[name]).trigger not in triggers:
                continue
            seen[name] += 1
            waits = quality.trigger not in ("before the roll", "turn start")
            made = self.effects(name, quality.effect, {**ranks, "rank": rating or 1}, quality.trigger)
            keys = list(self.slots)
            now = [e for e in made if not waits or (e.slot != effects.AT_ONCE and keys[e.slot].until == "this attack")]
            details = {"sizes": -1} | self.quality_details(quality)
            records.append(
                qualities.Quality(
                    number=len(self.actions) + list(self.qualities).index(name),
                    label=label("quality", name, str(seen[name])),
                    trigger=homebrew.TRIGGERS.index(quality.trigger),
                    limit=self.limit(name, quality.limit),
                    when=self.bounds(health, quality),
                    margin=quality.margin,
                    now=now,
                    later=[effect for effect in made if effect not in now],
                    **self.ranges(quality),
                    **details,
                )
            )
        return records

    def vehicle_fields(self) -> dict[str, Any]:
        return {"slots": [Slot()] * len(self.slots), "uses": [Uses()] * len(self.counters)}

    def fight_fields(self) -> dict[str, Any]:
        of_stat, ending = [0] * self.stats, [0] * self.moments
        for key, slot in self.slots.items():
            of_stat[key.stat] |= 1 << slot
            # Counting at the end of another vehicle's turns gives it that many whole turns under the effect.
            counted = effects.COUNT_AT_START if key.on == "self" else effects.COUNT_AT_END
            for moment in self.endings[key.until] if key.until else [counted]:
                ending[moment] |= 1 << slot
        return {"slots_of": of_stat, "slots_ending": ending, "health_row": self.health_row}
