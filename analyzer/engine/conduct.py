"""What a rule set says about the choices that its crews have, so that tactics can be learned for it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

Changes = dict[str, Any]


class Sign(NamedTuple):
    """A fact of the language of conditions that may be worth heeding, with the amounts at which to tell it apart."""

    fact: str
    cuts: Sequence[int | str] = ()  # none for a fact that only holds or does not

    def clauses(self) -> Iterator[tuple[str, str]]:
        """For each cut: that it is reached, and that it is not."""
        if not self.cuts:
            whose = next((word for word in ("target ", "pilot ", "gunner ") if self.fact.startswith(word)), "")
            fact = self.fact.removeprefix(whose)
            yield self.fact, whose + (f"has no {fact[4:]}" if fact.startswith("has ") else f"not {fact}")
        for cut in self.cuts:
            yield f"{self.fact} at least {cut}", f"{self.fact} below {cut}"


class Habit(NamedTuple):
    """A choice that lasts the whole fight: a key of a vehicle, or of one of its people, and values to try."""

    path: str  # from the vehicle's key on
    values: Sequence[Any]
    against_it: bool = False  # its enemies make the choice
    moves: bool = False  # it changes where the fight is fought, and so what other habits are worth
    shapes_lists: bool = False  # and even what the best lists are


class Conduct(NamedTuple):
    """Each takes the scenario and a vehicle's key. Lists of actions are as TOML would hold them."""

    plans: Callable[[Any, str, str], list[list[Any]]]  # for a person: whole turns, their usual one first
    signs: Callable[[Any, str, str], list[Sign]]  # for a person, the most telling first
    habits: Callable[[Any, str], Iterator[Habit]]
    rules_of_thumb: Callable[[Any, str], Changes]  # those that depend on the foe
    toil: float  # roughly how long a turn takes to play, where a d6 one takes 1
    moves: tuple[str, ...] = ()  # the actions that do nothing but move
    side_habits: Callable[[Any, str], Iterator[Habit]] | None = None  # by side, with whole paths
