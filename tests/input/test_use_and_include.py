"""Libraries: `use`, `include`, and the messages when they go wrong."""

from pathlib import Path

import pytest
import tomlkit

from analyzer import InputError, limits, rules
from analyzer.loading import scenarios
from analyzer.loading.library import built_in
from analyzer.loading.tables import KINDS

FOE = "\n[vehicles.foe]\nresolve = 10\n"
LIBRARY = """rules = "d6"
[weapons.gun]
damage = "3D"
qualities = ["Scope"]
[crew.hand]
mec = 4
[vehicles.wren]
name = "The Wren"
resolve = 12
armor = 2
weapons.bow = { use = "gun" }
weapons.stern = { use = "gun", damage = "1D" }
crew.old = { use = "hand", role = "pilot" }
"""
OVERCHARGE = '[homebrew.actions.overcharge]\nsuccess = { damage = "1D" }\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("fleet.toml", LIBRARY)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def fight(ship, include='"fleet.toml"'):
    return scenarios.loads(f'rules = "d6"\ninclude = [{include}]\n[vehicles.a]\n{ship}\n{FOE}', "fight.toml")


def refusal(*arguments, read=fight):
    with pytest.raises(InputError) as error:
        read(*arguments)
    return str(error.value)


@pytest.mark.parametrize("game", rules.names())
def test_the_built_in_library_is_valid(game):
    assert list(built_in(game).mistakes(*KINDS)) == []


def test_published_gear_and_invented_hulls():
    scenario = fight(
        'use = "large-battle-deflectors"\nresolve = 30\nweapons.x = { use = "Concussion Missile Launcher" }'
    )
    ship = scenario.vehicles["a"]
    assert (ship.armor, ship.qualities, ship.price) == (9, ["Energy Shield", "Kinetic Shield"], None)
    assert (scenario.get("a.weapons.x.damage"), ship.weapons["x"].qualities) == ("4D", ["Explosive", "Heavy Frame"])
    assert all("Invented" in built_in("d6").entry(key).raw["notes"] for key in built_in("d6").keys("vehicles"))


def test_local_values_override_key_by_key():
    scenario = fight('USE = "the wren"\nArmor = 5\nweapons.BOW.damage = "5D"\ncrew.old.gunnery = 3')
    paths = "resolve armor weapons.bow.damage weapons.bow.qualities weapons.stern.damage crew.old.mec crew.old.gunnery"
    assert [scenario.get(f"a.{path}") for path in paths.split()] == [12, 5, "5D", ["Scope"], "1D", 4, 3]


def test_a_part_with_its_own_use_replaces_and_false_removes():
    ship = fight('use = "wren"\nweapons.bow = { use = "laser-cannon" }\nweapons.stern = false').vehicles["a"]
    assert (list(ship.weapons), ship.weapons["bow"].qualities) == (["bow"], [])
    assert fight('use = "wren"\nweapons = {}').vehicles["a"].weapons == {}
    assert "Did you mean stern?" in refusal('use = "wren"\nweapons.sterm = false')


def test_a_new_pilot_or_a_tier_displaces_the_old():
    assert list(fight('use = "wren"\ncrew.ria = { use = "ace-pilot" }').vehicles["a"].crew) == ["ria"]
    assert list(fight('use = "wren"\ncrew.gus = { use = "ace-gunner" }').vehicles["a"].crew) == ["old", "gus"]
    assert fight('use = "wren"\ntier = "ace"').get("a.crew.pilot.mec") == 5


def test_one_zone_overrides_a_defense_of_one_number():
    vehicles = {"a": {"use": "xwing", "defense": {"fore": 3}}, "b": {"use": "TIE/ln"}}
    assert scenarios.from_table({"rules": "genesys", "vehicles": vehicles}).vehicles["a"].zones == {"fore": 3, "aft": 1}


def test_an_own_entry_hides_the_built_in_one_and_may_start_from_it():
    write("mine.toml", '[vehicles.courier]\nuse = "courier"\narmor = 7')
    scenario = fight('use = "courier"', '"mine.toml"')
    assert (scenario.get("a.armor"), scenario.get("a.resolve")) == (7, 16)


def test_includes_start_from_the_including_file():
    write("ships/a.toml", 'include = "../fleet.toml"\n[vehicles.big]\nuse = "wren"\nresolve = 30')
    scenario = fight('use = "big"\nweapons.more = { use = "gun" }', "'ships\\a.toml', 'fleet.toml'")
    assert (scenario.get("a.resolve"), len(scenario.vehicles["a"].weapons)) == (30, 3)


def test_homebrew_and_options_are_handed_on_and_local_ones_win():
    write("house.toml", f"[options]\ncrew_tn = 12\ndash_tn = 11\n{OVERCHARGE}")
    scenario = fight("resolve = 5\n[Options]\nCREW_TN = 9", '"house.toml"')
    assert (scenario.options.crew_tn, scenario.options.dash_tn) == (9, 11)
    assert list(scenario.homebrew.actions) == ["overcharge"]


def test_two_files_that_disagree_are_refused():
    write("b.toml", "[options]\ncrew_tn = 1\n[vehicles.wren]\nresolve = 3")
    write("c.toml", "[options]\ncrew_tn = 2")
    assert "options.crew_tn from both b.toml and c.toml" in refusal("resolve = 5", '"b.toml", "c.toml"')
    assert "wren in fleet.toml or wren in b.toml" in refusal('use = "wren"', '"fleet.toml", "b.toml"')


def test_the_source_stands_alone():
    write("house.toml", OVERCHARGE)
    variant = '[variants.swap]\n"a.weapons.bow" = { use = "gun", damage = "9D" }\nfoe = { use = "wren" }'
    scenario = fight(f'use = "wren"\ncrew.old.actions = ["overcharge"]\n{variant}', '"fleet.toml", "house.toml"')
    assert scenario.set({"foe": {"use": "wren"}}).get("foe.resolve") == 12
    Path("fleet.toml").unlink()
    Path("house.toml").unlink()
    again = scenarios.loads(tomlkit.dumps(scenario.source))
    assert again.model_dump() == scenario.model_dump()
    swapped = again.variant("swap")
    assert (swapped.get("a.weapons.bow.damage"), swapped.get("foe.armor")) == ("9D", 2)


def test_an_included_file_has_all_its_mistakes_on_its_own_lines():
    write("fleet.toml", LIBRARY.replace("mec", "mek").replace("armor = 2", "armor = -2"))
    lines = refusal('use = "wren"').splitlines()
    assert [line.split(":")[0] for line in lines] == ["fleet.toml, line 6", "fleet.toml, line 10"]


@pytest.mark.parametrize(
    ("ship", "message"),
    [
        ('use = "wrenn"', "Did you mean wren?"),
        ('use = "gun"', "among the library's weapons"),
        ('use = "x-wing"', "in the genesys library"),
        ("use = 3", "in quotes"),
        ("resolve = 3\nsilhouette = 3", "belongs to the genesys rules"),
        ('resolve = 3\ncrew.p = { role = "pilot", agility = 3 }', "belongs to the genesys rules"),
    ],
)
def test_one_mistake_gets_one_line(ship, message):
    (line,) = refusal(ship).splitlines()
    assert line.startswith("fight.toml, line ")
    assert message in line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('include = ["other.toml"]', "makes a circle: other.toml includes other.toml"),
        ('[vehicles.p]\nuse = "q"\n[vehicles.q]\nuse = "p"', "makes a circle: p uses q uses p"),
        ('rules = "genesys"', "is for the genesys rules"),
        ('include = "gone.toml"', "other.toml, line 1: include names gone.toml: there is no such file"),
        ('include = "ships.csv"', "analyzer import"),
        ("include = 3", "must list file names"),
        ("vehicles = 3", "must be tables under keys"),
    ],
)
def test_a_bad_include(text, message):
    write("other.toml", text)
    assert message in refusal("resolve = 3", '"other.toml"')


@pytest.mark.parametrize("step", [1, -1])
def test_a_chain_of_use_has_a_limit(step):
    def chain(length):
        links = [f'[vehicles.s{n + 1}]\nuse = "s{n}"' for n in range(length - 1)][::step]
        write("chain.toml", "\n".join([*links, "[vehicles.s0]\nresolve = 7"]))
        return f'use = "s{length - 1}"', '"chain.toml"'

    assert fight(*chain(limits.NESTING)).get("a.resolve") == 7
    assert "limit of 20" in refusal(*chain(limits.NESTING + 1))
    assert "limit of 20" in refusal(*chain(900))


def test_includes_have_limits_and_each_file_is_read_once():
    for n in range(limits.NESTING + 1):
        write(f"{n}.toml", f'include = ["{n - 1}.toml", "{n - 1}.toml", "{n - 1}.toml"]' if n else LIBRARY)
    assert fight('use = "wren"', f'"{limits.NESTING - 1}.toml"').get("a.resolve") == 12
    assert "nested deeper" in refusal("resolve = 1", f'"{limits.NESTING}.toml"')
    assert "limit of 100 files" in refusal("resolve = 1", '"0.toml",' * 101)


def test_a_library_or_a_campaign_is_named_as_such():
    assert "a library, not a scenario" in refusal("fleet.toml", read=scenarios.load)
    assert "is a campaign" in refusal("[campaign]\nrepeat = 2", read=scenarios.loads)


def test_an_example_by_its_name_unless_a_file_has_it():
    assert scenarios.load("D6-Courier").source == scenarios.load("d6-courier.toml").source
    write("d6-courier.toml", f'rules = "d6"\n[vehicles.mine]\nresolve = 1{FOE}')
    assert scenarios.load("d6-courier.toml").sides == ["mine", "foe"]


def test_two_names_are_a_duel():
    assert scenarios.duel("X Wing", "x-wing").sides == ["x-wing", "x-wing-2"]
    assert scenarios.duel("courier", "gunship").rules == "d6"
    assert "courier is d6 and x-wing is genesys" in refusal("courier", "x-wing", read=scenarios.duel)
    assert "tie-fighter or tie-interceptor" in refusal("x-wing", "tie", read=scenarios.duel)


def test_a_short_file_that_stands_for_too_much():
    guns = "".join(f'weapons.w{n}.damage = "1D"\n' for n in range(limits.WEAPONS))
    write(
        "big.toml", f"[vehicles.a]\nresolve = 1\n{guns}" + "".join(f'[vehicles.v{n}]\nuse = "a"\n' for n in range(60))
    )
    assert "limit of 50,000" in refusal("resolve = 1", '"big.toml"')
    write("brew.toml", "".join(f"homebrew.actions.a{n}.success.resolve = 1\n" for n in range(2 * limits.INHERITED)))
    assert "limit of 1,000" in refusal("resolve = 1", '"brew.toml"')
