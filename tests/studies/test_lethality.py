import pandas as pd
import pytest

import analyzer
from analyzer import InputError
from tests.studies.helpers import COURIER, assert_near, stop_after
from tests.support import case, exact

DUELS = 20_000
PUSH = 10 / 36
# The PC starts Downed and faces exactly one Fate in each fight.
ONE_FATE = """
rules = "d6"
first = "gun"
max_rounds = 1
[vehicles.ship]
resolve = 10
damage_taken = 10
defense = 0
crew.hero = { role = "pilot", pc = true, actions = [] }
[vehicles.gun]
resolve = 10
weapons.cannon = { damage = "0D+50" }
"""


def variant(frame, name, metric):
    (row,) = (row for row in frame.attrs["variants"] if (row["variant"], row["metric"]) == (name, metric))
    return row["value"], row["low"], row["high"]


def test_one_fight_is_what_run_gives():
    frame, result = analyzer.lethality(case("d6-courier"), duels=DUELS), analyzer.run(case("d6-courier"), DUELS)
    assert list(frame[frame["main"]]["subject"]) == ["any PC of courier", "ria (courier)", "bolt (courier)"]
    assert list(frame["value"]) == [result[metric].value for metric in frame["metric"]]
    row = frame.set_index("metric").loc["death.courier.bolt"]
    assert_near(exact("d6-courier")["metrics"]["death.courier.bolt"], row["value"], row["low"], row["high"])


def test_the_curve_knows_that_an_escape_comes_once():
    frame = analyzer.lethality(analyzer.loads(ONE_FATE), encounters=3, duels=DUELS)
    assert frame["value"][0] == 0
    curve = pd.DataFrame(frame.attrs["curve"]).query("party")
    assert list(curve["encounter"]) == [0, 1, 2, 3]
    for row in curve.itertuples():
        assert_near((1 - PUSH) ** max(row.encounter - 1, 0), row.value, row.low, row.high)
    # 52% are alive after three fights and 38% after four, which is past the end of the curve.
    assert [frame.attrs["even_chance"][end] for end in ("low", "fights", "high")] == [4, 4, 4]
    assert "It takes 4 fights to reach an even chance that hero (ship) dies." in frame.attrs["findings"]


def test_policies_force_points_and_yielding_are_always_shown():
    frame = analyzer.lethality(analyzer.loads(ONE_FATE).set({"ship.crew.hero.escape_used": True}), duels=DUELS)
    assert {row["question"] for row in frame.attrs["variants"]} == {
        "Fate policy",
        "Force Points",
        "Yielding and fleeing",
    }
    assert_near(PUSH, *variant(frame, "none", "death.ship.hero"))
    assert_near(PUSH * 10 / 216, *variant(frame, "one each", "death.ship.hero"))


def test_a_campaign_counts_every_encounter(cli, tmp_path):
    (tmp_path / "three.toml").write_text(ONE_FATE + "[campaign]\nrepeat = 3\n")
    found = cli("lethality", "three.toml", "--duels", DUELS, "--json").json
    risks = {row["metric"]: (row["value"], row["low"], row["high"]) for row in found["risks"]}
    assert_near(1 - (1 - PUSH) ** 2, *risks["death.ship.hero"])
    assert risks["escape_spent.ship.hero"][0] == 1
    (pushing,) = (r for r in found["variants"] if (r["variant"], r["metric"]) == ("push only", "death.ship.hero"))
    assert_near(1 - (1 - PUSH) ** 3, pushing["value"], pushing["low"], pushing["high"])
    assert len(found["wins"]) == 3
    assert any("4 fights" in sentence and "starts over" in sentence for sentence in found["findings"])


def test_carrying_damage_over_is_deadlier(cli):
    how = "lethality", COURIER, "--encounters", 2, "--duels", DUELS, "--json"
    fresh, worn = (cli(*how, *carry).json["curve"][2] for carry in ([], ["--carry", "Resolve"]))
    assert worn["high"] < fresh["low"]


def test_a_fight_that_never_kills_has_no_even_chance():
    safe = analyzer.loads(ONE_FATE).set({"ship.armor": 50})
    found = analyzer.lethality(safe, duels=200).attrs
    assert found["even_chance"] == {"fights": None, "low": None, "high": None, "within": 1_000}
    assert any(sentence.startswith("Even after 1,000 fights") for sentence in found["findings"])


def test_ctrl_c_keeps_what_is_done():
    frame = analyzer.lethality(case("d6-courier"), duels=10**8, progress=stop_after(2))
    assert frame.attrs["interrupted"]
    assert frame.attrs["even_chance"] is None
    assert frame["value"][0] == analyzer.run(case("d6-courier"), frame.attrs["duels"])["any_death.courier"].value


def test_mistakes():
    with pytest.raises(InputError, match="pc = true"):
        analyzer.lethality(case("d6-first-shot"))
    with pytest.raises(InputError, match="Did you mean resolve"):
        analyzer.lethality(case("d6-courier"), carry=["resolv"])


def test_a_genesys_ship_risks_the_same_in_each_fight_unless_damage_carries_over():
    scenario = case("genesys-one-shot").set({"drone.crew.brain.pc": True})
    spared = 1 - exact("genesys-one-shot")["metrics"]["out.drone"]
    fresh, worn = (analyzer.lethality(scenario, encounters=3, carry=c, duels=DUELS).attrs for c in ([], ["hull"]))
    row = fresh["curve"][3]
    assert_near(spared**3, row["value"], row["low"], row["high"])
    assert worn["curve"][3]["high"] < row["low"]


@pytest.mark.parametrize("example", ["campaign-courier", "campaign-starfighter"])
def test_the_examples_are_neither_safe_nor_hopeless(cli, example):
    assert 0.1 < cli("lethality", example, "--duels", 2_000, "--json").json["risks"][0]["value"] < 0.9
