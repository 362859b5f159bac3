"""The d6 rule set, as the layers above see it."""

from analyzer.engine.game import Game
from analyzer.rules.d6 import metrics, narration, odds, packing
from analyzer.rules.d6.kernel.turn import play

GAME = Game(play, packing.program, metrics.metrics, metrics.risks, narration.narrate, odds.odds, metrics.carried)
