"""What a person can do in a turn: one Action, each free action once, and never more than two in all."""

from analyzer.lanes import Mask, inline, nowhere, only, where
from analyzer.lanes.vectors import as_mask, as_number
from analyzer.rules.d6.kernel import state as s
from analyzer.rules.d6.kernel.state import Action, Person

ACTION_USED = 8


@inline
def open_budget(person: Person) -> None:
    person.action_used = person.attacked = person.heavy_fired = person.extra_attack = nowhere()
    for free in range(s.ALWAYS_FREE + 1):
        person.free_used[free] = 0
    for number in range(len(person.taken)):
        person.taken[number] = 0


@inline
def _free(person: Person, action: Action) -> Mask:
    return as_mask(0 if action.free == s.NO_FREE else ~person.free_used[action.free])


@inline
def can_pay(person: Person, action: Action) -> Mask:
    return (_free(person, action) | ~person.action_used) & ~as_mask(person.taken[len(person.taken) - 1])


@inline
def pay(person: Person, action: Action, lanes: Mask) -> None:
    """With the free action where one fits, and otherwise with the Action."""
    person.action_used |= lanes & ~_free(person, action)
    if action.free != s.ALWAYS_FREE:
        person.free_used[action.free] |= as_number(lanes)
    carry = as_number(lanes)
    for number in range(len(person.taken)):
        person.taken[number], carry = person.taken[number] | carry, person.taken[number] & carry


@inline
def put_budget_by(person: Person, lanes: Mask) -> None:
    """A pilot or gunner who took a crew action has only the rest of their turn left for the next step."""
    spent = only(person.action_used, ACTION_USED)
    for taken in person.taken:
        spent += only(as_mask(taken), 1)
    person.spent_early = where(lanes, spent, person.spent_early)


@inline
def take_budget_up(person: Person) -> None:
    person.action_used = person.spent_early >= ACTION_USED
    for number in range(len(person.taken)):
        person.taken[number] = as_number(person.spent_early & (ACTION_USED - 1) > number)
