"""The tables that every rule set extends: an action in a list, a weapon, a person and a vehicle."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, cycle
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import ConfigDict, Field, model_serializer, model_validator
from pydantic.json_schema import SkipJsonSchema

from analyzer import limits
from analyzer.errors import suggest
from analyzer.scenario.conditions import NEVER, Condition, in_words
from analyzer.scenario.fields import (
    Flag,
    Name,
    OneOf,
    Refusal,
    Several,
    Table,
    Text,
    about,
    find,
    fold,
    shown,
    those_that_hold,
    whole,
)
from analyzer.scenario.problems import Place, Problem, Raw

ROLES = "pilot", "gunner", "crew"
TIERS = "rookie", "ordinary", "veteran", "ace"
FIRING = "attack", "concentrated barrage", "blanket barrage"
PLAYS = "best", "simple"
MOST_PLANS = 30
TARGETING = "first", "weakest", "most dangerous", "spread", "nearest"
Price = Annotated[
    float | None, Field(strict=True, ge=0, le=1e15), about("In credits. `roster` sets it against strength.")
]


class Conditions(Table):
    """Rule sets add `when`, whose words are their own."""

    model_config = ConfigDict(arbitrary_types_allowed=True)

    when: Condition | None = None
    below: Annotated[
        float | None, Field(strict=True, gt=0, le=1), about("Only below this share of the vehicle's Resolve or hull.")
    ] = None
    from_round: Annotated[int | None, whole(1, limits.ROUNDS), about("Only in this round and later ones.")] = None
    until_round: Annotated[int | None, whole(1, limits.ROUNDS), about("Only in this round and earlier ones.")] = None

    def conditions(self) -> list[str]:
        return those_that_hold(
            (self.when, f"when {self.when}"),
            (self.below, f"below {self.below or 0:.0%} health"),
            (self.from_round, f"from round {self.from_round}"),
            (self.until_round, f"until round {self.until_round}"),
        )

    def demands(self) -> list[str]:
        """All that must hold, in the language of conditions."""
        return [*([self.when] if self.when else []), *in_words(self.below, self.from_round, self.until_round)]

    def round_problems(self) -> Iterator[Problem]:
        if self.from_round and self.until_round and self.from_round > self.until_round:
            yield Problem(("from_round",), "comes after `until_round`, so it could never be used.", "Swap them.")


class Entry(Conditions):
    """One line of a person's `actions`. A bare string is an entry with only `do`."""

    called = "an action"
    synonyms = {"action": "do", "name": "do", "if": "when"}
    do: Annotated[Name, about("The action's name.")]

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        return {"do": value} if isinstance(value, str) else value

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        return {"anyOf": [{"type": "string"}, handler(schema)]}

    @model_serializer(mode="wrap")
    def _briefly(self, dump: Any) -> Any:
        return self.do if self.model_fields_set == {"do"} else ({"do": self.do} if self.do else {}) | dump(self)

    def __str__(self) -> str:
        own = sorted(self.model_fields_set - {"do", *Conditions.model_fields})
        details = [f"{key} {shown(getattr(self, key))}".replace('"', "") for key in own] + self.conditions()
        return f"{self.do} ({', '.join(details)})" if details else self.do


class Line(Entry):
    """An entry, or a plan for the whole turn: `{ when = "target defending", then = ["aim"] }`."""

    do: Annotated[Name, about("The action's name.")] = ""
    then: Sequence[Entry] | None = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.then is None and not self.do:
            raise Refusal("does not say what to do.", "Add `do = ...`.")
        if self.then is not None and (own := self.model_fields_set - {"then", *Conditions.model_fields}):
            raise Refusal(f"has `then`, and also `{min(own)}`.", "Move that into the list after `then`.")
        return self

    def __str__(self) -> str:
        if self.then is None:
            return super().__str__()
        return f"{' and '.join(self.conditions()) or 'always'}: {', '.join(map(str, self.then)) or 'nothing'}"


def action_in(entry: Any) -> str:
    """The name in an entry as TOML holds it. A plan has none."""
    return entry if isinstance(entry, str) else str(entry.get("do", ""))


def entries_of(lines: Sequence[Any]) -> Iterator[tuple[Place, Any]]:
    """Each single entry with its place in the list, those within plans too."""
    for index, line in enumerate(lines):
        if getattr(line, "then", None) is None:
            yield (index,), line
        else:
            yield from (((index, "then", step), entry) for step, entry in enumerate(line.then))


class Preference(Table):
    """One line of a `target`. In its condition, "target" is the enemy that might be picked."""

    model_config = ConfigDict(arbitrary_types_allowed=True)
    called = "a choice of target"
    synonyms = {"if": "when", "target": "pick", "who": "pick"}

    pick: Annotated[Name, about("An enemy's key, or first, weakest, most dangerous, spread or nearest.")] = "first"
    when: Condition | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_name(cls, value: Any) -> Any:
        value = {"pick": value} if isinstance(value, str) else value
        if isinstance(value, dict) and isinstance(value.get("pick"), str):
            return value | {"pick": find(value["pick"], TARGETING) or value["pick"]}
        return value

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> Any:
        return {"anyOf": [{"type": "string"}, handler(schema)]}

    @model_serializer(mode="wrap")
    def _briefly(self, dump: Any) -> Any:
        return dump(self) if self.when else self.pick

    def __str__(self) -> str:
        return f"{self.pick} (when {self.when})" if self.when else self.pick


class Part(Table):
    use: Annotated[Name | None, about("Start from this library entry; keys given here override it.")] = None
    name: Annotated[Name | None, about("A full name, for people to read.")] = None
    notes: Annotated[Text | None, about("Free text. It changes nothing.")] = None


class Rated(NamedTuple):
    """A quality with its rating, as in "Linked 3"."""

    name: str
    rating: int | None


@lru_cache(maxsize=1 << 12)
def rated(text: str) -> Rated:
    found = re.fullmatch(r"(.*?[^\d\s+-])[\s+-]*(\d{1,9})", text.strip())
    return Rated(found[1], int(found[2])) if found else Rated(text.strip(), None)


class Equipped(Part):
    qualities: Annotated[Several[Name], about('Such as "Explosive" or "Linked 1", or your own from `homebrew`.')] = []
    price: Price = None

    def rating(self, quality: str) -> int:
        """0 if it lacks the quality, and 1 for one without a number."""
        for name, rating in map(rated, self.qualities):
            if find(name, [quality]):
                return 1 if rating is None else rating
        return 0

    def quality_problems(self, known: Mapping[str, int | None], elsewhere: Mapping[str, str]) -> Iterator[Problem]:
        """`known` gives each quality's highest rating: 0 if it takes none, None if it may or may not."""
        seen = set()
        for index, (written, rating) in enumerate(map(rated, self.qualities)):
            name, place = find(written, known), ("qualities", index)
            if name is None:
                misplaced = find(written, elsewhere)
                cure = elsewhere[misplaced] if misplaced else suggest(written, known)
                yield Problem(place, f"is {shown(written)}, which is not a quality of {self.called}.", cure)
            elif name in seen:
                yield Problem(place, f"gives {name} a second time.", "Keep one.")
            elif known[name] and rating is None:
                yield Problem(place, f'needs a rating, as in "{name} 1".')
            elif rating is not None and known[name] == 0:
                yield Problem(place, "takes no rating.", f'Write "{name}".')
            elif rating is not None and rating > (most := known[name] or limits.LIST_LENGTH):
                yield Problem(place, f"has a rating above {most}, the most for {name}.", "Lower it.")
            seen.add(name)


class Weapon(Equipped):
    called = "a weapon"


class Person(Part):
    model_config = ConfigDict(arbitrary_types_allowed=True)
    called = "a person"
    role: Annotated[str, OneOf(*ROLES), about("Pilots and gunners fire weapons; crew act before them.")]
    pc: Annotated[Flag, about("A player's character.")] = False
    weapons: Annotated[Several[Name] | None, about("Keys of the weapons that they fire, first choice first.")] = None
    actions: Sequence[Line] | None = None
    target: Sequence[Preference] | None = None
    talents: Annotated[Several[Name], about('Such as "Skilled Jockey 2", or your own from `homebrew`.')] = []
    use_when: Mapping[str, Condition] = {}

    def uses_when(self, name: str) -> Condition | None:
        return self.use_when.get(find(name, self.use_when) or "")

    @property
    def entries(self) -> list[Any]:
        """Those of the `actions` that they were given."""
        return [entry for _, entry in entries_of(self.actions or ())]

    @property
    def would_fire(self) -> bool:
        if self.role == "crew":
            return False
        return self.actions is None or any(find(entry.do, FIRING) for entry in self.entries)

    def list_problems(self, aboard: Mapping[str, Weapon]) -> Iterator[Problem]:
        """In their `weapons` and `actions`."""
        if self.weapons and self.role == "crew":
            yield Problem(("weapons",), "is for pilots and gunners.", 'Make the role "gunner".')
        seen = set()
        for index, written in enumerate(self.weapons or ()):
            name, place = find(written, aboard), ("weapons", index)
            if name is None:
                yield Problem(place, f"is {shown(written)}, which this vehicle lacks.", suggest(written, aboard))
            elif name in seen:
                yield Problem(place, f"lists {name} again, but a weapon fires once a round.", "Add a second weapon.")
            seen.add(name)
        plans = [line.then is not None for line in self.actions or ()]
        if sum(plans) > MOST_PLANS:
            yield Problem(("actions",), f"has more than {MOST_PLANS} lines with `then`.", "Use fewer.")
        for index, line in enumerate(self.actions or ()):
            yield from (problem.under("actions", index) for problem in line.round_problems())
            if plans[index] and not all(plans[:index]):
                cure = "Move it above the plain entries, which are for when no such line applies."
                yield Problem(("actions", index), "has `then`, and so is for the whole turn.", cure)


class Vehicle(Equipped):
    model_config = ConfigDict(arbitrary_types_allowed=True)
    called = "a vehicle"
    # The ordinary NPC of each tier, with which a vehicle that has no crew is manned.
    tiers: ClassVar[dict[str, dict[str, Any]]]

    side: Annotated[Name | None, about("Vehicles of one side fight together. Left out, it is its key.")] = None
    count: Annotated[int, whole(1, limits.VEHICLES), about("Copies, named KEY-1, KEY-2 and so on.")] = 1
    single_seat: Annotated[Flag, about("With no crew given, the pilot fires every weapon.")] = False
    tier: Annotated[str, OneOf(*TIERS), about("How good the crew is, when no crew is given.")] = "ordinary"
    target: Sequence[Preference] = [Preference.model_construct()]
    position: Annotated[int | None, whole(-100, 100), about("Where it starts on the line, in zones or bands.")] = None
    keep_range: str | None = None
    flee_when: Condition = NEVER
    yield_when: Condition = NEVER
    arrives: Condition | None = None
    play: Annotated[str | None, OneOf(*PLAYS), about("Left out, it is the scenario's.")] = None
    surprised: Annotated[Flag, about("It is caught off guard.")] = False
    weapons: Mapping[str, Weapon] = {}
    crew: Mapping[str, Person] = {}
    default_crew: SkipJsonSchema[Annotated[bool, Field(exclude=True)]] = False

    @model_validator(mode="before")
    @classmethod
    def _with_defaults(cls, raw: Any) -> Any:
        if not isinstance(raw, dict):
            return raw
        if raw.get("crew", {}) != {}:
            return raw
        return raw | {"crew": cls._ordinary_crew(raw), "default_crew": True}

    @classmethod
    def _ordinary_crew(cls, raw: Raw) -> Raw:
        """A pilot, and a gunner for each further weapon."""
        stats = cls.tiers[find(str(raw.get("tier")), TIERS) or "ordinary"]
        weapons = raw.get("weapons")
        gunners = 0 if raw.get("single_seat") or not isinstance(weapons, dict) else min(len(weapons), limits.PEOPLE) - 1
        names = ["gunner"] if gunners == 1 else [f"gunner-{n + 1}" for n in range(gunners)]
        return {"pilot": {"role": "pilot", **stats}} | {name: {"role": "gunner", **stats} for name in names}

    @property
    def has_pc(self) -> bool:
        return any(person.pc for person in self.crew.values())

    @property
    def may_flee(self) -> bool:
        return not self.flee_when.never

    def conditions(self) -> Iterator[tuple[Place, Condition]]:
        """Every condition that it holds, with its place."""
        for key in "flee_when", "yield_when", "arrives":
            if condition := getattr(self, key):
                yield (key,), condition
        for place, owner in [((), self), *((("crew", key), person) for key, person in self.crew.items())]:
            for part in "target", "actions", "free_maneuvers":
                lines = getattr(owner, part, None) or ()
                for steps, line in dict([*(((n,), line) for n, line in enumerate(lines)), *entries_of(lines)]).items():
                    if line.when:
                        yield (*place, part, *steps, "when"), line.when
            for name, condition in getattr(owner, "use_when", {}).items():
                yield (*place, "use_when", name), condition

    @property
    def all_qualities(self) -> set[str]:
        """Its own and its weapons', without their ratings, and folded."""
        return {fold(rated(text).name) for part in (self, *self.weapons.values()) for text in part.qualities}

    @property
    def helm(self) -> str:
        """The pilot or, if there is none, the first person aboard."""
        return next((key for key, person in self.crew.items() if person.role == "pilot"), next(iter(self.crew)))

    def weapons_by_person(self, preferred: list[str], quick: Collection[str] = ()) -> dict[str, list[str]]:
        """Weapons that nobody lists are dealt out, in the `preferred` order, to the pilot and gunners who list none.

        Once each has one, the rest go first to the `quick`, who can fire two in a turn.
        """
        own = {
            key: [found for name in person.weapons or () if (found := find(name, self.weapons))]
            for key, person in self.crew.items()
        }
        taken = {weapon for weapons in own.values() for weapon in weapons}
        spare = [weapon for weapon in preferred if weapon not in taken]
        free = [key for key, person in self.crew.items() if person.weapons is None and person.would_fire]
        if len(spare) < len(free):  # a pilot has other things to do
            free.sort(key=lambda key: self.crew[key].role == "pilot")
        in_turn = chain(free, cycle(sorted(free, key=lambda key: key not in quick)))
        for weapon, key in zip(spare, in_turn, strict=False):
            own[key].append(weapon)
        return own

    def crew_problems(self) -> Iterator[Problem]:
        pilots = [key for key, person in self.crew.items() if person.role == "pilot"]
        for key in pilots[1:]:
            cure = 'Make one a "gunner" or "crew".'
            yield Problem(("crew", key, "role"), f"makes a second pilot beside {pilots[0]}.", cure)
        if self.given("tier") and not self.default_crew:
            yield Problem(("tier",), "only sets the default crew, and this vehicle has its own.", "Remove one of them.")
        for key, person in self.crew.items():
            yield from (problem.under("crew", key) for problem in person.list_problems(self.weapons))


class Seat(NamedTuple):
    """A person with the defaults filled in."""

    key: str
    person: Any
    weapons: list[str]
    lines: list[Any]

    @property
    def actions(self) -> list[Any]:
        """Every single entry, those within plans too."""
        return [entry for _, entry in entries_of(self.lines)]

    def does(self, *actions: str) -> bool:
        return any(find(entry.do, actions) for entry in self.actions)

    def could(self, action: str) -> bool:
        """It is on their list, or nobody has written them one."""
        return self.person.actions is None or self.does(action)
