"""Every command and function, on a small input and a large one."""

import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import analyzer
from analyzer.files import example_or_path
from analyzer.importers.writing import scenario_text
from analyzer.lanes.compiling import Kernel
from benchmarks import invented
from benchmarks.timing import GAMES, SIMPLE, YARDSTICK, best, command, seconds, show, yardstick

HEALTH = {"d6": "resolve", "genesys": "hull"}


def _over_kernel_time(job) -> float:
    spent, call = [], Kernel.__call__

    def timed(*arguments):
        began = time.thread_time()
        call(*arguments)
        spent.append(time.thread_time() - began)

    with patch.object(Kernel, "__call__", timed):
        return seconds(job) / sum(spent)


def study_overheads() -> None:
    """studies over their duels alone, under simple play"""
    for game in GAMES:
        fight = yardstick(game)
        sweep = partial(analyzer.sweep, fight, {f"{s}.{HEALTH[game]}": range(25, 35) for s in "ab"}, duels=200_000)
        swept, run = best(sweep, lambda fight=fight: analyzer.run(fight, 20_000_000).metrics, tries=2)
        show(f"{game}: 100 points of 200,000 over one run", swept / run, "at most 1.3")
        file, vary = YARDSTICK / f"{game}.toml", [f"--vary={side}.{HEALTH[game]}=25..34" for side in "ab"]
        commands = (
            command("sweep", file, *vary, "--duels=200000", "--json", SIMPLE),
            command("run", file, "--duels=2e7", "--json", SIMPLE),
        )
        swept, run = best(*commands, tries=3)
        show(f"{game}: the same, as whole commands", swept / run, "at most 1.3")
        fleet = analyzer.load_fleet(invented.fleet(game, 50, "simple"))
        roster = partial(analyzer.roster, fleet, duels=20_000, threads=1, cache=False)
        show(
            f"{game}: a 50-ship roster over its kernel time",
            min(_over_kernel_time(roster) for _ in range(2)),
            "at most 1.5",
        )


def workbench() -> None:
    """the answer to a slider, with 200,000 duels, over a warm default `run` of the same fight"""
    for name, path in ("d6-courier", "courier.armor"), ("d6-capital", "cruiser.armor"):
        bench = analyzer.Workbench(name)
        bench.wait()

        def move(bench=bench, slider=bench.sliders[path]):
            slider.index += 1
            bench.wait()

        moved, run = best(move, command("run", name), tries=3)
        show(name, moved / run, "at most 0.2", f"{moved:.2f} s against {run:.2f} s")


def _features(name: str, ship: str) -> dict[str, tuple[list[object], object]]:
    fight, vary = analyzer.load(name), f"{ship}.armor"
    targeted = fight.set({"targets": {"rounds": [0, 50]}})
    Path(f"{name}-targets.toml").write_text(scenario_text(targeted))
    target = f"win.{fight.our_side}"
    return {
        "run": ([name], partial(analyzer.run, fight)),
        "replay": ([name], partial(analyzer.replay, fight)),
        "odds": ([name], partial(analyzer.odds, fight)),
        "sweep": ([name, "--vary", f"{vary}=0..9"], partial(analyzer.sweep, fight, {vary: range(10)})),
        "solve": (
            [name, "--vary", f"{vary}=0..9", "--target", f"{target}=0.5"],
            partial(analyzer.solve, fight, {vary: range(10)}, 0.5, metric=target),
        ),
        "tactics": ([name], partial(analyzer.tactics, fight)),
        "weights": ([name], partial(analyzer.weights, fight)),
        "compare": ([name], partial(analyzer.compare, fight)),
        "actions": ([name], partial(analyzer.actions, fight)),
        "readings": ([name], partial(analyzer.readings, fight)),
        "check": ([f"{name}-targets.toml"], partial(analyzer.check, targeted)),
        "report": ([name, "-o", "r.html", "--force"], partial(analyzer.report, fight, "r.html", overwrite=True)),
    }


def every_feature() -> None:
    """once tactics are remembered: the command over a `run` of a yardstick, and in brackets the function alone"""
    fleets = {ships: invented.fleet("d6", ships) for ships in (10, 100)}
    Path("long.toml").write_text('[campaign]\nrepeat = 20\nencounters = ["courier.toml"]')
    Path("courier.toml").write_text(example_or_path("d6-courier").read_text())
    jobs = {
        f"{feature} {name}": ([feature, *arguments], function)
        for name, ship in {"d6-courier": "courier", "d6-capital": "cruiser", "genesys-bombers": "corvette"}.items()
        for feature, (arguments, function) in _features(name, ship).items()
    }
    for name in "d6-courier", "genesys-starter", "long.toml":
        subject = analyzer.load_campaign(name) if name == "long.toml" else analyzer.load(name)
        jobs[f"lethality {name.replace('long.toml', 'of 20 encounters')}"] = (
            ["lethality", name],
            partial(analyzer.lethality, subject),
        )
    for ships, path in fleets.items():
        jobs[f"roster of {ships} ships"] = (
            ["roster", path, "--no-cache"],
            partial(analyzer.roster, analyzer.load_fleet(path), cache=False),
        )
        jobs[f"import of {ships} ships"] = (
            ["import", path, "-o", "i.toml", "--force"],
            partial(analyzer.load_fleet, path),
        )
    for what, (arguments, function) in jobs.items():
        whole, alone, run = best(command(*arguments), function, command("run", YARDSTICK / "d6.toml"), tries=2)
        target = "at most 10" if what == "report d6-courier" else ""
        show(what, whole / run, target, f"{whole:.2f} s ({alone:.2f} s)")
