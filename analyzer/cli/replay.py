"""`analyzer replay`: one duel, roll by roll."""

import re
from typing import Annotated

import typer

from analyzer.cli import inputs, options, output, session, terminal
from analyzer.text import printable

Duel = Annotated[str, typer.Option(metavar="I", help="A number from 0, or typical, shortest, longest or deadliest.")]


def _number_or_pick(duel: str) -> int | str:
    """A report prints a duel's number with commas."""
    return int(duel.replace(",", "")) if re.fullmatch(r"-?\d{1,30}(,\d{3}){0,9}", duel) else duel


def replay(
    file: options.File,
    foe: options.Foe = None,
    duel: Duel = "typical",
    seed: options.Seed = 0,
    settings: options.Set = None,
    json: options.Json = False,
) -> None:
    """Tell one duel roll by roll, to check against the rule book."""
    scenario = inputs.scenario(file, foe, settings)
    session.announce_compiling()
    from analyzer.simulation import single

    told = single.replay(scenario, _number_or_pick(duel), seed=seed)
    if json:
        output.print_json({"duel": told.duel, "seed": seed, "events": told.events}, scenario)
        return
    terminal.say(f"{scenario.title or file}: duel {told.duel} of seed {seed}", "bold")
    terminal.say()
    terminal.write(printable(str(told)))


COMMANDS = [replay]
