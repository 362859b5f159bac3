"""What each study promises whatever the crews learn, so a short course is enough."""

import pytest

import analyzer
from analyzer.simulation.learning import coach
from tests.studies.helpers import fleet_of

pytestmark = pytest.mark.usefixtures("hasty_learning")
DUELS = 4_000
FIGHT = analyzer.loads("""
rules = "d6"
[vehicles.red]
resolve = 20
weapons.laser = { damage = "3D" }
crew.ana = { role = "pilot", pc = true, mec = 3, gunnery = 2 }
[vehicles.blue]
resolve = 30
weapons.laser = { damage = "3D" }
""")


@pytest.fixture
def fleet(tmp_path):
    return fleet_of(tmp_path, small="resolve = 8", fair="resolve = 16", huge="resolve = 30").set({"play": "best"})


@pytest.mark.parametrize(
    "study",
    [
        lambda: analyzer.sweep(FIGHT, "red.armor=1,2", duels=DUELS),
        lambda: analyzer.solve(FIGHT, "red.armor=1,2", 0.5, metric="safe_win.red", duels=DUELS),
        lambda: analyzer.compare(FIGHT, {"tough": {"red.armor": 2}}, duels=DUELS),
        lambda: analyzer.readings(FIGHT, duels=DUELS),
    ],
    ids=["sweep", "solve", "compare", "readings"],
)
def test_the_baseline_is_what_run_gives(study):
    found = study().attrs
    assert found["baseline"] == analyzer.run(FIGHT, DUELS)[found["metric"]]


def test_the_risks_of_one_fight_are_what_run_gives():
    frame, result = analyzer.lethality(FIGHT, duels=DUELS), analyzer.run(FIGHT, DUELS)
    assert list(frame["value"]) == [result[metric].value for metric in frame["metric"]]


def test_an_inert_stat_weighs_exactly_nothing():
    rows = analyzer.weights(FIGHT, "win.red", vehicle="red", duels=DUELS).set_index(["path", "step"])
    assert list(rows.loc[("red.crew.ana.kno", 1), ["value", "low", "high", "inert"]]) == [0, 0, 0, True]
    assert rows.loc[("red.armor", 1), "low"] > 0


def test_a_roster_is_the_same_on_any_threads_and_when_remembered(fleet):
    first, again, alone = (
        analyzer.roster(fleet, duels=DUELS, **how) for how in ({"threads": 2}, {}, {"threads": 1, "cache": False})
    )
    assert list(first["ship"]) == ["huge", "fair", "small"]
    assert again.attrs["reused"] == 3
    assert first.attrs["matchups"] == again.attrs["matchups"] == alone.attrs["matchups"]


def test_ctrl_c_while_learning_against_a_later_foe_keeps_the_earlier_ones(fleet, monkeypatch):
    course, foes = coach.course, set()

    def stopped_at_the_second_foe(school, *how):
        foes.update(vehicle.resolve for key, vehicle in school.fights[0].vehicles.items() if key != "red")
        if len(foes) > 1:
            raise KeyboardInterrupt
        return course(school, *how)

    monkeypatch.setattr(coach, "course", stopped_at_the_second_foe)
    found = analyzer.sweep(FIGHT, "red.armor=1", against=fleet, duels=DUELS).attrs
    assert found["interrupted"]
    assert any("the first 1 of the 3 ships" in sentence for sentence in found["findings"])
