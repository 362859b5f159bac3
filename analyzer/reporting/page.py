"""What a report is made of, whichever format it is written in. All text in it is plain text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from analyzer.charts import Chart


class Heading(NamedTuple):
    text: str


class Aside(NamedTuple):
    """In smaller type: how to read what stands beside it."""

    text: str


class Bullets(NamedTuple):
    items: Sequence[str]


class Table(NamedTuple):
    """`numbers` are the columns to align on the right."""

    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    numbers: Sequence[int] = ()


class Card(NamedTuple):
    """A stat block: lines of a label and its text."""

    title: str
    lines: Sequence[tuple[str, str]]


class Log(NamedTuple):
    """A fight's lines, each with its depth."""

    lines: Sequence[tuple[int, str]]


class Code(NamedTuple):
    text: str
    language: str = "text"


class Folded(NamedTuple):
    """Detail that a page shows on request."""

    title: str
    blocks: Sequence["Block"]


Block = str | Heading | Aside | Bullets | Table | Card | Log | Code | Folded | Chart


class Section(NamedTuple):
    title: str
    blocks: Sequence[Block]

    @property
    def anchor(self) -> str:
        return re.sub(r"\W+", "-", self.title.lower()).strip("-")


class Figure(NamedTuple):
    """One of the few numbers that open a page."""

    value: str
    label: str


@dataclass
class Page:
    """`findings` are each a few words of label, and their sentences."""

    kind: str
    title: str
    verdict: str
    findings: Sequence[tuple[str, str]]
    about: str
    sections: Sequence[Section]
    figures: Sequence[Figure] = field(default_factory=list)

    def charts(self) -> Iterator[tuple[Section, Chart]]:
        return ((section, block) for section in self.sections for block in section.blocks if isinstance(block, Chart))
