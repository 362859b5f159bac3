"""An entry that cannot work gets a message that names the cause."""

import pytest

from tests.scenario.sample import load, refusal

CHECK = 'check = { attributes = "tec", tn = 15 }'


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("success.armour = 2", "success.armour is not a key of an effect. Did you mean armor?"),
        ("success.system_strain = 2", "belongs to the genesys rules"),
        ('success.damage = "lots"', 'cannot be "lots"'),
        ('success.armor = "2 x half"', "can only be halved once"),
        ('role = "crew"', "does nothing"),
        ('success.until = "next turn"', "changes nothing"),
        ("success.armor = 1\nfailure.armor = 1", "no `check` to fail"),
        ('success.armor = "rank"', 'counts by "rank"'),
        (f'{CHECK}\nsuccess.armor = "rank"', "has no `skills`"),
        ('check = { attributes = "luck", tn = 9 }\nsuccess.armor = 1', 'cannot be "luck"'),
        ('check = { attributes = "tec" }\nsuccess.armor = 1', "check.tn is missing"),
        ('success = { armor = 1, until = "next turn", rounds = 2 }', "both say when it ends"),
        (f'{CHECK}\nsuccess = {{ armor = 1, rounds = "successes" }}', "which d6 checks do not have"),
        ("success = { resolve = 1, rounds = 2 }", "changes at once and stays"),
        ("success = { armor = 1, makeshift = true }", "only for Resolve that is regained"),
        ('success = { damage = 1, until = "this attack" }', "no attack is under way"),
        ('success = { attack = -1, on = "target", until = "next turn" }', "just as that vehicle starts to act"),
        ('success = { move = 1, on = "target" }', "on the vehicle that takes it"),
        ("success.move = -1", "cannot be negative"),
        ('success.armor = 1\nwithin = "close"\nbeyond = "long"', "leaves no range"),
        ("success.armor = 1\nlimit = 0", "must be a whole number from 1"),
        ('success.armor = 1\nwhen = "downed"\ncost.resolve = 1', "could never be paid"),
    ],
)
def test_an_action(entry, words):
    message = refusal(load, "", f"[homebrew.actions.zap]\n{entry}")
    assert "fight.toml, line 2" in message
    assert "homebrew.actions.zap" in message
    assert words in message


@pytest.mark.parametrize(
    ("trigger", "rest", "words"),
    [
        ("on damage", 'effect = { resolve = -1, on = "target" }', 'set off its own "on damage" trigger again'),
        ("on hit", "effect.damage = 1", "Did you mean on a hit?"),
        ("on a hit", "effect.attack = 1", "the attack has been rolled by then"),
        ("on a hit", "effect.armor = -1", "plays no part in this attack"),
        ("on a miss", "margin = 3\neffect.attack = 1", "has no hit"),
        ("on being hit", 'effect = { attack = -1, on = "target", rounds = 1 }', 'Use until = "next attack"'),
        ("on being hit", "effect = { damage = 1, rounds = 1 }", "just as that vehicle starts to act"),
        ("turn start", 'against = "ion"\neffect.armor = 1', "has no attack"),
        ("turn start", "effect.move = 1", "Make it an action"),
        ("on a hit", 'limit = "one success a round"\neffect.damage = 1', "is for actions with a check"),
    ],
)
def test_a_quality(trigger, rest, words):
    message = refusal(load, "", f'[homebrew.qualities.zap]\ntrigger = "{trigger}"\n{rest}')
    assert "homebrew.qualities.zap" in message
    assert words in message


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("actions.Jury_Rig]\nsuccess.armor = 1", "name of a built-in rule"),
        ('qualities."mark 2"]\ntrigger = "on a hit"\neffect.damage = 1', "would read as its rating"),
    ],
)
def test_a_name(table, words):
    assert words in refusal(load, "", f"[homebrew.{table}")


def test_a_role_that_may_not_take_it():
    scenario = load("", '[homebrew.actions.zap]\nrole = "crew"\nsuccess.armor = 1')
    assert "only for the role crew" in refusal(scenario.set, {"courier.crew.ria.actions": ["zap"]})


def test_a_vehicles_quality_on_a_weapon():
    scenario = load("", '[homebrew.qualities.mend]\ntrigger = "turn start"\neffect.resolve = 1')
    assert "vehicle's own `qualities`" in refusal(scenario.set, {"courier.weapons.laser.qualities": ["mend"]})


def test_too_many_lasting_effects():
    entries = "".join(f"[homebrew.actions.a{number}]\nsuccess.armor = 1\n" for number in range(51))
    assert "more than 50 lasting effects" in refusal(load, "", entries)
