"""The nine actions, in the order of their cells on the board."""

from typing import Any

from core.nippon.actions.base import Action
from core.nippon.actions.export import Export
from core.nippon.actions.industry import Invest, Machines, Produce
from core.nippon.actions.market import Market
from core.nippon.actions.steps import Knowledge, Mine
from core.nippon.actions.transport import Ships, Trains

ACTIONS: dict[str, type[Action[Any]]] = {
    action.name: action for action in (Knowledge, Produce, Export, Invest, Mine, Ships, Machines, Trains, Market)
}
