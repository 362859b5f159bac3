"""Boiling down what each plan gains in each situation to a short list: "this plan when A and B; otherwise that one"."""

from collections.abc import Iterator
from functools import cached_property, reduce
from operator import and_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
MOST_LINES, BEAM = 6, 16
# A line must gain so many standard errors, since the best of many that gain nothing still seems to gain a little.
SURENESS = 2.5
# A further clause must add this share of what a line must gain.
CLAUSE_PRICE = 0.4
# A line that punishes a move soon has nothing to punish. So a line is kept for this share of what it had to gain,
# and is not doubted for applying in less than SELDOM of the turns.
UPKEEP, SELDOM = 0.1, 0.01


class Rule(NamedTuple):
    clauses: tuple[int, ...]
    plan: int


class Policy(NamedTuple):
    rules: tuple[Rule, ...] = ()
    otherwise: int = 0


class Evidence:
    """`gains` is by situation and plan, and `noise` the variance of one plan's. `holds` is by situation and clause,
    and each even clause is followed by its opposite.

    All are whole numbers, so their sums are exact in any order, and every computer learns the same list.
    """

    def __init__(self, gains: Floats, noise: Floats, holds: Flags, price: float) -> None:
        self.gains, self.noise, self.holds, self.price = gains, noise, holds, price
        self._rows, self._flags = np.arange(len(gains)), np.ascontiguousarray(holds.T)
        # A clause paired with itself stands alone.
        self._first, self._second = np.triu_indices(holds.shape[1])
        self._chosen: dict[Policy, NDArray[np.int64]] = {}

    @cached_property
    def _matrix(self) -> Floats:
        return self._flags.astype(np.float64)

    @cached_property
    def _even_pairs(self) -> Floats:
        """Of the even clauses, and last of one that always holds."""
        even = np.vstack([self._flags[::2], np.ones(len(self._rows), bool)])
        first, second = np.triu_indices(len(even))
        return (even[first] & even[second]).astype(np.float64)

    def _by_pair(self, values: Floats) -> Floats:
        """The sums over the situations in which both clauses hold. An opposite's is what its clause leaves over."""
        size = len(self._flags) // 2 + 1
        sums, (first, second) = np.empty((size, size, values.shape[1])), np.triu_indices(size)
        sums[first, second] = sums[second, first] = self._even_pairs @ values
        for _ in range(2):
            sums = np.stack([sums[:-1], sums[-1] - sums[:-1]], axis=1).reshape(-1, *sums.shape[1:]).swapaxes(0, 1)
        return sums[self._first, self._second]

    def _where(self, rule: Rule) -> Flags:
        return reduce(and_, (self._flags[clause] for clause in rule.clauses))

    def choices(self, policy: Policy) -> NDArray[np.int64]:
        if policy not in self._chosen:
            self._chosen[policy] = chosen = np.full(len(self.gains), policy.otherwise)
            for rule in reversed(policy.rules):
                chosen[self._where(rule)] = rule.plan
        return self._chosen[policy]

    def _cost(self, policy: Policy) -> float:
        lines = sum(1 + CLAUSE_PRICE * (len(rule.clauses) - 1) for rule in policy.rules)
        return self.price * (lines + (policy.otherwise != 0) / 2)

    def gain(self, new: Policy, old: Policy, sureness: float = 0) -> float:
        """Less so many standard errors."""
        after, before = self.choices(new), self.choices(old)
        rows = np.flatnonzero(after != before)
        gain = (self.gains[rows, after[rows]] - self.gains[rows, before[rows]]).sum()
        return float(gain - sureness * np.sqrt(2 * self.noise[rows].sum()))

    def _best_rule(self, policy: Policy, at: int) -> Rule:
        """To put in at this place. Every pair of clauses is tried, and a third with the most promising pairs."""
        chosen, open_rows = self.choices(policy), np.ones(len(self.gains), bool)
        for rule in policy.rules[:at]:
            open_rows &= ~self._where(rule)
        gains = (self.gains - self.gains[self._rows, chosen][:, None]) * open_rows[:, None]
        noise = (np.arange(gains.shape[1]) != chosen[:, None]) * (self.noise * open_rows)[:, None]
        hopes = np.maximum(gains - np.ceil(np.sqrt(2 * noise)), 0)  # what a third clause might pick out
        gain, spread, hope = map(self._by_pair, (gains, noise, hopes))
        worth = (
            gain - SURENESS * np.sqrt(2 * spread) - CLAUSE_PRICE * self.price * (self._first != self._second)[:, None]
        )

        def paired(place: int) -> Rule:
            pair, plan = divmod(int(place), worth.shape[1])
            return Rule(tuple(sorted({int(self._first[pair]), int(self._second[pair])})), plan)

        rankings = worth, worth + 2 * hope
        beam = [paired(place) for scores in rankings for place in np.argsort(-scores, axis=None, kind="stable")[:BEAM]]
        within, plans = np.stack([self._where(rule) for rule in beam], axis=1), [rule.plan for rule in beam]
        longer = self._matrix @ (gains[:, plans] * within) - 2 * CLAUSE_PRICE * self.price
        longer -= SURENESS * np.sqrt(2 * (self._matrix @ (noise[:, plans] * within)))
        clause, start = divmod(int(longer.argmax()), len(beam))
        if longer.max() > worth.max():
            return Rule(tuple(sorted({*beam[start].clauses, clause})), plans[start])
        return beam[0]

    def _with_a_rule(self, policy: Policy, places: set[int]) -> Iterator[Policy]:
        for at in sorted(places) if self.holds.shape[1] else ():
            yield policy._replace(rules=(*policy.rules[:at], self._best_rule(policy, at), *policy.rules[at:]))

    def _dearer(self, new: Policy, old: Policy) -> float:
        more = self._cost(new) - self._cost(old)
        return max(more, UPKEEP * more)

    def _better(self, policy: Policy, others: Iterator[Policy], sureness: float) -> Policy:
        worths = [(self.gain(new, policy, sureness) - self._dearer(new, policy), new) for new in others]
        worth, best = max(worths, key=lambda pair: pair[0], default=(0, policy))
        return best if worth > 0 else policy

    def _reconsidered(self, policy: Policy) -> Policy:
        """Each line in turn goes, gives way to a better one, or stays."""
        for at in reversed(range(len(policy.rules))):
            without = policy._replace(rules=policy.rules[:at] + policy.rules[at + 1 :])
            policy = self._better(policy, self._with_a_rule(without, {at}), SURENESS / 4)
            without = policy._replace(rules=policy.rules[:at] + policy.rules[at + 1 :])
            if self.gain(policy, without, SURENESS / 2) <= -self._dearer(without, policy):
                policy = without
        return policy

    def _grown(self, policy: Policy) -> Policy:
        others = (policy._replace(otherwise=plan) for plan in range(self.gains.shape[1]))
        policy = self._reconsidered(self._better(policy, others, SURENESS / 2))
        while len(policy.rules) < MOST_LINES:
            longer = self._better(policy, self._with_a_rule(policy, {0, len(policy.rules)}), SURENESS)
            if longer is policy:
                break
            policy = longer
        return policy

    def confirmed(self, policy: Policy) -> Policy:
        """Without the lines that these duels, which had no part in finding them, do not bear out."""
        for at in reversed(range(len(policy.rules))):
            without = policy._replace(rules=policy.rules[:at] + policy.rules[at + 1 :])
            is_met = self.noise[self.choices(policy) != self.choices(without)].sum() > SELDOM * self.noise.sum()
            if is_met and self.gain(policy, without, 1) <= self.price / 2:
                policy = without
        usual = policy._replace(otherwise=0)
        return policy if self.gain(policy, usual) > 0 else usual

    def improved(self, policy: Policy, afresh: bool) -> Policy:
        """With `afresh`, a list that is built from nothing is tried beside it."""
        policy = self._grown(policy)
        return self._better(policy, iter([self._grown(Policy())]), 0) if afresh and policy.rules else policy
