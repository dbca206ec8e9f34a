"""The nine actions, in the order of their cells on the board."""

from typing import Any

from core.nippon.commands.actions.base import Action
from core.nippon.commands.actions.export import Export
from core.nippon.commands.actions.industry import Invest, Machines, Produce
from core.nippon.commands.actions.market import Market
from core.nippon.commands.actions.steps import Knowledge, Mine
from core.nippon.commands.actions.transport import Ships, Trains

ACTIONS: dict[str, type[Action[Any]]] = {
    action.type_name: action for action in (Knowledge, Produce, Export, Invest, Mine, Ships, Machines, Trains, Market)
}
