"""From a list with plans to one run of entries, each marked with the plans that it is part of.

Lanes that follow different plans then still take their common actions, such as the attack, together.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from analyzer.engine.choices import OTHERWISE
from analyzer.engine.clauses import Clauses
from analyzer.engine.declared import Plan
from analyzer.scenario.fields import content, fold

T = TypeVar("T")


class Step(NamedTuple):
    entry: Any
    repeat: int  # counts that action within its plan, from 1
    plans: int

    @property
    def key(self) -> tuple[str, int, int]:
        return content(self.entry, "then"), self.repeat, self.plans


def _steps(entries: Sequence[Any], bit: int) -> list[Step]:
    seen: Counter[str] = Counter()
    steps = []
    for entry in entries:
        seen[fold(entry.do)] += 1
        steps.append(Step(entry, seen[fold(entry.do)], bit))
    return steps


def _woven(a: list[Step], b: list[Step]) -> list[Step]:
    """Both, each in its own order."""
    keys = [[(fold(content(step.entry, "then")), step.repeat) for step in steps] for steps in (a, b)]
    woven: list[Step] = []
    for how, i, i_end, j, j_end in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        if how == "equal":
            woven += (x._replace(plans=x.plans | y.plans) for x, y in zip(a[i:i_end], b[j:j_end], strict=True))
        else:
            woven += a[i:i_end] + b[j:j_end]
    return woven


@lru_cache(maxsize=1 << 12)
def _all_woven(planned: tuple[Any, ...], otherwise: tuple[Any, ...]) -> list[Step]:
    steps = _steps(otherwise, OTHERWISE if planned else 0)
    for number, line in enumerate(planned):
        steps = _woven(steps, _steps(line.then, 2 << number))
    return steps


def weave(lines: Sequence[Any], clauses: Clauses) -> tuple[list[Plan], list[Step]]:
    planned = [line for line in lines if getattr(line, "then", None) is not None]
    different: dict[tuple[str, ...], tuple[int, Any]] = {}
    plans: list[Plan] = []
    for line in planned:
        bit, _ = different.setdefault(tuple(map(content, line.then)), (2 << len(different), line))
        if not (line.when and line.when.never and plans):
            plans.append(Plan(when=clauses.when(line.demands()), bit=bit))
    return plans, _all_woven(tuple(line for _, line in different.values()), tuple(lines[len(planned) :]))


@lru_cache(maxsize=1 << 12)
def _shelf(*key: Hashable) -> list[Any]:
    return []


def packed_once(steps: Sequence[Step], setting: Hashable, packer: Callable[[], T]) -> T:
    """Learning packs the same few lists thousands of times. `setting` is all else that their records depend on."""
    shelf: list[T] = _shelf(setting, *(step.key for step in steps))
    if not shelf:
        shelf.append(packer())
    return shelf[0]
