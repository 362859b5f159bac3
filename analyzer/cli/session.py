"""What surrounds any command that plays duels: the notice while compiling, one progress bar, and the cluster."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import TYPE_CHECKING

from analyzer import limits
from analyzer.cli import terminal

if TYPE_CHECKING:
    from rich.progress import Progress

    from analyzer.simulation.runner import Runner

QUIET_SECONDS = 0.7


class _Bar:
    """It appears only once the work has proved long, and only in a terminal."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack, self._due = stack, time.monotonic() + QUIET_SECONDS
        self._bar: Progress | None = None

    def __call__(self, done: int, expected: int) -> None:
        if self._bar is None and time.monotonic() > self._due and terminal.console(stderr=True).is_terminal:
            from rich.progress import Progress

            self._bar = self._stack.enter_context(Progress(console=terminal.console(stderr=True), transient=True))
            self._bar.add_task("Playing (Ctrl-C shows what is done)")
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, total=expected)


@cache
def _announce_compiling() -> None:
    terminal.note("Compiling the rules for this computer. This happens once, and takes several seconds.")


def announce_compiling() -> None:
    from analyzer.lanes import compiling

    compiling.on_compile[:] = [_announce_compiling]


@contextmanager
def playing(seed: int, threads: int | None, scheduler: str | None = None) -> Iterator["Runner"]:
    """Enter it after the input is checked, since it imports numba, and print after leaving it."""
    from analyzer.simulation.runner import Runner

    announce_compiling()
    with ExitStack() as stack:
        executor = None
        if scheduler:
            from analyzer.simulation.cluster import cluster

            executor, workers = stack.enter_context(cluster(scheduler))
            threads = threads or min(workers, limits.THREADS)
        runner = Runner(seed, threads, executor, _Bar(stack))
        yield runner
    if runner.interrupted:
        terminal.note("Stopped early. What follows covers the duels that were done.")
