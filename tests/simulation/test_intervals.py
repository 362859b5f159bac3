import math
from statistics import mean

import numpy as np
import pytest

import analyzer
from analyzer.simulation import intervals
from analyzer.simulation.runner import Runner, Trial
from analyzer.text import chance_text, percent
from tests.support import SIGMAS, case, exact

SEEDS = 400
# Of a share near 95% over that many seeds.
SLACK = SIGMAS * math.sqrt(0.95 * 0.05 / SEEDS)


def covered(estimates, truth):
    return mean(estimate.low <= truth <= estimate.high for estimate in estimates)


def over_seeds(scenario, metrics, duels):
    trials = (Trial([scenario], metrics, f"seed {seed}") for seed in range(SEEDS))
    return [sample for (sample,) in Runner().play(trials, duels)]


def test_wilsons_interval_matches_a_published_example():
    # 81 of 263, in Newcombe (1998).
    assert intervals.rate(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=5e-5)


@pytest.mark.parametrize("name", ["d6-courier", "d6-fates", "genesys-dogfight"])
def test_intervals_cover_the_exact_answers_19_times_in_20(name):
    answers = {metric: value for metric, value in exact(name)["metrics"].items() if value > 0.01}
    samples = over_seeds(case(name), list(answers), 3000)
    shares = [covered([sample.estimate(metric) for sample in samples], value) for metric, value in answers.items()]
    assert min(shares) > 0.95 - SLACK
    assert mean(shares) == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize(("name", "metric"), [("d6-fates", "clean_win.freighter"), ("genesys-dogfight", "draw")])
@pytest.mark.parametrize("duels", [50, 750, 5000])
def test_rare_events_are_covered_no_less(name, metric, duels):
    estimates = [sample.estimate(metric) for sample in over_seeds(case(name), [metric], duels)]
    assert covered(estimates, exact(name)["metrics"][metric]) > 0.95 - SLACK


def test_exact_coverage_of_rare_events_is_95_percent_or_more():
    bounds = [intervals.rate(events, 10**6) for events in range(60)]

    def coverage(expected):
        chances = (math.exp(-expected) * expected**events / math.factorial(events) for events in range(60))
        return sum(p for p, found in zip(chances, bounds, strict=True) if found.low <= expected / 10**6 <= found.high)

    shares = [coverage(expected) for expected in np.linspace(0.01, 10, 1000)]
    assert min(shares) > 0.95


def test_a_hit_rate_is_covered():
    # 3D + 3 against Defense 12 hits 160 times in 216.
    samples = over_seeds(case("d6-first-shot"), ["hit_rate.red"], 500)
    assert covered([sample.estimate("hit_rate.red") for sample in samples], 160 / 216) == pytest.approx(0.95, abs=SLACK)


def test_a_paired_mean_has_the_interval_of_its_duel_by_duel_differences():
    base, variant = case("d6-courier"), case("d6-courier").set({"patrol.armor": 4})
    change = Runner().compare(base, [variant], ["rounds"], 50_000)[1].change("rounds")
    gaps = analyzer.duels(variant, 50_000)["rounds"] - analyzer.duels(base, 50_000)["rounds"]
    assert (change.value, change.half_width) == pytest.approx((gaps.mean(), 1.96 * gaps.sem()), rel=1e-4)


def test_a_paired_ratio_is_covered():
    base, variant = case("d6-first-shot"), case("d6-first-shot").set({"blue.defense": 13})
    trials = (Trial([base, variant], ["hit_rate.red"], str(seed)) for seed in range(SEEDS))
    changes = [sample.change("hit_rate.red") for _, sample in Runner().play(trials, 500)]
    assert covered(changes, (135 - 160) / 216) == pytest.approx(0.95, abs=SLACK)


def test_an_event_never_seen_shows_as_below_its_bound():
    assert chance_text(intervals.rate(0, 10**6)) == "below 0.0004%"
    assert chance_text(intervals.rate(1000, 1000)) == "above 99.6%"
    assert [percent(chance) for chance in (0.5, 0.00004, 0.99996)] == ["50.0%", "0.004%", "99.996%"]
