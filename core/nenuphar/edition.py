"""The printed values: the instruments' names and the contracts, with a stand-in for each that is not known."""

from dataclasses import dataclass

from core.edition import Edition, Field, Value
from core.errors import refusal
from core.journal import BaseState
from core.messages import msg
from core.nenuphar.pieces import CONTRACT_CARDS, KINDS, is_gold, kind_of

USUAL_POINTS = 3
_STAND_IN_NAMES = ("Drums", "Sax", "Piano", "Trumpet", "Guitar", "Banjo", "Clarinet", "Trombone", "Violin")
# Each pattern is turned round the nine kinds, which puts every kind on 8 or 9 of the 15 cards.
_STAND_IN_PATTERNS = [((0, 1, 2, 4, 7), range(9)), ((0, 1, 3, 5, 8), (0, 1, 3, 4, 6, 7))]
_STAND_IN_CONTRACTS = [
    sorted(KINDS[(start + step) % len(KINDS)] for step in pattern)
    for pattern, starts in _STAND_IN_PATTERNS
    for start in starts
]


@dataclass(frozen=True)
class Contract:
    number: int
    kinds: tuple[str, ...]
    points: int
    stand_in: bool


def contract(state: BaseState, number: int) -> Contract:
    kinds = state.edition[f"contract.{number}.instruments"]
    return Contract(number, tuple(kinds.value), state.need(f"contract.{number}.points"), kinds.source == "sample")


def kind_name(state: BaseState, kind: str) -> str:
    return str(state.need(f"name.{kind}"))


def instrument_name(state: BaseState, instrument: str) -> str:
    name = kind_name(state, kind_of(instrument))
    return msg("gold {name}", name=name) if is_gold(instrument) else msg("purple {name}", name=name)


def fields(edition: Edition) -> list[Field]:
    defaults = {
        kind: Value(value=name, source="published" if name == "Drums" else "sample")
        for kind, name in zip(KINDS, _STAND_IN_NAMES, strict=True)
    }
    names = {kind: edition.get(f"name.{kind}", default).value for kind, default in defaults.items()}
    result = [
        Field(
            f"name.{kind}",
            msg("Instrument {number}", number=number),
            msg("Instruments"),
            "text",
            most=20,
            default=defaults[kind],
        )
        for number, kind in enumerate(KINDS, 1)
    ]
    for number, kinds in zip(CONTRACT_CARDS, _STAND_IN_CONTRACTS, strict=True):
        key, row = f"contract.{number}", msg("Contract {number}", number=number)
        made_up, usual = Value(value=kinds, source="sample"), Value(value=USUAL_POINTS, source="sample")
        result += [
            Field(f"{key}.instruments", msg('Instruments'), msg('Contracts'), "choices", row,
                  options=names, most=len(KINDS), repeats=False, default=made_up),
            Field(f"{key}.points", msg('Points'), msg('Contracts'), row=row, low=1, high=8, default=usual),
        ]  # fmt: skip
    return result


def check_edition(edition: Edition) -> None:
    names = [str(edition[f"name.{kind}"].value) for kind in KINDS]
    for index, name in enumerate(names):
        if any(mark in name for mark in ",;"):
            raise refusal(
                "malformed.name_with_comma",
                "An instrument's name cannot hold a comma or a semicolon. Change “{name}”.",
                name=name,
            )
        if name.casefold() in (other.casefold() for other in names[:index]):
            raise refusal(
                "malformed.same_instrument",
                "Two instruments are called {name}. Give one of them another name.",
                name=name,
            )
