"""Nippon's pages: a tracked game, a set-up checklist, a reference and three calculators."""

from core.nippon import components
from core.nippon.rules import RULES
from server.companion import Companion, Tool
from server.games.nippon import calculators, guides
from server.games.nippon.play import view

COMPANION = Companion(
    rules=RULES,
    blurb="Keeps the accounts and the score beside the real board, or just does one sum.",
    view=view,
    new_view=lambda query, edition: {"c": components},
    tools=(
        Tool("setup", "Set-up checklist", "The right numbers for 2, 3 or 4 players", guides.checklist),
        Tool("reference", "Actions in short", "What each action costs and gives", guides.reference),
        Tool("consolidation", "Consolidation", "Income, reward and wages", calculators.consolidation),
        Tool("region", "Regional scoring", "Places, ties, trains and ships", calculators.region),
        Tool("final", "Final score sheet", "Last wages and achievements", calculators.final),
    ),
)
