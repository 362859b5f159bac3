"""What a crew has to do without: an action, or waiting."""

from collections.abc import Collection, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

from analyzer.scenario.fields import fold
from analyzer.scenario.parts import action_in

ATTACK = "attack"


def name_of(entry: Any) -> str:
    """In the form in which names match."""
    return fold(action_in(entry))


def is_plan(line: Any) -> bool:
    return isinstance(line, dict) and "then" in line


class Waiting(IntEnum):
    """How freely someone with a weapon goes without an attack."""

    NEVER, WHILE_OTHERS_FIRE, AT_WILL = range(3)


def is_waiting(plan: Sequence[Any], usual: Sequence[Any]) -> bool:
    """Whether it goes without the attack of the usual plan."""
    return ATTACK in map(name_of, usual) and ATTACK not in map(name_of, plan)


def without(lines: Sequence[Any], actions: Collection[str]) -> list[Any]:
    """A list as TOML holds it, less these actions, and less any last plans that are then what is done anyway."""
    usual = [line for line in lines if not is_plan(line) and name_of(line) not in actions]
    plans = [line | {"then": without(line["then"], actions)} for line in lines if is_plan(line)]
    while plans and plans[-1]["then"] == usual:
        plans.pop()
    return [*plans, *usual]


class Ban(NamedTuple):
    """Nobody aboard takes the action or, with `after_attack`, takes it later in a turn than their attack."""

    vehicle: str
    action: str
    after_attack: bool = False

    def obeyed(self, lines: Sequence[Any]) -> list[Any]:
        """A list as TOML holds it, with the action struck out, or moved in front of the attack."""
        if not self.after_attack:
            return without(lines, [fold(self.action)])
        lines = [line | {"then": self.obeyed(line["then"])} if is_plan(line) else line for line in lines]
        names, name = [name_of(line) for line in lines], fold(self.action)
        first = names.index(ATTACK) if ATTACK in names else len(lines)
        return lines[:first] + sorted(lines[first:], key=lambda line: name_of(line) != name)
