"""The cache of compiled rules, and other processors, each through the real command."""

import json
import os
import shutil

import pytest

import analyzer
from analyzer.lanes.vectors import FEATURES
from tests.support import CASES, ROOT, case, command_in_process


def run(name, folder, *more, **environment):
    arguments = "run", CASES / f"{name}.toml", "--json", "--duels", 20_000, *more
    done = command_in_process(*arguments, cwd=folder, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)["metrics"], "Compiling" in done.stderr


def test_it_compiles_once_in_a_read_only_package_and_again_after_an_edit(tmp_path):
    package = shutil.copytree(ROOT / "analyzer", tmp_path / "analyzer", ignore=shutil.ignore_patterns("__pycache__"))
    # Permissions do not stop root, but a file in the way of each cache folder stops anyone.
    for folder in [package, *(path for path in package.rglob("*") if path.is_dir())]:
        (folder / "__pycache__").touch()
    home = {"XDG_CACHE_HOME": str(tmp_path / "cache"), "HOME": str(tmp_path), "NUMBA_CACHE_DIR": ""}
    before, compiled = run("d6-courier", tmp_path, **home)
    assert compiled
    assert not run("d6-scale", tmp_path, "--set", "options.initiative=rolled", **home)[1]

    rule = package / "rules" / "d6" / "kernel" / "to_hit.py"
    rule.write_text(rule.read_text().replace("total >= defense", "total > defense"))
    after, compiled = run("d6-courier", tmp_path, **home)
    assert compiled
    assert after["hit_rate.courier"]["high"] < before["hit_rate.courier"]["low"]


@pytest.mark.parametrize(("name", "features"), [("d6-scale", ""), ("genesys-corvette", "+avx2")])
def test_a_processor_with_narrower_vectors_gives_the_same_bits(name, features, tmp_path):
    if features not in FEATURES:
        pytest.skip(f"this processor lacks {features}")
    plain = {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": features, "NUMBA_CACHE_DIR": str(tmp_path)}
    here = analyzer.run(case(name), 20_000).estimates
    assert run(name, tmp_path, **plain)[0] == {metric: estimate._asdict() for metric, estimate in here.items()}
