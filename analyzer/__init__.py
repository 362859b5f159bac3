"""Balance tabletop vehicle combat by playing millions of duels. docs/python.md describes these names."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

__version__ = "1.0.0"

# Each name is imported on first use, so that the command line starts without numba, pandas or matplotlib.
_HOMES = {
    "errors": ["InputError"],
    "text": ["Estimate"],
    "scenario.base": ["Scenario"],
    "loading.scenarios": ["load", "loads", "duel"],
    "loading.campaigns": ["Campaign", "load_campaign", "repeated"],
    "importers.fleets": ["load_fleet"],
    "simulation.result": ["Result", "run"],
    "simulation.single": ["Replay", "duels", "replay"],
    "simulation.odds": ["odds", "pool_odds"],
    "studies.sweep": ["sweep"],
    "studies.solve": ["solve"],
    "studies.weights": ["weights"],
    "studies.compare": ["compare"],
    "studies.actions": ["actions"],
    "studies.search": ["best_actions"],
    "studies.readings": ["readings"],
    "studies.lethality": ["lethality"],
    "studies.roster": ["roster"],
    "studies.check": ["check"],
    "studies.field": ["alone"],
    "charts": ["Chart", "chart", "chart_table"],
    "reporting": ["report"],
    "workbench": ["Workbench"],
}
__all__ = [name for names in _HOMES.values() for name in names]
if not find_spec("ipywidgets"):  # without the `lab` extra, `import *` and `help` must still work
    __all__.remove("Workbench")


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{home}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
