"""`new`, `template`, `schema`, `library` and `import`."""

import json
import os
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

import analyzer
from analyzer import files, rules
from analyzer.loading.library import data_file
from analyzer.loading.schema import json_schema
from analyzer.scenario import describe
from tests.support import CASES, command_in_process

games = pytest.mark.parametrize("game", rules.names())


def text_of(name):
    return Path(name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--rules", "genesys"],
        ["gunship"],
        ["x-wing", "fight.toml", "tie-fighter", "tie-fighter"],
        ["--from", "fleet-d6", "wren", "lancet"],
    ],
)
def test_a_new_file_runs_as_it_is_and_fits_the_schema_that_it_points_to(cli, arguments):
    assert cli("new", *arguments).status == 0
    text = text_of("fight.toml")
    jsonschema.validate(tomllib.loads(text), json.loads(text_of(text.split()[1])))
    scenario = analyzer.load("fight.toml")
    assert describe.warnings(scenario) == []
    assert analyzer.run(scenario, 1000)["stalemate"].value < 0.05
    # What the comments offer must work too.
    offered = re.sub(r"(?m)^# (?=\[vehicles|\w+ = )", "", re.sub(r'(?m)^tier = "ordinary"', "", text))
    assert analyzer.loads(offered).source != scenario.source


@pytest.mark.parametrize("command", [["new", "-o"], ["schema", "-o"], ["import", "fleet-d6", "-o"], ["template"]])
def test_nothing_is_overwritten_unasked(cli, command):
    path = Path("mine.csv" if command == ["template"] else "mine.toml")
    path.write_text("mine")
    ran = cli(*command, path)
    assert (ran.status, "--force" in ran.err, path.read_text()) == (2, True, "mine")
    assert cli(*command, path, "--force").status == 0
    assert text_of(path) != "mine"


def test_import_never_replaces_its_source_and_new_never_a_schema(cli):
    cli("template", "a.csv")
    assert cli("import", "a.csv", "-o", "a.csv", "--force").status == 2
    Path("d6.schema.json").write_text("mine")
    assert (cli("new", "--force").status, text_of("d6.schema.json")) == (0, "mine")


@games
@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_template_imports_and_its_ships_can_be_used(cli, game, ending):
    assert cli("template", f"a.{ending}", "--rules", game).status == 0
    done = cli("import", f"a.{ending}", "-o", "ships.toml", "--json").json
    assert (done["rules"], done["notes"], len(done["vehicles"])) == (game, [], 3)
    vehicles = "".join(f'vehicles.{key}.use = "{key}"\n' for key in done["vehicles"][:2])
    scenario = analyzer.loads(f'rules = "{game}"\ninclude = ["ships.toml"]\n{vehicles}')
    assert scenario.sides == done["vehicles"][:2]
    assert "a library, not a scenario" in cli("run", "ships.toml").err


def test_any_name_survives_an_import_on_a_console_that_is_not_utf8(tmp_path):
    rows = 'Name,Resolve,Weapon,Damage,"x\n[oops]"\n"Зоя ""Mk.2"" \\ #1",5,=A1\x1b[2J,2D,1\n星,6,,,\n'
    (tmp_path / "a.csv").write_text(rows, encoding="utf-8")
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0", "LC_ALL": "C"}
    for command in ["import", "a.csv", "-o", "a.toml"], ["new", "--from", "a.toml"], ["library"]:
        done = command_in_process(*command, cwd=tmp_path, env=ascii_only)
        assert (done.returncode, "\x1b" in done.stdout) == (0, False), done.stderr
    assert [ship.name for ship in analyzer.load(tmp_path / "fight.toml").vehicles.values()] == [
        'Зоя "Mk.2" \\ #1',
        "星",
    ]


def test_library_lists_and_shows(cli):
    assert all(word in cli("library").out for word in ["x-wing", "laser-cannon", "ace-pilot", "Invented", "d6-courier"])
    assert "x-wing" not in cli("library", "d6").out
    assert tomllib.loads(cli("library", "CR90").out)["vehicles"]["cr90"]["hull"] == 50
    assert cli("library", "ace-pilot", "--rules", "d6", "--json").json["entries"][0]["stats"]["mec"] == 5
    assert "Did you mean gunship?" in cli("library", "gunshp").err


@games
def test_the_schema_accepts_every_example_and_finds_mistakes(game):
    validator = jsonschema.Draft7Validator(json_schema(game))
    validator.check_schema(validator.schema)
    for path in [*CASES.glob("*.toml"), *files.shipped("examples").glob("*.toml"), data_file(game, "library.toml")]:
        raw = tomllib.loads(text_of(path))
        if raw.get("rules") == game:
            assert [error.message for error in validator.iter_errors(raw)] == [], path
    for wrong in [
        {"vehicles": {"a": {"armor": 1}}},
        {"vehicles": {"a": {"use": "x", "armour": 1}}},
        {"homebrew": {"actions": {"x": {"success": {"luck": 1}}}}},
        {"homebrew": {"qualities": {"x": {"trigger": "never", "effect": {"damage": 1}}}}},
    ]:
        assert not validator.is_valid(wrong)
