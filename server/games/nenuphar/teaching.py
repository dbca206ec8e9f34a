"""Nenuphar's components, in the order that "Teach it your box" goes through them."""

from core.edition import Edition
from core.messages import msg
from core.nenuphar.pieces import CONTRACT_CARDS, KINDS
from server.companion import Component


def components(edition: Edition) -> list[Component]:
    """The names come first, as the contracts are entered by them."""
    instruments = Component(
        "instruments",
        msg("Instruments"),
        msg(
            "Type what you call each kind. If you have played with our names, put each where it says the one you used."
        ),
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
