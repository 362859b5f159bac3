"""Printing for people. All text goes out as it is, never as markup or control codes."""

import os
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from analyzer.text import printable

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

# For output that goes to a file or another program.
PIPED_WIDTH = 120
INDENT, WIDEST_LABEL = 2, 28


@cache
def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    width = None if (sys.stderr if stderr else sys.stdout).isatty() else PIPED_WIDTH
    return Console(stderr=stderr, width=width, markup=False, emoji=False, highlight=False)


def write(text: str) -> None:
    """Lines just as they are. If their reader has left, as `head` does, the command still finishes its work."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _render(content: "RenderableType", style: str | None = None) -> None:
    with console().capture() as captured:
        console().print(content, style=style)
    write("\n".join(line.rstrip() for line in captured.get().splitlines()))


def say(text: str = "", style: str | None = None) -> None:
    _render(printable(text), style)


def quoted(path: object) -> str:
    """For a command that the user is told to type. Double quotes work in every shell."""
    return f'"{path}"' if " " in str(path) else str(path)


def heading(text: str) -> None:
    say()
    say(text, "bold")


def aside(text: str) -> None:
    """A sentence that belongs to the table above or below it."""
    table(None, [[text]])


def note(text: str) -> None:
    """On standard error, so that it stays out of `--json`."""
    print(printable(text), file=sys.stderr)


def table(headers: Sequence[str] | None, rows: Iterable[Sequence[object]], numbers: Sequence[int] = ()) -> None:
    """`numbers` are the columns to align on the right."""
    from rich.table import Table
    from rich.text import Text

    cells = [[Text(printable(str(cell))) for cell in row] for row in rows]
    grid = Table(box=None, show_header=bool(headers), header_style="dim", padding=(0, 0, 0, INDENT))
    for number, header in enumerate(headers or [""] * max(map(len, cells), default=0)):
        is_number = number in numbers
        grid.add_column(Text(printable(header)), justify="right" if is_number else "left", overflow="fold")
    for row in cells:
        grid.add_row(*row)
    _render(grid)


def _width(column: Sequence[object]) -> int:
    """A header, which comes first, may be broken between its words."""
    return INDENT + max(len(str(cell)) for cell in [*str(column[0]).split(), *column[1:]])


def fits(headers: Sequence[str], rows: Sequence[Sequence[object]]) -> bool:
    """Whether this table can be printed with no cell broken over lines."""
    return sum(map(_width, zip(headers, *rows, strict=True))) <= console().width


def matrix(corner: str, cells: Iterable[tuple[str, str, str]]) -> None:
    """From each cell's line, column and number. Columns that do not fit go on in a further table."""
    lines: dict[str, dict[str, str]] = {}
    columns: dict[str, None] = {}
    for line, column, text in cells:
        lines.setdefault(line, {})[column] = text
        columns[column] = None
    if not lines:
        return
    room = console().width - min(_width([corner, *lines]), WIDEST_LABEL)
    widest = max(_width([column, *(own.get(column, "") for own in lines.values())]) for column in columns)
    at_once = max(room // widest, 1)
    for start in range(0, len(columns), at_once):
        some = list(columns)[start : start + at_once]
        if start:
            say()
        rows = [[line, *(own.get(column, "") for column in some)] for line, own in lines.items()]
        table([corner, *some], rows, numbers=range(1, len(some) + 1))
