"""All that a game's rules import from the kernel. docs/adding-a-game.md says how each is used."""

from core.choices import ask_for_value, choice
from core.commands import Command, EarlierGames, PastStep, Setup, Strict, commands_in
from core.edition import Edition, Value, assumed, published
from core.errors import MissingValue, RuleError, objection, refusal
from core.formats import Stored, only_gained_defaults
from core.game import Rules
from core.journal import BaseState, Journal
from core.messages import Text, Worded, counter, msg, plural, sentences
from core.names import Name, check_distinct
from core.prompts import Choice, Prompt, Unanswered, ask
from core.standings import Standing, Summary, winners_text
from core.words import listed, sentence

__all__ = [
    "Command", "Setup", "Strict", "commands_in", "EarlierGames", "PastStep",
    "Edition", "Value", "assumed", "published",
    "MissingValue", "RuleError", "objection", "refusal",
    "Stored", "only_gained_defaults",
    "Rules", "BaseState", "Journal",
    "Text", "Worded", "counter", "msg", "plural", "sentences", "listed", "sentence",
    "Name", "check_distinct",
    "Choice", "Prompt", "Unanswered", "ask", "ask_for_value", "choice",
    "Standing", "Summary", "winners_text",
]  # fmt: skip
