"""Best play: how near it comes to perfect play, and what it never depends on."""

import json

import numpy as np
import pytest

import analyzer
from analyzer.scenario import describe
from analyzer.simulation.learning.bans import Ban
from analyzer.simulation.learning.coach import simply_played
from analyzer.simulation.learning.course import Learned
from analyzer.simulation.learning.lists import Evidence, Policy, Rule
from analyzer.simulation.learning.playoff import Playoff
from analyzer.simulation.runner import Runner
from analyzer.studies import readings
from analyzer.views.orders import actions_text
from tests.support import CASES, ROOT

PLAY = sorted((CASES / "play").glob("*.toml"))
TWO_POINTS = 0.02
DUELS = 400_000


def small():
    return analyzer.load(CASES / "play" / "d6-one-1.toml")


def learned_afresh(scenario, folder, monkeypatch, **how):
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder))
    return Runner(**how).coach.tactics(scenario)


@pytest.mark.parametrize("path", PLAY, ids=lambda path: path.stem)
def test_within_two_points_of_perfect_play(path):
    """The lead is win.a less win.b, so a point of either moves it by two."""
    result, perfect = analyzer.run(analyzer.load(path), DUELS), json.loads(path.with_suffix(".json").read_text())
    assert result["win.a"].value - result["win.b"].value == pytest.approx(perfect["lead"], abs=2 * TWO_POINTS)


def test_seed_and_threads_do_not_change_tactics(tmp_path, monkeypatch):
    one = learned_afresh(small(), tmp_path / "one", monkeypatch, seed=1, threads=1)
    assert one
    assert one == learned_afresh(small(), tmp_path / "two", monkeypatch, seed=2, threads=2)


def test_tactics_are_remembered_whatever_the_names_and_title():
    Runner().coach.tactics(small())
    practised = []
    renamed = small().set({"title": "Another", f"{next(iter(small().vehicles))}.name": "Kestrel"})
    assert Runner(progress=lambda *bar: practised.append(bar)).coach.tactics(renamed)
    assert not practised


def test_learning_shows_progress_and_can_be_stopped(tmp_path, monkeypatch):
    def press_ctrl_c(done, expected):
        assert 0 < done <= expected
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        learned_afresh(small(), tmp_path, monkeypatch, progress=press_ctrl_c)


def test_what_is_written_is_played_as_written():
    fight = analyzer.load(ROOT / "scenarios" / "genesys-dogfight.toml")
    first, second = fight.vehicles
    fight = fight.set({f"{first}.crew.{person}.actions": ["attack"] for person in fight.vehicles[first].crew})
    assert not [path for path in Runner().coach.tactics(fight) if f".{first}." in path]
    assert not Runner().coach.tactics(fight.set({f"{second}.play": "simple"}))
    assert not Runner().coach.tactics(fight.set({"play": "simple"}))


@pytest.mark.parametrize("name", ["d6-escort", "d6-hold-out", "genesys-dogfight", "genesys-jump"])
def test_the_written_out_fight_gives_the_very_same_metrics(cli, name):
    file = ROOT / "scenarios" / f"{name}.toml"
    assert cli("tactics", file, "-o", "out.toml", "--duels", 1000).status == 0
    written = analyzer.load("out.toml")
    assert all(person.actions is not None for vehicle in written.vehicles.values() for person in vehicle.crew.values())
    before, after = (cli("run", one, "--duels", 3000, "--json").json for one in (file, "out.toml"))
    assert before["metrics"] == after["metrics"]
    assert before["warnings"] == after["warnings"]
    assert cli("tactics", file, "-o", "out.toml").status == 2


def test_run_shows_the_tactics_and_what_they_are_worth(cli):
    out = " ".join(cli("run", PLAY[2], "--duels", 20_000).out.split())
    assert "under best play" in out
    assert "under simple play" in out
    assert "Otherwise" in out


def test_the_set_of_tactics_writes_them_out():
    found = analyzer.tactics(small(), duels=1000)
    assert "learned" in set(found["source"])
    written = small().set(found.attrs["set"])
    assert analyzer.run(written, 2000).estimates == analyzer.run(small(), 2000).estimates


def test_a_variant_comes_within_two_points_of_its_own_run():
    fight, key = small(), next(iter(small().vehicles))
    armors = [0, fight.get(f"{key}.armor") + 1, fight.get(f"{key}.armor") + 6]
    swept = analyzer.sweep(fight, {f"{key}.armor": armors}, metric=f"win.{key}", duels=DUELS)
    alone = [analyzer.run(fight.set({f"{key}.armor": armor}), DUELS)[f"win.{key}"].value for armor in armors]
    assert list(swept["value"]) == pytest.approx(alone, abs=TWO_POINTS)


def test_a_homebrew_action_is_taken_unasked_only_if_it_helps():
    fight = analyzer.loads("""
        rules = "d6"
        homebrew.actions.plate = { role = "crew", success = { armor = 20, until = "next turn" } }
        homebrew.actions.vent = { role = "crew", success = { armor = -2, until = "next turn" } }
        vehicles.red = { resolve = 20, weapons.gun.damage = "4D", crew = { a.use = "ace-pilot", b.role = "crew" } }
        vehicles.blue = { resolve = 40, tier = "ace", weapons.gun.damage = "4D" }
    """)
    assert not describe.warnings(fight)
    played = Runner().coach.played(fight)
    assert played.seat("red", "b").does("plate")
    assert not played.seat("red", "b").does("vent")
    assert (
        analyzer.run(fight, 5000)["lost.red"].value
        < analyzer.run(fight.set({"play": "simple"}), 5000)["lost.red"].value / 2
    )


def test_carried_tactics_are_only_for_those_who_learn():
    learned = Runner().coach.tactics(small())
    simple = small().set({"play": "simple"})
    assert simply_played(simple, learned).source == simply_played(simple).source


def evidence(gains, noise=1):
    """Four situations, by two facts that each hold or do not."""
    holds = np.array([[a, not a, b, not b] for a in (True, False) for b in (True, False)])
    return Evidence(np.array([[0, gain] for gain in gains], float), np.full(4, float(noise)), holds, price=10)


def test_a_list_gets_the_shortest_line_that_explains_the_gain():
    assert evidence([100, 100, -100, -100]).improved(Policy(), False) == Policy((Rule((0,), 1),))
    assert evidence([-100, 100, -100, -100]).improved(Policy(), False) == Policy((Rule((0, 3), 1),))
    assert evidence([100, 100, 100, 100]).improved(Policy(), False) == Policy((), 1)


def test_a_line_must_earn_its_place():
    assert evidence([4, 4, -100, -100]).improved(Policy(), False) == Policy()
    assert evidence([100, 100, -100, -100], noise=10_000).improved(Policy(), False) == Policy()


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ("pilot aiming", "the pilot is aiming"),
        ("target not defending and health below 25%", "the target is not defending and your health is below 25%"),
        ("has no adjust deflectors", "adjust deflectors is not in effect"),
        ("not target armor at least 4", "the target's armor is below 4"),
        ("round below 2 or range at least long", "it is the first round, or the range is at least long"),
    ],
)
def test_a_list_in_words(when, words):
    lines = [{"when": when, "then": ["aim", "attack"]}, "defend"]
    assert actions_text(lines, small()) == f"When {words}: aim, then attack. Otherwise defend."


def test_a_long_ending_that_all_plans_share_is_told_once():
    ending = ["extinguish", "jury-rig", "adjust deflectors"]
    text = actions_text([{"when": "pilot aiming", "then": ["divert power", *ending]}, *ending], small())
    start = "When the pilot is aiming: divert power. Otherwise go on."
    assert text == f"{start} After that, extinguish, then jury-rig, then adjust deflectors."


def test_a_play_off_keeps_the_pair_that_leaves_least_to_gain():
    """b's last answer beats a's last, but a's first tactics meet either of b's."""
    first, last = ({"vehicles.a.target": way, "vehicles.b.target": way} for way in ("first", "weakest"))
    chances = {
        ("first", "first"): 0.5,
        ("first", "weakest"): 0.55,
        ("weakest", "first"): 0.45,
        ("weakest", "weakest"): 0,
    }

    def scores(tactics):
        chance = chances[tactics["vehicles.a.target"], tactics["vehicles.b.target"]]
        return np.array([chance, 1 - chance])

    for history in (first, last), (last, first):
        playoff = Playoff(small(), scores)
        for tactics in history:
            playoff.enter(tactics)
        assert playoff.steadiest() == first
        assert playoff.left_to_gain(last) == {"a": 0.55, "b": 0}


def library_duel(a, b, **changes):
    return analyzer.loads(f'rules = "d6"\nvehicles.a.use = "{a}"\nvehicles.b.use = "{b}"').set(changes)


def test_a_stand_off_is_not_left_to_whoever_gives_in_first():
    """The courier could Defend for as long as the patrol boat Aims, and that could hold its fire as long."""
    fights = [library_duel("courier", "patrol-boat", **{"a.defense": 17, "a.armor": armor}) for armor in range(4)]
    best, simple = ([analyzer.run(f.set({"play": play}), 50_000) for f in fights] for play in ("best", "simple"))
    assert [r["win.a"].value for r in best] == pytest.approx([r["win.a"].value for r in simple], abs=TWO_POINTS)
    assert not any(result["stalemate"].value for result in best)


def test_a_stand_off_is_found_where_practice_does_not_show_the_answer_to_waiting():
    """Left to wait, the courier would win 77%, and with a point more of Armor only 55%."""
    fight = analyzer.duel("courier", "patrol-boat").set({"courier.defense": 16, "courier.armor": 0})
    less, more = (analyzer.run(fight.set({"courier.armor": armor}), 50_000)["win.courier"] for armor in (0, 1))
    assert less.high < more.low


def test_a_crew_that_may_not_attack_at_all_finishes_its_course():
    """Every plan then counts as waiting, however little waiting is allowed."""
    fight = library_duel("courier", "patrol-boat", **{"a.defense": 30})
    learned = Runner().coach.learn([fight], ["a"], 0.05, ban=Ban("a", "attack"))
    assert not simply_played(fight, learned.tactics).seat("a", "pilot").does("attack")


def test_a_side_that_cannot_win_does_not_stall():
    result = analyzer.run(library_duel("hover-tank", "combat-speeder", **{"b.count": 2}), 20_000)
    assert result["win.a"].value > 0.9


def test_lists_hold_against_a_range_that_the_foe_does_not_keep():
    """Lists that have never met another range lose 15 points or more to it. What is left here is about 3."""
    fight = library_duel("heavy-fighter", "patrol-boat", **{"a.tier": "veteran", "b.tier": "veteran"})
    written = analyzer.tactics(fight, duels=1000).attrs["set"]
    level = analyzer.run(fight, 50_000)["win.b"].value
    for zone in "medium", "long", "extreme":
        apart = fight.set({path: v for path, v in written.items() if ".a." in path} | {"b.keep_range": zone})
        assert analyzer.run(apart, 50_000)["win.b"].value < level + 0.05


def test_tactics_that_did_not_settle_are_told(cli, monkeypatch):
    monkeypatch.setattr("analyzer.simulation.learning.coach.Coach.learned", lambda *_: Learned({}, 0, {"a": 0.07}))
    assert analyzer.tactics(small(), duels=1000).attrs["unsettled"] == {"a": 0.07}
    assert "could gain about 7 points" in " ".join(cli("run", PLAY[2], "--duels", 1000).out.split())


def test_crews_adapt_to_the_readings_that_run_shows():
    """With the lists that they learned for a penalty of 1D, the party would lose 25 points to one of 2D."""
    fight = analyzer.loads("""
        rules = "d6"
        vehicles.cutter = { use = "patrol-boat", count = 2 }
        [vehicles.magpie]
        resolve = 20
        armor = 3
        maneuverability = 1
        weapons.turret = { damage = "3D" }
        crew.tam = { role = "pilot", pc = true, mec = "4D", per = "2D", pilot = 2, gunnery = 1, force_points = 1 }
        crew.oss = { role = "gunner", pc = true, mec = "3D", gunnery = 3 }
        crew.wick = { role = "crew", pc = true, tec = "4D", dex = "3D", vehicles = 2 }
    """)
    rows = readings.beside(analyzer.run(fight), Runner()).rows
    (row,) = (row for row in rows if (row.path, row.to) == ("options.long_penalty", 2))
    own = analyzer.run(fight.set({row.path: row.to}), 50_000)["safe_win.magpie"]
    assert row.level.value == pytest.approx(own.value, abs=0.05)
