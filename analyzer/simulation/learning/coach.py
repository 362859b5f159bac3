"""The tactics of each fight that is played: remembered, borrowed from one that is nearly the same, or learned."""

import hashlib
import json
import pickle
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from analyzer import rules
from analyzer.engine.conduct import Changes
from analyzer.loading.campaigns import Campaign
from analyzer.scenario.base import Scenario
from analyzer.simulation.learning import openings
from analyzer.simulation.learning.bans import Ban, Waiting
from analyzer.simulation.learning.course import Learned, course
from analyzer.simulation.learning.habits import Habits
from analyzer.simulation.learning.openings import Choice, rules_of_thumb, written_in
from analyzer.simulation.learning.pupils import pupils_of, with_lessons
from analyzer.simulation.learning.school import School, Scores, Spread, outcome_of
from analyzer.simulation.learning.tutor import Term, Tutor
from analyzer.simulation.store import Store, source_digest, usual_file

NO_PART_IN_PLAY = "title", "variants", "targets", "intended", "grades"
LABELS = "name", "notes", "price"
# A variant's lists are practised for one term, and must show less than STALE to gain.
STALE, GLANCE, CLOSE_LOOK = 0.012, 8_192, 32_768
MOST_ANCHORS = 64
NOTHING = Learned({})


class Care(NamedTuple):
    """When a variant may keep another fight's tactics, by how far it moves a side's score."""

    near: float  # without a check, unless it opens a new choice
    far: float  # after a check
    check: Term  # of its lists
    is_thorough: bool  # the check also tries every other habit, and trusts no tactics that could end in a stand-off
    effort: float  # of a whole course, for one that must learn. With less, it starts from the nearest tactics.


THOROUGH, BRISK = Care(0, 0.08, Term(0.06), True, 1), Care(0.05, 0.16, Term(0.02), False, 0.08)


class Choices(NamedTuple):
    """All that a fight's learners could do."""

    sides: list[str]
    plans: list[list[list[Any]]]
    habits: list[Choice]


class Anchor(NamedTuple):
    """A fight whose tactics were learned, and what they score there."""

    learned: Learned
    scores: Scores
    choices: Choices


def _without_labels(value: Any, is_part: bool = True) -> Any:
    """Under `vehicles`, tables of parts alternate with tables that are keyed by the user's own words."""
    if not isinstance(value, dict):
        return value
    return {k: _without_labels(item, not is_part) for k, item in value.items() if not (is_part and k in LABELS)}


def _key(fights: Sequence[Scenario], *more: object) -> bytes:
    sources = [{key: value for key, value in f.source.items() if key not in NO_PART_IN_PLAY} for f in fights]
    sources = [source | {"vehicles": _without_labels(source["vehicles"], False)} for source in sources]
    return hashlib.blake2b(repr((source_digest(), sources, more)).encode(), digest_size=16).digest()


def simply_played(scenario: Scenario, tactics: Changes | None = None) -> Scenario:
    """With the rules of thumb and any of these tactics that fit it written in. Nothing is learned."""
    return written_in(scenario, rules_of_thumb(scenario) | _fitting(scenario, tactics or {}))


def _fitting(scenario: Scenario, tactics: Changes) -> Changes:
    own = set(scenario.learners)
    return {path: value for path, value in tactics.items() if _owner(scenario, path) & own}


def _owner(scenario: Scenario, path: str) -> set[str]:
    kind, key, *_ = path.split(".")
    return {unit.key for unit in scenario.units if unit.side == key} if kind == "sides" else {key}


def standing_alone(played: Scenario) -> Scenario:
    """The same fight with everyone's conduct written out, so that nothing is left to choose."""
    return played.set(openings.conduct_of(played))


def fingerprint(scenario: Scenario) -> bytes:
    """The same for two fights only if they play alike, whatever their crews learn to do."""
    played = simply_played(scenario)
    if keys := scenario.learners:
        played = with_lessons(played, [pupil for key in keys for pupil in pupils_of(scenario, played, key)])
    words = rules.game(scenario.rules).program(played).code
    speeds = [scenario.get(f"vehicles.{key}.speed") for key in keys]  # they count once anyone chooses to move
    return hashlib.blake2b(pickle.dumps((words, speeds, repr(_choices(scenario))))).digest()


def _choices(scenario: Scenario) -> Choices:
    keys, conduct = scenario.learners, rules.conduct(scenario.rules)
    plans = [conduct.plans(scenario, key, person) for key in keys for person in scenario.open_seats(key)]
    return Choices(scenario.sides, plans, openings.choices(scenario, keys))


class Coach:
    def __init__(self, spread: Spread) -> None:
        self.spread, self.care = spread, THOROUGH
        self._played: WeakKeyDictionary[Scenario, Scenario] = WeakKeyDictionary()
        self._learned: dict[bytes, Learned] = {}
        self._anchors: WeakKeyDictionary[Scenario, list[Anchor]] = WeakKeyDictionary()

    def learn(
        self,
        fights: Sequence[Scenario],
        keys: list[str],
        effort: float = 1,
        start: Learned = NOTHING,
        ban: Ban | None = None,
        keeps_habits: bool = False,
    ) -> Learned:
        """What these vehicles do in all of these fights, other than by the rules of thumb.

        `start` is where they begin, and how everyone else plays.
        """
        key = _key(fights, keys, float(effort), start[:2], ban, keeps_habits)
        if key not in self._learned:
            with closing(Store(usual_file("tactics"))) as store:
                if (kept := store.get(key)) is None:
                    school = School(fights, keys, start.tactics, self.spread, effort, ban)
                    kept = json.dumps(course(school, start.may_wait, keeps_habits)).encode()
                    store.put(key, kept)
            self._learned[key] = Learned(*json.loads(kept))
        return self._learned[key]

    def learned(self, scenario: Scenario, effort: float = 1) -> Learned:
        effort = effort if effort == 1 else min(effort, self.care.effort)
        return self.learn([scenario], scenario.learners, effort) if scenario.learners else NOTHING

    def tactics(self, scenario: Scenario, effort: float = 1) -> Changes:
        return self.learned(scenario, effort).tactics

    def played(self, scenario: Scenario, effort: float = 1) -> Scenario:
        """A copy with its tactics written in."""
        if effort != 1:
            return simply_played(scenario, self.tactics(scenario, effort))
        if scenario not in self._played:
            played = simply_played(scenario, self.tactics(scenario))
            if played is scenario:
                return scenario
            self._played[scenario] = played
        return self._played[scenario]

    def scores(self, played: Scenario, duels: int = GLANCE) -> Scores:
        return outcome_of([played], self.spread, duels).scores

    def _anchor(self, scenario: Scenario, learned: Learned, played: Scenario) -> Anchor:
        return Anchor(learned, self.scores(played), _choices(scenario))

    def _nearest(self, variant: Scenario, anchors: list[Anchor]) -> tuple[Anchor, Scenario, float]:
        """With its tactics written in, and how far they then score from it. The baseline, which is first, if near."""
        anchor = anchors[0]
        for is_last in False, True:
            played = simply_played(variant, anchor.learned.tactics)
            scores = self.scores(played)
            moves = [np.abs(scores - one.scores).max() for one in anchors]
            move, nearest = moves[[one is anchor for one in anchors].index(True)], anchors[int(np.argmin(moves))]
            if move <= self.care.far or nearest is anchor or is_last:
                break
            anchor = nearest
        return anchor, played, float(move)

    def _adapted(self, variant: Scenario, anchor: Anchor, move: float, effort: float) -> Learned | None:
        """The anchor's tactics, with any habit that a new choice calls for. None if they no longer hold."""
        if move > self.care.far:
            return None
        learned, known, choices = anchor.learned, anchor.choices, _choices(variant)
        new = [choice for choice in choices.habits if choice not in known.habits]
        is_near = move < self.care.near and choices.sides == known.sides
        has_new_plans = choices.plans != known.plans
        if is_near and not (new or has_new_plans):
            return learned
        school = School([variant], variant.learners, _fitting(variant, learned.tactics), self.spread, effort)
        changed = Habits(school, new).settle()
        if self.care.is_thorough and Habits(school, choices.habits, STALE).settle():
            return None
        if changed or has_new_plans or not is_near:
            tutor = Tutor(school, Waiting(learned.may_wait))
            may_stand_off = self.care.is_thorough and move and tutor.could_outwait()  # only a whole course can tell
            if may_stand_off or tutor.can_gain(self.care.check, STALE):
                return None
        return learned._replace(tactics=school.tactics) if changed else learned

    def through(self, base: Campaign, variant: Campaign, effort: float = 1) -> Campaign:
        """The same as `beside`, for each encounter."""
        befores = [*base.encounters, *[base.encounters[-1]] * len(variant.encounters)]
        pairs = dict(zip(variant.encounters, befores, strict=False))
        played = {after: self.beside(before, after, effort) for after, before in pairs.items()}
        return replace(variant, encounters=[played[scenario] for scenario in variant.encounters])

    def beside(self, base: Scenario, variant: Scenario, effort: float = 1) -> Scenario:
        """A variant with its tactics written in. It keeps the baseline's where they still hold, and so its pairing."""
        if variant is base or not variant.learners or not base.learners:
            return self.played(variant, effort)
        if base not in self._anchors:
            self._anchors[base] = [self._anchor(base, self.learned(base, effort), self.played(base, effort))]
        anchors = self._anchors[base]
        anchor, played, move = self._nearest(variant, anchors)
        if (learned := self._adapted(variant, anchor, move, effort)) is anchor.learned:
            return played
        if learned is None and self.care.effort < 1:
            start, effort = (
                anchor.learned._replace(tactics=_fitting(variant, anchor.learned.tactics)),
                min(effort, self.care.effort),
            )
            learned = self.learn([variant], variant.learners, effort, start, keeps_habits=move <= self.care.far)
        learned = learned or self.learned(variant, effort)
        borrowed, played = played, simply_played(variant, learned.tactics)
        # Two courses differ by chance, which would hide a small change, or even turn it round.
        if np.abs(self.scores(played, CLOSE_LOOK) - self.scores(borrowed, CLOSE_LOOK)).max() < STALE:
            return borrowed
        anchors[1:] = [*anchors[1:], self._anchor(variant, learned, played)][-MOST_ANCHORS:]
        return played
