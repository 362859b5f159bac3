import pytest

import analyzer
from analyzer import InputError
from tests.studies.helpers import FIRST_SHOT, assert_near, blue_wins
from tests.support import case

FIGHT = case("d6-first-shot")


def test_named_variants():
    fight = analyzer.loads(FIRST_SHOT.read_text() + "[variants.tough]\nblue.armor = 5\n[variants.baseline]\n")
    frame = analyzer.compare(fight, metric="win.blue", duels=50_000)
    rows = frame[frame["metric"] == "win.blue"].set_index("variant")
    assert list(rows.index) == ["(baseline)", "tough", "baseline"]
    assert_near(blue_wins(armor=5) - blue_wins(), *rows.loc["tough", ["change", "change_low", "change_high"]])
    assert rows.loc["baseline", "change"] == 0
    assert frame.attrs["edits"] == {"tough": "blue.armor = 5", "baseline": "nothing"}
    assert frame.attrs["findings"][0].startswith("tough raises the chance that blue wins by")


def test_two_files_are_paired_like_an_edit(cli, tmp_path):
    (tmp_path / "new.toml").write_text(FIRST_SHOT.read_text().replace("resolve = 20", "resolve = 22", 1))
    found = cli("compare", FIRST_SHOT, "new.toml", "--try", "red.resolve=22", "--duels", 5_000, "--json").json
    file, edit = (row for row in found["rows"] if row["metric"] == "win.red" and row["variant"] != "baseline")
    assert file | {"variant": ""} == edit | {"variant": ""}
    assert file["change_low"] > 0


def test_mistakes():
    with pytest.raises(InputError, match="has nothing to compare with"):
        analyzer.compare(FIGHT)
    with pytest.raises(InputError, match=r"has no metric safe_win\.red"):
        analyzer.compare(FIGHT, case("d6-courier"))


def test_readings_rank_those_that_apply_by_their_effect():
    scenario = case("d6-scale")
    frame = analyzer.readings(scenario, duels=20_000)
    assert list(frame["change"].abs()) == sorted(frame["change"].abs(), reverse=True)
    assert "options.scale_order" in set(frame["path"])
    assert "options.burning_stacks" not in set(frame["path"])
    top = frame.iloc[0]
    flipped = analyzer.run(scenario.set({top["path"]: top["to"]}), 20_000)
    assert top["value"] == flipped[frame.attrs["metric"]].value
    assert frame.attrs["findings"][0].startswith("The wording matters")


def test_readings_that_do_not_matter():
    """Every hit that gets through takes out its target, and nobody misses."""
    fight = FIGHT.set({"blue.resolve": 1, "blue.defense": 0, "red.weapons.laser.damage": "0D+50"})
    assert analyzer.readings(fight, duels=5_000).attrs["findings"][0].startswith("No other reading or assumption moves")
