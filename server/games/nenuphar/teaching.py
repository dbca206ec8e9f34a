"""Nenuphar's components, in the order that "Teach it your box" goes through them."""

from core.edition import Edition
from core.messages import msg
from core.nenuphar.edition import stand_ins_in_contracts
from core.nenuphar.pieces import CONTRACT_CARDS, KINDS
from server.companion import Component


def components(edition: Edition) -> list[Component]:
    """The names come first, as the contracts are entered by them."""
    instruments = Component(
        "instruments",
        msg("Instruments"),
        msg("You have entered contracts with our stand-in names. Type what you call each of those instruments.")
        if stand_ins_in_contracts(edition)
        else msg("Lay out one instrument of each kind, and type what you call it. Any order will do."),
        [f"name.{kind}" for kind in KINDS],
        "nenuphar/teach/instruments.html",
    )
    contracts = [
        Component(
            f"contract-{card}",
            msg("Contract {n} of {total}", n=card, total=len(CONTRACT_CARDS)),
            msg("Take any contract that you have not entered yet. Tap its instruments, then its points."),
            (f"contract.{card}.instruments", f"contract.{card}.points"),
            "nenuphar/teach/contract.html",
            group=msg("Contracts"),
        )
        for card in CONTRACT_CARDS
    ]
    return [instruments, *contracts]
