"""A scenario as flat arrays, and the one function that runs a kernel on them."""

import pickle
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from analyzer.engine import chance, trace
from analyzer.engine.clauses import name_label
from analyzer.engine.goals import GOALS
from analyzer.engine.order import NUMBER, PART_SHIFT, WHOLE_CREW
from analyzer.engine.qualities import ALWAYS
from analyzer.engine.state import Fight, Initiative, Queued, Side, Vehicle
from analyzer.lanes import WIDTH
from analyzer.lanes.compiling import Kernel
from analyzer.lanes.layout import LINK_WORDS, Packed, pack, place
from analyzer.lanes.memory import aligned_rows
from analyzer.lanes.records import MARKED, SHORTENED, WRITTEN
from analyzer.scenario.base import Scenario, Unit
from analyzer.scenario.fields import find

Words = NDArray[np.int64]
Columns = NDArray[np.int32]
_VEHICLE = {name: place(Vehicle, name) for name in Vehicle.__annotations__}
_FIGHT = {name: place(Fight, name) for name in (*Fight.__annotations__, "trace", "told")}
# Giving lanes new duels takes about as long for a few as for many, so they may first idle for this share of a round.
# In a crowd they wait longer: duels that start together have the same few targets, which is quicker.
PATIENCE, CROWD, CROWD_PATIENCE = 0.45, 16, 8
# The share of the lanes that is served before all line up again. Where slots are shared, that costs too little to wait.
REVIEW, CROWD_REVIEW = 0.125, 0.25
# So many different actors make a crowd too, and so many slots too many orders of turns to sort duels by.
MANY_ACTORS = 12
_NOTHING = np.zeros((0, 0), np.int32)


class Block:
    """A packed vehicle. It holds nothing about its foes, so one ship can be packed once for a whole roster."""

    def __init__(self, record: Vehicle) -> None:
        self.record = record
        self.packed = pack(record)
        self.words = np.array(self.packed.words, np.int64)
        self.rows = np.array(self.packed.rows, np.int64)
        self.content = self.words.tobytes(), self.rows.tobytes()


class Placed(NamedTuple):
    unit: Unit
    block: Block
    first_row: int
    first_word: int

    def row(self, *path: str | int) -> int:
        return self.first_row + self.block.packed.row(type(self.block.record), *path)


@dataclass(frozen=True)
class Code:
    """All that a kernel needs of a scenario. It is small and plain, so it can be sent to another machine."""

    words: Words
    rows: int
    bit_rows: frozenset[int]
    short_rows: frozenset[int]
    sorted: bool  # duels that start in the same order of turns are played side by side

    def prepared(self, kept: Sequence[int], carried: Sequence[int] = (), room: int = 0) -> Words:
        lists = {"kept": kept, "carried": carried, "bit_rows": self.bit_rows, "short_rows": self.short_rows}
        lists |= {f"{name}_bits": [row for row in lists[name] if row in self.bit_rows] for name in ("kept", "carried")}
        lists |= {
            name: [~row if row in self.short_rows else row for row in lists[name]] for name in ("kept", "carried")
        }
        words = np.concatenate([self.words, np.array([*chain(*lists.values()), *[0] * room], np.int64)])
        at = len(self.words)
        for name, listed in (*lists.items(), ("trace", range(room))):
            words[_FIGHT[name]], words[_FIGHT[name] + 1] = at, len(listed)
            at += len(listed)
        return words

    def play(
        self, kernel: Kernel, words: Words, keys: Words, duels: int, columns: Columns, carried: Columns = _NOTHING
    ) -> Words:
        """Fill `columns` with duels' kept rows, in the order that they end. Returns the words as it left them."""
        rows, deck = aligned_rows(self.rows), np.arange(duels + WIDTH, dtype=np.int32)[None]
        if self.sorted and duels > 2 * WIDTH:
            dealt = -(-duels // WIDTH) * WIDTH
            sorting, above = words.copy(), 1 << (dealt - 1).bit_length()
            sorting[_FIGHT["sorting"]] = above
            kernel(sorting, rows, keys, duels, deck, carried, columns)
            deck[0, :duels].sort()
            deck[0, :dealt] &= above - 1
        words = words.copy()
        kernel(words, rows, keys, duels, deck, carried, columns)
        return words

    def events(self, kernel: Kernel, seed: int, duel: int) -> list[dict[str, Any]]:
        room = 1 << 14
        while True:
            words = self.play(kernel, self.prepared([], room=room), chance.stream(seed, duel, 0), 1, _NOTHING)
            told = words[_FIGHT["told"]]
            if told <= room - trace.LONGEST_EVENT:
                return list(trace.read(words[-room:][:told].tolist()))
            room = told + trace.LONGEST_EVENT


@lru_cache(maxsize=256)
def _packed_fight(pickled: bytes) -> tuple[Packed, Words, Words]:
    """A study has thousands of fights with the same rules and sides, and pickling is the quickest way to tell."""
    packed = pack(pickle.loads(pickled))
    return packed, np.array(packed.words, np.int64), np.array(packed.rows, np.int64)


class Program:
    """A scenario laid out for a kernel: its `code`, and where each piece of state lies."""

    def __init__(
        self,
        scenario: Scenario,
        fight: Fight,
        blocks: dict[str, Block],
        ranks: dict[str, int],
        queues: Mapping[str, list[int]] | None = None,
    ) -> None:
        """`blocks` and `ranks` are by each vehicle's key. With `queues` of actors, Initiative slots belong to sides."""
        self.scenario, self.fight, self._ranks = scenario, fight, ranks
        units = scenario.units
        self._protected = {units[number].name for side in scenario.sides for number in scenario.protected(side)}
        if not fight.initiative_slots:
            fight.initiative_slots = [Initiative(vehicle=number) for number in range(len(units))]
        wavers = [
            not (u.vehicle.yield_when.never and (u.vehicle.flee_when.never or u.vehicle.flee_when.always))
            for u in units
        ]
        people = [person for block in blocks.values() for person in block.record.crew]
        talented = any(talent.trigger != ALWAYS for person in people for talent in person.talents)
        kinds = self._kinds(blocks)
        actors = self._actors(kinds)
        crowded = len(units) >= CROWD or len(actors) >= MANY_ACTORS
        fight.__dict__.update(
            actors=actors,
            lines=[0] * len(actors),
            review=0 if queues else int(WIDTH * (CROWD_REVIEW if crowded else REVIEW)),
            crowded=crowded,
            has_goals=scenario.has_goals,
            watchful=any(block.record.watchful for block in blocks.values()),
            has_passives=any(block.record.triggers >> ALWAYS & 1 for block in blocks.values()),
            reacts=fight.reacts or talented,
            slots_are_shared=queues is not None,
            wavering=[number for number, may in enumerate(wavers) if may],
            arriving=[number for number, unit in enumerate(units) if unit.vehicle.arrives],
            one=1,
            patience=int(WIDTH * (CROWD_PATIENCE if crowded else PATIENCE)),
            lender=[0] * len(units),
            lent=[0] * len(units),
            max_rounds=scenario.max_rounds,
            apart=scenario.band(scenario.range),
            placed=fight.moves or scenario.positioned,
            sides=[self._side(side, self._queue(queues[side], actors) if queues else []) for side in scenario.sides],
        )
        self._packed, self._head, self._start = _packed_fight(pickle.dumps(fight))
        self.placed: list[Placed] = []
        self.code = self._lay_out(kinds)

    def row(self, *path: str | int) -> int:
        return self._packed.row(type(self.fight), *path)

    def _queue(self, queue: list[int], actors: list[int]) -> list[Queued]:
        """A copy waits in the line of the first of its kind, which is the nearest actor at or below it."""
        lines = sorted(range(len(actors)), key=actors.__getitem__)
        return [
            Queued(vehicle=actor & NUMBER, line=lines[bisect_right(lines, actor, key=actors.__getitem__) - 1])
            for actor in queue
        ]

    def _side(self, side: str, queue: list[Queued]) -> Side:
        scenario = self.scenario
        units, goal, quarry = scenario.units, scenario.goal(side), sorted(scenario.quarry(side))
        friends = [number for number, unit in enumerate(units) if unit.side == side]
        return Side(
            friends=friends,
            enemies=[number for number, unit in enumerate(units) if unit.side != side],
            heading=-1 if side == scenario.sides[0] else 1,
            standing=len(friends),
            goal=GOALS.index(goal.kind),
            wanted=goal.survive or goal.progress or len(quarry),
            quarry=quarry,
            initiative=[
                number for number, slot in enumerate(self.fight.initiative_slots) if units[slot.vehicle].side == side
            ],
            queue=queue,
        )

    def _kinds(self, blocks: dict[str, Block]) -> list[tuple[Block, list[Unit]]]:
        kinds: list[tuple[Block, list[Unit]]] = []
        last = None
        for unit in self.scenario.units:
            block = blocks[unit.key]
            likeness = block.content, self._ranks[unit.key], unit.side, unit.vehicle.position, *self._duties(unit)
            if likeness != last:
                kinds.append((block, []))
            kinds[-1][1].append(unit)
            last = likeness
        return kinds

    def _actors(self, kinds: list[tuple[Block, list[Unit]]]) -> list[int]:
        """Roughly in the order that they act: by rank, and then the sides by turns."""
        found, first, earlier = [], 0, Counter[str]()
        for block, units in kinds:
            for part in range(1, block.record.parts + 1) or [WHOLE_CREW]:
                found.append((self._ranks[units[0].key], earlier[units[0].side], first | part << PART_SHIFT))
                earlier[units[0].side] += len(units)
            first += len(units)
        return [actor for *_, actor in sorted(found)]

    def _duties(self, unit: Unit) -> tuple[bool, bool]:
        surprised = unit.vehicle.surprised or find(unit.side, self.scenario.surprised) is not None
        return unit.name in self._protected, surprised

    def _place_kind(self, block: Block, unit: Unit, copies: int, stand_in: int) -> tuple[Words, Words]:
        """The parts of a vehicle that depend on the scenario around it."""
        scenario = self.scenario
        words, rows = block.words.copy(), block.rows.copy()
        for name, value in (
            ("side", scenario.sides.index(unit.side)),
            ("turn_rank", self._ranks[unit.key]),
            ("first", len(self.placed)),
            ("copies", copies),
            ("stand_in", stand_in),
            ("rows", len(rows)),
            *zip(("protected", "surprised"), self._duties(unit), strict=True),
        ):
            words[_VEHICLE[name]] = value
        rows[_VEHICLE["position"]] = scenario.position_of(unit) * self.fight.unit
        return words, rows

    def _lay_out(self, kinds: list[tuple[Block, list[Unit]]]) -> Code:
        head = self._head.copy()
        words, starts = [head], [self._start]
        word = len(head)
        row = head[_FIGHT["rows"]] = len(starts[0])
        records = [(0, self._packed)]
        vehicles: list[int] = []
        stand_ins: list[int] = []
        for block, units in kinds:
            own_words, own_rows = self._place_kind(
                block, units[0], len(units), len(self.scenario.units) + len(stand_ins) // LINK_WORDS
            )
            for unit in units:
                own_rows[_VEHICLE["number"]] = len(self.placed)
                own_rows[_VEHICLE["label"]] = chance.label("vehicle", unit.name)
                own_rows[_VEHICLE["name"]], own_rows[_VEHICLE["key"]] = name_label(unit.name), name_label(unit.key)
                self.placed.append(Placed(unit, block, row, word))
                vehicles += word, row
                starts.append(own_rows.copy())
                records.append((row, block.packed))
                row += len(own_rows)
            if len(units) > 1:
                stand_ins += word, row
                starts.append(own_rows)
                records.append((row, block.packed))
                row += len(own_rows)
            words.append(own_words)
            word += len(own_words)
        tables = [*vehicles, *stand_ins, *vehicles[1::LINK_WORDS]]
        for name, at, length in (
            ("vehicles", 0, len(self.placed)),
            ("blocks", 0, (len(vehicles) + len(stand_ins)) // LINK_WORDS),
            ("first_rows", len(tables) - len(self.placed), len(self.placed)),
            ("start", len(tables), row),
        ):
            head[_FIGHT[name]], head[_FIGHT[name] + 1] = word + at, length
        sorts = not self.fight.order and len(self.fight.initiative_slots) < MANY_ACTORS
        bit_rows = frozenset(first + own for first, packed in records for own in packed.bits)
        short_rows = frozenset(first + own for first, packed in records for own in packed.shorts)
        return Code(np.concatenate([*words, np.array(tables, np.int64), *starts]), row, bit_rows, short_rows, sorts)

    def carry(self, rows: Sequence[int]) -> None:
        """Note that the caller will start these vehicle rows itself, so that no rule takes them to be unchanged."""
        for row in rows:
            owner = max((placed for placed in self.placed if placed.first_row <= row), key=lambda p: p.first_row)
            flag = 8 * owner.first_word + owner.block.words[0] + row - owner.first_row
            how = MARKED if row in self.code.bit_rows else SHORTENED if row in self.code.short_rows else WRITTEN
            self.code.words.view(np.uint8)[flag] = how
