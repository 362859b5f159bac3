"""What good play makes of an action: worked examples in which it is plainly useless, dominant, or a trick."""

import pytest

import analyzer
from analyzer.simulation.learning.bans import Ban
from analyzer.simulation.runner import Runner
from analyzer.studies.actions import Actions
from analyzer.studies.seats import Listed
from analyzer.studies.usage import Census, drawback_lapses, use_of
from analyzer.text import NO_CHANGE, Estimate
from tests.studies.helpers import assert_near, blue_wins
from tests.support import case

DUELS = 20_000
# Held in place, blue has nothing else to learn, and the exact answer of d6-first-shot stands.
OPEN = {"blue.crew.flier.actions": None, "blue.speed": "none"}
MIRROR = """
rules = "genesys"
[vehicles.blue]
use = "x-wing"
[vehicles.red]
use = "x-wing"
play = "simple"
"""


def first_shot(changes=OPEN, **actions):
    return case("d6-first-shot").set({f"homebrew.actions.{name}": action for name, action in actions.items()} | changes)


def free(**success):
    return {"role": "pilot", "takes": "free", "success": success}


def judge(scenario):
    return Actions(scenario, vehicle="blue", duels=DUELS).play(Runner())


def row_of(judged, action, test="forbid"):
    (row,) = (row for row in judged.rows if (row.test, row.action) == (test, action))
    return row


def test_a_useless_action_is_never_chosen_and_forbidding_it_loses_exactly_nothing():
    judged = judge(first_shot(vent={"role": "pilot", "success": {"armor": -2}}))
    row = row_of(judged, "vent")
    assert (row.verdict, row.taken.value, row.change) == ("never chosen", 0, NO_CHANGE)
    assert row.level == judged.played.baseline
    assert judged.findings[0][:2] == ("action", [row])


def test_a_free_gift_is_always_chosen_and_is_worth_what_it_gives():
    judged = judge(first_shot(harden=free(armor=2, until="next turn")))
    row = row_of(judged, "harden")
    assert row.verdict == "always chosen"
    assert_near(blue_wins(), *row.level)
    assert not [row for row in judged.rows if row.test == "trick"]


def test_a_crew_that_loses_its_best_action_turns_to_the_next_best():
    gifts = {name: {"role": "crew", "success": {"armor": armor}} for name, armor in (("wall", 7), ("fence", 6))}
    fight = first_shot({"blue.crew.hand": {"role": "crew"}, "blue.speed": "none", "red.resolve": 50}, **gifts)
    judged = judge(fight)
    assert row_of(judged, "wall").taken.low > 0.5 and row_of(judged, "fence").verdict == "never chosen"
    second_best = analyzer.run(fight.set({"homebrew.actions.wall.role": "gunner"}), DUELS)["safe_win.blue"]
    assert row_of(judged, "wall").level.value == pytest.approx(second_best.value, abs=0.02)


def test_a_drawback_that_is_dodged_by_attacking_first_is_a_trick():
    """Taken first, it would spoil every shot, so without the trick nobody takes it."""
    dodge = free(armor=2, attack=-30, until="next turn")
    judged = judge(first_shot({"blue.crew.flier.actions": ["attack", "dodge"]}, dodge=dodge))
    assert row_of(judged, "dodge", "trick").level.value == 0  # a written list cannot adapt
    mirror = analyzer.loads(MIRROR).set({"options.evade_upgrades": 6})
    judged = judge(mirror)
    trick, forbidden = row_of(judged, "evade", "trick"), row_of(judged, "evade")
    assert ("trick", [trick]) in [finding[:2] for finding in judged.findings]
    assert forbidden.change.value - 0.02 < trick.change.value < -0.05


def test_a_talent_is_taken_away_and_its_uses_are_counted():
    talents = ["Dead to Rights", "Tricky Target"]
    pilot = {"role": "pilot", "pc": True, "agility": 3, "gunnery": 2, "talents": talents}
    fight = analyzer.loads(MIRROR).set({"play": "simple", "blue.crew.pilot": pilot, "sides.blue": {"story_points": 2}})
    judged = judge(fight)
    row = row_of(judged, "Dead to Rights", "talent")
    without = analyzer.run(fight.set({"blue.crew.pilot.talents": talents[1:]}), DUELS)["safe_win.blue"]
    assert row.level == without and row.change.high < 0 < row.used.low
    assert ("taken away", [row]) in [finding[:2] for finding in judged.findings]


def test_true_aim_is_not_counted_as_aim_too():
    pilot = {"role": "pilot", "talents": ["True Aim"], "actions": ["True Aim", "attack"]}
    census = Census(analyzer.loads(MIRROR).set({"blue.crew.pilot": pilot}), 0, 100)
    assert census.share("blue", "pilot", "aim").value == 0 < census.share("blue", "pilot", "True Aim").value


def test_evade_before_the_attack_is_no_trick():
    judged = judge(analyzer.loads(MIRROR).set({"blue.crew.pilot.actions": ["evade", "attack"]}))
    assert row_of(judged, "evade").taken.value > 0.9
    assert not [row for row in judged.rows if row.test == "trick"]


@pytest.mark.parametrize(
    ("success", "lapses"),
    [
        ({"attack": "-1D", "until": "next turn"}, True),
        ({"damage": -2, "rounds": 1}, True),
        ({"attack": "-1D", "until": "next attack"}, False),
        ({"attack": "-1D", "rounds": 2}, False),
        ({"attack": "1D", "until": "next turn"}, False),
        ({"attack": "-1D", "on": "target"}, False),
    ],
)
def test_which_drawbacks_lapse(success, lapses):
    assert drawback_lapses(first_shot(roll=free(**success)), "roll") == lapses


@pytest.mark.parametrize("changes", [{}, OPEN | {"play": "simple"}], ids=["written", "simple"])
def test_a_list_that_good_play_did_not_choose_is_counted_but_not_flagged(changes):
    judged = judge(first_shot(changes, harden=free(armor=2, until="next turn")))
    assert {use.action: use.taken.value for use in judged.uses}["attack"] == 1
    assert not any(use.verdict for use in judged.uses)
    assert not any(row.verdict for row in judged.rows if row.test == "forbid")
    assert "harden" not in [row.action for row in judged.rows if row.test == "forbid"]
    assert row_of(judged, "harden", "choice").change.low > 0


def test_a_share_of_turns_is_counted_in_real_duels():
    """Nobody can be hurt, so every duel lasts its ten rounds."""
    lines = [{"do": "defend", "from_round": 8}, "attack"]
    fight = first_shot({"blue.armor": 30, "red.armor": 30, "max_rounds": 10, "blue.crew.flier.actions": lines})
    census = Census(fight, 0, 50)
    assert [census.share("blue", "flier", name).value for name in ("defend", "attack", "aim")] == [0.3, 0.7, 0]
    assert 0 < census.share("blue", "flier", "aim").high < 0.1


def test_the_interval_of_a_share_covers_the_exact_one():
    """An action of the first round alone is taken once in each duel's turns, and those are as many as its attacks."""
    lines = [{"do": "harden", "until_round": 1}, "attack"]
    fight = first_shot({"blue.crew.flier.actions": lines}, harden=free(armor=1))
    attacks = analyzer.run(fight, 200_000)["attacks.blue"].value
    assert_near(1 / attacks, *Census(fight, 0, 1_000).share("blue", "flier", "harden"))


def test_the_turns_of_the_dead_are_not_counted():
    fight = case("d6-courier").set({"courier.crew.bolt.actions": ["adjust deflectors"], "courier.resolve": 1})
    assert analyzer.run(fight, 500)["any_death.courier"].value > 0.3
    assert Census(fight, 0, 500).share("courier", "bolt", "adjust deflectors").value == 1


def test_the_situations_are_those_that_the_list_makes_certain():
    lines = [{"when": "downed", "then": ["defend"]}, {"when": "aiming", "then": ["attack"]}, "aim", "attack"]
    seat, taken = Listed("blue", "flier", "learned", lines), Estimate(0.3, 0.2, 0.4)
    uses = [use_of(first_shot(), seat, action, taken) for action in ("defend", "attack", "aim")]
    assert [(use.only_when, use.never_when) for use in uses] == [
        (["downed"], []),
        ([], ["downed"]),
        ([], ["downed", "aiming"]),
    ]


def test_a_ban_reaches_into_plans():
    lines = [{"when": "aiming", "then": ["attack", "Evade"]}, "aim", "attack", {"do": "evade", "pay": "strain"}]
    assert Ban("blue", "evade").obeyed(lines) == [{"when": "aiming", "then": ["attack"]}, "aim", "attack"]
    moved = [{"when": "aiming", "then": ["Evade", "attack"]}, "aim", {"do": "evade", "pay": "strain"}, "attack"]
    assert Ban("blue", "evade", after_attack=True).obeyed(lines) == moved


def test_a_fight_that_is_decided_says_that_it_cannot_judge():
    assert judge(first_shot(OPEN | {"blue.armor": 30})).findings[0].kind == "decided"


def test_the_command_gives_the_uses_as_json(cli, tmp_path):
    (tmp_path / "mirror.toml").write_text(MIRROR)
    found = cli("actions", "mirror.toml", "--duels", 2_000, "--json").json
    assert {"vehicle", "seat", "action", "taken", "taken_low", "only_when", "verdict"} <= set(found["uses"][0])
    assert found["lists"][0]["source"] == "learned"
