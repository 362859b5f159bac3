"""Bad input gets one message with the file, the line, the key and the cure."""

import pytest

from tests.scenario.sample import edited, load, refusal

ARMOR, DAMAGE, ACTIONS = "armor = 3", 'damage = "2D+2"', 'actions = ["attack"]'


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        (ARMOR, "armour = 3", 5, "vehicles.courier.armour is not a key of a d6 vehicle. Did you mean armor?"),
        (ARMOR, 'armor = "3"', 5, 'courier.armor is "3", but must be a whole number, without quotes.'),
        (ARMOR, "armor = 2.5", 5, "must be a whole number"),
        (ARMOR, "armor = true", 5, "must be a whole number"),
        (ARMOR, "armor = -1", 5, "must be at least 0"),
        (ARMOR, "armor = 99999999999", 5, "must be at most 1,000"),
        (ARMOR, "hull = 3", 5, "belongs to the genesys rules"),
        (ARMOR, "hp = 3", 5, "Did you mean resolve?"),
        (ARMOR, "mec = 3", 5, "It belongs under `crew`."),
        (ARMOR, "max_rounds = 3", 5, "Move it to the top of the file"),
        (ARMOR, "armor = 3\nArmor = 4", 5, "is given twice"),
        (ARMOR, 'scale = "smal starship"', 5, "Did you mean small starship?"),
        (ARMOR, 'target = "patorl"', 5, "is not an enemy. Did you mean patrol?"),
        (ARMOR, 'qualities = ["Explosive"]', 5, "Put it on a weapon."),
        (ARMOR, "damage_taken = 17", 5, "would put it out before the fight starts"),
        (ARMOR, 'tier = "ace"', 5, "this vehicle has its own"),
        (ARMOR, 'side = "patrol"', 3, "at least two sides"),
        (ARMOR, "count = 250", 3, "limit of 250"),
        (ARMOR, "armor = ", 5, "not valid TOML"),
        ("resolve = 16", "", 3, "vehicles.courier.resolve is missing"),
        ("resolve = 16", "resolv = 16", 4, "Did you mean resolve?"),
        ("resolve = 16", "resolve = 0", 4, "must be at least 1"),
        (DAMAGE, "damage = 7", 8, '"0D+5" for a flat amount'),
        (DAMAGE, 'damage = "2D8"', 8, 'Write it like "2D+2".'),
        (DAMAGE, 'damage = "900D"', 8, "past the limit of 50D"),
        (DAMAGE, f'{DAMAGE}\nqualities = ["Exlposive"]', 9, "Did you mean Explosive?"),
        (DAMAGE, f'{DAMAGE}\nqualities = ["Auto-Fire"]', 9, "needs a rating"),
        (DAMAGE, f'{DAMAGE}\nqualities = ["Auto-Fire 4"]', 9, "above 3"),
        (DAMAGE, f'{DAMAGE}\nqualities = ["Scope 2"]', 9, "takes no rating"),
        (DAMAGE, f'{DAMAGE}\nqualities = ["Scope", "scope"]', 9, "a second time"),
        ('"3D"', '"3D+1"', 13, "a bonus goes in a skill"),
        (ACTIONS, 'actions = ["atack"]', 15, "Did you mean attack?"),
        (ACTIONS, 'actions = [{ do = "defend", when = "down" }]', 15, "Did you mean downed?"),
        (ACTIONS, 'actions = [{ do = "aim", from_round = 3, until_round = 2 }]', 15, "could never be used"),
        (ACTIONS, 'actions = [{ do = "aim", amount = 2 }]', 15, "only for divert power"),
        (ACTIONS, 'actions = [{ do = "divert power", to = "drive" }]', 15, 'Write "pilot"'),
        (ACTIONS, 'weapons = ["lazer"]', 15, "Did you mean laser?"),
        (ACTIONS, 'protects = "bolt"', 15, '"bolt", who is nobody else aboard'),
        (ACTIONS, "knowledge_points = 3", 15, "above 1 + KNO"),
        (ACTIONS, "force_points = 2\nmax_force_points = 1", 15, "above `max_force_points`"),
        ('role = "pilot"', 'role = "crew"', 15, "only for the role pilot or gunner"),
        ("", '[vehicles.courier.crew.bolt]\nrole = "pilot"', 21, "a second pilot beside ria"),
        ("", '[vehicles."a.b"]\nresolve = 1', 20, "cannot be a key"),
        ("", "count = 2\n[vehicles.patrol-2]\nresolve = 1", 21, "a second vehicle the name patrol-2"),
        ("", '[options]\nscale_order = "after"', 21, "options.scale_order cannot be"),
        ("", "[options]\ndestiny_good = 11\ndestiny_bad = 10", 22, "more than 20 faces"),
        ("", "[targets]\nrounds = [5, 3]", 21, "must be [low, high]"),
        ("\n", '\nfirst = "petrol"\n', 2, "Did you mean patrol?"),
        ("", "[target]\nrounds = [3, 5]", 20, "did you mean targets?"),
        ("\n", '\nties = "lot"\n', 2, "It belongs under `options`."),
        ('"d6"', '"d20"', 1, "Choose from d6 or genesys."),
    ],
)
def test_one_mistake_gets_one_message(old, new, line, words):
    message = refusal(load, old, new)
    assert message.startswith(f"fight.toml, line {line}: ")
    assert words in message
    assert message.count("fight.toml") == 1


def test_several_mistakes_are_told_together_in_the_order_of_the_file():
    lines = refusal(load, "resolve = 16\narmor = 3", "resolve = -1\narmour = 3\ncount = 0").splitlines()
    assert [line.partition(":")[0] for line in lines] == [f"fight.toml, line {number}" for number in (4, 5, 6)]


@pytest.mark.parametrize("new", ["armour = 3", 'armor = "thick"', "armor = -1", "armor = [", None])
def test_the_command_exits_with_status_2_and_no_traceback(new, cli, tmp_path):
    if new:
        (tmp_path / "fight.toml").write_text(edited(ARMOR, new))
    ran = cli("run", "fight.toml", "--json")
    assert (ran.status, ran.out) == (2, "")
    assert "fight.toml" in ran.err
    assert "Traceback" not in ran.err
