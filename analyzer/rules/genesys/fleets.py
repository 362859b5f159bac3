"""Genesys ships in fleets: how designers write them in a spreadsheet, and how an imported one is flown."""

from analyzer.errors import listed
from analyzer.rules.genesys import defaults, words
from analyzer.rules.genesys.options import Options
from analyzer.rules.genesys.parts import Vehicle
from analyzer.scenario.fields import fold
from analyzer.scenario.problems import Raw

OF_ONE_FIGHT = "surprised", "starting_speed", "hull_trauma", "system_strain", "criticals"
# Each key, with the other headers that stand for it. HP is not among them: it is hard points.
OF_SHIPS = {
    "silhouette": "sil, silh, size",
    "speed": "spd, max speed, top speed",
    "handling": "hand, han, hdl, hnd, hndl, man",
    "defense": "def, defence, shields",
    "hull": "ht, htt, hull trauma, hull threshold, ht threshold, hull trauma threshold",
    "strain": "ss, sst, system strain, strain threshold, ss threshold, system strain threshold",
} | {
    f"defense.{zone}": ",".join(
        f"{n}, def {n}, {n} def, {n} defense, defense {n}, {n} defence, defence {n}" for n in names
    )
    for zone, names in {
        "fore": ["fore", "front", "forward", "fwd"],
        "aft": ["aft", "rear"],
        "port": ["port"],
        "starboard": ["starboard", "stbd"],
    }.items()
}
OF_WEAPONS = {"critical": "crit, crit rating, critical rating", "arcs": "arc, fire arc, fire arcs, firing arc"}
SHIP_QUALITIES, WEAPON_QUALITIES = words.VEHICLE_QUALITIES, words.WEAPON_QUALITIES
# The parts of a cell such as 2/1/1/2, by their number.
SPLIT = {"defense": {2: ("fore", "aft"), 4: ("fore", "port", "starboard", "aft")}}
# Short forms of a key's values.
WORDS = {
    "arcs": {"forward": "fore", "front": "fore", "rear": "aft", "turret": "all"},
    "qualities": {"ammo": "Limited Ammo"},
    "scale": {"planetary": "vehicle"},
}
STAR_WARS_BANDS = dict(zip(("close", "short", "medium", "long", "extreme"), words.BANDS[1:], strict=True))
BANDS_NOTE = "Ranges are read as Star Wars' bands: its Close to Extreme are this game's Short to Strategic."


def translate(weapons: list[Raw]) -> list[str]:
    """Only Star Wars has a Close band, so a sheet with that word has all of its ranges in Star Wars' bands."""
    ranged = [weapon for weapon in weapons if "range" in weapon]
    if all(fold(weapon["range"]) != "close" for weapon in ranged):
        return []
    for weapon in ranged:
        weapon["range"] = STAR_WARS_BANDS.get(fold(weapon["range"]), weapon["range"])
    return [BANDS_NOTE]


def habits(ship: Vehicle) -> tuple[Raw, list[str]]:
    """The keys that bring an imported ship's guns to bear, as a good pilot would, and notes on it."""
    options = Options.model_construct()
    guns = [weapon for weapon in ship.weapons.values() if weapon.damage]
    added: Raw = {}
    notes = [] if ship.given("silhouette") else [f"It has no silhouette, so {ship.silhouette} is used."]
    if ship.large and not ship.given("facing"):
        side = max(words.ZONES, key=lambda zone: sum(defaults.punch(gun, options) for gun in guns if gun.bears(zone)))
        if side != "fore":
            added["facing"] = side
            notes.append(f"It is turned to show its {side} side, where most of its guns bear.")
    arc = added.get("facing", ship.facing) if ship.large else "fore"
    reaches = {gun.range for gun in guns if gun.bears(arc)}
    held_back = any(weapon.range != "short" for weapon in ship.weapons.values())
    must_close = reaches == {"short"} if ship.large else "short" in reaches
    if must_close and held_back and ship.speed and not ship.keep_range:
        added["keep_range"] = "short"
    if not ship.large and (idle := {w.name or key: w for key, w in ship.weapons.items() if not w.bears("fore")}):
        notes.append(
            f"Its {listed(idle, 'and')} never fires, since silhouette 4 or less brings only its fore arc to bear."
        )
    if guns and not ship.speed:
        notes.append("It has no speed, so it fires only at what is within its reach.")
    return added, notes
