"""Printing for people. All text goes out as it is, never as markup or control codes."""

import sys
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from analyzer.text import printable

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table

    from analyzer.scenario.base import Scenario

# For output that goes to a file or another program.
PIPED_WIDTH = 120


@cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else PIPED_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def say(text: str = "", style: str | None = None) -> None:
    console().print(printable(text), style=style)


def heading(text: str) -> None:
    say()
    say(text, "bold")


def note(text: str) -> None:
    """On standard error, so that it stays out of `--json`."""
    print(printable(text), file=sys.stderr)


def table(headers: Sequence[str] | None, rows: Iterable[Sequence[object]], numbers: Sequence[int] = ()) -> None:
    """`numbers` are the columns to align on the right."""
    from rich.table import Table
    from rich.text import Text

    cells = [[Text(printable(str(cell))) for cell in row] for row in rows]
    grid = Table(box=None, show_header=bool(headers), header_style="dim", padding=(0, 0, 0, 2))
    for number, header in enumerate(headers or [""] * max(map(len, cells), default=0)):
        is_number = number in numbers
        grid.add_column(Text(printable(header)), justify="right" if is_number else "left", overflow="fold")
    for row in cells:
        grid.add_row(*row)
    _print_trimmed(grid)


def _print_trimmed(grid: "Table") -> None:
    with console().capture() as captured:
        console().print(grid)
    print(*(line.rstrip() for line in captured.get().splitlines()), sep="\n")


def warn_about(scenario: "Scenario") -> None:
    from analyzer.scenario import describe

    for warning in describe.warnings(scenario):
        note(f"Warning: {warning}")
