"""What a study hands back, and the words in which it states a result."""

import math
from collections.abc import Callable
from functools import update_wrapper
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, ParamSpec

from analyzer.errors import InputError, listed
from analyzer.text import Estimate, change_text, interval_text, value_text

if TYPE_CHECKING:
    import pandas as pd

P = ParamSpec("P")
Row = dict[str, Any]
UNKNOWN = Estimate(math.nan, math.nan, math.nan)
NO_CHANGE = Estimate(0.0, 0.0, 0.0)


class Rows(list[Row]):
    """A further table in `attrs`. pandas deep-copies `attrs` at every step, which would be slow for a large one."""

    def __deepcopy__(self, memo: Any) -> "Rows":
        return self


class Study(NamedTuple):
    """A study's table, and all else that it found.

    `attrs` always has `study`, `title`, `duels`, `seed`, `interrupted` and `findings`: plain sentences, of which the
    first is the headline. A study of one metric adds `metric`, `label`, `is_share`, `baseline` and `against`.
    """

    rows: list[Row]
    attrs: dict[str, Any]

    def frame(self) -> "pd.DataFrame":
        import pandas as pd

        frame = pd.DataFrame(self.rows)
        frame.attrs.update(self.attrs.items())
        return frame


class Framed(Generic[P]):
    """Makes a study's function give a DataFrame. Its `study` gives the same without importing pandas."""

    def __init__(self, study: Callable[P, Study]) -> None:
        update_wrapper(self, study)
        self.study = study

    def __call__(self, *arguments: P.args, **keywords: P.kwargs) -> "pd.DataFrame":
        return self.study(*arguments, **keywords).frame()


def no_targets(names: list[str]) -> InputError:
    return InputError(
        f"{listed(names, 'and', 5)}: there are no [targets] to check. "
        'Add that table, with a line such as "safe_win.courier" = [0.45, 0.55].'
    )


def change_columns(change: Estimate) -> Row:
    return {"change": change.value, "change_low": change.low, "change_high": change.high}


def level_of(row: Row) -> Estimate:
    return Estimate(row["value"], row["low"], row["high"])


def change_of(row: Row) -> Estimate:
    return Estimate(row["change"], row["change_low"], row["change_high"])


def times(estimate: Estimate, sign: int) -> Estimate:
    return estimate if sign > 0 else Estimate(-estimate.value, -estimate.high, -estimate.low)


def unmoved(change: Estimate) -> bool:
    """Whether nothing changed, in so many duels that any real change is too small to show."""
    return change.value == 0 and change.half_width < 5e-5


def level_cells(level: Estimate, is_share: bool) -> list[str]:
    """For a table: the value, and its interval."""
    return ["-", ""] if math.isnan(level.value) else [value_text(level, is_share), interval_text(level, is_share)]


def change_cell(change: Estimate, is_share: bool) -> str:
    if math.isnan(change.low):
        return "-"
    return "0" if unmoved(change) else change_text(change, is_share)


def size(change: Estimate) -> float:
    """For ranking. What is unknown comes last."""
    return -1 if math.isnan(change.value) else abs(change.value)


def opening(text: str) -> str:
    return text[:1].upper() + text[1:]


class Measure(NamedTuple):
    """The metric that a study goes by."""

    metric: str
    label: str
    kind: str

    @property
    def is_share(self) -> bool:
        return self.kind != "mean"

    def __str__(self) -> str:
        if self.kind != "rate":
            return f"the {'share of' if self.is_share else 'mean'} {self.label}"
        if "." in self.metric:
            return f"the chance that {self.label}"
        return f"the chance that it is {self.label}" if " " in self.label else f"the chance of a {self.label}"

    def level(self, estimate: Estimate) -> str:
        return "unknown" if math.isnan(estimate.value) else value_text(estimate, self.is_share)

    def amount(self, number: float) -> str:
        """The size of a difference."""
        if not self.is_share:
            return f"{abs(number):,.2f}"
        points = abs(number) * 100
        return f"{points:.1f} points" if points >= 0.1 else f"{points:.1g} points"

    def moves(self, change: Estimate, what: str = "it") -> str:
        """A verb phrase for a difference, which claims a direction only if the interval does."""
        if math.isnan(change.low):
            return f"has an unknown effect on {what}"
        if change.clear:
            return f"{'raises' if change.value > 0 else 'lowers'} {what} by {self.amount(change.value)}"
        if unmoved(change):
            return f"leaves {what} as it is"
        return f"moves {what} by no more than {self.amount(max(-change.low, change.high))}"
