"""`analyzer run`: who wins, how long it takes, and who dies."""

from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from analyzer.cli import inputs, options, output, session
from analyzer.errors import InputError, Stopped

if TYPE_CHECKING:
    from analyzer.views.blocks import Block


def _precision(text: str) -> float:
    try:
        return options.number(text)
    except ValueError:
        raise typer.BadParameter(f"{text[:40]} is not a number, such as 0.001 or 0.1%.") from None


Precision = Annotated[
    float | None,
    typer.Option(
        parser=_precision, metavar="P", help="In place of --duels: play until every rate is known to within this."
    ),
]
Everything = Annotated[bool, typer.Option("--all", help="Also show the stat blocks, every reading and every metric.")]
MORE = "--all adds the stat blocks as played, every reading and every metric."


def run(
    fight: inputs.Fight,
    precision: Precision = None,
    everything: Everything = False,
    *,
    play: session.Play,
    outputs: output.Outputs,
) -> None:
    """Play a million duels: who wins, how soon, and who dies."""
    if play.duels is not None and precision is not None:
        raise InputError("Give --duels or --precision, not both.")
    outputs.check()
    scenario = fight.scenario()
    from analyzer.simulation import result
    from analyzer.studies import readings
    from analyzer.studies.tactics import Tactics
    from analyzer.views.changes import ReadingsView
    from analyzer.views.run import RunView
    from analyzer.views.scenarios import leaned_on
    from analyzer.views.tactics import TacticsView

    after: list[Block] = []
    with play.runner() as runner:
        view = RunView(result.run(scenario, runner, play.duels, precision))
        if not outputs.json and not runner.interrupted:
            with suppress(KeyboardInterrupt, Stopped):  # the run itself is whole, and still worth showing
                drilled = Tactics(scenario, by_side=False, duels=max(view.result.duels // 10, 1)).play(runner)
                after += TacticsView(drilled, view.words).briefly() if scenario.learners else ()
                read = readings.beside(view.result, runner)
                after += () if runner.interrupted else ReadingsView(read, view.words._replace(plain=False)).briefly()
    if everything and not outputs.json:
        after += [view.fire(), *leaned_on(view.result.played), *view.every_metric()]
    outputs.deliver(view, scenario, after if everything else [*after, "", MORE])


COMMANDS = [run]
