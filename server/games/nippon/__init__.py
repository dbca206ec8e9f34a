"""Nippon's pages: a tracked game, a set-up checklist, a reference and three calculators."""

from core.messages import msg
from core.nippon import components
from core.nippon.rules import RULES
from server.companion import Companion, Tool
from server.games.nippon import calculators, guides, overview, teaching
from server.games.nippon.play import query_for, view

COMPANION = Companion(
    rules=RULES,
    blurb=msg("Keeps the score beside the real board: every turn, only the scorings, or just one sum."),
    view=view,
    query_for=query_for,
    new_view=lambda query, edition: {"c": components},
    tools=(
        Tool("setup", msg("Set-up checklist"), msg("The right numbers for 2, 3 or 4 players"), guides.checklist),
        Tool("reference", msg("Actions in short"), msg("What each action costs and gives"), guides.reference),
        Tool("consolidation", msg("Consolidation"), msg("Income, reward and wages"), calculators.consolidation),
        Tool("region", msg("Regional scoring"), msg("Places, ties, trains and ships"), calculators.region),
        Tool("final", msg("Final score sheet"), msg("Last wages and achievements"), calculators.final),
    ),
    components=teaching.components,
    scoreboard=overview.scoreboard,
)
