"""The vocabulary of actions and qualities. Designers' own and the built-in ones are written in it alike.

Each rule set adds its stats to `Effect`, its kind of `Check`, and its words for conditions.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import PlainValidator

from analyzer import limits
from analyzer.errors import listed
from analyzer.scenario.amounts import Amount
from analyzer.scenario.fields import OneOf, Several, Table, Text, about, find, whole
from analyzer.scenario.parts import ROLES, Conditions, Vehicle
from analyzer.scenario.problems import Problem

DURATIONS = {
    "this attack": "for this attack",
    "next attack": "until it has made its next attack",
    "hit": "against the next hit",
    "hit or next turn": "against the first hit before its next turn",
    "miss or next turn": "until its next turn, or until that turns a hit into a miss",
    "end of turn": "until the end of its turn",
    "next turn": "until its next turn",
    "end of round": "until the end of the round",
    "end of fight": "for the rest of the fight",
}
TRIGGERS = "before the roll", "on a hit", "on a miss", "on damage", "on being hit", "turn start"
DURING_AN_ATTACK = "before the roll", "on a hit", "on being hit"
DEFENSIVE_TRIGGERS = "on being hit", "turn start"
LIMITS = "once a turn", "once a round", "one success a round", "once a fight"


def _count_or(*words: str) -> PlainValidator:
    def parse(value: Any) -> int | str:
        if type(value) is int and 1 <= value <= limits.ROUNDS:
            return value
        if isinstance(value, str) and (word := find(value, words)):
            return word
        raise ValueError(
            f"must be a whole number from 1 to {limits.ROUNDS}, or {listed(f'{chr(34)}{w}{chr(34)}' for w in words)}."
        )

    return PlainValidator(parse, json_schema_input_type=int | Annotated[str, OneOf(*words)])


class Effect(Table):
    called = "an effect"
    # The stats that change for a time, by whom they matter to, and those that change at once, with their harmful sign.
    offensive: ClassVar[tuple[str, ...]] = "attack", "damage"
    defensive: ClassVar[tuple[str, ...]] = "defense", "armor"
    at_once: ClassVar[dict[str, int]]
    rolled: ClassVar[tuple[str, ...]] = "attack", "defense"  # the stats that only count before an attack is rolled
    durations: ClassVar[dict[str, str]] = DURATIONS

    on: Annotated[str, OneOf("self", "target", "ally"), about("Which vehicle it changes.")] = "self"
    until: Annotated[str | None, OneOf(*DURATIONS), about("When it ends, for the vehicle that it changes.")] = None
    rounds: Annotated[int | str | None, _count_or("successes"), about("Or for how many rounds it lasts.")] = None
    stack: Annotated[str, OneOf("best", "add"), about("Whether repeats add up, or only the best counts.")] = "best"

    def amounts(self) -> dict[str, Amount]:
        return {stat: amount for stat, amount in self.__dict__.items() if isinstance(amount, Amount)}

    def lasts(self, trigger: str | None) -> str | None:
        """`until`, with its default; None if it goes by `rounds`."""
        if self.until or self.rounds:
            return self.until
        return "this attack" if trigger in DURING_AN_ATTACK else "next turn" if self.on == "self" else "end of turn"

    def stat_name(self, stat: str) -> str:
        return stat.title() if stat in ("armor", "defense", "resolve") else stat.replace("_", " ")

    def phrase(self, trigger: str | None) -> str:
        whose = {
            "self": "",
            "target": " for the attacker" if trigger == "on being hit" else " for the target",
            "ally": " for an ally",
        }
        signed = {
            stat: f"{'' if str(a).startswith(('-', 'half')) else '+'}{a} {self.stat_name(stat)}"
            for stat, a in self.amounts().items()
        }
        text = listed(signed.values(), "and") + whose[self.on]
        if signed.keys() <= self.at_once.keys():
            return text
        until = self.lasts(trigger)
        time = (
            "for a round for each success"
            if self.rounds == "successes"
            else f"for {self.rounds} round{'s' * (self.rounds != 1)}"
        )
        return f"{text} {self.durations[until] if until else time}{', stacking' if self.stack == 'add' else ''}"

    def problems(self, trigger: str | None) -> Iterator[Problem]:
        amounts, until = self.amounts(), self.lasts(trigger)
        lasting = [stat for stat in amounts if stat not in self.at_once]
        if not amounts:
            yield Problem(
                (),
                f"changes nothing. Give it one of {listed([*self.offensive, *self.defensive, 'checks', *self.at_once])}.",
            )
        if self.until and self.rounds:
            yield Problem(("rounds",), "and `until` both say when it ends. Keep one.")
        for key in ("until", "rounds", "stack") if amounts and not lasting else ():
            if self.given(key):
                yield Problem(
                    (key,), f"means nothing here, since {listed(amounts, 'and')} changes at once and stays. Remove it."
                )
        for stat in lasting:
            if why := self._why_useless(stat, until, trigger):
                yield Problem((stat,), f"would never count: {why}")
        if "move" in amounts and (trigger or self.on != "self"):
            yield Problem(
                ("move",), "works only in an action, and only on the vehicle that takes it. Make it an action."
            )
        for stat, harmful in self.at_once.items() if trigger == "on damage" and self.on == "target" else ():
            if stat in amounts and harmful and amounts[stat].negative == (harmful < 0):
                yield Problem(
                    (stat,),
                    'is damage that would set off its own "on damage" trigger again, without end. Use "on a hit".',
                )

    def _why_useless(self, stat: str, until: str | None, trigger: str | None) -> str | None:
        if until == "this attack":
            attacker = "target" if trigger == "on being hit" else "self"
            if trigger not in DURING_AN_ATTACK:
                return 'no attack is under way then. Use another `until`, such as "next attack".'
            if trigger != "before the roll" and stat in self.rolled:
                return 'the attack has been rolled by then. Use the trigger "before the roll", or give an `until`.'
            if self.on == "ally" or stat not in (self.offensive if self.on == attacker else self.defensive):
                return f"the {stat} of that vehicle plays no part in this attack. Change `on`, or give an `until`."
        ends_first = until in ("next turn", "hit or next turn", "miss or next turn")
        if ends_first and stat not in self.defensive and (self.on != "self" or trigger == "on being hit"):
            return 'it would end just as that vehicle starts to act. Use until = "end of turn".'
        return None


class Declared(Conditions):
    notes: Annotated[Text | None, about("Free text. It changes nothing.")] = None
    limit: Annotated[
        int | str | None, _count_or(*LIMITS), about("How often a vehicle may use it; a number is times a fight.")
    ] = None
    within: str | None = None
    beyond: str | None = None

    def effects(self) -> Mapping[str, Sequence[Effect]]:
        raise NotImplementedError

    def conditions(self) -> list[str]:
        return [
            *super().conditions(),
            *([f"at {self.within} range or nearer"] if self.within else []),
            *([f"beyond {self.beyond} range"] if self.beyond else []),
            *([f"{self.limit} times a fight" if isinstance(self.limit, int) else self.limit] if self.limit else []),
        ]

    def _effect_problems(self, trigger: str | None) -> Iterator[Problem]:
        if not any(self.effects().values()):
            yield Problem((), f"does nothing. Give it {'an `effect`' if trigger else 'a `success`'}.")
        if self.from_round and self.until_round and self.from_round > self.until_round:
            yield Problem(("from_round",), "comes after `until_round`, so it could never be used. Swap them.")
        for key, effects in self.effects().items():
            for index, effect in enumerate(effects):
                yield from (p.under(key, *[index] * (len(effects) > 1)) for p in effect.problems(trigger))

    def uses_unit(self, unit: str) -> bool:
        effects = [effect for effects in self.effects().values() for effect in effects]
        by_rounds = any(effect.rounds == unit for effect in effects)
        return by_rounds or any(amount[unit] for effect in effects for amount in effect.amounts().values())


class Check(Table):
    called = "a check"

    def phrase(self) -> str:
        raise NotImplementedError


class Action(Declared):
    called = "a homebrew action"
    role: Annotated[Several[Annotated[str, OneOf(*ROLES, "anyone")]], about("Who may take it.")] = ["anyone"]
    takes: str = "action"
    cost: Table | None = None
    check: Check | None = None
    success: Sequence[Effect] = []
    failure: Sequence[Effect] = []

    def paid(self) -> list[Effect]:
        """Its `cost`, as effects."""
        raise NotImplementedError

    def effects(self) -> Mapping[str, Sequence[Effect]]:
        return {"cost": self.paid(), "success": self.success, "failure": self.failure}

    def open_to(self, role: str) -> bool:
        return role in self.role or "anyone" in self.role

    @property
    def needs_target(self) -> bool:
        return bool(self.within or self.beyond) or any(e.on == "target" for e in (*self.success, *self.failure))

    def sentence(self) -> str:
        def results(effects: Sequence[Effect]) -> str:
            return "; ".join(effect.phrase(None) for effect in effects)

        who = listed({"anyone": "anyone", "crew": "a crew member"}.get(role, f"a {role}") for role in self.role)
        kind = {"action": "an action", "maneuver": "a maneuver", "free": "a free action"}[self.takes]
        text = f"{who[0].upper()}{who[1:]} may take it as {', '.join([kind, *self.conditions()])}."
        text += f" It costs {results(self.paid()).lstrip('+-')}." if self.paid() else ""
        if self.check:
            text += f" It needs {self.check.phrase()}."
            text += f" On a success: {results(self.success)}." if self.success else ""
            return text + (f" On a failure: {results(self.failure)}." if self.failure else "")
        return f"{text} It gives {results(self.success)}."

    def problems(self) -> Iterator[Problem]:
        yield from self._effect_problems(None)
        if self.failure and not self.check:
            yield Problem(("failure",), "could never happen, since there is no `check` to fail. Add one.")
        for unit in "rank", "successes":
            if self.uses_unit(unit) and not self.check:
                yield Problem((), f'counts by "{unit}", which comes from a `check`. Add one, or use a number.')


class Quality(Declared):
    called = "a homebrew quality"
    trigger: Annotated[str, OneOf(*TRIGGERS), about("When it works.")]
    margin: Annotated[
        int | None, whole(1), about("Only if the attack beats Defense by this, or has this many successes.")
    ] = None
    effect: Sequence[Effect]

    def effects(self) -> Mapping[str, Sequence[Effect]]:
        return {"effect": self.effect}

    @property
    def needs_target(self) -> bool:
        return bool(self.within or self.beyond) or any(effect.on == "target" for effect in self.effect)

    def conditions(self) -> list[str]:
        return [*([f"with a margin of {self.margin} or more"] if self.margin else []), *super().conditions()]

    def sentence(self) -> str:
        moment = "At the start of its turn" if self.trigger == "turn start" else self.trigger.capitalize()
        return f"{', '.join([moment, *self.conditions()])}: {'; '.join(e.phrase(self.trigger) for e in self.effect)}."

    def problems(self) -> Iterator[Problem]:
        yield from self._effect_problems(self.trigger)
        for key in ["margin"] * bool(self.margin) + ["effect"] * self.uses_unit("successes"):
            if self.trigger not in ("on a hit", "on damage", "on being hit"):
                yield Problem(
                    (key,), f'depends on how well an attack hit, and "{self.trigger}" has no hit. Use "on a hit".'
                )
        if self.limit == "one success a round":
            yield Problem(("limit",), 'is for actions with a check. Use "once a round".')


class Homebrew(Table):
    called = "homebrew"
    actions: Mapping[str, Action] = {}
    qualities: Mapping[str, Quality] = {}

    def quality_problems(
        self, vehicle: Vehicle, of_vehicles: Mapping[str, int], of_weapons: Mapping[str, int]
    ) -> Iterator[Problem]:
        """Check the qualities of a vehicle and its weapons against the built-in ones and these."""
        defensive = [name for name, quality in self.qualities.items() if quality.trigger in DEFENSIVE_TRIGGERS]
        own = dict.fromkeys(self.qualities)
        yield from vehicle.quality_problems({**of_vehicles, **own}, dict.fromkeys(of_weapons, "Put it on a weapon."))
        known = {**of_weapons, **{name: None for name in own if name not in defensive}}
        misplaced = dict.fromkeys([*of_vehicles, *defensive], "Put it in the vehicle's own `qualities`.")
        for key, weapon in vehicle.weapons.items():
            yield from (problem.under("weapons", key) for problem in weapon.quality_problems(known, misplaced))

    def problems(self, built_in: Sequence[str], bands: Sequence[str]) -> Iterator[Problem]:
        tables: dict[str, Mapping[str, Action | Quality]] = {"actions": self.actions, "qualities": self.qualities}
        lasting = set()
        for kind, entries in tables.items():
            for name, entry in entries.items():
                if kind == "qualities" and find(name, self.actions):
                    yield Problem((kind, name), "has the name of an action. Rename one.")
                if find(name, built_in):
                    yield Problem(
                        (kind, name), "has the name of a built-in rule. Rename it, or change that rule under [options]."
                    )
                if name.strip()[-1:].isdigit() and kind == "qualities":
                    yield Problem((kind, name), "ends in a number, which would read as its rating. Rename it.")
                if entry.within and entry.beyond and bands.index(entry.within) <= bands.index(entry.beyond):
                    yield Problem((kind, name, "within"), "leaves no range between it and `beyond`. Widen it.")
                yield from (problem.under(kind, name) for problem in entry.problems())
                lasting |= {
                    (kind, name, stat, unit, number < 0, effect.on, effect.until, effect.rounds, effect.stack)
                    for effects in entry.effects().values()
                    for effect in effects
                    for stat, amount in effect.amounts().items()
                    if stat not in effect.at_once
                    for unit, number in amount.terms
                }
        if len(lasting) > limits.LASTING_EFFECTS:
            yield Problem(
                (), f"has more than {limits.LASTING_EFFECTS} different lasting effects. Remove the entries not in use."
            )
