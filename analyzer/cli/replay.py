"""`analyzer replay`: one duel, roll by roll."""

import re
from typing import Annotated

import typer

from analyzer.cli import options, output, session, terminal
from analyzer.text import printable

Duel = Annotated[str, typer.Option(metavar="I", help="A number from 0, or typical, shortest, longest or deadliest.")]


def replay(
    file: options.File,
    foe: options.Foe = None,
    duel: Duel = "typical",
    seed: options.Seed = 0,
    settings: options.Set = None,
    json: options.Json = False,
) -> None:
    """Tell one duel roll by roll, to check against the rule book."""
    scenario = options.scenario_from(file, settings, foe)
    terminal.warn_about(scenario)
    session.announce_compiling()
    from analyzer.simulation import single

    told = single.replay(scenario, int(duel) if re.fullmatch(r"-?\d{1,30}", duel) else duel, seed=seed)
    if json:
        output.print_json({"duel": told.duel, "seed": seed, "events": told.events}, scenario)
        return
    terminal.say(f"{scenario.title or file}: duel {told.duel} of seed {seed}", "bold")
    terminal.say()
    print(printable(str(told)))


COMMANDS = [replay]
