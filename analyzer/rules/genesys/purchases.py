"""From the names in a `spend` or `threat` list to the records that the kernel reads."""

from collections.abc import Iterator, Sequence

from analyzer.rules.genesys import words
from analyzer.rules.genesys.kernel import codes as c
from analyzer.rules.genesys.kernel.state import Purchase
from analyzer.rules.genesys.options import Options
from analyzer.rules.genesys.parts import Weapon

NAMES = (*words.SPEND, *words.THREAT)  # a designer's own qualities are numbered on from these
NEVER = 1 << 20  # a cost that nothing pays
GIFTS = {
    "boost next ally": (c.A_BOOST, c.TO_ALLY),
    "boost self": (c.A_BOOST, c.TO_SELF),
    "boost ally": (c.A_BOOST, c.TO_ALLY),
    "boost target": (c.A_BOOST, c.TO_TARGET),
    "setback target": (c.A_SETBACK, c.TO_TARGET),
    "setback self": (c.A_SETBACK, c.TO_SELF),
    "setback ally": (c.A_SETBACK, c.TO_ALLY),
    "upgrade self": (c.AN_UPGRADE, c.TO_SELF),
    "upgrade ally": (c.AN_UPGRADE, c.TO_ALLY),
    "upgrade target difficulty": (c.A_DIFFICULTY_UPGRADE, c.TO_TARGET),
    "upgrade own difficulty": (c.A_DIFFICULTY_UPGRADE, c.TO_SELF),
    "upgrade ally difficulty": (c.A_DIFFICULTY_UPGRADE, c.TO_ALLY),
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
FOR_PILOTS = "pilot maneuver", "slow down"
QUALITIES = "linked", "auto-fire", "guided", "blast"


def _purchase(name: str, cost: int, amount: int = 0) -> Purchase:
    amount, to = GIFTS.get(name, (amount, 0))
    costs = {"cost": NEVER, "rare_cost": cost} if name in words.RARE else {"cost": cost, "rare_cost": 1}
    return Purchase(kind=KINDS[name], number=NAMES.index(name), amount=amount, to=to, **costs)


def threat_list(names: Sequence[str], options: Options, pilot: bool) -> list[Purchase]:
    return [_purchase(name, options.costs.of(name)) for name in names if pilot or name not in FOR_PILOTS]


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
            yield _purchase(name, weapon.critical or NEVER)
        else:
            yield _purchase(name, options.costs.of(name), amounts.get(name, 0))
