"""Are the crew actions real choices?"""

from collections.abc import Iterator
from typing import Any

from analyzer.errors import listed
from analyzer.scenario.base import Scenario
from analyzer.scenario.fields import find, fold
from analyzer.scenario.parts import Seat, rated
from analyzer.scenario.paths import plain
from analyzer.studies import seats
from analyzer.studies.bench import Bench, legal, stoppable
from analyzer.studies.study import Framed, Row, Study, change_of, opening, size, times
from analyzer.text import Estimate

MOST_DUELS = 500_000
ATTACK = "attack"
# An action that adds less than this share of what the best one adds is weak.
FAIR_SHARE = 0.5
DOMINATES, REAL, WEAK, UNCLEAR, TRAP = "dominates", "real choice", "weak", "no clear effect", "trap"
Test = tuple[Row, dict[str, Any]]


@Framed
def actions(
    scenario: Scenario, metric: str | None = None, *, vehicle: str | None = None, duels: int | None = None, **how: Any
) -> Study:
    """Judge the actions and qualities of one `vehicle`, or else of the side that `metric` is about and of any
    other vehicle that uses homebrew.

    A row for each `test` of a `vehicle`, `seat` and `action`, with the `value`, `low` and `high` of the metric and a
    paired `change`, `change_low` and `change_high`. The tests "forbid" (an action), "empty" (a seat, whose person
    stays aboard and does nothing) and "quality" give the change from today when that is taken away. The test "choice"
    gives what an action adds to a seat that otherwise only attacks (`beside_attack`) or does nothing. Its
    `verdict` is "dominates", "real choice", "weak", "no clear effect" or "trap". `higher_is_better` says which
    way is up for that vehicle's side.
    """
    bench, keys = seats.bench_and_keys(scenario, metric, vehicle, how)
    keys += [key for key in scenario.vehicles if not vehicle and key not in keys and _has_homebrew(scenario, key)]
    base = seats.pinned(scenario, keys)
    removals = [test for key in keys for test in _removals(scenario, key)]
    choices = [(key, seat, [*_choices(scenario, key, seat)]) for key in keys for seat in scenario.seats(key)]
    tests = len(removals) + sum(len(own) + 1 for _, _, own in choices)
    duels = bench.duels_for(duels, tests, MOST_DUELS)
    bench.runner.expect(tests * duels)
    rows = _play(bench, base, removals, duels)
    with stoppable(bench.runner):
        for key, seat, own in choices:
            bare = base.set({seats.actions_path(key, seat.key): _bare(seat)})
            played = _play(bench, bare, own, duels) if own else []
            rows += _judged(played) if not bench.runner.interrupted else []
    attrs = bench.attrs("actions", duels, findings(rows, bench))
    return Study(rows, attrs | {"higher_is_better": seats.better_sign(bench, bench.side) > 0})


def _is_declared(scenario: Scenario, row: Row) -> bool:
    return bool(find(rated(row["action"]).name, [*scenario.homebrew.actions, *scenario.homebrew.qualities]))


def _has_homebrew(scenario: Scenario, key: str) -> bool:
    return any(_is_declared(scenario, row) for row, _ in _removals(scenario, key))


def _row(test: str, key: str, seat: str = "", action: str = "", beside_attack: bool = False) -> Row:
    return {"test": test, "vehicle": key, "seat": seat, "action": action, "beside_attack": beside_attack}


def _removals(scenario: Scenario, key: str) -> Iterator[Test]:
    lists = {seat.key: seats.usable(scenario, key, seat.key) for seat in scenario.seats(key)}
    spelled = {fold(entry.do): entry.do for seat in scenario.seats(key) for entry in seat.actions}
    for name in dict.fromkeys(seats.name_of(entry) for entries in lists.values() for entry in entries):
        without = {
            seats.actions_path(key, person): [entry for entry in entries if seats.name_of(entry) != name]
            for person, entries in lists.items()
        }
        yield _row("forbid", key, action=spelled[name]), without
    for person in (person for person, entries in lists.items() if entries):
        yield _row("empty", key, person), {seats.actions_path(key, person): []}
    vehicle = scenario.vehicles[key]
    for weapon, part in [("", vehicle), *vehicle.weapons.items()]:
        path = f"{key}.weapons.{weapon}.qualities" if weapon else f"{key}.qualities"
        for quality in part.qualities:
            yield _row("quality", key, weapon, quality), {path: [other for other in part.qualities if other != quality]}


def _bare(seat: Seat) -> list[str]:
    return [ATTACK] if seat.weapons and seat.does(ATTACK) else []


def _choices(scenario: Scenario, key: str, seat: Seat) -> Iterator[Test]:
    """Each action goes before the attack, so that it is taken whenever it can be."""
    tried = {}
    listed_too = plain(seat.actions) if seat.person.given("actions") else []
    for entry in [*scenario.choices(key, seat.key), *listed_too]:
        if not (_bare(seat) and seats.name_of(entry) == ATTACK):
            text = seats.entry_text(scenario, key, seat.key, entry)
            tried[fold(text)] = text, entry
    for text, entry in tried.values():
        row = _row("choice", key, seat.key, text, bool(_bare(seat)))
        yield row, {seats.actions_path(key, seat.key): [entry, *_bare(seat)]}


def _play(bench: Bench, base: Scenario, tests: list[Test], duels: int) -> list[Row]:
    tried = [(row, variant) for row, changes in tests if (variant := legal(base, changes))]
    outcomes = bench.play([variant for _, variant in tried], duels, base=base)
    rows = []
    for (row, _), outcome in zip(tried, outcomes, strict=False):
        higher_is_better = seats.better_sign(bench, base.side_of(row["vehicle"])) > 0
        rows.append(row | outcome.columns(bench.measure.metric) | {"higher_is_better": higher_is_better, "verdict": ""})
    return rows


def _gain(row: Row) -> Estimate:
    """The change, as the vehicle's own side sees it."""
    return times(change_of(row), 1 if row["higher_is_better"] else -1)


def _action(row: Row) -> str:
    """Without its conditions."""
    return str(row["action"]).partition(" (")[0]


def _judged(rows: list[Row]) -> list[Row]:
    """One seat's choices, best first."""
    rows = sorted(rows, key=lambda row: -_gain(row).value)
    gains = [_gain(row) for row in rows]
    for row, gain in zip(rows, gains, strict=True):
        if not gain.clear:
            row["verdict"] = UNCLEAR
        elif gain.value < 0:
            row["verdict"] = TRAP
        else:
            row["verdict"] = WEAK if gain.high < FAIR_SHARE * gains[0].low else REAL
    rivals = [gain for row, gain in zip(rows, gains, strict=True) if _action(row) != _action(rows[0])]
    if rivals and gains[0].low > 0 and all(gain.high < FAIR_SHARE * gains[0].low for gain in rivals):
        rows[0]["verdict"] = DOMINATES
    return rows


def otherwise(row: Row) -> str:
    """What a choice is measured against."""
    return "only attacking" if row["beside_attack"] else "doing nothing"


def _seat_findings(rows: list[Row], bench: Bench) -> str:
    who, best = f"{rows[0]['seat']} ({rows[0]['vehicle']})", rows[0]
    bare = otherwise(best)
    real = list(dict.fromkeys(_action(row) for row in rows if row["verdict"] == REAL))
    worth = f"{bench.measure.amount(best['change'])} better than {bare}"
    if best["verdict"] == DOMINATES:
        text = f"For {who}, {best['action']} dominates: it is {worth}, and no other action adds half as much."
    elif len(real) > 1:
        text = f"For {who}, {listed(real, 'and')} are real choices; {best['action']} is {worth}."
    elif real:
        text = f"For {who}, {best['action']} is {worth}."
    else:
        text = f"For {who}, nothing is clearly better than {bare}."
    sound = {_action(row) for row in rows if row["verdict"] != TRAP}
    traps = [row["action"] if _action(row) in sound else _action(row) for row in rows if row["verdict"] == TRAP]
    if traps := list(dict.fromkeys(traps)):
        are = "are traps" if len(traps) > 1 else "is a trap"
        text += f" Taken whenever possible, {listed(traps, 'and')} {are}: worse than {bare}."
    return text


def taken_away(row: Row) -> str:
    if row["test"] == "forbid":
        return f"forbidding {row['action']} on {row['vehicle']}"
    if row["test"] == "empty":
        return f"leaving {row['seat']} ({row['vehicle']}) idle"
    return f"taking {row['action']} off {row['vehicle']}" + (f"'s {row['seat']}" if row["seat"] else "")


def findings(rows: list[Row], bench: Bench) -> list[str]:
    by_seat: dict[tuple[str, str], list[Row]] = {}
    for row in rows:
        if row["test"] == "choice":
            by_seat.setdefault((row["vehicle"], row["seat"]), []).append(row)
    ranked = sorted(by_seat.values(), key=lambda own: -_gain(own[0]).value)
    found = [_seat_findings(own, bench) for own in ranked]
    lost = [row for row in rows if row["test"] in ("forbid", "quality") and fold(row["action"]) != ATTACK]
    for rank, row in enumerate(sorted(lost, key=lambda row: -size(change_of(row)))):
        if (not rank and change_of(row).clear) or _is_declared(bench.scenario, row):
            found.append(f"{opening(taken_away(row))} {bench.measure.moves(change_of(row), str(bench.measure))}.")
    return found or [f"{bench.side} has no action to choose."]
