"""The plumbing, against numpy."""

import re

import numpy as np
import pytest

from analyzer import lanes
from analyzer.lanes import WIDTH, Bits, Lanes, Many, Record, Short
from analyzer.lanes.compiling import Kernel
from analyzer.lanes.layout import pack
from analyzer.lanes.memory import aligned_rows, load_lanes, opener
from analyzer.lanes.shorts import bits_of, lower_half, over, share_of, times, upper_half
from analyzer.lanes.vectors import value_in

FACES = 5, -3, 7, 1 << 14, 9, 10, 11, 12, 13, 14, 15, -16


class Gun(Record):
    bonus: int
    heat: Lanes
    shots: Short


class Ship(Record):
    guns: Many[Gun]
    marks: Bits


open_ship = opener(Ship)


@lanes.rule
def write(out, row, values):
    for lane in range(WIDTH):
        out[row, lane] = value_in(values, lane)


@lanes.rule
def twice(value: Lanes) -> Lanes:
    return value + value


def exercise(words, rows, given, out):
    ship, a, b = open_ship(words, rows), load_lanes(given, 0, 0), load_lanes(given, 1, 0)
    write(out, 0, lanes.where((a > b) & ~(a == 500), a * b - 3, lanes.maximum(a, 7) ^ (b << 2)))
    write(out, 1, a // (b + 1))
    write(out, 2, lanes.lookup(FACES, lanes.minimum(bits_of(lower_half(b), 0, 4), 11)))
    write(out, 3, lanes.only(lanes.between(a, 100, 600), lanes.highest(b) + lanes.count(a < b)))
    lanes.set_bits(ship.marks, a > b, 0b1000_0000_0001_0111)
    lanes.clear_bits(ship.marks, a > 800, 0b110)
    write(out, 4, lanes.as_lanes(ship.marks) + lanes.only(lanes.has(ship.marks, 0b1010), 1 << 20))
    ship.guns[1].heat = a + ship.guns[1].bonus
    write(out, 5, ship.guns[1].heat + lanes.changed(ship.guns[1], "heat") - 2 * lanes.changed(ship.guns[0], "heat"))
    ship.guns[0].shots = lanes.short(a * 100 - b * 100)
    shots, few = ship.guns[0].shots, lanes.short(b)
    write(out, 6, shots + shots)
    write(out, 7, twice(shots) + shots * few)
    write(out, 8, lanes.where(few < (1 << 16), lanes.minimum(-shots - few, 1 << 20), 5) >> 1)
    write(out, 9, lanes.only(lanes.has(ship.marks, 1), times(over(few, 7), 3)) + lanes.highest(few) + abs(few - 500))
    write(out, 10, share_of(7776, a * 0x61C88647) + bits_of(few, 3, 5) + bits_of(upper_half(-a), 4, 12))


@pytest.fixture(scope="module")
def compiled():
    a, b = given = np.random.default_rng(1).integers(0, 1000, (2, WIDTH), np.int32)
    ship = pack(Ship(guns=[Gun(bonus=4), Gun(bonus=9)]))
    rows, out = aligned_rows(len(ship.rows)), np.zeros((11, WIDTH), np.int64)
    rows[:] = 0
    dispatcher = Kernel(exercise).dispatcher()
    dispatcher(np.array(ship.words), rows, given, out)
    return a, b, out, dispatcher


def test_each_operation_matches_numpy(compiled):
    a, b, out, _ = compiled
    marks = np.where(a > b, 0b1000_0000_0001_0111, 0) & ~np.where(a > 800, 0b110, 0)
    shots = lanes.short(a * 100 - b * 100)
    expected = [
        np.where((a > b) & (a != 500), a * b - 3, np.maximum(a, 7) ^ (b << 2)),
        a // (b + 1),
        np.array(FACES)[np.minimum(b & 15, 11)],
        np.where((a >= 100) & (a <= 600), b.max() + (a < b).sum(), 0),
        marks + np.where(marks & 0b1010, 1 << 20, 0),
        a + 10,
        lanes.short(2 * shots),
        2 * shots + shots * b,
        lanes.short(lanes.short(-shots) - b) >> 1,
        np.where(a > b, b // 7 * 3, 0) + b.max() + abs(b - 500),
        ((a * np.int64(0x61C88647) & 0xFFFFFFFF) * 7776 >> 32) + (b >> 3 & 31) + (-a >> 20 & 4095),
    ]
    np.testing.assert_array_equal(out, expected)


def test_the_code_is_vector_code_with_no_reference_counting(compiled):
    (code,) = compiled[3].inspect_llvm().values()
    kernel = re.search(r"^define [^\n]*@_ZN(?!7cpython)[^\n]*exercise.*?^}", code, re.DOTALL | re.MULTILINE)[0]
    assert re.search(rf"= mul <{WIDTH} x i32>", kernel)
    assert f"<{WIDTH} x i64>" not in kernel
    assert "NRT_" not in kernel


def test_a_short_row_refuses_what_may_not_fit():
    def overflow(words, rows):
        gun = open_ship(words, rows).guns[0]
        gun.shots = gun.shots * 2

    with pytest.raises(Exception, match="shots is a Short"):
        Kernel(overflow).dispatcher()(np.zeros(9, np.int64), aligned_rows(1))


def test_a_rule_cannot_write_what_is_fixed():
    def cheat(words, rows):
        open_ship(words, rows).guns[0].bonus = 1

    with pytest.raises(Exception, match="cannot assign to bonus"):
        Kernel(cheat).dispatcher()(np.zeros(9, np.int64), aligned_rows(1))
