"""`analyzer odds`: exact chances, with no duels."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

import typer

from analyzer import files
from analyzer.cli import inputs, options, output, terminal
from analyzer.errors import InputError
from analyzer.text import percent

File = Annotated[str | None, typer.Argument(metavar="FILE", help="A scenario, or the name of an example.")]
Pool = Annotated[str | None, typer.Option(metavar="DICE", help="Or a pool of narrative dice, such as ggyyppr.")]
# Rarer amounts are left to --json.
LEAST_SHOWN = 0.0005
IN_A_LINE = 5


def odds(
    file: File = None,
    foe: options.Foe = None,
    pool: Pool = None,
    settings: options.Set = None,
    *,
    outputs: output.Outputs,
) -> None:
    """Give the exact chances of each roll, or of a dice pool."""
    if (file is None) == (pool is None) or (pool is not None and settings):
        raise InputError(
            "Name a scenario, or give a pool, as in `analyzer odds --pool ggyyppr`; --set needs a scenario."
        )
    if file and not foe and re.fullmatch(r"[ygbrpk]+", file, re.IGNORECASE) and not files.names_a_file(file):
        raise InputError(f"{file[:80]}: there is no such file. For a pool of dice, put --pool before it.")
    outputs.check()
    scenario = inputs.scenario(file, foe, settings) if file is not None else None
    from analyzer.simulation.odds import odds_rows, pool_odds

    rows = odds_rows(scenario) if scenario else [pool_odds(pool or "")]
    if outputs.json:
        output.print_json({"odds": rows} if scenario else rows[0], scenario)
    elif scenario:
        terminal.say(f"{scenario.title or file}: exact odds as the fight starts", "bold")
        for row in rows:
            _show(f"{row['who']}: {row['what']}", row)
    else:
        _show(f"The pool {pool}", rows[0])
    outputs.write([_flat(row) for row in rows], rows if scenario else rows[0])


def _flat(row: Mapping[str, Any]) -> dict[str, Any]:
    single = {key: value for key, value in row.items() if not isinstance(value, dict)}
    return single | {f"{key} {n}": p for key, spread in row.items() if key not in single for n, p in spread.items()}


def _text(key: str, value: Any) -> str:
    if isinstance(value, dict):
        cells = [f"{amount:>2}: {percent(chance):<6}" for amount, chance in value.items() if chance >= LEAST_SHOWN]
        return "\n".join(" ".join(cells[start : start + IN_A_LINE]) for start in range(0, len(cells), IN_A_LINE))
    if isinstance(value, float):
        return f"{value:.2f}" if key.startswith("mean") else percent(value, 2)
    return str(value)


def _show(title: str, row: Mapping[str, Any]) -> None:
    terminal.heading(title)
    terminal.table(
        None, [[key.replace("_", " "), _text(key, v)] for key, v in row.items() if key not in ("who", "what")]
    )


COMMANDS = [odds]
