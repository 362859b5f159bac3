"""A scenario in words: its stat blocks, the defaults and rulings that it leans on, and what looks wrong with it."""

from collections.abc import Iterator
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from analyzer.errors import listed
from analyzer.scenario.fields import OneOf, Rule, Table, find, keys_of, marker, shown
from analyzer.scenario.parts import Seat, rated
from analyzer.scenario.paths import plain

if TYPE_CHECKING:
    from analyzer.scenario.base import Scenario

DEFAULT = "*"
DEFAULT_NOTE = f"{DEFAULT} marks a default."


class Ruling(NamedTuple):
    """An option, with its value in this scenario and the others that it could have."""

    path: str
    kind: str
    text: str
    value: Any
    others: list[Any]
    given: bool


def starred(table: Table, key: str, text: object) -> str:
    return f"{text}{'' if table.given(key) else DEFAULT}"


def seat_text(seat: Seat, stats: list[str], hidden: tuple[str, ...] = ()) -> str:
    """`hidden` names default actions that could never be taken in this fight."""
    person = seat.person
    actions = [str(entry) for entry in seat.actions if person.given("actions") or entry.do not in hidden]
    parts = [", ".join(stats)] if stats else []
    parts += [f"Fires {starred(person, 'weapons', listed(seat.weapons, 'then'))}"] if seat.weapons else []
    return ". ".join([*parts, f"Actions: {starred(person, 'actions', ', '.join(actions) or 'none')}"])


def all_rulings(options: Table) -> Iterator[tuple[Rule, Ruling]]:
    table = type(options)
    for key in keys_of(table):
        if rule := marker(table, key, Rule):
            value, choice = plain(getattr(options, key)), marker(table, key, OneOf)
            every = choice.names if choice else (True, False) if isinstance(value, bool) else rule.others
            others = [
                other
                for other in dict.fromkeys([*every, *[table.model_fields[key].default] * bool(every)])
                if other != value
            ]
            yield rule, Ruling(f"options.{key}", rule.kind, rule.text, value, others, options.given(key))


def rulings(scenario: "Scenario") -> list[Ruling]:
    """The readings and assumptions that can matter in this fight, and the house rules that it sets."""
    features = {"", *scenario.features()}
    return [
        ruling
        for rule, ruling in all_rulings(scenario.options)
        if ruling.given or (rule.kind != "house rule" and rule.needs in features)
    ]


def setting(scenario: "Scenario") -> str:
    start = "Positions as given" if scenario.positioned else f"Range {starred(scenario, 'range', scenario.range)}"
    order = f"{scenario.first_side} acts first" if scenario.first else "order by Initiative"
    return f"{start}; {order}; a stalemate after {starred(scenario, 'max_rounds', scenario.max_rounds)} rounds."


def heading(scenario: "Scenario", key: str) -> str:
    vehicle, side = scenario.vehicles[key], scenario.side_of(key)
    text = f"{key} ({vehicle.name})" if vehicle.name else key
    return text + (f" x {vehicle.count}" if vehicle.count > 1 else "") + (f", side {side}" if side != key else "")


def conduct(scenario: "Scenario", key: str) -> list[str]:
    vehicle = scenario.vehicles[key]
    parts = [f"targets {starred(vehicle, 'target', vehicle.target)}"] if len(scenario.units) > 2 else []
    parts += [f"starts at {vehicle.position}"] if vehicle.position is not None else []
    parts += [f"keeps {vehicle.keep_range} range"] if vehicle.keep_range else []
    parts += [f"flees when: {vehicle.flee_when}"] if vehicle.flee_when != "never" else []
    return parts + ([f"{starred(vehicle, 'tier', vehicle.tier)} default crew"] if vehicle.default_crew else [])


def homebrew_in_use(scenario: "Scenario") -> dict[str, str]:
    """Each declared action and quality that someone has, as a sentence."""
    vehicles = scenario.vehicles
    actions = {entry.do for key in vehicles for seat in scenario.seats(key) for entry in seat.actions}
    qualities = {
        rated(text).name for v in vehicles.values() for part in (v, *v.weapons.values()) for text in part.qualities
    }
    return {name: entry.sentence() for name, entry in scenario.homebrew.actions.items() if find(name, actions)} | {
        name: entry.sentence() for name, entry in scenario.homebrew.qualities.items() if find(name, qualities)
    }


def warnings(scenario: "Scenario") -> list[str]:
    found = list(scenario.own_warnings())
    for key, vehicle in scenario.vehicles.items():
        seats = scenario.seats(key)
        firing = [seat for seat in seats if seat.does("attack", "concentrated barrage")]
        fired = {weapon for seat in firing for weapon in seat.weapons}
        if idle := [weapon for weapon in vehicle.weapons if weapon not in fired]:
            found.append(
                f"Nobody fires {key}'s {listed(idle, 'and')}. Give it to a pilot or gunner who has attack in their actions."
            )
        found += (
            f"{key}'s {seat.key} has attack in their actions, but no weapon."
            for seat in firing
            if not seat.weapons and seat.person.given("actions")
        )
        if vehicle.crew[vehicle.helm].role != "pilot":
            found.append(f"{key} has no pilot, so {vehicle.helm}, the first aboard, holds the helm.")
    return found


def why_no_harm(scenario: "Scenario") -> list[str]:
    """For each vehicle that can hurt none of its enemies, the reason."""
    found = []
    for key in scenario.vehicles:
        reasons = []
        for enemy in scenario.enemies_of(key):
            reasons.append(scenario.why_harmless(key, enemy))
            if reasons[-1] is None:
                break
        else:
            found.append(f"{key} can do no harm: {reasons[0]}.")
    return found


def as_html(scenario: "Scenario") -> str:
    cell = '<{0} style="text-align:left"{2}>{1}</{0}>'.format
    rows = []
    for key in scenario.vehicles:
        rows.append(cell("th", escape(heading(scenario, key)), ' colspan="2"'))
        rows += (
            cell("td", escape(label), "") + cell("td", escape(text), "") for label, text in scenario.stat_block(key)
        )
    caption = escape(f"{scenario.title or scenario.rules}. {setting(scenario)} {DEFAULT_NOTE}")
    return f'<table class="tex2jax_ignore mathjax_ignore"><caption>{caption}</caption><tr>{"</tr><tr>".join(rows)}</tr></table>'


def ruling_text(ruling: Ruling) -> str:
    return f"{ruling.path.removeprefix('options.')} = {shown(ruling.value)}"
