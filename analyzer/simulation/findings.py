"""A run in plain sentences. None claims more than the intervals support."""

from typing import NamedTuple

from analyzer.engine.game import Risk
from analyzer.errors import listed
from analyzer.scenario import describe
from analyzer.simulation.intervals import rate
from analyzer.simulation.result import Result, usual_metric
from analyzer.text import Estimate, chance_text, counted, percent

EVEN = 0.45, 0.55
EVEN_TEXT = f"{EVEN[0]:.0%} to {EVEN[1]:.0%}"
LOPSIDED = 0.25, 0.75
# Differences smaller than these explain little.
NOTABLE_SHARE, NOTABLE_FACTOR, NOTABLE_HEAD_START = 0.1, 1.25, 0.2
MOST_RISKS = 4


def fairness(chance: Estimate) -> str:
    """Where a chance to win stands: "even", "high", "low" or, if its interval crosses a line, "unsure"."""
    if EVEN[0] <= chance.low and chance.high <= EVEN[1]:
        return "even"
    return "high" if chance.low > EVEN[1] else "low" if chance.high < EVEN[0] else "unsure"


def is_win(metric: str) -> bool:
    """Whether a fight can be called even by this metric."""
    return metric.startswith(("win.", "safe_win."))


def _is_stalemate(result: Result) -> bool:
    return result["stalemate"].low > 0.5


def headline(result: Result) -> str:
    """The verdict's first sentence."""
    side, safe = result.scenario.our_side, result[usual_metric(result.scenario)]
    if _is_stalemate(result):
        rounds = counted(result.scenario.max_rounds, "round")
        return f"Mostly a stalemate: {chance_text(result['stalemate'])} of fights are undecided after {rounds}."
    heading = {
        "even": "An even fight",
        "unsure": "Near the edge of an even fight" if safe.half_width < 0.02 else "Too few duels to call",
        "high": f"{'Lopsided in favour of' if safe.low > LOPSIDED[1] else 'Uneven, in favour of'} {side}",
        "low": f"{'Lopsided against' if safe.high < LOPSIDED[0] else 'Uneven, against'} {side}",
    }[fairness(safe)]
    wins = "wins" if result[f"win.{side}"].value == safe.value else "wins safely"
    return f"{heading}: {side} {wins} {chance_text(safe)} of the time."


def verdict(result: Result) -> str:
    scenario = result.scenario
    win = result[f"win.{scenario.our_side}"]
    if _is_stalemate(result) or win.value == result[usual_metric(scenario)].value:
        return headline(result)
    return f"{headline(result)} It wins {chance_text(win)} in all, counting wins {scenario.kinds_of_win[2]}."


def _why_no_end(result: Result) -> list[str]:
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


def leaders(result: Result) -> list[str]:
    """The two sides that win most often, the better one first."""
    return sorted(result.scenario.sides, key=lambda side: -result[f"win.{side}"].value)[:2]


def _edges(result: Result, best: str, other: str) -> list[str]:
    """What one side clearly does better than the other."""

    def pair(name: str) -> tuple[Estimate | None, Estimate | None]:
        return result.estimates.get(f"{name}.{best}"), result.estimates.get(f"{name}.{other}")

    def means(name: str) -> list[str]:
        return [f"{result[f'{name}.{side}'].value:.1f}" for side in (best, other)]

    def shares(name: str) -> list[str]:
        return [percent(result[f"{name}.{side}"].value, 0) for side in (best, other)]

    edges = []
    if _ahead(*pair("first_shot"), NOTABLE_HEAD_START):
        edges.append(f"shoots first in {result[f'first_shot.{best}'].value:.0%} of fights")
    if _ahead(*pair("attacks"), times=NOTABLE_FACTOR):
        ours, theirs = means("attacks")
        edges.append(f"makes {ours} attacks a fight against {theirs}")
    if _ahead(*pair("hit_rate"), NOTABLE_SHARE):
        ours, theirs = shares("hit_rate")
        edges.append(f"hits with {ours} of its attacks against {theirs}")
    if _ahead(*pair("stopped")[::-1], NOTABLE_SHARE):  # a side's `stopped` is the work of its enemy's Armor
        theirs, ours = shares("stopped")
        edges.append(f"has Armor that stops {ours} of hits against {theirs}")
    ours, theirs = means("damage")
    if _ahead(*pair("damage"), times=NOTABLE_FACTOR):
        edges.append(f"deals {ours} damage a fight against {theirs}")
    return edges or [f"outlasts {other}: it deals {ours} damage a fight and takes {theirs}"]


def reasons(result: Result) -> list[str]:
    """Why one side wins more often, or why most fights never end, from the run's own tallies."""
    if _is_stalemate(result):
        return _why_no_end(result)
    best, other = leaders(result)
    found = []
    if _ahead(result[f"win.{best}"], result[f"win.{other}"], EVEN[1] - EVEN[0]):
        found.append(f"{best} wins more often than {other}. It {listed(_edges(result, best, other), 'and')}.")
    for side in result.scenario.sides:
        if (escape := result[f"escape.{side}"]).low > NOTABLE_SHARE:
            found.append(f"{side} gets away in {chance_text(escape)} of fights, which count among its enemy's wins.")
    side = result.scenario.our_side
    win, safe = result[f"win.{side}"], result[f"safe_win.{side}"]
    if _ahead(win, safe, NOTABLE_SHARE):
        found.append(
            f"{side} fights on through its losses: {percent(1 - safe.value / win.value, 0)} of its wins are not safe."
        )
    return found


def distinct_risks(result: Result) -> list[Risk]:
    """A party of one is not told beside its one member."""
    return result.risks[-1:] if len(result.risks) == 2 and result.risks[0].party else result.risks


def risk(result: Result) -> str | None:
    """The risk to the players, if there are any."""
    risks = distinct_risks(result)
    party, each = [r for r in risks if r.party], [r for r in risks if not r.party]
    each.sort(key=lambda r: -result[r.metric].value)
    parts = [f"{r.subject} {r.verb} in {chance_text(result[r.metric])}" for r in [*party[:1], *each[:MOST_RISKS]]]
    return f"Of all fights, {listed(parts, 'and')}." if parts else None


def exchange_of_fire(result: Result, places: int, unknown: str) -> list[list[str]]:
    """For each side: its name, how often it shoots first, its attacks, the shares that hit and are stopped, damage."""

    def cell(metric: str) -> str:
        estimate = result.estimates.get(metric)
        if estimate is None:
            return unknown
        return f"{estimate.value:.{places}%}" if result.sample.about[metric].is_share else f"{estimate.value:.1f}"

    names = "first_shot", "attacks", "hit_rate", "stopped", "damage"
    return [[side, *(cell(f"{name}.{side}") for name in names)] for side in result.scenario.sides]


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
