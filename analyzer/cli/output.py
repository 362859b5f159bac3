"""Output for programs and spreadsheets: `--json` and `--csv`."""

import csv
import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer import __version__, files
from analyzer.errors import InputError
from analyzer.text import Estimate, spreadsheet_text

if TYPE_CHECKING:
    from analyzer.scenario.base import Scenario


def check_outputs(force: bool, *paths: Path | None) -> None:
    """Refuse a taken name before any duel is played."""
    named = [path for path in paths if path]
    if len(set(named)) < len(named):
        raise InputError(f"{named[0]}: is named for two outputs. Give each its own file.")
    for path in named:
        files.check_free(path, force)


def _plain(value: Any) -> Any:
    if isinstance(value, Estimate):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if hasattr(value, "item"):  # one of numpy's numbers
        value = value.item()
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(content: Mapping[str, Any], scenario: "Scenario | None" = None) -> None:
    """With the version and the scenario that it came from. What is not a number becomes null."""
    source = {"scenario": scenario.source} if scenario else {}
    print(json.dumps(_plain({**content, "version": __version__, **source}), indent=2))


def write_csv(path: Path | None, rows: Sequence[Mapping[str, Any]], force: bool) -> None:
    """Does nothing without a path. The byte-order mark tells Excel that it is UTF-8."""
    if path is None:
        return
    columns = list(dict.fromkeys(key for row in rows for key in row))
    with files.writing(path, force) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(map(spreadsheet_text, columns))
        writer.writerows([spreadsheet_text(_plain(row.get(column))) for column in columns] for row in rows)


def write_chart(path: Path | None, subject: Any, force: bool) -> None:
    """Does nothing without a path."""
    if path:
        from analyzer.charts import chart

        chart(subject).save(path, force)
