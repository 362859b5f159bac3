"""A run in plain sentences. None claims more than the intervals support."""

from typing import NamedTuple

from analyzer.errors import listed
from analyzer.scenario import describe
from analyzer.simulation.intervals import rate
from analyzer.simulation.result import Result, usual_metric
from analyzer.text import Estimate, chance_text, counted, percent

EVEN = 0.45, 0.55
LOPSIDED = 0.25, 0.75
# Differences smaller than these explain little.
NOTABLE_SHARE, NOTABLE_FACTOR = 0.1, 1.25


def fairness(chance: Estimate) -> str:
    """Where a chance to win stands: "even", "high", "low" or, if its interval crosses a line, "unsure"."""
    if EVEN[0] <= chance.low and chance.high <= EVEN[1]:
        return "even"
    return "high" if chance.low > EVEN[1] else "low" if chance.high < EVEN[0] else "unsure"


def verdict(result: Result) -> str:
    side, safe = result.scenario.our_side, result[usual_metric(result.scenario)]
    win, stalemate = result[f"win.{side}"], result["stalemate"]
    if stalemate.low > 0.5:
        rounds = counted(result.scenario.max_rounds, "round")
        return f"Mostly a stalemate: {chance_text(stalemate)} of fights are undecided after {rounds}."
    heading = {
        "even": "An even fight",
        "unsure": "Near the edge of an even fight" if safe.half_width < 0.02 else "Too few duels to call",
        "high": f"{'Lopsided in favour of' if safe.low > LOPSIDED[1] else 'Uneven, in favour of'} {side}",
        "low": f"{'Lopsided against' if safe.high < LOPSIDED[0] else 'Uneven, against'} {side}",
    }[fairness(safe)]
    if win.value == safe.value:
        return f"{heading}: {side} wins {chance_text(win)} of the time."
    costly = f"It wins {chance_text(win)} in all, the rest at a cost to its own"
    return f"{heading}: {side} wins safely {chance_text(safe)} of the time. {costly}."


def why_no_end(result: Result) -> list[str]:
    """What keeps a fight from ending, if most never do."""
    if result["stalemate"].low <= 0.5:
        return []
    idle = [side for side in result.scenario.sides if result[f"attacks.{side}"].value == 0]
    slow = [
        f"{side} deals only {result[f'damage.{side}'].value:.1f} damage in a whole fight"
        for side in result.scenario.sides
        if side not in idle
    ]
    plain = listed([*(f"{side} never attacks" for side in idle), *slow], "and")
    return describe.why_no_harm(result.scenario) or [f"{plain}."]


def _ahead(a: Estimate | None, b: Estimate | None, by: float = 0, times: float = 1) -> bool:
    return a is not None and b is not None and a.low > b.high * times + by


def reasons(result: Result) -> list[str]:
    """Why the side that wins more often does so, from the run's own tallies."""
    scenario, get = result.scenario, result.estimates.get
    best, other = sorted(scenario.sides, key=lambda side: -result[f"win.{side}"].value)[:2]
    found = []
    if _ahead(result[f"win.{best}"], result[f"win.{other}"], EVEN[1] - EVEN[0]):
        first, attacks, hits, stopped = (
            (get(f"{name}.{best}"), get(f"{name}.{other}")) for name in ("first_shot", "attacks", "hit_rate", "stopped")
        )
        edges = [f"shoots first in {result[f'first_shot.{best}'].value:.0%} of fights"] * _ahead(*first, 0.2)
        if _ahead(*attacks, times=NOTABLE_FACTOR):
            ours, theirs = (f"{result[f'attacks.{side}'].value:.1f}" for side in (best, other))
            edges.append(f"makes {ours} attacks a fight against {theirs}")
        if _ahead(*hits, NOTABLE_SHARE):
            ours, theirs = (percent(result[f"hit_rate.{side}"].value, 0) for side in (best, other))
            edges.append(f"hits with {ours} of its attacks against {theirs}")
        if _ahead(*stopped[::-1], NOTABLE_SHARE):
            ours, theirs = (percent(result[f"stopped.{side}"].value, 0) for side in (other, best))
            edges.append(f"has Armor that stops {ours} of hits against {theirs}")
        ours, theirs = (f"{result[f'damage.{side}'].value:.1f}" for side in (best, other))
        if _ahead(get(f"damage.{best}"), get(f"damage.{other}"), times=NOTABLE_FACTOR):
            edges.append(f"deals {ours} damage a fight against {theirs}")
        elif not edges:
            edges.append(f"outlasts {other}: it deals {ours} damage a fight and takes {theirs}")
        found.append(f"{best} wins more often than {other}. It {listed(edges, 'and')}.")
    side = scenario.our_side
    win, safe = result[f"win.{side}"], result[f"safe_win.{side}"]
    if _ahead(win, safe, NOTABLE_SHARE):
        found.append(
            f"{side} fights on through its losses: {percent(1 - safe.value / win.value, 0)} of its wins are not safe."
        )
    return found


def risk(result: Result) -> str | None:
    """The risk to the players, if there are any."""
    risks = result.risks
    party, each = [r for r in risks if r.party][:1], [r for r in risks if not r.party]
    shown = [*(party if len(each) != 1 else []), *sorted(each, key=lambda r: -result[r.metric].value)[:4]]
    parts = [f"{r.subject} {r.verb} in {chance_text(result[r.metric])}" for r in shown]
    return f"Of all fights, {listed(parts, 'and')}." if parts else None


def pace(result: Result) -> str:
    soon, late = result.round_by_which(0.05), result.round_by_which(0.95)
    spread = f"in round {soon}" if soon == late else f"in rounds {soon} to {late}"
    text = f"A fight lasts {result['rounds'].value:.1f} rounds on average, and at least 9 in 10 end {spread}."
    if result["one_round"].low > NOTABLE_SHARE:
        text += f" {chance_text(result['one_round']).capitalize()} are over in the first round."
    return text


class Outcome(NamedTuple):
    """A way for a duel to end. Those of `depth` 1 divide up the one above them."""

    label: str
    depth: int
    chance: Estimate


def win_shares(result: Result, side: str) -> dict[str, int]:
    """A side's wins in duels, from the cleanest to the dearest."""
    clean, safe, wins = (result.sample.events(f"{kind}.{side}") for kind in ("clean_win", "safe_win", "win"))
    return dict(zip(result.scenario.kinds_of_win, (clean, safe - clean, wins - safe), strict=True))


def outcomes(result: Result) -> list[Outcome]:
    found = []
    for side in result.scenario.sides:
        found.append(Outcome(f"{side} wins", 0, result[f"win.{side}"]))
        shares = win_shares(result, side)
        if any(list(shares.values())[1:]):
            found += (Outcome(label, 1, rate(duels, result.duels)) for label, duels in shares.items() if duels)
        if result[f"escape.{side}"].value:
            found.append(Outcome(f"{side} gets away (among its enemy's wins)", 0, result[f"escape.{side}"]))
    return found + [Outcome(name, 0, result[name]) for name in ("draw", "stalemate")]
