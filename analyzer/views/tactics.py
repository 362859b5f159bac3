"""The view of a fight's tactics."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from analyzer.charts import plots
from analyzer.charts.plots import Bar, Bars
from analyzer.studies.tactics import SIMPLE, Drilled, Found, Order, Showing
from analyzer.text import chance_text, counted, opening
from analyzer.views import exports, orders
from analyzer.views.blocks import Aside, Block, Card, Heading, Listing, crossed
from analyzer.views.exports import Record
from analyzer.views.view import Charts, StudyView
from analyzer.views.words import AS_TYPED, INTERVALS, Words

MOST_IN_BRIEF = 5
PROMISE = "Best play is the best that practice found. Intervals cover the dice alone, and not the tactics."


class TacticsView(StudyView[Drilled]):
    """It goes by the designer's names, since players are to read it."""

    name, table = "tactics", "orders"

    def __init__(self, result: Drilled, words: Words = AS_TYPED) -> None:
        super().__init__(result, words.plainly if words.names else Words.of(result.scenario))

    def say(self, finding: Found) -> str:
        simple, row = finding.subject[0], finding.subject[-1]
        measure, level = self.words.measure(row.measure), chance_text(row.level)
        match finding.kind:
            case "nothing to learn":
                return f"Everyone plays as written or by rules of thumb, and {measure} is {level}."
            case "nothing gained":
                return f"No tactic that was tried beats the rules of thumb here, and {measure} is {level}."
            case "worth":
                before = chance_text(simple.level)
                return f"{opening(str(measure))} is {level} under best play, and {before} under simple play."
        side = self.words.side(row.side)
        return f"If only {side.does('plays')} {side.its} tactics, it is {level}."

    def _unsettled(self) -> Iterator[Block]:
        for side, gain in self.result.unsettled.items():
            yield Aside(
                f"These tactics did not settle: {self.words.side(side)} could gain about {100 * gain:.0f} points by "
                "playing otherwise, and would then be answered in turn. Take the figures as rough, or write down the "
                "`keep_range` and `target` that your table would use."
            )

    def _way(self, row: Showing) -> str:
        return "Simple play" if row.play == SIMPLE else f"Only {self.words.side(row.side)}" if row.side else "Best play"

    def _worth(self) -> Listing:
        shown = {row.measure for row in self.result.worth if row.level.value or row.measure.metric != "stalemate"}
        rows = (row for row in self.result.worth if row.measure in shown)
        return crossed("", ((self._way(r), self.words.measure(r.measure).label, chance_text(r.level)) for r in rows))

    def _cards(self, rows: Sequence[Order]) -> Iterator[Card]:
        """One for each vehicle. Those aboard who have the same orders share a line."""
        for (side, vehicle), own in groupby(rows, lambda row: (row.side, row.vehicle)):
            texts: dict[str, list[str]] = {}
            for row in own:
                texts.setdefault(orders.who(row, self.result.scenario), []).append(self._text(row))
            alike: dict[str, list[str]] = {}
            for who, parts in texts.items():
                alike.setdefault(" ".join(parts), []).append(who)
            title = self.words.vehicle(vehicle) if vehicle else f"{self.words.side(side).own} side"
            yield Card(opening(title), [(", ".join(names), text) for text, names in alike.items()])

    def _text(self, row: Order) -> str:
        return orders.order_text(row, self.result.scenario, self.words)

    def tables(self) -> Iterator[Block]:
        yield from self._cards(self.result.rows)
        yield Aside(orders.HOW_TO_READ)
        if any(row.play != SIMPLE for row in self.result.worth):
            yield from (Heading("What play is worth"), self._worth(), Aside(PROMISE))
        yield from self._unsettled()

    def briefly(self) -> Iterator[Block]:
        """What was learned, and what it is worth."""
        cards = list(self._cards([row for row in self.result.rows if row.source == "learned"]))
        yield from (Heading(f"Tactics ({self.duels})"), Aside(self.headline), *self._unsettled())
        yield from cards[:MOST_IN_BRIEF]
        if cards:
            rest = f"{counted(len(cards) - MOST_IN_BRIEF, 'more vehicle')}, and " * (len(cards) > MOST_IN_BRIEF)
            yield Aside(f"`analyzer tactics` shows {rest}what everyone else does.")

    def pictures(self) -> list[Block]:
        return []  # the table says as much

    def charts(self) -> Charts:
        own = [row for row in self.result.worth if row.measure == self.result.worth[0].measure]
        rows = [Bar(self._way(row), [row.level], [plots.GREY if row.play == SIMPLE else plots.BLUE]) for row in own]
        note = f"{opening(str(self.words.measure(own[0].measure)))}; {self.duels}. {INTERVALS}"
        return {"worth": lambda: Bars(self.headline, note, rows)}

    def rows(self) -> list[Record]:
        return [row._asdict() | {"text": self._text(row)} for row in self.result.rows]

    def attrs(self) -> Record:
        worth = [
            {"play": r.play, "side": r.side, "metric": r.measure.metric, "level": r.level, "change": r.change}
            for r in self.result.worth
        ]
        played = self.result.played
        usual = {name: getattr(played, name) for name in ("title", "duels", "seed", "interrupted")}
        own = {"worth": exports.exported(worth), "set": dict(self.result.set), "unsettled": self.result.unsettled}
        return {"study": self.name, "findings": self.said(), **usual, **own}
