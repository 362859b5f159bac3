"""What went into a report, as stat blocks and as TOML, and how to make it again."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import Any

from analyzer import __version__
from analyzer.reporting.budget import Player
from analyzer.reporting.page import Block, Card, Code, Folded, Section, Table
from analyzer.scenario import describe
from analyzer.scenario.base import Scenario
from analyzer.studies.grid import written

GAMES = {"d6": "d6", "genesys": "Genesys"}
MOST_CARDS, MOST_LINES = 6, 40


def game_of(rules: str) -> str:
    return f"{GAMES.get(rules, rules)} rules"


def file_name(name: str) -> str:
    """A report is for posting, so it does not say which folder a file was in."""
    return PurePath(name).name if PurePath(name).is_absolute() or PurePath(name).suffix else name


def title_of(scenario: Scenario) -> str:
    return scenario.title or " against ".join(scenario.sides[:4]) + " and others" * (len(scenario.sides) > 4)


def card(scenario: Scenario, key: str, title: str = "") -> Card:
    lines = scenario.stat_block(key)
    if len(lines) > MOST_LINES:
        lines = [*lines[:MOST_LINES], ("…", f"and {len(lines) - MOST_LINES:,} more weapons and people")]
    return Card(title or describe.heading(scenario, key), lines)


def cards(found: Sequence[Card]) -> list[Block]:
    rest = found[MOST_CARDS:]
    return [*found[:MOST_CARDS], *([Folded(f"The other {len(rest):,}", rest)] if rest else [])]


def answer(value: Any) -> str:
    """A ruling is worded as a statement, which may well be false."""
    return ("yes" if value else "no") if isinstance(value, bool) else written(value)


def assumptions(scenarios: Sequence[Scenario], more: Sequence[Block] = ()) -> Section:
    rows = [
        (
            f"{ruling.text} ({ruling.path.removeprefix('options.')})",
            answer(ruling.value) + describe.DEFAULT * (not ruling.given),
            ruling.kind,
        )
        for scenario in scenarios
        for ruling in describe.rulings(scenario)
    ]
    blocks: list[Block] = [
        "Everyone follows the list of actions in their stat block, turn after turn. Real players adapt, bargain and "
        "run away, so read these numbers as a comparison of designs, and not as a forecast of your table.",
        *more,
    ]
    if rows:
        told = "A reading is one way to take an unclear rule, and what is assumed fills a gap in the rules."
        table = Table(["Ruling", "Here", "Kind"], list(dict.fromkeys(rows)))
        blocks += [f"{told} The name in brackets is its option. {describe.DEFAULT_NOTE}", table]
    return Section("Assumptions", blocks)


def reproduction(player: Player, arguments: Sequence[str], texts: Mapping[str, str]) -> Section:
    """`texts` are the files that the `arguments` name."""
    words = [*arguments, "--seed", str(player.runner.seed), *(["--duels", str(player.duels)] if player.duels else [])]
    save = f"Save {'this file' if len(texts) == 1 else 'these files in one folder'}, and run the command."
    return Section(
        "Reproduce it",
        [
            f"{save} With version {__version__} and seed {player.runner.seed}, it rolls the same dice.",
            Code(f"analyzer report {shlex.join(words)} -o report.html", "sh"),
            *(Folded(name, [Code(text, "toml")]) for name, text in texts.items()),
        ],
    )
