"""The `analyzer` command. Each module here lists its `COMMANDS`, and imports numba or pandas only inside them."""

import atexit
import gc
import os
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from analyzer import __version__
from analyzer.cli.options import with_groups_spread
from analyzer.cli.process import BAD_INPUT, INTERRUPTED, guarded
from analyzer.errors import InputError, Setting, Stopped
from analyzer.text import printable

# As a newcomer needs them: a first answer, the studies, and then other sources of ships.
ORDER = [
    *("app", "new", "run", "tactics", "replay", "odds", "lethality", "report"),
    *("sweep", "solve", "weights", "compare", "actions", "readings", "roster", "check"),
    *("build", "prices", "protection"),
    *("library", "template", "import", "schema", "lab"),
]
# The settings whose flag is not simply their name in Python.
FLAGS = {"overwrite": "force", "source": "from", "variants": "try"}


def flag(setting: Setting) -> str:
    """A setting as it is typed on the command line."""
    word = f"--{FLAGS.get(setting.name, setting.name).replace('_', '-')}"
    return f"{word} {setting.value}" if isinstance(setting.value, str) else word


def _show_version(wanted: bool) -> None:
    if wanted:
        print(__version__)
        raise typer.Exit


def _analyzer(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Balance tabletop vehicle combat by playing millions of duels.

    Start with `analyzer app`, or with `analyzer new fight.toml` and then `analyzer run fight.toml`.
    """


def application(wanted: str = "") -> typer.Typer:
    """If a module has the `wanted` command's name, no other is read."""
    app = typer.Typer(
        callback=_analyzer,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
    )
    modules = [module.name for module in pkgutil.iter_modules(__path__)]
    commands = {}
    for module in sorted(modules, key=lambda name: name != wanted):
        for command in getattr(import_module(f"{__name__}.{module}"), "COMMANDS", ()):
            commands[command.__name__.rstrip("_")] = command
        if wanted in commands:
            break
    for name in sorted(commands, key=ORDER.index):
        command = commands[name]
        app.command(name, short_help=command.__doc__.partition("\n")[0])(with_groups_spread(command))
    return app


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:
        arguments = sys.argv[1:]
        # Nearly all objects last as long as the process, and looking them over took a sixth of a short run.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
    # Nothing here multiplies large matrices, and numpy's idle BLAS threads would spin on the cores that duels need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with guarded():
        try:
            application(arguments[0] if arguments else "")(arguments, prog_name="analyzer")
        except InputError as error:
            print(printable(error.told(flag)), file=sys.stderr)
            sys.exit(BAD_INPUT)
        except (KeyboardInterrupt, Stopped):
            sys.exit(INTERRUPTED)
