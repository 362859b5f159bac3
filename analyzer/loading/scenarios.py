"""Reading a scenario from a file, from text or from a table."""

from os import PathLike
from pathlib import Path

from analyzer import files, rules
from analyzer.errors import suggest
from analyzer.scenario.base import Scenario
from analyzer.scenario.fields import find
from analyzer.scenario.problems import Origin, Problem, Raw


def from_table(raw: Raw, name: str = "the scenario", text: str = "", folder: Path = Path()) -> Scenario:
    """`text` is the file that `raw` came from, for line numbers, and `folder` is where its `include` starts."""
    origin = Origin(name, text)
    written = str(raw.get(find("rules", raw) or "", ""))
    game = find(written, rules.names())
    if game is None:
        raise origin.error([Problem(("rules",), f"must name a rule set. {suggest(written, rules.names())}")])
    return rules.model(game).read(raw, origin)


def loads(text: str, name: str = "the scenario", folder: Path = Path()) -> Scenario:
    """A scenario from TOML text."""
    return from_table(files.parse_toml(text, name), name, text, folder)


def load(path: str | PathLike[str]) -> Scenario:
    """A scenario from a TOML file."""
    return loads(files.read_text(Path(path)), str(path), Path(path).parent)
