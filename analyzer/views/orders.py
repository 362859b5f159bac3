"""Conduct in words that a GM could hand to a player."""

from collections.abc import Sequence
from typing import Any

from analyzer.errors import listed
from analyzer.scenario.base import Scenario
from analyzer.scenario.conditions import HAS, Clause, Kind, Of
from analyzer.scenario.parts import ROLES, Conditions
from analyzer.simulation.learning.bans import is_plan
from analyzer.studies.tactics import Order
from analyzer.text import opening
from analyzer.views.words import Words

HOW_TO_READ = "Take each action in order while time is left, and skip any that cannot be taken or would do nothing."
TARGETS = {
    "first": "the first enemy listed",
    "weakest": "the weakest enemy",
    "most dangerous": "the most dangerous enemy",
    "nearest": "the nearest enemy",
    "spread": "each enemy in turn",
}
OPPOSITES = {"above": "at most", "at most": "above", "below": "at least", "at least": "below", "exactly": "not"}
# What an entry's further keys add to its name.
DETAILS = {
    ("pay", "strain"): "for strain",
    ("pay", "nothing"): "if it costs no strain",
    ("renew", False): "unless that is in effect",
    ("auto_fire", False): "without Auto-fire",
}
STANCES = {"defend": "defending", "evade": "evading", "brace": "braced"}
OF_THE_MOMENT = {
    "lethal": ("the hit would take the vehicle out", "the hit would leave the vehicle in the fight"),
    "failed": ("the roll has failed", "the roll has succeeded"),
    "despair": ("the roll shows a Despair", "the roll shows no Despair"),
}
MOST_SPENT = 4
# An ending of so many actions that all of someone's plans share is told once.
LONG_ENDING = 3


def _clause(clause: Clause, scenario: Scenario) -> str:
    """ "pilot not aiming" is "the pilot is not aiming"."""
    subject = f"the {clause.subject}" if clause.subject in ROLES else clause.subject
    who = (f"the target's {clause.subject}" if subject else "the target") if clause.on_target else subject
    if clause.fact == HAS and clause.entry in STANCES:
        return f"{f'{who} is' if who else 'you are'} {'not ' * clause.negated}{STANCES[clause.entry]}"
    if clause.fact == HAS:
        return f"{clause.entry} is {'not ' * clause.negated}in effect{f' for {who}' * bool(who)}"
    if clause.fact == "always":
        return "never" if clause.negated else "always"
    of, kind = scenario.language.facts[clause.fact]
    is_own = of in (Of.PERSON, Of.VEHICLE) and clause.fact not in ("range", "damage")
    whose = f"{who}'s" if who else "your" if is_own else "the"
    if clause.fact in OF_THE_MOMENT:
        return OF_THE_MOMENT[clause.fact][clause.negated]
    if kind == Kind.FLAG:
        state = {"advantage": "holding the Advantage"}.get(clause.fact, clause.fact)
        return f"{f'{who} is' if who else 'you are'} {'not ' * clause.negated}{state}"
    comparison = OPPOSITES[clause.comparison] if clause.negated else clause.comparison
    amount = scenario.language.bands[int(clause.amount)] if kind == Kind.BAND else str(clause.amount)
    amount = f"{float(clause.amount) * 100:g}%" if clause.is_share else amount
    if (comparison, amount) in (("above", "0"), ("at least", "1"), ("at least", "1%")) and clause.fact != "round":
        return f"{f'{who} has' if who else 'you have'} any {clause.fact}"
    if (comparison, amount) in (("at most", "0"), ("below", "1"), ("below", "1%")) and clause.fact != "round":
        return f"{f'{who} has' if who else 'you have'} no {clause.fact}"
    if clause.fact == "round" and (comparison, amount) == ("below", "2"):
        return "it is the first round"
    verb = "are" if clause.fact.startswith(("allies", "enemies")) else "is"
    return f"{whose} {clause.fact} {verb} {comparison} {amount}"


def situation(condition: str, scenario: Scenario) -> str:
    """A condition as a sentence would have it, to follow "when"."""
    options = scenario.language.read(condition).options
    return ", or ".join(listed((_clause(clause, scenario) for clause in own), "and", len(own)) for own in options)


def _when(entry: dict[str, Any], scenario: Scenario) -> str:
    demands = {key: value for key, value in entry.items() if key in Conditions.model_fields}
    return situation(scenario.language.parse(demands), scenario) if demands else ""


def _action(entry: Any, scenario: Scenario) -> str:
    if isinstance(entry, str):
        return entry
    keys = {key: value for key, value in entry.items() if key != "do" and key not in Conditions.model_fields}
    details = [DETAILS.get((key, str(v) if isinstance(v, list) else v), f"{key} {v}") for key, v in keys.items()]
    return " ".join([entry["do"], *details, *(f"(if {when})" for when in [_when(entry, scenario)] if when)])


def _turn(entries: Sequence[Any], scenario: Scenario, if_empty: str = "") -> str:
    return ", then ".join(_action(entry, scenario) for entry in entries) or if_empty or "do nothing"


def actions_text(lines: Sequence[Any], scenario: Scenario) -> str:
    """ "When the pilot is aiming, divert power. Otherwise adjust deflectors." `lines` are as TOML holds them."""
    plans = [line for line in lines if is_plan(line)]
    if not plans:
        return f"{opening(_turn(lines, scenario))}."
    turns = [*(plan["then"] for plan in plans), lines[len(plans) :]]
    shared = min(map(len, turns))
    shared = next((n for n in range(shared) if any(turn[-n - 1] != turns[0][-n - 1] for turn in turns)), shared)
    ending = turns[0][-shared:] if shared >= LONG_ENDING else []
    *texts, rest = (_turn(turn[: len(turn) - len(ending)], scenario, "go on" * bool(ending)) for turn in turns)
    parts = [f"When {_when(plan, scenario)}: {text}." for plan, text in zip(plans, texts, strict=True)]
    return " ".join([*parts, f"Otherwise {rest}.", *([f"After that, {_turn(ending, scenario)}."] if ending else [])])


def order_text(order: Order, scenario: Scenario, words: Words) -> str:
    value = order.value
    match order.key:
        case "actions":
            return actions_text(value, scenario)
        case "target":
            return f"Fire at {TARGETS.get(value) or f'{words.vehicle(value)} first'}."
        case "keep_range":
            return f"Keep to {value} range."
        case "weapons":
            return f"Prefer the weapons in this order: {', '.join(value)}."
        case "spend" | "threat":
            first = ", then ".join(value[:MOST_SPENT]) + ", and so on" * (len(value) > MOST_SPENT)
            return f"{'Spend Advantage' if order.key == 'spend' else 'The enemy spends your Threat'} on {first}."
        case "order":
            people = {key: words.person(v, key) for v, one in scenario.vehicles.items() for key in one.crew}
            names = (words.vehicle(key) if key in scenario.vehicles else people.get(key, key) for key in value)
            return f"Give the first Initiative slots to {', then '.join(names)}."
        case "use_when":
            return " ".join(_use(name, when, scenario) for name, when in value.items())
    return f"Spend {order.key.removesuffix('_on').capitalize()} Points on {listed(value, 'and') or 'nothing'}."


def _use(name: str, condition: str, scenario: Scenario) -> str:
    found = scenario.language.read(condition)
    if found.never:
        return f"Do not use {name}."
    return f"Use {name} {'at the first chance' if found.always else f'when {situation(found, scenario)}'}."


def who(order: Order, scenario: Scenario) -> str:
    """Within their vehicle."""
    if not order.seat:
        return "All"
    return scenario.vehicles[order.vehicle].crew[order.seat].name or opening(order.seat.replace("-", " "))
