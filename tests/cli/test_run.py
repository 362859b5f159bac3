import csv
import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from subprocess import PIPE

import pytest

import analyzer
from analyzer.loading.scenarios import from_table
from analyzer.studies import readings
from tests.support import CASES, case, command_in_process

COURIER = CASES / "d6-courier.toml"
QUICK = "--duels", 20_000


def test_the_first_screen_has_the_grade_outcomes_risks_pace_and_three_readings(cli):
    out = cli("run", COURIER, *QUICK).out
    assert out.startswith("Deadly: they win 98%, but someone dies in")
    for part in "never Downed", "at the cost of a life", "Ria dies", "rounds on average":
        assert part in out
    assert len(re.findall(r"^  \w+ = .* ± ", out, re.MULTILINE)) == 3
    assert len(out.splitlines()) <= 36
    assert "Defense 12" not in out


def test_the_readings_shown_are_those_that_move_it_most(cli):
    shown = re.findall(r"^  (\w+) = .* ± ", cli("run", COURIER).out, re.MULTILINE)
    assert shown == [
        path.partition(".")[2] for path in analyzer.readings(case("d6-courier"), duels=20_000).path.unique()[:3]
    ]


def test_all_shows_what_it_leaned_on(cli):
    out = cli("run", COURIER, *QUICK, "--all").out
    for part in "Defense 12", 'half_resolve = "maximum"*', "death.courier.ria":
        assert part in out
    assert "Fates: daring escape, desperate push*" in " ".join(out.split())


def test_json_has_the_grade_and_plays_no_readings(cli, monkeypatch):
    monkeypatch.delattr(readings, "beside")
    assert cli("run", COURIER, *QUICK, "--json").json["grade"] == "deadly"
    assert cli("run", CASES / "d6-first-shot.toml", *QUICK, "--json").json["grade"] is None


def test_json_holds_all_that_repeats_the_run(cli):
    found = cli("run", COURIER, *QUICK, "--seed", 7, "--set", "Courier.Armor=5", "--json").json
    assert (found["duels"], found["seed"], found["version"]) == (20_000, 7, analyzer.__version__)
    assert found["scenario"]["vehicles"]["courier"]["armor"] == 5
    again = analyzer.run(from_table(found["scenario"]), found["duels"], seed=found["seed"])
    assert found["metrics"] == {name: estimate._asdict() for name, estimate in again.estimates.items()}


def test_one_duel_gives_strict_json(cli):
    json.loads(cli("run", COURIER, "--duels", 1, "--json").out, parse_constant=pytest.fail)


def test_csv_is_written_and_never_over_a_file(cli):
    assert cli("run", COURIER, *QUICK, "--csv", "out.csv").status == 0
    with Path("out.csv").open(encoding="utf-8-sig") as file:
        rows = {row["metric"]: float(row["value"]) for row in csv.DictReader(file)}
    assert rows["win.courier"] == analyzer.run(case("d6-courier"), 20_000)["win.courier"].value
    Path("out.csv").write_text("mine")
    refused = cli("run", COURIER, *QUICK, "--csv", "out.csv")
    assert (refused.status, refused.out, Path("out.csv").read_text()) == (2, "", "mine")
    assert cli("run", COURIER, *QUICK, "--csv", "out.csv", "--force").status == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--duels", "0"], "whole number"),
        (["--duels", "many"], "whole number"),
        (["--duels", "5", "--precision", "0.1"], "not both"),
        (["--precision", "2"], "For ±0.1%, give 0.001"),
        (["--threads", "0"], "--threads"),
        (["--set", "courier.armor"], "needs a path and a value"),
        (["--set", "courier.armour=3"], "Did you mean armor?"),
    ],
)
def test_a_bad_flag_gets_a_message_and_status_2(cli, arguments, message):
    ran = cli("run", COURIER, *arguments)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


def test_control_codes_and_markup_in_names_stay_text(cli):
    Path("fight.toml").write_text(COURIER.read_text().replace("A courier", r"\u001b[31m [red]x[/] :smile:"))
    for command in "run", "replay", "odds":
        out = cli(command, "fight.toml").out
        assert r"\x1b[31m [red]x[/] :smile:" in out
        assert "\x1b" not in out


def test_replay_tells_a_duel_by_number_or_by_kind(cli):
    told = cli("replay", COURIER, "--duel", 12, "--json").json
    assert told["events"] == analyzer.replay(case("d6-courier"), 12).events
    assert "dies in a Desperate Push" in cli("replay", COURIER, "--duel", "deadliest").out
    assert "Did you mean typical?" in cli("replay", COURIER, "--duel", "typcial").err
    assert cli("replay", COURIER, "--duel", -1).status == 2


def test_odds_of_a_file_and_of_a_pool(cli):
    assert cli("odds", COURIER, "--json").json["odds"][0]["success"] == pytest.approx(181 / 216)
    assert cli("odds", "--pool", "ggyyppr", "--json").json["success"] == pytest.approx(0.643699, abs=5e-7)
    assert "34.72%" in cli("odds", "--pool", "yr").out
    assert cli("odds").status == cli("odds", "--pool", "xyz").status == 2


@pytest.mark.parametrize("arguments", [["--help"], ["run", COURIER, "--set", "courier.armour=3"]])
def test_help_and_mistakes_import_nothing_heavy(arguments):
    imported = command_in_process(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    names = {line.rpartition("|")[2].strip() for line in imported.splitlines()}
    assert "typer" in names
    assert not names & {"numba", "numpy", "pandas", "matplotlib"}


@pytest.mark.skipif(sys.platform != "linux", reason="it watches the process through /proc")
def test_ctrl_c_reports_the_duels_so_far():
    analyzer.run(case("d6-courier"), 1)
    command = [sys.executable, "-m", "analyzer", "run", COURIER, "--json", "--duels", "1e12", "--threads", "2"]
    # A shell's background jobs ignore Ctrl-C, and pass that on.
    heeding = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with ExitStack() as stack:
        process = stack.enter_context(
            subprocess.Popen(command, stdout=PIPE, stderr=PIPE, text=True, preexec_fn=heeding)
        )
        stack.callback(process.kill)
        while len(list(Path(f"/proc/{process.pid}/task").iterdir())) < 3 and process.poll() is None:
            time.sleep(0.05)
        time.sleep(1.5)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=60)
    found = json.loads(out)
    assert found["interrupted"]
    assert "Stopped early" in err
    assert found["metrics"]["rounds"] == analyzer.run(case("d6-courier"), found["duels"])["rounds"]._asdict()
