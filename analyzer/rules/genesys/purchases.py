"""From the names in a `spend` or `threat` list to the records that the kernel reads."""

from collections.abc import Iterable, Iterator, Sequence

from analyzer.rules.genesys import words
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.state import Purchase
from analyzer.rules.genesys.options import Options
from analyzer.rules.genesys.parts import Weapon

NAMES = (*words.SPEND, *words.THREAT)  # a designer's own qualities are numbered on from these
GIFTS = {
    "boost next ally": (c.BOOST, c.TO_ALLY),
    "boost self": (c.BOOST, c.TO_SELF),
    "boost ally": (c.BOOST, c.TO_ALLY),
    "boost target": (c.BOOST, c.TO_TARGET),
    "setback target": (c.SETBACK, c.TO_TARGET),
    "setback self": (c.SETBACK, c.TO_SELF),
    "setback ally": (c.SETBACK, c.TO_ALLY),
    "upgrade self": (c.UPGRADES, c.TO_SELF),
    "upgrade ally": (c.UPGRADES, c.TO_ALLY),
    "upgrade target difficulty": (c.DIFFICULTY_UPGRADES, c.TO_TARGET),
    "upgrade own difficulty": (c.DIFFICULTY_UPGRADES, c.TO_SELF),
    "upgrade ally difficulty": (c.DIFFICULTY_UPGRADES, c.TO_ALLY),
}
KINDS = dict.fromkeys(GIFTS, c.GIFT) | {
    "linked": c.MORE_HITS,
    "auto-fire": c.MORE_HITS,
    "critical": c.CRITICAL,
    "guided": c.GUIDED,
    "blast": c.BLAST,
    "barrage": c.BARRAGE,
    "free maneuver": c.FREE_MANEUVER,
    "pilot maneuver": c.PILOT_MANEUVER,
    "disable component": c.COMPONENT,
    "destroy component": c.COMPONENT,
    "ignore terrain": c.IGNORE_TERRAIN,
    "break aim": c.BREAK_AIM,
    "strain": c.STRAIN,
    "slow down": c.SLOW_DOWN,
    "lose maneuver": c.LOSE_MANEUVER,
    "foe maneuver": c.FOE_MANEUVER,
    "drop to last": c.DROP_TO_LAST,
    "exposed": c.EXPOSE,
    "weapon hit": c.WEAPON_HIT,
    "minor collision": c.MINOR_COLLISION,
    "major collision": c.MAJOR_COLLISION,
}
REPEATING = c.MORE_HITS, c.CRITICAL, c.STRAIN
FOR_PILOTS = "pilot maneuver", "slow down"
QUALITIES = "linked", "auto-fire", "guided", "blast"


def _purchase(name: str, cost: int, amount: int = 0) -> Purchase:
    amount, to = GIFTS.get(name, (amount, 0))
    costs = {"cost": c.NEVER, "rare_cost": cost} if name in words.RARE else {"cost": cost, "rare_cost": 1}
    return Purchase(
        kind=KINDS[name], number=NAMES.index(name), amount=amount, to=to, repeats=KINDS[name] in REPEATING, **costs
    )


def closed(purchases: Iterable[Purchase]) -> list[Purchase]:
    listed = list(purchases)
    for purchase in listed[-1:]:
        purchase.last = True
    return listed


def threat_list(names: Sequence[str], options: Options, pilot: bool) -> list[Purchase]:
    """Strain at 1 Threat apiece leaves nothing for the entries after it."""
    if "strain" in names and options.costs.strain == 1:
        names = names[: names.index("strain") + 1]
    return closed(_purchase(name, options.costs.of(name)) for name in names if pilot or name not in FOR_PILOTS)


def spend_list(
    names: Sequence[str], options: Options, pilot: bool, weapon: Weapon, own: dict[str, Purchase]
) -> Iterator[Purchase]:
    """Only what this weapon, in these hands, could ever buy. `own` has its homebrew qualities."""
    amounts = {"linked": weapon.rating("Linked"), "auto-fire": c.UNLIMITED, "destroy component": 1}
    for name in names:
        if name in own:
            yield own[name]
        elif name not in KINDS or (name in QUALITIES and not weapon.rating(name)) or (name in FOR_PILOTS and not pilot):
            continue
        elif name == "critical":
            yield _purchase(name, weapon.critical or c.NEVER)
        else:
            yield _purchase(name, options.costs.of(name), amounts.get(name, 0))
